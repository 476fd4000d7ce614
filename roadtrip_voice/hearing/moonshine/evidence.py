"""Chooses the sentence that one or more decodings of a recording point to, and says how well it fits.

Forcing a sentence through the decoder punishes words that it would spell another way, and favours short
sentences. So each is also compared, by sound, with the free transcript, and is credited for its length.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.moonshine.model import Decoding
from roadtrip_voice.hearing.moonshine.search import Search, Words
from roadtrip_voice.hearing.moonshine.tokens import Tokens
from roadtrip_voice.hearing.phones import phones
from roadtrip_voice.hearing.soundalike import Transcript

_LARGEST_GAP = 30.0
_LARGEST_HANDICAP = 10.0
_LETTER_CREDIT = 0.4
_SOUND_WEIGHT = 2.0
_SAFE_MARGIN = 8.0


@dataclass(frozen=True)
class Evidence:
    """Gaps are log-probabilities. All but `wake_gap` leave the wake word out."""

    words: Words
    gap: float  # how much likelier the free transcript is
    distance: float  # how many sounds would have to change to give the free transcript
    sounds: int  # in the sentence
    doubt: float  # how unsure the free transcript is of itself
    margin: float  # over the best sentence that means something else
    wake_gap: float

    @property
    def confidence(self) -> float:
        """Roughly the log-odds that these words were said. Long sentences and noisy ones are allowed more slack."""
        misfit = 0.25 * self.gap + 0.5 * self.distance + 0.25 * max(self.wake_gap, 0)
        return 2 + 0.25 * self.sounds + 0.2 * self.doubt - misfit


class Reading:
    """What one search makes of a recording."""

    def __init__(self, decoding: Decoding, steps: int, tokens: Tokens, grammar: Grammar) -> None:
        self._decoding, self._steps, self._tokens = decoding, steps, tokens
        self.search = search = Search(tokens, grammar, _LARGEST_GAP).run(decoding, steps)
        self.free = search.after_wake_word or search.transcript
        self.transcript = Transcript(" ".join([*self.free.words, tokens.text(self.free.tokens)]))
        self.wake_gap = search.transcript.score - self.free.score
        if grammar.wake_words and not search.after_wake_word:
            self.wake_gap = _LARGEST_GAP

    def force(self, sentences: Iterable[Words]) -> None:
        """Scores sentences that the beam lost on the way."""
        if lost := set(sentences) - self.search.sentences.keys():
            self._decoding.rewind()
            search = Search(self._tokens, Grammar.of(sorted(lost)), _LARGEST_GAP - self.free.score)
            self.search.sentences |= search.score_all(self._decoding, self._steps)

    def gap(self, words: Words) -> float:
        return min(self.free.score - self.search.sentences.get(words, -1e9), _LARGEST_GAP)

    def fit(self, words: Words) -> float:
        scores = self.search.sentences
        handicap = min(max(scores.values(), default=0) - scores.get(words, -1e9), _LARGEST_HANDICAP)
        return (
            _LETTER_CREDIT * len("".join(words)) - handicap - _SOUND_WEIGHT * self.transcript.distance(words)
        )


def weigh(readings: Sequence[Reading], grammar: Grammar, thorough: bool) -> Evidence | None:
    """When `thorough`, sentences that sound like a transcript are weighed too, though the beam missed them."""
    candidates = {words for reading in readings for words in reading.search.sentences}
    if thorough:
        alike = {words for reading in readings for words in reading.transcript.nearest(grammar.start, 4)}
        candidates |= alike
        for reading in readings:
            reading.force(candidates)
    if not candidates:
        return None
    fits = _fits(readings, candidates)
    if thorough:
        for reading in readings:
            reading.force(list(fits)[:1])
        fits = _fits(readings, candidates)
    best, *others = fits
    close = (words for words in others if fits[best] - fits[words] < _SAFE_MARGIN)
    rival = next((words for words in close if grammar.meaning(words) != grammar.meaning(best)), None)
    return Evidence(
        words=best,
        gap=fmean(reading.gap(best) for reading in readings),
        distance=fmean(reading.transcript.distance(best) for reading in readings),
        sounds=len(phones(" ".join(grammar.after_wake_word(best)))),
        doubt=-fmean(reading.search.transcript.score for reading in readings),
        margin=fits[best] - fits[rival] if rival else _SAFE_MARGIN,
        wake_gap=fmean(reading.wake_gap for reading in readings),
    )


def _fits(readings: Sequence[Reading], candidates: set[Words]) -> dict[Words, float]:
    """Best first."""
    fits = [(fmean(reading.fit(words) for reading in readings), words) for words in candidates]
    return {words: fit for fit, words in sorted(fits, reverse=True)}
