"""Picks the moment to keep each appointment, and meanwhile has the time left saved."""

import math

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.events import Due
from roadtrip_voice.games.core.later import Appointment
from roadtrip_voice.referee.saved_game import SavedGame

SAVE_EVERY_S = 5.0  # the most that a power cut adds to a timer
LULL_S = 2.0  # of silence, before it speaks up
LONGEST_HOLD_S = 90.0  # for a lull, since an audiobook has none
ABANDONED_S = 3 * 3600.0  # with no command for this long, nothing repeats
_ROUNDING_S = 1e-6


class Agenda:
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._addressed_s, self._talked_s = 0.0, -math.inf

    def heard(self, *, addressed: bool) -> None:
        if addressed:
            self._addressed_s = self._saved.now_s
        else:
            self._talked_s = self._saved.now_s

    @property
    def idle_s(self) -> float:
        """How long until anything could be due."""
        return min((left_s for left_s, _ in self._allowed()), default=math.inf)

    def due(self, *, talking: bool, engaged: bool) -> Due | None:
        """`engaged` is whether the Referee is speaking, or being spoken to."""
        now_s = self._saved.now_s
        if talking:
            self._talked_s = now_s
        is_lull = now_s - self._talked_s >= LULL_S
        ids = tuple(
            each.id
            for left_s, each in self._allowed()
            if left_s <= _ROUNDING_S
            and (not each.speaks or (not engaged and (is_lull or left_s < -LONGEST_HOLD_S)))
        )
        return Due(ids) if ids or self._unsaved_s >= SAVE_EVERY_S else None

    def close(self) -> None:
        """Saves the time left exactly, which a power cut gives no chance to do."""
        if self._unsaved_s > 0:
            self._saved.apply(Due(()))

    @property
    def _unsaved_s(self) -> float:
        """How long something has been counting down since the clock was last saved."""
        state = self._saved.state
        is_counting = any(left_s > 0 for left_s, _ in later.upcoming(state, state.cabin.wound_s))
        return self._saved.now_s - state.cabin.wound_s if is_counting else 0.0

    def _allowed(self) -> list[tuple[float, Appointment]]:
        state, now_s = self._saved.state, self._saved.now_s
        question = None if state.moment.dormant else state.question
        hushed = state.cabin.quiet or (question is not None and (question.is_story or question.dictation))
        abandoned = now_s - self._addressed_s > ABANDONED_S
        return [
            (left_s, each)
            for left_s, each in later.upcoming(state, now_s)
            if not ((hushed and each.speaks) or (abandoned and each.every_s))
        ]
