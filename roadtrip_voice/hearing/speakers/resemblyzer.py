"""Resemblyzer's encoder in plain numpy, for machines that could not fetch CAM++."""

import pickle
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.lineup import Bar, Thresholds
from roadtrip_voice.ports import RATE, Audio

THRESHOLDS = Thresholds(
    stranger=0.6,
    probable=Bar(lead=0.03, lead_weight=0.0, score=0.7),
    sure=Bar(lead=0.04, lead_weight=1.0, score=0.8),
    certain=Bar(lead=0.07, lead_weight=1.0, score=0.85),
    unlike=0.45,
    wobble=0.02,
)
_WINDOW, _HOP, _BANDS, _LAYERS = 400, 160, 40, 3
_LEVEL = 10 ** (-26 / 20)
_PART_FRAMES = 160  # the length it was trained on


class _Checkpoint(pickle.Unpickler):
    """Reads torch's old format. It can build only dictionaries and notes of where tensors lie."""

    def find_class(self, module: str, name: str) -> Any:
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "torch._utils", "_rebuild_tensor_v2":
                return lambda key, offset, shape, *_: (key, offset, shape)
            case "torch", "FloatStorage":
                return None
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a checkpoint")

    def persistent_load(self, pid: Any) -> Any:
        return pid[2]


def _weights(path: Path) -> dict[str, Audio]:
    with path.open("rb") as file:
        *_, checkpoint, keys = (_Checkpoint(file).load() for _ in range(5))
        storages = {key: np.fromfile(file, "<f4", int.from_bytes(file.read(8), "little")) for key in keys}
    return {
        name: storages[key][offset : offset + int(np.prod(shape))].reshape(shape)
        for name, (key, offset, shape) in checkpoint["model_state"].items()
    }


def _mel_filters() -> Audio:
    """Slaney's scale: linear up to 1 kHz, which is 15 mels, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, each, [0, 2 / (each[2] - each[0]), 0]) for each in corners], np.float32)


class Resemblyzer:
    def __init__(self, path: Path) -> None:
        try:
            self._weights = _weights(path)
        except (pickle.UnpicklingError, EOFError, KeyError, ValueError) as error:
            raise RefereeError(f"The model {path} is damaged. Run: roadtrip-voice setup") from error
        self._filters = _mel_filters()

    def embed(self, audio: Audio) -> Audio:
        padded = np.pad(audio * (_LEVEL / rms(audio)), _WINDOW // 2)
        frames = (
            np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP] * np.hanning(_WINDOW + 1)[:-1]
        )
        mels = (np.abs(np.fft.rfft(frames)) ** 2).astype(np.float32) @ self._filters.T
        size = min(len(mels), _PART_FRAMES)
        starts = np.linspace(0, len(mels) - size, 1 + round((len(mels) - size) / (_PART_FRAMES / 2))).astype(
            int
        )
        signal = np.stack([mels[start : start + size] for start in starts], axis=1)
        for layer in range(_LAYERS):
            signal = self._lstm(signal, layer)
        parts = np.maximum(signal[-1] @ self._weights["linear.weight"].T + self._weights["linear.bias"], 0)
        embedding: Audio = (parts / (np.linalg.norm(parts, axis=1, keepdims=True) + 1e-9)).mean(axis=0)
        return embedding

    def _lstm(self, signal: Audio, layer: int) -> Audio:
        weight, recurrent, bias, more_bias = (
            self._weights[f"lstm.{name}_l{layer}"]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        inputs = (signal.reshape(-1, signal.shape[2]) @ weight.T + bias + more_bias).reshape(
            *signal.shape[:2], -1
        )
        output = cell = np.zeros((signal.shape[1], recurrent.shape[1]), np.float32)
        outputs = []
        for step in inputs:
            gates = (step + output @ recurrent.T).reshape(len(step), 4, -1)
            opened = 0.5 + 0.5 * np.tanh(0.5 * gates)
            cell = opened[:, 1] * cell + opened[:, 0] * np.tanh(gates[:, 2])
            output = opened[:, 3] * np.tanh(cell)
            outputs.append(output)
        return np.stack(outputs)
