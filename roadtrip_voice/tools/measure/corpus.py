"""The takes on disk, laid out as the benchmarks read them. Only their owner can read them."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import soundfile

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio, Channels
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.tools.measure.script import Line


@dataclass(frozen=True)
class Passenger:
    name: str
    seat: str
    enrolment: Sequence[Audio]
    place: bytes = b""  # as the store keeps it


def passengers(saved: SavedGame) -> list[Passenger]:
    """Those aboard whose voices are known, less any who are asleep or busy driving."""
    state, found = saved.state, []
    for player in state.board.seats.awake:
        person, seat = state.people[player], state.board.seats.role(player)
        clips = [clip for note in person.voice if (clip := saved.store.clip(note)) is not None]
        if clips and not player == state.cabin.busy == state.board.seats.driver:
            found.append(Passenger(person.name, seat, clips, saved.store.place(player)))
    if not found:
        raise RefereeError("Nobody who is awake has a voice yet. Start the Referee, and let it learn them.")
    return found


class Corpus:
    """Empty until the first take and whole after each, so that stopping early loses nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.passengers: Sequence[Passenger] = ()
        self.noise: Channels = np.zeros(0, np.float32)
        self.takes: list[tuple[Line, Channels]] = []
        self._script: dict[str, list[dict[str, Any]]] = {"players": [], "lines": []}
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise RefereeError(f"{folder} is not empty. Name a new folder, so that nothing is lost.")
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise RefereeError(f"Cannot use {folder} ({error.strerror}). Name another folder.") from error

    def add_take(self, line: Line, audio: Channels) -> None:
        if not self.takes:
            self._write_the_car()
        file = f"{len(self.takes):02}.flac"
        self._write_audio(f"car/{file}", audio)
        self.takes.append((line, audio))
        entry = {"file": file, "speaker": line.speaker, "text": line.text, "command": line.intent is not None}
        self._script["lines"].append(entry)
        self.write_json("car/script.json", self._script)

    def _write_the_car(self) -> None:
        for number, each in enumerate(self.passengers):
            files = [f"enrol-{number}-{take}.flac" for take in range(len(each.enrolment))]
            for file, clip in zip(files, each.enrolment, strict=True):
                self._write_audio(f"car/{file}", clip)
            self._script["players"].append({"name": each.name, "seat": each.seat, "enrolment": files})
        if self.noise.any():
            self._write_audio("noise/road.flac", self.noise)

    def write_json(self, name: str, content: object) -> None:
        self._write(name, json.dumps(content, indent=1).encode())

    def _write_audio(self, name: str, audio: Channels) -> None:
        encoded = io.BytesIO()
        soundfile.write(encoded, audio.clip(-1, 1), RATE, format="FLAC")
        self._write(name, encoded.getvalue())

    def _write(self, name: str, data: bytes) -> None:
        path = self.folder / name
        draft = path.with_suffix(".part")
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            draft.touch(0o600)
            draft.write_bytes(data)
            draft.replace(path)
        except OSError as error:
            raise RefereeError(f"Cannot write {path} ({error.strerror}). Make room on the disk.") from error
