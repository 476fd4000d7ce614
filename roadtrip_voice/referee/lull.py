"""Asking again only after a lull: what was not understood may be mere talk, with the answer on its way."""

from roadtrip_voice.games.core.events import Missed
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.referee.timer import Timer

LULL_S, GRACE_S = 2.6, 4.0


class Lull:
    def __init__(self) -> None:
        self.timer = Timer()
        self._held: tuple[Missed, Question | None] | None = None

    def wait(self, missed: Missed, question: Question | None, now_s: float) -> None:
        """Further talk does not start it again, so that chatter cannot hold a question open."""
        if self._held is None or self._held[1] != question:
            self._held = missed, question
            self.timer.start(now_s, LULL_S, GRACE_S)

    def due(self, question: Question | None, now_s: float, talking_since_s: float | None) -> Missed | None:
        """Nothing is due once the question has been answered."""
        if self._held and self._held[1] != question:
            self._held = None
            self.timer.stop()
        return self._held[0] if self._held and self.timer.runs_out(now_s, talking_since_s) else None
