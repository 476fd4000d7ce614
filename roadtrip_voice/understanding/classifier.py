"""The trained classifier: the adapted encoder, and the network on top of it."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from roadtrip_voice.understanding import network
from roadtrip_voice.understanding.adapter import Adapter
from roadtrip_voice.understanding.encoder import Encoder, Vectors
from roadtrip_voice.understanding.labels import NOTHING
from roadtrip_voice.understanding.mentions import Word

FILE = Path(__file__).with_name("classifier.npz")
_NETWORK = "network:"


@dataclass(frozen=True)
class Verdict:
    chances: dict[str, float]  # of each label on offer, likeliest first
    slots: list[float]  # that each word fills a slot
    unfinished: float


class Classifier:
    def __init__(self, encoder: Path) -> None:
        with np.load(FILE) as file:
            self._encoder = Encoder(encoder, Adapter.from_arrays(file))
            self._labels, words, pairs = (
                file[name].tobytes().decode().split("\n") for name in ("labels", "words", "pairs")
            )
            self._weights = {
                name.removeprefix(_NETWORK): file[name].astype(np.float32)
                for name in file
                if name.startswith(_NETWORK)
            }
        self.known = {word: number for number, word in enumerate(words)}
        self.usual = frozenset(pairs)  # the neighbouring words that training met
        self._outputs = functools.lru_cache(maxsize=64)(self._run)

    def _run(self, words: tuple[Word, ...]) -> tuple[Vectors, Vectors]:
        numbers, kinds = network.numbered([words], self.known)
        vectors = self._encoder.encode([word.text for word in words])
        return network.forward(self._weights, vectors, network.windows(numbers)[0], kinds[0])

    def classify(self, words: Sequence[Word], offered: Collection[str]) -> Verdict:
        allowed = np.array([label in offered or label == NOTHING for label in self._labels])
        intents, marks = self._outputs(tuple(Word(word.text, 0, 0, word.kind) for word in words))
        chances = network.softmax(intents, allowed)
        *slots, unfinished = network.sigmoid(marks).tolist()
        ranked = {self._labels[at]: float(chances[at]) for at in np.argsort(-chances) if allowed[at]}
        return Verdict(ranked, slots, unfinished)


def save(
    labels: Sequence[str],
    words: Sequence[str],
    pairs: Sequence[str],
    weights: network.Weights,
    adapter: Adapter,
    source: str,
) -> None:
    """`source` is a digest of what it was trained on, which shows when it is out of date."""
    texts = {"labels": labels, "words": words, "pairs": pairs, "source": [source]}
    arrays = {name: np.array("\n".join(lines).encode()) for name, lines in texts.items()}
    arrays |= {_NETWORK + name: each.astype(np.float16) for name, each in weights.items()}
    np.savez_compressed(FILE, allow_pickle=False, **arrays, **adapter.arrays())
