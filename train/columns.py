"""An LSTM over hundreds of short sequences at once.

PyTorch's own keeps a row for each sequence, which is too short for SIMD. This one keeps a
column for each, and trains faster on a CPU.
"""

from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten


class Columns(torch.autograd.Function):
    """Takes inputs by [time, sequence, channel], the gates' matrix and bias in the order input,
    forget, output, candidate, and the hidden and cell states by [channel, sequence]. Returns
    every step's hidden state by [time, channel, sequence], and the last cell state."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, hidden: Tensor, cell: Tensor
    ) -> tuple[Tensor, Tensor]:
        steps, (size, count) = len(x), cell.shape
        # The candidate's tanh(v) is 2 sigmoid(2v) - 1, so one call serves all four gates.
        weight = torch.cat([weight, bias[:, None]], 1)
        doubled = torch.cat([weight[: 3 * size], 2 * weight[3 * size :]])
        from_x, from_hidden = doubled.tensor_split([x.shape[2]], 1)
        gates, squashed = torch.empty(steps, 4 * size, count), torch.empty(steps, size, count)
        hiddens, cells = torch.empty(steps + 1, size + 1, count), torch.empty(steps + 1, size, count)
        hiddens[0, :size], hiddens[:, size], cells[0] = hidden, 1, cell
        minus_one = torch.full_like(cell, -1)
        for t, (now, tanh) in enumerate(zip(gates, squashed, strict=True)):
            torch.mm(from_x, x[t].T, out=now).addmm_(from_hidden, hiddens[t]).sigmoid_()
            admit, forget, output, candidate = now.chunk(4)
            torch.add(minus_one, candidate, alpha=2, out=candidate)
            cell = torch.mul(forget, cell, out=cells[t + 1]).addcmul_(admit, candidate)
            torch.add(minus_one, torch.add(cell, cell, out=tanh).sigmoid_(), alpha=2, out=tanh)
            torch.mul(output, tanh, out=hiddens[t + 1, :size])
        ctx.saved = x, weight, gates, squashed, hiddens, cells
        return hiddens[1:, :size], cell.clone()

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        x, weight, gates, squashed, hiddens, cells = ctx.saved
        from_x, from_hidden = (w.contiguous() for w in weight[:, :-1].tensor_split([x.shape[2]], 1))
        d_hiddens, d_x = grads[0].contiguous(), torch.empty_like(x)
        d_from_x, d_rest = torch.zeros_like(from_x), torch.zeros(len(weight), len(hiddens[0]))
        d_gates, d_cell = torch.zeros_like(gates[0]), torch.zeros_like(cells[0])
        d_admit, d_forget, d_output, d_candidate = d_gates.chunk(4)
        d_sigmoids = d_gates[: -len(d_cell)]
        for t in reversed(range(len(x))):
            admit, forget, output, candidate = gates[t].chunk(4)
            d_hidden, tanh = d_hiddens[t].addmm_(from_hidden.T, d_gates), squashed[t]
            d_cell.addcmul_(aten.tanh_backward(d_hidden, tanh), output)
            torch.mul(d_cell, candidate, out=d_admit)
            torch.mul(d_cell, cells[t], out=d_forget)
            torch.mul(d_hidden, tanh, out=d_output)
            aten.sigmoid_backward(d_sigmoids, gates[t, : len(d_sigmoids)], grad_input=d_sigmoids)
            torch.mul(aten.tanh_backward(d_cell, candidate), admit, out=d_candidate)
            d_cell *= forget
            torch.mm(d_gates.T, from_x, out=d_x[t])
            d_from_x.addmm_(d_gates, x[t])
            d_rest.addmm_(d_gates, hiddens[t].T)
        return d_x, torch.cat([d_from_x, d_rest[:, :-1]], 1), d_rest[:, -1], None, None
