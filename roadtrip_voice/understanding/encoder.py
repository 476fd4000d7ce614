"""MiniLM with our adapter, which gives each word of a sentence a vector for what it means there."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.adapter import Adapter

MODEL = "minilm"
WIDTH = 384
_START, _END, _UNKNOWN = 101, 102, 100
_MOST_PIECES = 6  # of one word
_MOST_WORDS = 80  # which with their pieces always fit the model
Vectors = NDArray[np.float32]


class Pieces:
    """The encoder reads words in pieces."""

    def __init__(self, model: Path) -> None:
        try:
            tokenizer = tokenizers.Tokenizer.from_file(str(model.with_name("tokenizer.json")))
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
        except ValueError as error:
            raise RefereeError(
                f"The tokenizer in {model.parent} is damaged. Run: roadtrip-voice setup"
            ) from error
        self.of_word = functools.lru_cache(maxsize=8192)(self._of_word)

    def _of_word(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(word, add_special_tokens=False).ids[:_MOST_PIECES]) or [_UNKNOWN]

    def count(self, words: Sequence[str]) -> int:
        return sum(len(self.of_word(word)) for word in words)

    def of(self, sentences: Sequence[Sequence[str]]) -> tuple[NDArray[np.int64], Vectors]:
        """For sentences of one length: their pieces, and each one's share in each word and in the end."""
        spelt = [[*map(self.of_word, words), [_END]] for words in sentences]
        ids = np.zeros((len(spelt), 1 + max(sum(map(len, words)) for words in spelt)), np.int64)
        ids[:, 0], shares = _START, np.zeros((len(spelt), len(spelt[0]), ids.shape[1]), np.float32)
        for row, words in enumerate(spelt):
            end = 1
            for place, word in enumerate(words):
                start, end = end, end + len(word)
                ids[row, start:end], shares[row, place, start:end] = word, 1 / len(word)
        return ids, shares


class Encoder:
    def __init__(self, path: Path) -> None:
        self._model, self.pieces = open_model(path, lambda: Adapter.load().merged_into(path)), Pieces(path)

    def encode(self, sentences: Sequence[Sequence[str]]) -> Vectors:
        """For sentences of one length: a row for each word, and then one for the end."""
        ids, shares = self.pieces.of(sentences)
        inputs = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(shares @ self._model.run(None, inputs)[0])

    def sentence(self, text: str) -> Vectors:
        """One vector of length 1, for all that a text means."""
        mean = self.encode([plain(text).split()[-_MOST_WORDS:]])[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))


def load(settings: Settings) -> Encoder:
    """Everyone shares one."""
    return _load(models.path(settings, MODEL))


@functools.cache
def _load(path: Path) -> Encoder:
    return Encoder(path)
