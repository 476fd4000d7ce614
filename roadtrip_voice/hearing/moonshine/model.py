"""The two Moonshine networks, stepped one token at a time for several hypotheses at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.moonshine import networks
from roadtrip_voice.hearing.moonshine.weights import Weights
from roadtrip_voice.hearing.onnx import open_model
from roadtrip_voice.ports import Audio

START, END = 1, 2
LogProbabilities = NDArray[np.float32]  # a row a hypothesis, a column a token
_NO_PAST = np.zeros((1, networks.HEADS, 0, networks.HEAD_SIZE), np.float32)


class Model:
    def __init__(self, encoder: Path, decoder: Path) -> None:
        self.decoder = open_model(decoder, lambda: networks.decoder(Weights(decoder)))
        self.encoder = open_model(encoder, lambda: networks.encoder(Weights(encoder), Weights(decoder)))


class Decoding:
    """The decoder's memory of one recording, and of each hypothesis about it."""

    def __init__(self, model: Model, audio: Audio) -> None:
        self._model = model
        heard = model.encoder.run(None, {"audio": audio[None, None]})
        self._inputs = dict(zip(networks.HEARD, heard, strict=True))
        self.rewind()

    def rewind(self) -> None:
        """Forgets the hypotheses, and keeps the recording."""
        self._inputs |= dict.fromkeys(networks.PAST, _NO_PAST) | {"position": np.zeros(1, np.int64)}

    def step(self, parents: Sequence[int], tokens: Sequence[int]) -> LogProbabilities:
        """Row `i` of the result continues row `parents[i]` of the last step with `tokens[i]`."""
        self._inputs |= {
            "parents": np.array(parents, np.int64),
            "tokens": np.array(tokens, np.int64)[:, None],
        }
        scores, *past = self._model.decoder.run(None, self._inputs)
        self._inputs |= dict(zip(networks.PAST, past, strict=True))
        self._inputs["position"] += 1
        return np.asarray(scores[:, 0])
