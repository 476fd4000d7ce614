"""Describes an ONNX graph, and keeps it written out beside its weights.

Importing the `onnx` package would slow every start and stay in memory, so that is done only when the
description is not the one in the cache.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FLOAT, INT64 = np.dtype(np.float32), np.dtype(np.int64)
_IR_VERSION = 9
_VERSIONS = {"": 20, "com.microsoft": 1}
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "QuickGelu", "RotaryEmbedding"}
_LARGEST_INLINE = 1024
_SEAL_BYTES = 32


class Graph:
    """Calling it adds an operator, and gives the name of the result. An array stands for a constant."""

    def __init__(self, inputs: Mapping[str, np.dtype[Any]]) -> None:
        self.outputs: Sequence[str] = ()
        self.large: dict[str, NDArray[Any]] = {}  # constants that onnxruntime is given apart from the graph
        self._inputs = dict(inputs)
        self._small: dict[str, NDArray[Any]] = {}
        self._nodes: list[tuple[str, list[str], list[str], dict[str, Any]]] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: float | list[int]) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, count: int, operator: str, *inputs: Any, **attributes: float | list[int]) -> list[str]:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        outputs = [f"n{len(self._nodes)}_{index}" for index in range(count)]
        self._nodes.append((operator, names, outputs, attributes))
        return outputs

    def constant(self, value: Any) -> str:
        name, array = f"c{len(self.large) + len(self._small)}", np.asarray(value)
        (self.large if array.nbytes > _LARGEST_INLINE else self._small)[name] = array
        return name

    def serialised(self, cache: Path) -> bytes:
        """A cache that is stale or damaged is replaced, and one that cannot be written is done without."""
        with suppress(OSError):
            cached = cache.read_bytes()
            if cached[:_SEAL_BYTES] == self._seal(cached[_SEAL_BYTES:]):
                return cached[_SEAL_BYTES:]
        model, draft = self._build(), cache.with_suffix(f".{os.getpid()}.part")
        with suppress(OSError):
            try:
                draft.write_bytes(self._seal(model) + model)
                draft.replace(cache)
            finally:
                draft.unlink(missing_ok=True)
        return model

    def _seal(self, model: bytes) -> bytes:
        """A hash of the model and of all that it was built from."""
        shapes = [(name, each.dtype.name, each.shape) for name, each in (self.large | self._small).items()]
        description = (_IR_VERSION, _VERSIONS, self._inputs, self.outputs, self._nodes, shapes)
        values = b"".join(each.tobytes() for each in self._small.values())
        return hashlib.sha256(repr(description).encode() + values + model).digest()

    def _build(self) -> bytes:
        from onnx import TensorProto, helper, numpy_helper

        kind = helper.np_dtype_to_tensor_dtype
        constants = [numpy_helper.from_array(array, name) for name, array in self._small.items()]
        for name, array in self.large.items():
            tensor = TensorProto(name=name, data_type=kind(array.dtype), dims=array.shape)
            tensor.data_location = TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=name)
            constants.append(tensor)
        nodes = [
            helper.make_node(name, ins, outs, domain="com.microsoft" if name in _FUSED else "", **attributes)
            for name, ins, outs, attributes in self._nodes
        ]
        inputs = [
            helper.make_tensor_value_info(name, kind(each), None) for name, each in self._inputs.items()
        ]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self.outputs]
        model = helper.make_model(
            helper.make_graph(nodes, "graph", inputs, outputs, constants),
            ir_version=_IR_VERSION,
            opset_imports=[helper.make_opsetid(*each) for each in _VERSIONS.items()],
        )
        return bytes(model.SerializeToString())
