"""How far apart two texts are in sound, however each is spelt."""

import functools
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.text.phones import GAP_COST, SWAP_COSTS, phones

_SAME_WORD = 0.3  # changes a sound
_NOTHING = -1
_SWAP_COSTS = np.array(SWAP_COSTS, np.float64)
Costs = NDArray[np.float64]  # of explaining the first 0, 1, 2... sounds of the transcript


def pad(words: Sequence[str]) -> NDArray[np.intp]:
    sounds = [phones(word) for word in words]
    longest = max(map(len, sounds))
    return np.array([(*each, *[_NOTHING] * (longest - len(each))) for each in sounds], np.intp)


class Transcript:
    """An edit distance between sounds, computed a word at a time."""

    def __init__(self, text: str) -> None:
        self._words = re.findall(r"[a-z']+", text.lower())
        self._distances: dict[tuple[str, bool], float] = {}
        self._swaps = _SWAP_COSTS[:, list(phones(text))]
        self.gaps = GAP_COST * np.arange(self._swaps.shape[1] + 1.0)

    def extend(self, before: Costs, words: NDArray[np.intp]) -> Costs:
        costs = np.tile(before, (len(words), 1))
        for sounds in words.T:
            after = costs + GAP_COST
            after[:, 1:] = np.minimum(after[:, 1:], costs[:, :-1] + self._swaps[sounds])
            after = np.minimum.accumulate(after - self.gaps, axis=1) + self.gaps
            costs = np.where((sounds == _NOTHING)[:, None], costs, after)
        return costs

    def distance(self, words: Sequence[str], anywhere: bool = False) -> float:
        """With `anywhere`, the words need match only a part of the transcript."""
        key = (" ".join(words), anywhere)
        if key not in self._distances:
            costs = self.extend(self.gaps * (not anywhere), pad([key[0]]))[0]
            self._distances[key] = float(costs.min() if anywhere else costs[-1])
        return self._distances[key]

    def distances(self, phrases: Sequence[str]) -> Costs:
        return self.extend(self.gaps, pad(phrases))[:, -1]

    def respell(self, words: tuple[str, ...]) -> tuple[tuple[str, ...], float]:
        """The words as this transcript spells them ("ice" for "iced"), and how many sounds that changes."""
        spare = [each for each in self._words if each not in words]
        spelling, changes = [], 0.0
        for word in words:
            near = [] if word in self._words else [(_between(word, each), each) for each in spare]
            distance, alike = min(near, default=(0.0, word))
            close = distance <= _SAME_WORD * len(phones(word))
            spelling.append(alike if close else word)
            changes += distance * close
        return tuple(spelling), changes


@functools.lru_cache(maxsize=4096)
def _between(word: str, other: str) -> float:
    return Transcript(other).distance([word])
