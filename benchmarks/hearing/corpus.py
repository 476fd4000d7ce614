"""Recordings to measure on: a folder laid out as docs/measurements.md describes, or synthetic voices."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import soxr

from roadtrip_voice import recordings
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.voices import synthesise

VOICES = {"Grandpa": "piper-john", "Priya": "piper-kristin", "Kwame": "piper-norman", "Noah": "piper-bryce"}
COMMANDS = (
    "point to {}|give {} a point|three points to {}|take a point from {}|bad form {}|that was bad form|"
    "I seize control|pass the story to {}|give us a twist|what's the score|whose turn is it|who's playing|"
    "say that again|undo that|speak louder|{} is asleep|{} has shotgun|give me a movie prompt|start B Movie|"
    "read the house rules|play something spooky|play chase music|stop the music|turn it up|what should I play"
)
STORY = (
    "The dragon wanted to know who had eaten the map.",
    "I think the referee in that game needed new glasses.",
    "Good point, but where did the submarine come from?",
    "Stop the car, there's a wizard on the roof!",
    "She would prefer to pass the time counting sheep.",
    "And that is why nobody plays music in the swamp.",
)
ANSWERS = ("Yes.", "No.", "Yes please.", "No thanks.", "Look.", "Cows.", "Nine.", "Left.")
_LONGEST_S = 4 * 3600


@dataclass(frozen=True)
class Line:
    speaker: str
    text: str
    audio: Audio
    command: bool


def read(path: Path) -> Audio:
    return recordings.read(path, _LONGEST_S)


class Corpus:
    """A part that the folder lacks is empty, or synthetic where that is worth measuring."""

    def __init__(self, settings: Settings, folder: Path | None, every: int = 1, tuning: bool = False) -> None:
        self._settings, self._folder, self._every = settings, folder, every
        self._half = slice(0 if tuning else 1, None, 2 * every)  # thresholds are chosen on the other

    def files(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern)) if self._folder else []

    def noise(self, kind: str, samples: int, seed: int) -> Audio:
        """With an RMS of 1."""
        source = self._noises.get(kind, self._noises["road"])
        excerpt = np.resize(np.roll(source, -np.random.default_rng(seed).integers(len(source))), samples)
        return excerpt / rms(excerpt)

    @cached_property
    def _noises(self) -> dict[str, Audio]:
        made = {"road": road_noise(60 * RATE, np.random.default_rng(0), 800)}
        return made | {path.stem: read(path) for path in self.files("noise/*")}

    def orders(self) -> Iterator[tuple[Audio, dict[str, str]]]:
        for labels in self.files("commands/labels.json"):
            for name, slots in list(json.loads(labels.read_text()).items())[self._half]:
                yield read(labels.with_name(name)), slots

    @cached_property
    def chatter(self) -> "Audio | None":
        talk = [read(path) for path in self.files("chatter/*")]
        return np.concatenate(talk)[: sum(map(len, talk)) // self._every] if talk else None

    def wake_words(self) -> list[Audio]:
        return [read(path) for path in self.files("jarvis/*")[:: self._every]]

    @cached_property
    def answers(self) -> list[tuple[str, Audio]]:
        if paths := self.files("answers/*"):
            return [(path.stem.split("-")[0], read(path)) for path in paths[self._half]]
        # Not norman, who garbles single words: his "No" comes out as "Yo", and his "Yes" can last 3 s.
        voices = ["piper-john", "piper-kristin", "piper-bryce", "piper-ljspeech"]
        return [(text, synthesise(self._settings, text, voice)) for voice in voices for text in ANSWERS]

    @cached_property
    def car(self) -> tuple[dict[str, list[Audio]], list[Line]]:
        """Each player's enrolment, and what is said on the trip."""
        for path in self.files("car/script.json"):
            script = json.loads(path.read_text())
            players = {
                p["name"]: [read(path.with_name(f)) for f in p["enrolment"]] for p in script["players"]
            }
            return players, [
                Line(each["speaker"], each["text"], read(path.with_name(each["file"])), each["command"])
                for each in script["lines"][:: self._every]
            ]
        choose, names = random.Random(0).choice, list(VOICES)
        texts = [f"Referee, {each.format(choose(names))}." for each in COMMANDS.split("|") * 2]
        speakers = [(choose(names), text) for text in [*texts[:: self._every], *STORY]]
        lines = [Line(name, text, self._say(name, text), text not in STORY) for name, text in speakers]
        return {name: [self._say(name, text) for text in STORY[:4]] for name in names}, lines

    def _say(self, name: str, text: str) -> Audio:
        speech = synthesise(self._settings, text, VOICES[name])
        return (
            soxr.resample(speech, RATE * 1.15, RATE) if name == "Noah" else speech
        )  # a higher, younger voice
