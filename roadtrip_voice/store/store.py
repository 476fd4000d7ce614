"""Saves each state as its difference from the last one saved. What a bad disk refuses waits in memory."""

from __future__ import annotations

import sqlite3
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from roadtrip_voice import error_log
from roadtrip_voice.games.core.events import Effect, Erase, Keep, NoteId
from roadtrip_voice.games.core.state import State
from roadtrip_voice.ports import Audio, PlayerId
from roadtrip_voice.store import files, rows
from roadtrip_voice.store.database import Database, Stale
from roadtrip_voice.store.files import FAILURES
from roadtrip_voice.store.rows import Statement
from roadtrip_voice.text.anonymous import without_spoken_names

MOST_UNSAVED_ROWS = 20_000
_HIGHLIGHTS = "SELECT move, text FROM highlights"
MOST_UNSAVED_CLIP_BYTES = 50_000_000
MOST_CACHED_TEXTS = 1000


@dataclass(frozen=True)
class _Note:
    text: str
    author: PlayerId | None
    flac: bytes | None


class Store:
    """`exclusive` is for the one Referee that plays in this home. Others change nothing until they save."""

    def __init__(self, home: Path, *, exclusive: bool = False) -> None:
        self._home = home
        self.database = Database(home, exclusive=exclusive)
        self.failure: Exception | None = None  # why the latest state is not on disk
        self._notes: dict[NoteId, _Note] = {}
        self._practice_notes: dict[NoteId, _Note] = {}  # never written, as their ids may be given out again
        self._chronicle: deque[Statement] = deque(maxlen=MOST_UNSAVED_ROWS)
        self._learnt: dict[PlayerId, bytes] = {}
        self._places: dict[PlayerId, bytes] = {}
        self._erasing = False
        self._texts: dict[NoteId, str] = {}
        self._revision, self._saved = 0, State()
        self._saved_notes: set[NoteId] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def load(self) -> State:
        """Drops whatever was not saved, since another command may have used its ids."""
        self._notes, self._practice_notes, self._erasing = {}, {}, False
        self._chronicle.clear()
        self._learnt.clear()
        self._places.clear()
        return self._read()

    def _read(self) -> State:
        self._revision, self._saved = self.database.read(rows.load)
        self._saved_notes = self._saved.notes()
        self._texts.clear()
        return self._saved

    @property
    def changed_elsewhere(self) -> bool:
        return self.failure is None and self.database.read(files.revision) != self._revision

    def save(self, state: State, effects: Sequence[Effect], audio: Iterable[Audio] = ()) -> None:
        """Sets `failure` if the disk refuses. Raises Stale, keeping nothing, if another wrote first."""
        if state.moment.real is None:
            self._practice_notes = {}
            self._hold(self._notes, effects, audio)
            self._chronicle += rows.chronicle(state, effects)
        else:
            self._hold(self._practice_notes, effects, audio)
            state = state.moment.real
        repairs = self.database.repairs
        for _ in range(3):
            try:
                self._write(state)
            except Stale as error:
                if self.failure is None and self.database.repairs == repairs:
                    self._notes, self._erasing = {}, False
                    self._chronicle.clear()
                    raise
                self._read()  # what is in memory is the only full record of the game, so it wins
                self.failure = error
            except FAILURES as error:
                if self.failure is None:
                    error_log.record(self._home, f"The game could not be saved ({error}).")
                self.failure = error
                return
            else:
                if isinstance(self.failure, FAILURES):  # a full disk took no note of it at the time
                    error_log.record(self._home, f"The game is being saved again, after: {self.failure}.")
                self.failure = None
                return

    def _hold(self, notes: dict[NoteId, _Note], effects: Sequence[Effect], audio: Iterable[Audio]) -> None:
        recordings = iter(audio)
        for effect in effects:
            if isinstance(effect, Keep):
                flac = self._encoded(next(recordings)) if effect.recorded else None
                notes[effect.note] = _Note(effect.text, effect.author, flac)
            elif isinstance(effect, Erase):
                self._erasing = True
                for note, held in self._notes.items():
                    if held.author == effect.player:
                        self._notes[note] = replace(held, author=None, flac=None)
                self._erase_names(effect)

    def _erase_names(self, erase: Erase) -> None:
        """A note that names them keeps its other words, and loses the recording in which they are named."""
        stored = self.database.read(
            lambda each: each.execute("SELECT id, text, author FROM notes").fetchall()
        )
        notes = {note: _Note(text, author, None) for note, text, author in stored} | self._notes
        for note, held in notes.items():
            if (text := without_spoken_names(held.text, erase.names)) != held.text:
                self._notes[note] = _Note(text, held.author, None)
                self._chronicle.append(("DELETE FROM clips WHERE note = ?", (note,)))
        for move, line in self.database.read(lambda each: each.execute(_HIGHLIGHTS).fetchall()):
            if (text := without_spoken_names(line, erase.names)) != line:
                self._chronicle.append(("UPDATE highlights SET text = ? WHERE move = ?", (text, move)))
        self._texts.clear()

    def _encoded(self, audio: Audio) -> bytes | None:
        from roadtrip_voice.store.clips import to_flac

        held = sum(len(note.flac or b"") for note in (self._practice_notes | self._notes).values())
        return to_flac(audio) if held < MOST_UNSAVED_CLIP_BYTES else None

    def _write(self, state: State) -> None:
        changes = list(rows.changes(self._saved, state))
        if not (changes or self._chronicle or self._learnt or self._places or self._erasing):
            return
        live = state.notes()
        statements: list[Statement] = []
        for note, held in self._notes.items():
            statements.append(("REPLACE INTO notes VALUES (?, ?, ?)", (note, held.text, held.author)))
            statements += [("REPLACE INTO clips VALUES (?, ?)", (note, held.flac))] if held.flac else []
        statements += [
            (f"REPLACE INTO {table} VALUES (?, ?)", row)
            for table, blobs in (("learnt_voices", self._learnt), ("places", self._places))
            for row in blobs.items()
            if row[0] in state.people
        ]
        unused = (self._saved_notes | self._notes.keys()) - live
        statements += [*changes, *self._chronicle, *rows.forget_notes(unused)]
        self.database.write(statements, self._revision, erasing=self._erasing)
        self._revision, self._saved, self._saved_notes = self._revision + 1, state, live
        self._notes, self._learnt, self._places, self._erasing = {}, {}, {}, False
        self._chronicle.clear()

    def keep_learnt_voice(self, player: PlayerId, learnt: bytes) -> None:
        """It is written with the next save."""
        self._learnt[player] = learnt

    def learnt_voice(self, player: PlayerId) -> bytes:
        query = "SELECT embeddings FROM learnt_voices WHERE player = ?"
        learnt = self._learnt.get(player) or self._value(query, player)
        return learnt if isinstance(learnt, bytes) else b""

    def keep_place(self, player: PlayerId, place: bytes) -> None:
        """Where their voice comes from. It is written with the next save."""
        self._places[player] = place

    def place(self, player: PlayerId) -> bytes:
        place = self._places.get(player) or self._value("SELECT place FROM places WHERE player = ?", player)
        return place if isinstance(place, bytes) else b""

    def _held(self, note: NoteId) -> _Note | None:
        return self._practice_notes.get(note) or self._notes.get(note)

    def text(self, note: NoteId) -> str:
        if held := self._held(note):
            return held.text
        if note not in self._texts:
            if len(self._texts) >= MOST_CACHED_TEXTS:
                self._texts.clear()
            self._texts[note] = str(self._value("SELECT text FROM notes WHERE id = ?", note) or "")
        return self._texts[note]

    def clip(self, note: NoteId) -> Audio | None:
        held = self._held(note)
        flac = held.flac if held else self._value("SELECT flac FROM clips WHERE note = ?", note)
        if not isinstance(flac, bytes):
            return None
        from roadtrip_voice.store.clips import from_flac

        audio = from_flac(flac)
        return from_flac(self.database.backed_up_clip(note) or b"") if audio is None else audio

    def _value(self, query: str, key: int) -> object:
        def read(connection: sqlite3.Connection) -> object:
            return next((value for (value,) in connection.execute(query, [key]).fetchall()), None)

        return self.database.read(read)
