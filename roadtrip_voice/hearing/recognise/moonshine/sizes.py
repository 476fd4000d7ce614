"""The sizes of Moonshine that can be run, and how each one's weights are read."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from roadtrip_voice.hearing.recognise.moonshine.onnx_weights import read_onnx
from roadtrip_voice.hearing.recognise.moonshine.weights import OrtWeights, Weights


@dataclass(frozen=True)
class Size:
    name: str  # in the settings, and before "-encoder" and "-decoder" in the manifest
    layers: int
    head_size: int
    read: Callable[[Path], Weights]
    heads: int = 8

    @property
    def width(self) -> int:
        return self.heads * self.head_size

    def cache_names(self, prefix: str) -> list[str]:
        """Keys and values, for each layer."""
        return [f"{prefix}_{kind}{layer}" for layer in range(self.layers) for kind in "kv"]


TINY = Size("moonshine", layers=6, head_size=36, read=OrtWeights)
BASE = Size("moonshine-base", layers=8, head_size=52, read=read_onnx)
