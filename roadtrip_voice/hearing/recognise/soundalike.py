"""Finds the sentences of a grammar that sound most like a transcript, however it was spelt."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.recognise.word_graph import GraphState
from roadtrip_voice.text.phones import GAP_COST
from roadtrip_voice.text.sounds import Costs, Transcript, pad

_BEAM = 12
_MAX_WORDS = 30
_PROGRESS = 0.45  # the cost expected of each sound still to be explained
_padded: WeakKeyDictionary[GraphState, NDArray[np.intp]] = WeakKeyDictionary()


def nearest(transcript: Transcript, start: GraphState, count: int) -> list[tuple[str, ...]]:
    ahead = _PROGRESS / GAP_COST * transcript.gaps[::-1]
    beam: list[tuple[tuple[str, ...], GraphState, Costs]] = [((), start, transcript.gaps)]
    whole: dict[tuple[str, ...], float] = {}
    for _ in range(_MAX_WORDS):
        onward = []
        for words, state, before in beam:
            if not state.words:
                continue
            if state not in _padded:
                _padded[state] = pad(list(state.words))
            costs = transcript.extend(before, _padded[state])
            promise, choices = (costs + ahead).min(axis=1), list(state.words.items())
            for index in np.argsort(promise)[:_BEAM]:
                word, after = choices[index]
                onward.append((promise[index], (*words, word), after, costs[index]))
        onward.sort(key=lambda each: each[0])
        whole.update({words: costs[-1] for _, words, state, costs in onward[: 2 * _BEAM] if state.complete})
        hopeless = min(whole.values(), default=np.inf) + 1.5
        beam = [each[1:] for each in onward[:_BEAM] if each[3].min() < hopeless]
        if not beam:
            break
    return sorted(whole, key=whole.__getitem__)[:count]
