"""Keeps the Referee from obeying whatever the echo canceller leaves of its own voice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript

_FIRST_WORD_S = 0.4  # an onset can be dated this long before the word that made it
_ALIKE = 0.2  # changes a sound


@dataclass(frozen=True)
class OwnVoice:
    """Both functions take a span of the microphone's clock, and allow for the speakers' measured delay."""

    spoken_between: Callable[[float, float], str] = lambda start_s, end_s: ""
    was_echo: Callable[[float, float], bool] = lambda start_s, end_s: False  # nothing louder was there

    def was_speaking(self, at_s: float) -> bool:
        return bool(self.spoken_between(at_s, at_s + _FIRST_WORD_S))

    def said(self, words: Sequence[str], start_s: float, end_s: float) -> bool:
        """Whether words heard in this span sound like some that the speakers were playing."""
        if not self.was_speaking(start_s):
            return False
        own = Transcript(self.spoken_between(start_s, max(end_s, start_s + _FIRST_WORD_S)))
        return own.distance(words, anywhere=True) <= _ALIKE * len(phones(" ".join(words)))
