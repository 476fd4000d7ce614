"""The small network on top of the encoder. One pass gives the intent, the words that fill its slots, and
whether the sentence sounds unfinished. `training/` fits it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.understanding.encoder import Vectors
from roadtrip_voice.understanding.entities import Kind, Word

EDGE, RARE = 0, 1  # in place of a word's number: beyond the sentence, and one that training hardly met
Weights = Mapping[str, Vectors]
Numbers = NDArray[np.intp]


def numbered(sentences: Sequence[Sequence[Word]], known: Mapping[str, int]) -> tuple[Numbers, Numbers]:
    """The words and the kinds of sentences of one length, with a last place for the end."""
    return (
        np.array([[*(known.get(word.text, RARE) for word in words), EDGE] for words in sentences]),
        np.array([[*(word.kind for word in words), Kind.OTHER] for words in sentences]),
    )


def windows(words: Numbers) -> Numbers:
    """Each place's word, between its neighbours."""
    padded = np.pad(words, ((0, 0), (1, 1)), constant_values=EDGE)
    return np.stack([padded[:, :-2], words, padded[:, 2:]], axis=-1)


def forward(weights: Weights, vectors: Vectors, around: Numbers, kinds: Numbers) -> tuple[Vectors, Vectors]:
    """Log-odds for one sentence: of each intent; and that each word fills a slot, then that more follow."""
    inputs = np.concatenate([vectors, weights["spelling"][around].reshape(len(vectors), -1)], axis=-1)
    whole = inputs.mean(axis=0)
    hidden = np.maximum(inputs @ weights["local"] + whole @ weights["whole"] + weights["kinds"][kinds], 0)
    intents = np.concatenate([hidden.max(axis=0), whole]) @ weights["intents"] + weights["priors"]
    return intents, np.append(hidden[:-1] @ weights["slot"], hidden[-1] @ weights["unfinished"])


def softmax(scores: Vectors, allowed: NDArray[np.bool_]) -> Vectors:
    masked = np.where(allowed, scores, -np.inf)
    odds: Vectors = np.exp(masked - masked.max())
    return np.asarray(odds / odds.sum())


def sigmoid(scores: Vectors) -> Vectors:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))
