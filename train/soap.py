"""SOAP (Vyas et al., 2024): Adam, run in the eigenbases of a matrix's gradient. PyTorch has none.

All state changes in place, so that a GPU can replay a step.
"""

import torch
from torch import Tensor, nn

MOMENTUM, MEMORY, DECAY = 0.95, 0.99, 0.03


class Adam(nn.Module):
    """Steers a matrix of biases."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        self.mean, self.square = (nn.Buffer(torch.zeros(rows, columns)) for _ in range(2))

    def direction(self, p: Tensor, g: Tensor) -> Tensor:
        """Takes p's gradient into the state, and returns the step for a rate of 1."""
        return self.scaled(self.mean.lerp_(g, 1 - MOMENTUM), g)

    def scaled(self, mean: Tensor, g: Tensor) -> Tensor:
        return (mean / (self.square.lerp_(g.square(), 1 - MEMORY).sqrt() + 1e-12)).clamp(-5, 5)


class Soap(Adam):
    """Steers a matrix of weights, and lets them decay."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__(rows, columns)
        self.left, self.right = (nn.Buffer(torch.eye(n)) for n in (rows, columns))
        self.left_moment, self.right_moment = (nn.Buffer(torch.zeros(n, n)) for n in (rows, columns))

    def direction(self, p: Tensor, g: Tensor) -> Tensor:
        left, right = self.left, self.right
        self.left_moment.addmm_(g, g.T, beta=MEMORY, alpha=1 - MEMORY)
        self.right_moment.addmm_(g.T, g, beta=MEMORY, alpha=1 - MEMORY)
        mean = left.T @ self.mean.lerp_(g, 1 - MOMENTUM) @ right
        return torch.addmm(p, left @ self.scaled(mean, left.T @ g @ right), right.T, beta=DECAY)

    def turn(self) -> None:
        """Brings the bases up to date by one power iteration, strongest first."""
        for side, (basis, moment) in enumerate(
            [(self.left, self.left_moment), (self.right, self.right_moment)]
        ):
            turned = moment @ basis
            order = (basis * turned).sum(0).argsort(descending=True)
            self.square.copy_(self.square.index_select(side, order))
            basis.copy_(torch.linalg.qr(turned[:, order])[0])
