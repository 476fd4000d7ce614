"""Keeps each player's place in step with the game and the store. With one microphone it does nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from roadtrip_voice.games.car.enrolment import Enrolling
from roadtrip_voice.games.car.relearning import Lines
from roadtrip_voice.games.core.events import Effect, Keep, NoteId
from roadtrip_voice.games.core.state import State
from roadtrip_voice.ports import Match, PlayerId, Source
from roadtrip_voice.store.store import Store

if TYPE_CHECKING:
    from roadtrip_voice.hearing.seats.places import Bearing
    from roadtrip_voice.hearing.seats.seating import Seating

_LINES_KEPT = 8  # more than an enrolment has


class Whereabouts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._seating: Seating | None = None  # made when first needed, so that `type` loads no numpy
        self._latest: Bearing | None = None
        self._lines: dict[NoteId, Bearing] = {}  # recordings that may prove to be an enrolment

    @property
    def microphones(self) -> int:
        """That the latest utterance was heard with."""
        return self._latest.microphones if self._latest else 1

    def judge(self, voice: Match, source: Source, seconds: float, state: State) -> Match:
        self._latest = bearing = source.bearing
        if bearing is None:
            return voice
        from roadtrip_voice.hearing.seats.seating import Placed
        from roadtrip_voice.hearing.speakers.voiceprints import WORD_S

        seating = self._seated(state)
        if isinstance(state.question, Enrolling | Lines):
            return voice  # it may be someone new, in any seat or none
        return seating.judge(
            voice, Placed(bearing, seconds < WORD_S, source.rival is not None), _aboard(state)
        )

    def told_apart(self, state: State, microphones: int) -> list[PlayerId]:
        return self._seated(state).told_apart(microphones) if microphones > 1 else []

    def follow(self, state: State, effects: Sequence[Effect]) -> bool:
        """Whether it has given the store something to save. Nothing from practice is kept."""
        if self._seating is None:
            return False
        for effect in effects:
            if isinstance(effect, Keep) and effect.recorded and self._latest:
                self._lines = dict([*self._lines.items(), (effect.note, self._latest)][-_LINES_KEPT:])
        seating = self._seating
        for player, person in state.people.items():
            if bearings := [self._lines.pop(note) for note in person.voice if note in self._lines]:
                seating.enrol(player, bearings)
        seating.keep_only(_aboard(state))
        changed = set() if state.moment.real else seating.take_changes()
        for player in changed:
            self._store.keep_place(player, seating.seats[player].packed())
        return bool(changed)

    def _seated(self, state: State) -> Seating:
        from roadtrip_voice.hearing.seats.seating import Seat, Seating

        seating = self._seating = self._seating or Seating()
        for player in _aboard(state):
            if player not in seating.seats and (seat := Seat.unpacked(self._store.place(player))):
                seating.seats[player] = seat
        return seating


def _aboard(state: State) -> list[PlayerId]:
    return [player for player in state.board.seats.aboard if state.people[player].is_person]
