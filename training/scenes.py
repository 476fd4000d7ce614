"""Fits music/scenes.npz to scenes.txt. It takes about a minute, and needs no PyTorch.

It is a kernel ridge regression on two things: the tuned encoder's vector for a whole text, and the untuned
encoder's for each word. Of the latter only the scores are kept, so the product needs no second encoder.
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
_RIDGE = 0.8
_SENTENCES_SHARE = 1.5  # beside the words'
_AXES = 160  # of the sentences' vectors, which are kept
_WHITENING = 0.3  # the encoder's strongest axes tell commands apart, and not topics
_SHARPNESSES = np.arange(4, 20, 0.5)
_BATCH = 256


def examples() -> dict[str, Vectors]:
    """Each text, and each label's share of it."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    labels: Sequence[str] = ()
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            labels = scenes.LABELS if line == "## any" else line.removeprefix("## ").split(", ")
        elif line and not line.startswith("#"):
            for text in line.split("|"):
                found[text.strip()].update(labels)
    return {text: np.isin(scenes.LABELS, [*own]).astype(np.float32) / len(own) for text, own in found.items()}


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


def _sharpness(left_out: Vectors, shares: Vectors) -> float:
    """What turns scores into honest chances, judged on each example as if it had been left out."""

    def loss(sharpness: float) -> float:
        odds = np.exp(sharpness * left_out)
        return float(-np.mean(np.log((odds * (shares > 0)).sum(axis=1) / odds.sum(axis=1))))

    return float(min(_SHARPNESSES, key=loss))


def main() -> None:
    home, labelled = settings.load(), examples()
    model, texts, shares = models.path(home, encoder.MODEL), [*labelled], np.array([*labelled.values()])
    sentences = np.array([encoder.load(home).sentence(text) for text in texts])
    centre = sentences.mean(axis=0)
    sentences = _unit(sentences - centre)
    spreads, axes = np.linalg.eigh(sentences.T @ sentences)
    axes = axes[:, -_AXES:] / spreads[-_AXES:] ** _WHITENING
    sentences = _unit(sentences @ axes)

    used = sorted({word for text in texts for word in text.split()})
    words = [*used, *sorted(_vocabulary(model) - set(used))]
    vectors = _untuned(model, words)
    vectors = _unit(vectors - vectors[: len(used)].mean(axis=0))
    bags, column = np.zeros((len(texts), len(used)), np.float32), {word: at for at, word in enumerate(used)}
    for bag, text in zip(bags, texts, strict=True):
        own = list(dict.fromkeys(text.split()))
        bag[[column[word] for word in own]] = scenes.weighted(own)

    known = vectors[: len(used)]
    kernel = bags @ scenes.alike(known, known) @ bags.T + _SENTENCES_SHARE * scenes.alike(
        sentences, sentences
    )
    targets = shares - 1 / len(scenes.LABELS)
    inverse = np.linalg.inv(kernel + _RIDGE * np.eye(len(texts), dtype=np.float32))
    weights = inverse @ targets
    left_out = targets - weights / np.diag(inverse)[:, None]
    weights *= _sharpness(left_out, shares)
    of_known = bags.T @ weights
    scores = np.concatenate([scenes.alike(part, known) @ of_known for part in np.array_split(vectors, 20)])
    np.savez_compressed(
        scenes.FILE,
        centre=centre,
        axes=axes.astype(np.float16),
        examples=np.rint(sentences / scenes.EXAMPLE_UNIT).astype(np.int8),
        weights=(_SENTENCES_SHARE * weights).astype(np.float16),
        scores=np.rint(scores / scenes.SCORE_UNIT).clip(-127, 127).astype(np.int8),
        words=np.array(" ".join(words).encode()),
    )
    right = np.mean(shares[np.arange(len(texts)), left_out.argmax(axis=1)] > 0)
    print(f"Fitted to {len(texts):,} examples. Left out in turn, {right:.0%} get their own label.")


if __name__ == "__main__":
    main()
