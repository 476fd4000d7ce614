"""Transcribes a story for a game that the Referee is playing in, a stretch at a time."""

from collections.abc import Iterator

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.ports import Attention, Talk, Utterance

_PAUSE_S = 1.0  # longer than a bare answer waits, so that one is never also a part of the story
_LONG_S, _LONGEST_S = 6.0, 14.0  # a long stretch ends at the next breath, and the longest wherever it is
_SHORTEST_S = 0.4
_SPEAKERS_S = 0.4  # how far back to look for the Referee's own voice


class StoryListener:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._start_s: float | None = None
        self._done_s = 0.0

    def step(self, onset: Onset | None, attention: Attention, on_hold: bool) -> Iterator[Talk]:
        """Nothing is taken while the Referee speaks, since its trailer names every asset.

        It is on hold while what may be a command is being followed.
        """
        scene = self._scene
        if not attention.story or scene.own_voice.was_speaking(scene.now_s - _SPEAKERS_S):
            self._start_s, self._done_s = None, scene.now_s
            return
        if self._start_s is None and scene.activity.speaking:
            self._start_s = max(onset.at_s, self._done_s) if onset else max(self._done_s, scene.now_s - 0.1)
        if self._start_s is None or on_hold:
            return
        span = scene.until_pause(self._start_s)
        at_a_pause = scene.silence_s >= _PAUSE_S or (span.length_s >= _LONG_S and scene.at_a_breath)
        if at_a_pause or span.length_s >= _LONGEST_S:
            yield from self._take(span)

    def before(self, utterance: Utterance) -> Iterator[Talk]:
        """What was told up to a command or an answer, which is itself left out."""
        if self._start_s is not None and not utterance.tentative:
            yield from self._take(Span(self._start_s, utterance.start_s))
            self._done_s = self._scene.now_s

    def forget(self) -> None:
        self._start_s = None

    def _take(self, span: Span) -> Iterator[Talk]:
        scene = self._scene
        self._start_s, self._done_s = None, span.end_s
        if span.length_s >= _SHORTEST_S and not scene.is_own(span) and (text := scene.transcribe(span)):
            yield Talk(text, scene.audio(span))
