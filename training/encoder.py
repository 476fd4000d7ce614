"""MiniLM in PyTorch, with the published file's weights and a trainable change to each matrix."""

from pathlib import Path

import numpy as np
import onnx
from torch import Tensor, nn
from torch.nn import functional

from roadtrip_voice.understanding.adapter import Adapter
from roadtrip_voice.understanding.encoder import WIDTH
from training.low_rank import Adapted, tensor

_LAYERS, _HEADS, _RANK = 6, 12, 24
_MATRICES = (
    *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)


class Encoder(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        graph, self._file = onnx.load(path).graph, path.read_bytes()
        self._arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
        steps = (f"encoder.layer.{number}.{matrix}" for number in range(_LAYERS) for matrix in _MATRICES)
        inputs = {node.name.replace("/", "."): node.input for node in graph.node}
        self._names = {step: inputs[f".{step}.MatMul_quant"][1].removesuffix("_quantized") for step in steps}
        self._matrices = {
            step: Adapted(self._matrix(name), self._arrays[f"{step}.bias"], _RANK)
            for step, name in self._names.items()
        }
        self.trained = nn.ModuleList(self._matrices.values())
        self._pieces, self._places, self._kinds = (
            tensor(self._matrix(f"embeddings.{each}_embeddings.weight"))
            for each in ("word", "position", "token_type")
        )

    def _matrix(self, name: str) -> np.ndarray:
        whole, scale, zero = (self._arrays[f"{name}_{part}"] for part in ("quantized", "scale", "zero_point"))
        return (whole.astype(np.float32) - zero) * scale

    def _norm(self, step: str, x: Tensor) -> Tensor:
        scale, shift = (tensor(self._arrays[f"{step}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        return functional.layer_norm(x, [WIDTH], scale, shift, eps=1e-12)

    def forward(self, ids: Tensor) -> Tensor:
        x = self._norm("embeddings", self._pieces[ids] + self._places[: ids.shape[1]] + self._kinds[0])
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            *inward, outward, widen, narrow = (self._matrices[f"{layer}.{each}"] for each in _MATRICES)
            query, key, value = (each(x).unflatten(-1, (_HEADS, -1)).transpose(1, 2) for each in inward)
            scores = query @ key.transpose(2, 3) / query.shape[-1] ** 0.5 - 1e4 * (ids == 0)[:, None, None]
            mixed = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
            x = self._norm(f"{layer}.attention.output", x + outward(mixed))
            x = self._norm(f"{layer}.output", x + narrow(functional.gelu(widen(x))))
        return x

    def adapter(self) -> Adapter:
        downs, ups = zip(*(matrix.factors() for matrix in self._matrices.values()), strict=True)
        offsets = [
            [self._file.index(self._arrays[f"{name}_{part}"].tobytes()) for part in ("quantized", "scale")]
            for name in self._names.values()
        ]
        return Adapter(list(downs), list(ups), np.array(offsets))
