"""MiniLM with our adapter, which gives each word of a sentence a vector for what it means there."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.understanding.adapter import Adapter

MODEL = "minilm"
WIDTH = 384
_START, _END, _UNKNOWN = 101, 102, 100
_MOST_PIECES = 6  # of one word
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
    def __init__(self, path: Path, adapter: Adapter) -> None:
        self._model, self._pieces = open_model(path, lambda: adapter.merged_into(path)), Pieces(path)

    def encode(self, words: Sequence[str]) -> Vectors:
        """A row for each word, and then one for the end."""
        ids, shares = self._pieces.of([words])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(shares[0] @ self._model.run(None, inputs)[0][0])
