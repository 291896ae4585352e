"""A recurrent layer whose state cannot grow: an LSTM with its input gate tied to its forget gate.

    cell = forget * cell + (1 - forget) * tanh(candidate),  hidden = output * cell

PyTorch has no such layer, and autograd through a loop of small steps is slow, so the gradient is
written out. check.py compares it with finite differences.
"""

from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten


class Memory(torch.autograd.Function):
    """Takes the inputs' share of the gates by [time, gate, sequence], in the order forget, output,
    candidate; the matrix from the hidden state to the gates; and the hidden and cell states by
    [channel, sequence]. Returns every step's hidden state, and the last cell state.

    Products have the inputs' precision. The cell keeps its own, since it changes by tiny steps.
    """

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        gates, cells = cell.new_empty(x.shape), cell.new_empty(len(x) + 1, *cell.shape)
        hiddens = x.new_empty(cells.shape)
        hiddens[0], cells[0] = hidden, cell
        minus_one = torch.full_like(cell, -1)
        forgets, outputs, candidates = (g.unbind() for g in gates.chunk(3, 1))
        h, c = hiddens.unbind(), cells.unbind()
        for t, (given, now) in enumerate(zip(x, gates, strict=True)):
            now.copy_(torch.addmm(given, weight, h[t]))
            candidates[t].add_(candidates[t])  # tanh(v) is 2 sigmoid(2v) - 1, which is faster
            now.sigmoid_()
            torch.add(minus_one, candidates[t], alpha=2, out=candidates[t])
            torch.lerp(candidates[t], c[t], forgets[t], out=c[t + 1])
            h[t + 1].copy_(outputs[t] * c[t + 1])
        ctx.saved = weight, gates, hiddens, cells
        return hiddens[1:].clone(), cells[-1].clone()

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        weight, gates, hiddens, cells = ctx.saved
        d_x, back = hiddens.new_empty(gates.shape), weight.T.contiguous()
        d_gates, d_cell = torch.empty_like(gates[0]), torch.zeros_like(cells[0])
        d_forget, d_output, d_candidate = d_gates.chunk(3)
        d_sigmoids, later = d_gates[: -len(d_cell)], torch.zeros_like(d_x[0])
        forgets, outputs, candidates = (g.unbind() for g in gates.chunk(3, 1))
        sigmoids, c, given, d = (
            v.unbind() for v in (gates[:, : len(d_sigmoids)], cells, grads[0].contiguous(), d_x)
        )
        for t in reversed(range(len(gates))):
            d_hidden = torch.addmm(given[t], back, later).to(d_cell.dtype)
            d_cell.addcmul_(d_hidden, outputs[t])
            torch.sub(c[t], candidates[t], out=d_forget).mul_(d_cell)
            torch.mul(d_hidden, c[t + 1], out=d_output)
            aten.sigmoid_backward(d_sigmoids, sigmoids[t], grad_input=d_sigmoids)
            kept = d_cell * forgets[t]
            aten.tanh_backward(d_cell.sub_(kept), candidates[t], grad_input=d_candidate)
            d_cell, later = kept, d[t].copy_(d_gates)
        return d_x, products(d_x, hiddens[:-1]), None, None


def products(a: Tensor, b: Tensor) -> Tensor:
    """Returns the sum over time of a[t] @ b[t].T."""
    if a.shape[2] > a.shape[1]:
        return torch.bmm(a, b.mT).sum(0)
    return a.transpose(0, 1).flatten(1) @ b.mT.flatten(0, 1)
