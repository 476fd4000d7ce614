"""The small network on top of the encoder. One pass gives the intent, the words that fill its slots, and
whether the sentence sounds unfinished. `training/` fits it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.understanding.encoder import Vectors
from roadtrip_voice.understanding.mentions import Kind, Word

EDGE, RARE = 0, 1  # in place of a word's number: beyond the sentence, and one that training hardly met
Weights = Mapping[str, Vectors]


@dataclass(frozen=True)
class Batch:
    """Sentences of one length. Each has a place for every word, and then one for its end."""

    vectors: Vectors
    words: NDArray[np.intp]
    kinds: NDArray[np.intp]

    @property
    def windows(self) -> NDArray[np.intp]:
        """Each place's word, between its neighbours."""
        padded = np.pad(self.words, ((0, 0), (1, 1)), constant_values=EDGE)
        return np.stack([padded[:, :-2], self.words, padded[:, 2:]], axis=-1)


def batch(sentences: Sequence[Sequence[Word]], vectors: Sequence[Vectors], known: Mapping[str, int]) -> Batch:
    return Batch(
        np.stack(vectors),
        np.array([[*(known.get(word.text, RARE) for word in words), EDGE] for words in sentences]),
        np.array([[*(word.kind for word in words), Kind.OTHER] for words in sentences]),
    )


@dataclass(frozen=True)
class Pass:
    """The outputs are log-odds. The rest is what training needs for its gradients."""

    inputs: Vectors
    hidden: Vectors
    pooled: Vectors
    intents: Vectors
    marks: Vectors  # for a word, that it fills a slot; for the end, that more words are to come


def forward(weights: Weights, given: Batch, dropout: Vectors | float = 1.0) -> Pass:
    count, places = given.words.shape
    spelling = weights["spelling"][given.windows].reshape(count, places, -1)
    inputs = np.concatenate([given.vectors, spelling], axis=-1) * dropout
    whole = inputs.mean(axis=1)
    local = (inputs.reshape(count * places, -1) @ weights["local"]).reshape(count, places, -1)
    hidden = np.maximum(local + (whole @ weights["whole"])[:, None] + weights["kinds"][given.kinds], 0)
    pooled = np.concatenate([hidden.max(axis=1), whole], axis=-1)
    intents = pooled @ weights["intents"] + weights["priors"]
    marks = np.concatenate([hidden[:, :-1] @ weights["slot"], hidden[:, -1:] @ weights["unfinished"]], axis=1)
    return Pass(inputs, hidden, pooled, intents, marks)


def softmax(scores: Vectors, allowed: NDArray[np.bool_]) -> Vectors:
    masked = np.where(allowed, scores, -np.inf)
    odds: Vectors = np.exp(masked - masked.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def sigmoid(scores: Vectors) -> Vectors:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))
