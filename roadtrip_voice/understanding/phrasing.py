"""Which words follow which in a car's talk to the Referee. Hearing leans on it when it is in doubt."""

import bisect
import functools
from collections.abc import Sequence

from roadtrip_voice.language.vocabulary import Vocabulary, ways_to_write
from roadtrip_voice.text.words import number, plain
from roadtrip_voice.understanding.entities import ANYONE

_OUT_OF_PLACE, _UNHEARD_OF = 0.5, 1.0


class UsualPhrasing:
    def __init__(self, usual: frozenset[str], vocabulary: Vocabulary) -> None:
        """`usual` holds the pairs of neighbouring words that training met."""
        self._pairs, self._words = _in_order(usual)
        names = {word for name in vocabulary.called for said in ways_to_write(name) for word in said.split()}
        self._stand_ins = {str(value): plain(number(value)) for value in range(13)}
        self._stand_ins |= {name + end: ANYONE + end for name in names for end in ("", "'s")}
        own = (*(word for word, _ in vocabulary.moods), *(said for _, said, _ in vocabulary.terms))
        self._own = sorted({*self._stand_ins, *plain(" ".join(own)).split()})

    def oddness(self, before: str, word: str, whole: bool) -> float:
        before = self._stand_ins.get(before, before)
        if word != ANYONE and _has(self._pairs, f"{before} {word}", whole):
            return 0.0
        if _has(self._own, word, whole):
            meant = {
                to
                for said, to in self._stand_ins.items()
                if (said == word if whole else said.startswith(word))
            }
            fits = not meant or any(_has(self._pairs, f"{before} {each}", True) for each in meant)
            return 0.0 if fits else _OUT_OF_PLACE
        return _OUT_OF_PLACE if _has(self._words, word, whole) else _UNHEARD_OF


@functools.cache
def _in_order(pairs: frozenset[str]) -> tuple[list[str], list[str]]:
    return sorted(pairs), sorted({pair.partition(" ")[0] for pair in pairs})


def _has(ordered: Sequence[str], text: str, whole: bool) -> bool:
    at = bisect.bisect_left(ordered, text)
    return at < len(ordered) and (ordered[at] == text if whole else ordered[at].startswith(text))
