"""Finds the sentences of a grammar that sound most like a transcript, however it was spelt."""

import functools
import re
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.recognise.word_graph import GraphState
from roadtrip_voice.text.phones import GAP_COST, SWAP_COSTS, phones

_BEAM = 12
_MAX_WORDS = 30
_PROGRESS = 0.45  # the cost expected of each sound still to be explained
_SAME_WORD = 0.3  # changes a sound
_NOTHING = -1
Costs = NDArray[np.float64]  # of explaining the first 0, 1, 2... sounds of the transcript
_padded: WeakKeyDictionary[GraphState, NDArray[np.intp]] = WeakKeyDictionary()


def _pad(words: Sequence[str]) -> NDArray[np.intp]:
    sounds = [phones(word) for word in words]
    longest = max(map(len, sounds))
    return np.array([(*each, *[_NOTHING] * (longest - len(each))) for each in sounds], np.intp)


class Transcript:
    """An edit distance between sounds, computed a word at a time."""

    def __init__(self, text: str) -> None:
        self._words = re.findall(r"[a-z']+", text.lower())
        self._distances: dict[tuple[str, bool], float] = {}
        self._swaps = SWAP_COSTS[:, list(phones(text))]
        self._gaps = GAP_COST * np.arange(self._swaps.shape[1] + 1.0)

    def _extend(self, before: Costs, words: NDArray[np.intp]) -> Costs:
        costs = np.tile(before, (len(words), 1))
        for sounds in words.T:
            after = costs + GAP_COST
            after[:, 1:] = np.minimum(after[:, 1:], costs[:, :-1] + self._swaps[sounds])
            after = np.minimum.accumulate(after - self._gaps, axis=1) + self._gaps
            costs = np.where((sounds == _NOTHING)[:, None], costs, after)
        return costs

    def distance(self, words: Sequence[str], anywhere: bool = False) -> float:
        """With `anywhere`, the words need match only a part of the transcript."""
        key = (" ".join(words), anywhere)
        if key not in self._distances:
            costs = self._extend(self._gaps * (not anywhere), _pad([key[0]]))[0]
            self._distances[key] = float(costs.min() if anywhere else costs[-1])
        return self._distances[key]

    def distances(self, phrases: Sequence[str]) -> Costs:
        return self._extend(self._gaps, _pad(phrases))[:, -1]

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

    def nearest(self, start: GraphState, count: int) -> list[tuple[str, ...]]:
        ahead = _PROGRESS / GAP_COST * self._gaps[::-1]
        beam: list[tuple[tuple[str, ...], GraphState, Costs]] = [((), start, self._gaps)]
        whole: dict[tuple[str, ...], float] = {}
        for _ in range(_MAX_WORDS):
            onward = []
            for words, state, before in beam:
                if not state.words:
                    continue
                if state not in _padded:
                    _padded[state] = _pad(list(state.words))
                costs = self._extend(before, _padded[state])
                promise, choices = (costs + ahead).min(axis=1), list(state.words.items())
                for index in np.argsort(promise)[:_BEAM]:
                    word, after = choices[index]
                    onward.append((promise[index], (*words, word), after, costs[index]))
            onward.sort(key=lambda each: each[0])
            whole.update(
                {words: costs[-1] for _, words, state, costs in onward[: 2 * _BEAM] if state.complete}
            )
            hopeless = min(whole.values(), default=np.inf) + 1.5
            beam = [each[1:] for each in onward[:_BEAM] if each[3].min() < hopeless]
            if not beam:
                break
        return sorted(whole, key=whole.__getitem__)[:count]


@functools.lru_cache(maxsize=4096)
def _between(word: str, other: str) -> float:
    return Transcript(other).distance([word])
