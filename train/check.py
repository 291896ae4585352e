"""Checks the gradient that memory.py writes out against finite differences. optimise.py runs it first."""

import torch
from memory import Memory


def check_gradient() -> None:
    generator = torch.Generator().manual_seed(1)
    for sequences in 2, 12:  # fewer and more than the gates, which are summed in different ways
        x, weight, hidden, cell = (
            torch.randn(shape, generator=generator, dtype=torch.float64)
            for shape in ((5, 9, sequences), (9, 3), (3, sequences), (3, sequences))
        )
        inputs = x.requires_grad_(), weight.requires_grad_(), hidden, cell
        torch.autograd.gradcheck(lambda *given: Memory.apply(*given)[0], inputs)
