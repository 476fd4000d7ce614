"""The two Moonshine networks, stepped one token at a time for several hypotheses at once."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice import models
from roadtrip_voice.hearing.recognise.moonshine import networks
from roadtrip_voice.hearing.recognise.moonshine.sizes import TINY, Size
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.ports import Audio
from roadtrip_voice.settings import Settings

START, END = 1, 2
LogProbabilities = NDArray[np.float32]  # a row a hypothesis, a column a token


class Model:
    def __init__(self, encoder: Path, decoder: Path, size: Size = TINY) -> None:
        read = functools.cache(size.read)
        self.decoder = open_model(decoder, lambda: networks.decoder(size, read(decoder)))
        self.encoder = open_model(encoder, lambda: networks.encoder(size, read(encoder), read(decoder)))
        self.heard = size.cache_names(networks.HEARD)
        nothing = np.zeros((1, size.heads, 0, size.head_size), np.float32)
        self.no_past = dict.fromkeys(size.cache_names(networks.PAST), nothing)

    @staticmethod
    def load(settings: Settings, size: Size) -> "Model":
        encoder, decoder = (models.path(settings, f"{size.name}-{part}") for part in ("encoder", "decoder"))
        return Model(encoder, decoder, size)


class Decoding:
    """The decoder's memory of one recording, and of each hypothesis about it."""

    def __init__(self, model: Model, audio: Audio) -> None:
        self._model = model
        heard = model.encoder.run(None, {"audio": audio[None, None]})
        self._inputs = dict(zip(model.heard, heard, strict=True))
        self.rewind()

    def rewind(self) -> None:
        """Forgets the hypotheses, and keeps the recording."""
        self._inputs |= self._model.no_past | {"position": np.zeros(1, np.int64)}

    def step(self, parents: Sequence[int], tokens: Sequence[int]) -> LogProbabilities:
        """Row `i` of the result continues row `parents[i]` of the last step with `tokens[i]`."""
        self._inputs |= {
            "parents": np.array(parents, np.int64),
            "tokens": np.array(tokens, np.int64)[:, None],
        }
        scores, *past = self._model.decoder.run(None, self._inputs)
        self._inputs |= dict(zip(self._model.no_past, past, strict=True))
        self._inputs["position"] += 1
        return np.asarray(scores[:, 0])
