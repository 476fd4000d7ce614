"""The trained classifier: a few networks, whose disagreement is much of what makes it unsure."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from roadtrip_voice.understanding import network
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
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        with np.load(FILE) as file:
            self._labels, words, pairs = (
                str(file[name]).split("\n") for name in ("labels", "words", "pairs")
            )
            stacks = {
                name.removeprefix(_NETWORK): file[name].astype(np.float32)
                for name in file
                if name.startswith(_NETWORK)
            }
        self.known = {word: number for number, word in enumerate(words)}
        self.usual = frozenset(pairs)  # the neighbouring words that training met
        self._networks = [dict(zip(stacks, each, strict=True)) for each in zip(*stacks.values(), strict=True)]
        self._passes = functools.lru_cache(maxsize=64)(self._run)

    def _run(self, words: tuple[Word, ...]) -> list[tuple[Vectors, Vectors]]:
        given = network.batch([words], self._encoder.encode([[word.text for word in words]]), self.known)
        passes = [network.forward(weights, given) for weights in self._networks]
        return [(each.intents[0], each.marks[0]) for each in passes]

    def classify(self, words: Sequence[Word], offered: Collection[str]) -> Verdict:
        allowed = np.array([label in offered or label == NOTHING for label in self._labels])
        passes = self._passes(tuple(Word(word.text, 0, 0, word.kind) for word in words))
        chances = np.mean([network.softmax(intents, allowed) for intents, _ in passes], axis=0)
        *slots, unfinished = np.mean([network.sigmoid(marks) for _, marks in passes], axis=0).tolist()
        ranked = {self._labels[at]: float(chances[at]) for at in np.argsort(-chances) if allowed[at]}
        return Verdict(ranked, slots, unfinished)


def save(
    labels: Sequence[str],
    words: Sequence[str],
    pairs: Sequence[str],
    networks: Sequence[network.Weights],
    source: str,
) -> None:
    """`source` is a digest of what it was trained on, which shows when it is out of date."""
    texts = {"labels": labels, "words": words, "pairs": pairs, "source": [source]}
    arrays = {name: np.array("\n".join(lines)) for name, lines in texts.items()}
    arrays |= {
        _NETWORK + name: np.stack([each[name] for each in networks]).astype(np.float16)
        for name in networks[0]
    }
    np.savez_compressed(FILE, allow_pickle=False, **arrays)
