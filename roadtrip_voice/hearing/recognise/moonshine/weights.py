"""Reads the weights out of Moonshine Tiny's .ort files, by the name of the step that uses them.

An .ort file is a FlatBuffer. The numbers here are those of the fields in onnxruntime's schema, `ort.fbs`.
"""

import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from flatbuffers.table import Table
from numpy.typing import NDArray

EMBEDDING = "/model/decoder/embed_tokens/Gather"
_SESSION_MODEL, _MODEL_GRAPH, _GRAPH_INITIALIZERS, _GRAPH_NODES = 1, 7, 0, 2
_NAME, _NODE_INPUTS, _NODE_ATTRIBUTES, _ATTRIBUTE_GRAPH = 0, 8, 10, 7
_TENSOR_DIMS, _TENSOR_TYPE, _TENSOR_DATA = 2, 3, 4
_TYPES = {1: np.float32, 2: np.uint8}


class _Record:
    def __init__(self, data: mmap.mmap, pointer: int) -> None:
        self._data, self._table = data, Table(data, Table(data, 0).Indirect(pointer))

    def _offset(self, field: int) -> int:
        return int(self._table.Offset(4 + 2 * field))

    def _pointers(self, field: int) -> range:
        offset = self._offset(field)
        start, count = (self._table.Vector(offset), self._table.VectorLen(offset)) if offset else (0, 0)
        return range(start, start + 4 * count, 4)

    @property
    def name(self) -> str:
        return str(self._table.String(self._table.Pos + self._offset(_NAME)).decode())

    def number(self, field: int) -> int:
        return int(np.frombuffer(self._data, "<i4", 1, self._table.Pos + self._offset(field))[0])

    def record(self, field: int) -> "_Record":
        return _Record(self._data, self._table.Pos + self._offset(field))

    def records(self, field: int) -> Iterator["_Record"]:
        return (_Record(self._data, pointer) for pointer in self._pointers(field))

    def strings(self, field: int) -> Iterator[str]:
        return (self._table.String(pointer).decode() for pointer in self._pointers(field))

    def array(self, field: int, dtype: Any) -> NDArray[Any]:
        pointers = self._pointers(field)
        return np.frombuffer(self._data, dtype, len(pointers), pointers.start)


class Weights(Protocol):
    def __getitem__(self, step: str, /) -> list[NDArray[Any]]:
        """Its constant inputs, in order."""


class OrtWeights:
    """Of a decoder that branches on whether it has a cache, those of the branch that has none."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._tensors: dict[str, _Record] = {}
        self._steps: dict[str, _Record] = {}
        self._index(_Record(data, 0).record(_SESSION_MODEL).record(_MODEL_GRAPH))

    def _index(self, graph: _Record) -> None:
        self._tensors |= {tensor.name: tensor for tensor in graph.records(_GRAPH_INITIALIZERS)}
        self._steps |= {node.name: node for node in graph.records(_GRAPH_NODES)}
        if branches := self._steps.pop("optimum::if", None):
            attribute = next(
                each for each in branches.records(_NODE_ATTRIBUTES) if each.name == "else_branch"
            )
            self._index(attribute.record(_ATTRIBUTE_GRAPH))

    def __getitem__(self, step: str) -> list[NDArray[Any]]:
        tensors = (
            self._tensors[name] for name in self._steps[step].strings(_NODE_INPUTS) if name in self._tensors
        )
        return [
            each.array(_TENSOR_DATA, np.uint8)
            .view(_TYPES[each.number(_TENSOR_TYPE)])
            .reshape(each.array(_TENSOR_DIMS, "<i8"))
            for each in tensors
        ]
