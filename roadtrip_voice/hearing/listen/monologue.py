"""One person talking at length, through pauses for thought, until they stop or someone else takes over."""

import math

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span

_HANDOVER_PAUSE_S = 0.15
_ENOUGH_VOICE_S = 1.5


class Monologue:
    def __init__(self, scene: Scene, start_s: float) -> None:
        self._scene, self.start_s = scene, start_s
        self._resumed: Onset | None = None  # talk after a pause, whose voice has not been checked yet
        self.taken_over: Onset | None = None

    @property
    def span(self) -> Span:
        if self.taken_over:
            return self._before(self.taken_over)
        return self._scene.until_pause(self.start_s)

    @property
    def silence_s(self) -> float:
        return math.inf if self.taken_over else self._scene.silence_s

    def follow(self, onset: Onset | None) -> None:
        if onset and onset.pause_s >= _HANDOVER_PAUSE_S and onset.at_s > self.start_s and not self._resumed:
            self._resumed = onset
        if not self._resumed or self.taken_over:
            return
        later = self._scene.until_pause(self._resumed.at_s)
        if later.length_s >= _ENOUGH_VOICE_S or self._scene.at_a_breath:
            if self._scene.different_voices(self._before(self._resumed), later):
                self.taken_over = self._resumed
            self._resumed = None

    def _before(self, onset: Onset) -> Span:
        return Span(self.start_s, onset.at_s - onset.pause_s)
