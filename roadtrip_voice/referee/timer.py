"""A countdown on the session's clock."""

_ROUNDING_S = 1e-6


class Timer:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._deadline_s: float | None = None
        self._grace_s = 0.0
        self._restarts_on_talk = False

    @property
    def running(self) -> bool:
        return self._deadline_s is not None

    @property
    def measures_silence(self) -> bool:
        return self._restarts_on_talk

    def start(self, now_s: float, seconds: float, grace_s: float, *, restarts_on_talk: bool = False) -> None:
        """Speech that began in time may hold it up for `grace_s`, and no longer: chatter can be endless."""
        self._seconds, self._deadline_s = seconds, now_s + seconds
        self._grace_s, self._restarts_on_talk = grace_s, restarts_on_talk

    def stop(self) -> None:
        self._deadline_s, self._restarts_on_talk = None, False

    def postpone(self, seconds: float) -> None:
        if self._deadline_s is not None:
            self._deadline_s += seconds

    def talked(self, now_s: float) -> None:
        """A timer that measures silence starts again, even after it has run out."""
        if self._restarts_on_talk:
            self._deadline_s = now_s + self._seconds

    def runs_out(self, now_s: float, talking_since_s: float | None) -> bool:
        """True once."""
        if talking_since_s is not None:
            self.talked(now_s)
        deadline_s = self._deadline_s
        if deadline_s is None or now_s < deadline_s - _ROUNDING_S:
            return False
        if (
            talking_since_s is not None
            and talking_since_s <= deadline_s
            and now_s < deadline_s + self._grace_s
        ):
            return False
        self._deadline_s = None
        return True
