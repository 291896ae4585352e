"""Muon (Jordan et al., 2024) in float32. PyTorch's uses bfloat16, which many CPUs only emulate."""

from typing import Any

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.95, 0.03


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by Newton-Schulz iteration."""
    if len(matrix) > len(matrix.T):
        return orthogonalise(matrix.T).T
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = x.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        for p in self.param_groups[0]["params"]:
            mean = self.state[p].setdefault("mean", torch.zeros_like(p)).lerp_(p.grad, 1 - MOMENTUM)
            # Steps are as large as AdamW's, so both take one rate.
            size = 0.2 * max(p.shape) ** 0.5
            p.data.mul_(1 - rate * DECAY).sub_(orthogonalise(p.grad.lerp(mean, MOMENTUM)), alpha=rate * size)
