"""A frozen matrix with a small trainable change, which is the product of two thin matrices (LoRA)."""

import numpy as np
import torch
from torch import Tensor, nn


def tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(np.array(array, np.float32))


class Adapted(nn.Module):
    def __init__(self, matrix: np.ndarray, bias: np.ndarray, rank: int) -> None:
        super().__init__()
        self.matrix, self.bias = tensor(matrix).bfloat16(), tensor(bias).bfloat16()
        inputs, outputs = matrix.shape
        # So that one learning rate suits matrices of any size of value.
        self._gain = float(matrix.std() * inputs**0.5)
        self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, x: Tensor) -> Tensor:
        """In bfloat16, which is three times as fast on a processor that has it."""
        rows, down, up = (each.bfloat16() for each in (x.reshape(-1, x.shape[-1]), self.down, self.up))
        y = torch.addmm(self.bias, rows, self.matrix).addmm_(rows @ down, up, alpha=self._gain)
        return y.view(*x.shape[:-1], -1).float()

    def factors(self) -> tuple[np.ndarray, np.ndarray]:
        return self.down.detach().numpy(), self._gain * self.up.detach().numpy()
