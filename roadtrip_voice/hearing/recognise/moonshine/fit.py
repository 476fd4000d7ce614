"""Chooses the sentence that one or more decodings of a recording point to, and says how well it fits.

Forcing a sentence through the decoder punishes words that it would spell another way, and favours short
sentences. So each is also compared, by sound, with the free transcript, and is credited for its length.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from roadtrip_voice.hearing.recognise.moonshine.guided import Guide
from roadtrip_voice.hearing.recognise.moonshine.model import Decoding
from roadtrip_voice.hearing.recognise.moonshine.search import Search, Words
from roadtrip_voice.hearing.recognise.moonshine.tokens import Tokens
from roadtrip_voice.hearing.recognise.soundalike import nearest
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain

_LARGEST_GAP = 30.0
_LARGEST_HANDICAP = 10.0
_SHORTLIST, _SHORTLIST_HANDICAP = 4, 5.0
_LETTER_CREDIT = 0.5
_SOUND_WEIGHT = 2.0
_SAFE_MARGIN = 8.0
_SAME_SOUND = 0.3
_ALIKE = 0.3  # changes a sound
_CLEARLY_HEARD = -3.0
_NEGLIGIBLE = -5.0


@dataclass(frozen=True)
class Fit:
    """Gaps are log-probabilities. All but `wake_gap` leave the wake word out."""

    words: Words
    gap: float  # how much likelier the free transcript is
    distance: float  # how many sounds would have to change to give the free transcript
    sounds: int  # in the sentence
    doubt: float  # how unsure the free transcript is of itself
    margin: float  # over the best sentence that means something else
    rival: Words | None  # that sentence, if it is close
    wake_gap: float
    chance: float  # of all the sentences that mean the same, against anything else that could be written

    @property
    def plain(self) -> bool:
        """There is nothing for a second pass to settle."""
        return self.gap < 3 and self.wake_gap < 4 and self.margin > 6 and self.distance < 2

    @property
    def exact(self) -> bool:
        """The free transcript is these very words. One word can be `plain` and still be half wrong."""
        return self.plain and self.distance < _SAME_SOUND and (self.chance > 0.7 or len(self.words) > 1)

    @property
    def confidence(self) -> float:
        """Roughly the log-odds that these words were said. Long or noisy sentences get more slack."""
        misfit = 0.25 * self.gap + 0.5 * self.distance + 0.25 * max(self.wake_gap, 0)
        misfit += 0.2 * (_SAFE_MARGIN - self.margin)
        return 2.3 + 0.25 * self.sounds + 0.2 * self.doubt - misfit


class DecodingPass:
    """What one search makes of a recording."""

    def __init__(self, decoding: Decoding, steps: int, tokens: Tokens, grammar: WordGraph) -> None:
        self._decoding, self._steps, self._tokens = decoding, steps, tokens
        self.search = search = Search(tokens, grammar, _LARGEST_GAP).run(decoding, steps)
        self._forced: set[Words] = set()
        self._guided: str | None = None
        self.free = search.after_wake_word or search.transcript
        self.transcript = Transcript(" ".join([*self.free.words, tokens.text(self.free.tokens)]))
        self.wake_gap = search.transcript.score - self.free.score
        if grammar.wake_words and not search.after_wake_word:
            self.wake_gap = _LARGEST_GAP

    def text(self, guide: Guide | None) -> str:
        """The free transcript, less the wake word."""
        free = self._tokens.text(self.free.tokens)
        if guide and self._guided is None:
            guided = guide.transcribe(self._decoding, self._steps, self._lead) or free
            only_parted = plain(guided).replace(" ", "") == plain(free).replace(" ", "")  # "play back"
            self._guided = free if only_parted and len(guided.split()) >= len(free.split()) else guided
        return self._guided if guide and self._guided else free

    @property
    def _lead(self) -> tuple[int, ...]:
        """Without a comma the wake word is taken for a subject: "Referee gives Maya a point".

        In loud noise the comma would make a command of anything.
        """
        lead = self.free.lead
        return (*lead, self._tokens.comma) if lead and self.free.score > _CLEARLY_HEARD else lead

    def force(self, sentences: Iterable[Words]) -> None:
        """Scores sentences that the beam lost, or that the transcript spells in its own way."""
        scores, wanted = self.search.sentences, {}
        for words in sentences:
            spelling, distance = self.transcript.respell(words)
            if (spelling != words or words not in scores) and words not in self._forced:
                wanted[words] = spelling, (spelling != words) + _SOUND_WEIGHT * distance
        if not wanted:
            return
        self._forced |= wanted.keys()
        self._decoding.rewind()
        grammar = WordGraph.of(sorted(spelling for spelling, _ in wanted.values()))
        found = Search(self._tokens, grammar, _LARGEST_GAP - self.free.score).score_all(
            self._decoding, self._steps
        )
        for words, (spelling, cost) in wanted.items():
            if spelling in found:
                scores[words] = max(scores.get(words, -1e9), found[spelling] - cost)
            elif len(wanted) > 1:
                self._forced.remove(words)

    def sounds_like_a_sentence(self, grammar: WordGraph) -> bool:
        """The beam may have lost it, as "give Maya a point" is lost to "give my appointment"."""
        return any(
            self.transcript.distance(words) < _ALIKE * len(phones(" ".join(grammar.after_wake_word(words))))
            for words in nearest(self.transcript, grammar.start, 1)
        )

    def gap(self, words: Words) -> float:
        return min(self.free.score - self.search.sentences.get(words, -1e9), _LARGEST_GAP)

    def chance(self, words: Words, grammar: WordGraph) -> float:
        """A transcript that sounds the same counts too, since "two" may be written "too"."""
        likely = {each: score for each, score in self.search.sentences.items() if score > _NEGLIGIBLE}
        scores = [score for each, score in likely.items() if grammar.meaning(each) == grammar.meaning(words)]
        respelt = self.gap(words) > 0.1 and self.transcript.distance(words) < _SAME_SOUND
        return min(1.0, sum(map(math.exp, [*scores, *[self.free.score] * respelt])))

    def fit(self, words: Words, largest_handicap: float) -> float:
        scores = self.search.sentences
        handicap = min(max(scores.values(), default=0) - scores.get(words, -1e9), largest_handicap)
        return (
            _LETTER_CREDIT * len("".join(words)) - handicap - _SOUND_WEIGHT * self.transcript.distance(words)
        )


def weigh(passes: Sequence[DecodingPass], grammar: WordGraph, thorough: bool) -> Fit | None:
    """When `thorough`, sentences that sound like a transcript are weighed too, beam or no beam."""
    candidates = {words for decoded in passes for words in decoded.search.sentences}
    if thorough:
        candidates.update(*(nearest(decoded.transcript, grammar.start, _SHORTLIST) for decoded in passes))
        shortlist = list(_fits(passes, candidates, _SHORTLIST_HANDICAP))[:_SHORTLIST]
        for decoded in passes:
            decoded.force(shortlist)
    fits = _fits(passes, candidates, _LARGEST_HANDICAP)
    while fits and grammar.is_rare(first := next(iter(fits))):
        if fmean(decoded.transcript.distance(first) for decoded in passes) < 1:
            break
        del fits[first]
    if not fits:
        return None
    if thorough:
        for decoded in passes:
            decoded.force(list(fits)[:1])
    best, *others = fits
    close = (words for words in others if fits[best] - fits[words] < _SAFE_MARGIN)
    rival = next((words for words in close if grammar.meaning(words) != grammar.meaning(best)), None)
    return Fit(
        words=best,
        gap=fmean(decoded.gap(best) for decoded in passes),
        distance=fmean(decoded.transcript.distance(best) for decoded in passes),
        sounds=len(phones(" ".join(grammar.after_wake_word(best)))),
        doubt=-fmean(decoded.search.transcript.score for decoded in passes),
        margin=fits[best] - fits[rival] if rival else _SAFE_MARGIN,
        rival=rival,
        wake_gap=fmean(decoded.wake_gap for decoded in passes),
        chance=median(decoded.chance(best, grammar) for decoded in passes),
    )


def _fits(
    passes: Sequence[DecodingPass], candidates: set[Words], largest_handicap: float
) -> dict[Words, float]:
    """Best first."""
    fits = [(fmean(each.fit(words, largest_handicap) for each in passes), words) for words in candidates]
    return {words: fit for fit, words in sorted(fits, reverse=True)}
