"""Corrects a transcript's near-homophones ("passed the story", "appoint for Maya")."""

import functools
import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Sequence

from roadtrip_voice.text.numbers import value_of
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.understanding.entities import ANYONE, Kind, Word, as_number, is_usual

_SAME_SOUND = 0.45  # in sounds changed, which allows for an unstressed vowel
_PREPOSITIONS = {"to": "two", "for": "four"}  # which cannot end a clause
_MOST_CHANGE = 0.75  # in sounds, which is one added or dropped
_MOST_SHARE, _MOST_SHARE_IF_STRANGE = 0.2, 0.3  # of a word's sounds


class Respeller:
    def __init__(self, usual: frozenset[str]) -> None:
        self._usual = usual
        self._after, self._before = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for pair in usual:
            first, _, second = map(sys.intern, pair.partition(" "))  # shared strings in lists save 22 MB
            self._after[first].append(second)
            self._before[second].append(first)
        self._nearest = functools.lru_cache(maxsize=512)(self._find_nearest)

    def homophones(self, words: Sequence[Word], text: str) -> list[Word]:
        """No recogniser can tell "to" from "two" by ear, so the one that fits its neighbours is taken."""
        if any(word.text == "point" for word in words):  # so the first of "to to" is a stutter, and no number
            words = [
                next(alike) for _, alike in itertools.groupby(words, lambda word: (word.text, word.values))
            ]
        result = self.respell(words, _SAME_SOUND)
        for at, (word, after) in enumerate(itertools.pairwise(result)):
            dangles = "," in text[word.end : after.start] and not after.kind
            if dangles and at and result[at - 1].kind is Kind.NAME and word.text in _PREPOSITIONS:
                result[at] = _in_place_of(word, _PREPOSITIONS[word.text])
        return result

    @staticmethod
    def ending_in_a_number(words: Sequence[Word]) -> list[Word] | None:
        """For "make it for" and "give her to", which no pair of neighbours can settle."""
        has_a_count = any(word.text == "point" or word.kind is Kind.NUMBER for word in words)
        if len(words) < 2 or words[-1].text not in _PREPOSITIONS or has_a_count:
            return None
        return [*words[:-1], _in_place_of(words[-1], _PREPOSITIONS[words[-1].text])]

    def spellings(self, words: Sequence[Word]) -> list[list[Word]]:
        """For a line that makes little sense: respelt, and without a first word that may be an "um"."""
        hesitates = len(words) > 2 and Transcript(words[0].text).distance(["um"]) <= _MOST_CHANGE
        return [self.respell(words), *[list(words[1:])] * (hesitates and not words[0].kind)]

    def respell(self, words: Sequence[Word], most_change: float = math.inf) -> list[Word]:
        """Changes only a word that is odd where it stands, and only to one that fits there."""
        result, at = list(words), 0
        is_singular = any(word.text == "point" for word in words)
        while at < len(result):
            word = result[at]
            if word.kind in (Kind.OTHER, Kind.NUMBER) and not is_usual(result, at, at + 1, self._usual):
                texts = ["", *(each.text for each in result), ""]
                better, change = self._nearest(texts[at], word.text, texts[at + 2])
                is_a_count = (value_of(better) or 0) > 1
                allowed = _SAME_SOUND if word.kind else max(most_change, _MOST_CHANGE * is_a_count)
                if better != word.text and change <= allowed and not (is_a_count and is_singular):
                    result[at : at + 1] = [_in_place_of(word, text) for text in better.split()]
            at += 1
        return result

    def _find_nearest(self, before: str, word: str, after: str) -> tuple[str, float]:
        strange, size = word not in self._after, len(phones(word))
        follows, precedes = set(self._after.get(before, ())), set(self._before.get(after, ()))
        options = [each for each in follows & precedes if each and not each.startswith(ANYONE)]
        if strange:
            options += [
                f"{a} {b}"
                for a in follows & {"a", "the", "to", "for"}
                for b in precedes.intersection(self._after[a])
            ]
        options = sorted(each for each in options if abs(len(phones(each)) - size) <= 1 and phones(each))
        if not (options and size):
            return word, 0.0
        costs = Transcript(word).distances(options)
        nearest, change = options[int(costs.argmin())], float(costs.min())
        allowed = _MOST_SHARE_IF_STRANGE * size if strange else min(_MOST_CHANGE, _MOST_SHARE * size)
        least = (
            _SAME_SOUND if (value_of(nearest) or 0) < 2 else _MOST_CHANGE
        )  # numbers are short, and expected
        return (nearest, change) if change <= max(allowed, least) else (word, 0.0)


def _in_place_of(word: Word, text: str) -> Word:
    value = None if text in ("a", "an") else value_of(text)
    return Word(text, word.start, word.end) if value is None else as_number(word.start, word.end, int(value))
