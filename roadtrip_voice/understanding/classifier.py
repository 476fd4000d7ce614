"""The classifier: the encoder, and a small head on top of it that `training/` fits."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from roadtrip_voice.understanding import network
from roadtrip_voice.understanding.encoder import Encoder, Vectors
from roadtrip_voice.understanding.entities import Word
from roadtrip_voice.understanding.labels import NOTHING

HEAD = Path(__file__).with_name("head.npz")
_WEIGHTS, _SCALE, _LEVELS = "weights:", "scale:", 63  # each weight is stored in seven bits


@dataclass(frozen=True)
class Scores:
    chances: dict[str, float]  # of each label on offer, likeliest first
    slots: list[float]  # that each word fills a slot
    unfinished: float


class Classifier:
    def __init__(self, encoder: Encoder, head: Path = HEAD) -> None:
        self._encoder = encoder
        with np.load(head) as file:
            self._labels, words, pairs = (
                file[name].tobytes().decode().split("\n") for name in ("labels", "words", "pairs")
            )
            names = [name.removeprefix(_WEIGHTS) for name in file if name.startswith(_WEIGHTS)]
            self._weights = {name: file[_WEIGHTS + name] * file[_SCALE + name] for name in names}
        self.known = {word: number for number, word in enumerate(words)}
        self.usual = frozenset(pairs)  # the neighbouring words that training met
        self._outputs = functools.lru_cache(maxsize=64)(self._run)

    def _run(self, words: tuple[Word, ...]) -> tuple[Vectors, Vectors]:
        numbers, kinds = network.numbered([words], self.known)
        vectors = self._encoder.encode([[word.text for word in words]])[0]
        return network.forward(self._weights, vectors, network.windows(numbers)[0], kinds[0])

    def classify(self, words: Sequence[Word], offered: Collection[str]) -> Scores:
        allowed = np.array([label in offered or label == NOTHING for label in self._labels])
        intents, marks = self._outputs(tuple(Word(word.text, 0, 0, word.kind) for word in words))
        chances = network.softmax(intents, allowed)
        *slots, unfinished = network.sigmoid(marks).tolist()
        ranked = {self._labels[at]: float(chances[at]) for at in np.argsort(-chances) if allowed[at]}
        return Scores(ranked, slots, unfinished)


def save(head: Path, weights: network.Weights, **texts: Sequence[str]) -> None:
    """The texts are its `labels`, `words` and `pairs`, and the digest of its `source`."""
    arrays = {name: np.array("\n".join(lines).encode()) for name, lines in texts.items()}
    for name, matrix in weights.items():
        scale = np.maximum(np.abs(matrix).max(axis=0), 1e-9).astype(np.float32) / _LEVELS
        arrays |= {_SCALE + name: scale, _WEIGHTS + name: np.rint(matrix / scale).astype(np.int8)}
    np.savez_compressed(head, allow_pickle=False, **arrays)
