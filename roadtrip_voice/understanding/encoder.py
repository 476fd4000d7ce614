"""MiniLM, which gives each word of a sentence a vector for what it means there."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.onnx import open_model

MODEL = "minilm"
WIDTH = 384
_START, _END, _UNKNOWN = 101, 102, 100
_MOST_PIECES = 6  # of one word
Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, path: Path) -> None:
        self._model = open_model(path)
        try:
            tokenizer = tokenizers.Tokenizer.from_file(str(path.with_name("tokenizer.json")))
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
        except ValueError as error:
            raise RefereeError(
                f"The tokenizer in {path.parent} is damaged. Run: roadtrip-voice setup"
            ) from error
        self.pieces = functools.lru_cache(maxsize=8192)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(word, add_special_tokens=False).ids[:_MOST_PIECES]) or [_UNKNOWN]

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """For each sentence, a row a word and then one for its end."""
        spelt = [[*map(self.pieces, words), [_END]] for words in sentences]
        rows = [[_START, *(piece for word in words for piece in word)] for words in spelt]
        ids = np.array([row + [0] * (max(map(len, rows)) - len(row)) for row in rows], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": np.zeros_like(ids)}
        encoded = []
        for words, row, vectors in zip(spelt, rows, self._model.run(None, inputs)[0], strict=True):
            counts = np.array([len(word) for word in words])
            sums = np.add.reduceat(vectors[1 : len(row)], np.cumsum(counts) - counts)
            encoded.append((sums / counts[:, None]).astype(np.float32))
        return encoded
