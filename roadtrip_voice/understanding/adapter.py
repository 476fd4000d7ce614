"""Our own small changes to the encoder's matrices, merged into the published file when it is loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LARGEST = 64  # without VNNI, x86 overflows on 8-bit products of anything larger


@dataclass(frozen=True)
class Adapter:
    """Each change is the product of two thin matrices, a `down` and an `up`."""

    downs: list[NDArray[Any]]
    ups: list[NDArray[Any]]
    offsets: NDArray[Any]  # where each matrix and its columns' scales lie in the pinned file

    def merged_into(self, path: Path) -> bytes:
        """The matrices are overwritten where they lie, since parsing the file costs a second."""
        model = bytearray(path.read_bytes())
        for down, up, (matrix_at, scales_at) in zip(self.downs, self.ups, self.offsets, strict=True):
            matrix = np.ndarray((len(down), up.shape[1]), np.int8, model, matrix_at)
            scales = np.ndarray(up.shape[1], "<f4", model, scales_at)
            changed = matrix * scales + down.astype(np.float32) @ up.astype(np.float32)
            scales[:] = np.maximum(np.abs(changed).max(axis=0), 1e-9) / _LARGEST
            matrix[:] = np.rint(changed / scales)
        return bytes(model)

    @staticmethod
    def load() -> "Adapter":
        with np.load(Path(__file__).with_suffix(".npz")) as file:
            offsets = file["offsets"]
            downs, ups = ([file[f"{name}:{at}"] for at in range(len(offsets))] for name in ("down", "up"))
        return Adapter(downs, ups, offsets)
