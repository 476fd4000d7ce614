"""Writes an ONNX graph. The `onnx` package would too, but importing it adds a second to every start.

A graph is a protocol buffer. The numbers here are those of the fields in ONNX's schema, `onnx.proto`.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

FLOAT, INT64 = 1, 7
_TYPES = {"float32": FLOAT, "uint8": 2, "int64": INT64}
_VERSIONS = {"": 20, "com.microsoft": 1}
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "QuickGelu", "RotaryEmbedding"}
_LARGEST_INLINE = 1024
_Value = int | float | str | bytes


class Graph:
    """Calling it adds an operator, and gives the name of the result. An array stands for a constant."""

    def __init__(self, inputs: Mapping[str, int]) -> None:
        self.outputs: Sequence[str] = ()
        self.large: dict[str, NDArray[Any]] = {}  # constants that onnxruntime is given apart from the graph
        self._parts = [_field(11, _described(name, kind)) for name, kind in inputs.items()]

    def __call__(self, operator: str, *inputs: Any, **attributes: float | list[int]) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, count: int, operator: str, *inputs: Any, **attributes: float | list[int]) -> list[str]:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        outputs = [f"n{len(self._parts)}_{index}" for index in range(count)]
        node = _field(1, *names) + _field(2, *outputs) + _field(4, operator)
        node += _field(5, *(_attribute(*each) for each in attributes.items()))
        self._parts.append(_field(1, node + _field(7, "com.microsoft" if operator in _FUSED else "")))
        return outputs

    def constant(self, value: Any) -> str:
        name, array = f"c{len(self._parts)}", np.asarray(value)
        tensor = _field(1, *array.shape) + _field(2, _TYPES[array.dtype.name]) + _field(8, name)
        if array.nbytes > _LARGEST_INLINE:
            self.large[name] = array
            tensor += _field(13, _field(1, "location") + _field(2, name)) + _field(14, 1)
        else:
            tensor += _field(9, array.tobytes())
        self._parts.append(_field(5, tensor))
        return name

    def __bytes__(self) -> bytes:
        outputs = _field(12, *(_described(name, FLOAT) for name in self.outputs))
        versions = (_field(1, domain) + _field(2, version) for domain, version in _VERSIONS.items())
        return (
            _field(1, 9)
            + _field(7, b"".join(self._parts) + _field(2, "graph") + outputs)
            + _field(8, *versions)
        )


def _described(name: str, kind: int) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, kind)))


def _attribute(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + _field(8, *value) + _field(20, 7)
    number, kind = (2, 1) if isinstance(value, float) else (3, 2)
    return _field(1, name) + _field(number, value) + _field(20, kind)


def _field(number: int, *values: _Value) -> bytes:
    def one(value: _Value) -> bytes:
        if isinstance(value, int):
            return _varint(number << 3) + _varint(value % 2**64)
        if isinstance(value, float):
            return _varint(number << 3 | 5) + struct.pack("<f", value)
        data = value.encode() if isinstance(value, str) else value
        return _varint(number << 3 | 2) + _varint(len(data)) + data

    return b"".join(map(one, values))


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
