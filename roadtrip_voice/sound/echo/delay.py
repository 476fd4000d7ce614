"""How late our own sound reaches the microphone. Whatever waits for an echo goes by this one figure."""

LONGEST_S = 2.0  # the latest that speakers may be
SEARCHED_S = 2.8  # with room for our own buffers, and to recognise speakers that are too late
BUFFERS_S = 0.3  # ours and the sound server's, which are part of any delay that we measure

_RING_S = 0.2  # the cabin's, and the error of the measurement
_FINDING_S = 1.0  # of echo, for the canceller to find it
_JUMP_S = 0.15
_SMOOTHING = 0.02
_STEADY_BLOCKS = 120  # about two seconds


class Delay:
    """From the mixer to the microphone's clock.

    It is what the canceller measures, or failing that what it measured last time on these speakers. With
    neither, it may be anything until our first words have had time to come back. If they never do, the
    microphone does not hear the speakers, and there is nothing to wait for.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds
        self._agreeing = 0
        self._first_words_s: float | None = None

    @property
    def steady_s(self) -> float | None:
        """The delay, once it has been measured for long enough to be worth keeping."""
        return self.seconds if self._agreeing >= _STEADY_BLOCKS else None

    def measured(self, seconds: float | None) -> None:
        """Takes the canceller's figure for one block, which jitters with the buffers."""
        if seconds is None:
            return
        if self.seconds is None or abs(seconds - self.seconds) > _JUMP_S:
            self.seconds, self._agreeing = max(seconds, 0.0), 0
        else:
            self.seconds = max(self.seconds + _SMOOTHING * (seconds - self.seconds), 0.0)
            self._agreeing += 1

    def speaking(self, now_s: float) -> None:
        if self._first_words_s is None:
            self._first_words_s = now_s

    def played_between(self, start_s: float, end_s: float, now_s: float) -> tuple[float, float]:
        """When the mixer played whatever the microphone may have heard in this span."""
        earliest_s = latest_s = self.seconds or 0.0
        began_s = self._first_words_s
        if self.seconds is None and began_s is not None and now_s < began_s + LONGEST_S + _FINDING_S:
            latest_s = LONGEST_S
        return start_s - latest_s - _RING_S, end_s - earliest_s
