"""Fits music/scenes.npz to scenes.txt. It takes about a minute, and needs no PyTorch.

It is a ridge regression on two things: the tuned encoder's vector for a whole text, and the untuned encoder's
vector for each word. Only the scores that the latter give are kept, so the product needs no second encoder.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from roadtrip_voice import models, settings
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.music import scenes
from roadtrip_voice.understanding import encoder
from roadtrip_voice.understanding.encoder import Pieces, Vectors

EXAMPLES = Path(__file__).with_name("scenes.txt")
_RIDGE = 1.5
_SENTENCES_SHARE = 0.5  # beside the words'
_SHARPNESSES = np.arange(4, 16, 0.5)
_BATCH = 256


def examples() -> list[tuple[str, str]]:
    """Each text, and its label."""
    found, label = [], ""
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            label = line.removeprefix("## ")
        elif line and not line.startswith("#"):
            found += [(text.strip(), label) for text in line.split("|")]
    return found


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _vocabulary(model: Path) -> set[str]:
    """The whole words that the encoder knows."""
    pieces = json.loads(model.with_name("tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    return {piece for piece in pieces if piece.isascii() and piece.isalpha() and len(piece) > 2}


def _untuned(model: Path, words: Sequence[str]) -> Vectors:
    session, pieces, by_length = open_model(model), Pieces(model), defaultdict(list)
    for row, word in enumerate(words):
        by_length[len(pieces.of_word(word))].append(row)
    vectors = np.zeros((len(words), encoder.WIDTH), np.float32)
    for rows in by_length.values():
        for batch in (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)):
            ids, _ = pieces.of([[words[row]] for row in batch])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors


def _alike(some: Vectors, others: Vectors) -> Vectors:
    """Near synonyms count for more than their cosine."""
    cosines = some @ others.T
    return np.asarray((cosines + np.maximum(cosines, 0) ** 2) / 2)


def _sharpness(left_out: Vectors, labels: Sequence[int]) -> float:
    """What turns scores into honest chances, judged on each example as if it had been left out."""

    def loss(sharpness: float) -> float:
        scores = sharpness * left_out
        return float(np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[np.arange(len(labels)), labels]))

    return float(min(_SHARPNESSES, key=loss))


def main() -> None:
    home, (texts, named) = settings.load(), zip(*examples(), strict=True)
    model, labels = models.path(home, encoder.MODEL), [scenes.LABELS.index(label) for label in named]
    sentences = np.array([encoder.load(home).sentence(text) for text in texts])
    centre = sentences.mean(axis=0)
    sentences = _unit(sentences - centre)

    used = sorted({word for text in texts for word in text.split()})
    words = [*used, *sorted(_vocabulary(model) - set(used))]
    vectors = _untuned(model, words)
    vectors = _unit(vectors - vectors[: len(used)].mean(axis=0))
    bags, column = np.zeros((len(texts), len(used)), np.float32), {word: at for at, word in enumerate(used)}
    for bag, text in zip(bags, texts, strict=True):
        np.add.at(bag, [column[word] for word in text.split()], scenes.weighted(text.split()))

    known = vectors[: len(used)]
    kernel = bags @ _alike(known, known) @ bags.T + _SENTENCES_SHARE * sentences @ sentences.T
    targets = np.eye(len(scenes.LABELS))[labels] - 1 / len(scenes.LABELS)
    inverse = np.linalg.inv(kernel + _RIDGE * np.eye(len(texts)))
    weights = inverse @ targets
    left_out = targets - weights / np.diag(inverse)[:, None]
    weights = (weights * _sharpness(left_out, labels)).astype(np.float32)
    scores = np.concatenate(
        [_alike(part, known) @ (bags.T @ weights) for part in np.array_split(vectors, 20)]
    )
    np.savez_compressed(
        scenes.FILE,
        centre=centre,
        layer=_SENTENCES_SHARE * sentences.T @ weights,
        scores=np.rint(scores / scenes.SCORE_UNIT).clip(-127, 127).astype(np.int8),
        words=np.array(" ".join(words).encode()),
    )
    right = np.mean(left_out.argmax(axis=1) == labels)
    print(f"Fitted to {len(texts):,} examples. Left out in turn, {right:.0%} get their own label.")


if __name__ == "__main__":
    main()
