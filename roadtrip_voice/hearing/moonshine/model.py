"""The two Moonshine networks, stepped one token at a time for several hypotheses at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.onnx import open_model
from roadtrip_voice.ports import Audio

START, END = 1, 2
_HEADS, _HEAD_SIZE = 8, 36
LogProbabilities = NDArray[np.float32]  # a row a hypothesis, a column a token


class Model:
    def __init__(self, encoder: Path, decoder: Path) -> None:
        self.encoder = open_model(encoder)
        self.decoder = open_model(decoder)
        self.caches = [
            each.name.replace("present", "past_key_values") for each in self.decoder.get_outputs()[1:]
        ]


class Decoding:
    """The decoder's memory of one recording, and of each hypothesis about it."""

    def __init__(self, model: Model, audio: Audio) -> None:
        self._model = model
        mask = np.ones((1, len(audio)), np.int64)
        encoded = model.encoder.run(None, {"input_values": audio[None], "attention_mask": mask})[0]
        self._inputs = {
            "encoder_attention_mask": mask[:, :1],
            "encoder_hidden_states": encoded,
        }
        self.rewind()

    def rewind(self) -> None:
        """Forgets the hypotheses, and keeps the recording."""
        self._inputs["use_cache_branch"] = np.array([False])
        self._inputs |= dict.fromkeys(self._model.caches, np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32))

    def step(self, parents: Sequence[int], tokens: Sequence[int]) -> LogProbabilities:
        """Row `i` of the result continues row `parents[i]` of the last step with `tokens[i]`."""
        inputs, first = self._inputs, not self._inputs["use_cache_branch"][0]
        for name in self._model.caches:
            if ".decoder." in name:
                inputs[name] = inputs[name][list(parents)]
        inputs["input_ids"] = np.array(tokens, np.int64)[:, None]
        logits, *caches = self._model.decoder.run(None, inputs)
        # The recording's keys and values come once, and broadcast over the hypotheses.
        for name, cache in zip(self._model.caches, caches, strict=True):
            if first or ".decoder." in name:
                inputs[name] = cache
        inputs["use_cache_branch"] = np.array([True])
        scores: LogProbabilities = logits[:, -1]
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores
