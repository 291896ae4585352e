"""The live engine's network. internal/gainnet is the same network in Go."""

from dataclasses import dataclass

import torch
from columns import Columns
from torch import Tensor, nn
from torch.nn import functional

BANDS = 128
GROUPS = BANDS // 4
INPUT_LIMIT = 16.0


@dataclass(frozen=True)
class Sizes:
    """Channels for each group of bands, or units in the whole-spectrum layers."""

    encoded: int = 32
    squeezed: int = 8
    summary: int = 96
    whole: int = 128
    context: int = 8
    local: int = 20
    mixed: int = 28
    refined: int = 24


def rectify(x: Tensor) -> Tensor:
    return functional.hardtanh(x, 0.0, INPUT_LIMIT)


class Neighbourhood(nn.Module):
    """A layer over each group and its two neighbours, with a bias for each group."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 3 * inputs) / (3 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(GROUPS, outputs))

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.weight.unflatten(1, (1, 3, -1)).permute(0, 3, 1, 2)
        y = functional.conv2d(x.flatten(0, 1)[None].permute(0, 3, 1, 2), kernel, padding=(0, 1))
        return y.permute(0, 2, 3, 1).reshape(*x.shape[:3], -1) + self.bias


class Network(nn.Module):
    def __init__(self, planes: int, s: Sizes) -> None:
        super().__init__()
        self.state_size = 2 * s.whole + 2 * GROUPS * s.local
        self.encode = Neighbourhood(4 * planes, s.encoded)
        self.squeeze = nn.Linear(s.encoded, s.squeezed)
        self.summarise = nn.Linear(GROUPS * s.squeezed, s.summary)
        self.whole = nn.LSTM(s.summary, s.whole)
        self.expand = nn.Linear(s.whole, GROUPS * s.context)
        self.verdict = nn.Linear(s.whole, 1)
        self.local = nn.LSTM(s.encoded + s.context, s.local)
        self.mix = Neighbourhood(s.context + s.local, s.mixed)
        self.refine = nn.Linear(s.mixed + s.encoded, s.refined)
        self.decide = nn.Linear(s.refined, 4 + planes)
        with torch.no_grad():
            for lstm in self.whole, self.local:  # start with memories of many lengths
                forget = lstm.get_parameter("bias_hh_l0").chunk(4)[1]
                forget.copy_(torch.linspace(-1, 3, len(forget)))

    def forward(self, features: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Maps [time, batch, band, plane] to logits of the gains and of speech, and a state."""
        time, batch, _, planes = features.shape
        whole_state, local_state = state.tensor_split([2 * self.whole.hidden_size], 1)
        grouped = features.view(time, batch, GROUPS, -1)
        encoded = rectify(self.encode(grouped))

        summary = rectify(self.summarise(rectify(self.squeeze(encoded)).flatten(2)))
        whole, (hidden, cell) = self.whole(summary, whole_state[None].chunk(2, 2))
        context = self.expand(whole).view(time, batch, GROUPS, -1)

        joined = torch.cat([encoded, context], -1).flatten(1, 2)
        columns = local_state.reshape(batch * GROUPS, -1).T.contiguous().chunk(2)
        local, cells = Columns.apply(joined, *gates(self.local), *columns)  # type: ignore[no-untyped-call]
        mixed = rectify(self.mix(torch.cat([context, local.mT.unflatten(1, (batch, GROUPS))], -1)))
        refined = rectify(self.refine(torch.cat([mixed, encoded], -1)))

        # The last layer gives each band an offset, and each group a slope on each plane.
        weight, bias = self.decide.weight, self.decide.bias
        slopes = functional.linear(refined, weight[4:].repeat(4, 1), bias[4:].repeat(4))
        by_band = torch.eye(4).repeat_interleave(planes, 0)
        logits = functional.linear(refined, weight[:4], bias[:4]) + (grouped * slopes) @ by_band

        local_state = torch.cat([local[-1], cells]).T.reshape(batch, -1)
        state = torch.cat([hidden[0], cell[0], local_state], 1).detach()
        return logits.flatten(2), self.verdict(whole)[..., 0], state


def gates(lstm: nn.LSTM) -> tuple[Tensor, Tensor]:
    """Returns one matrix and bias, in Go's order: input, forget, output, candidate."""
    p = dict(lstm.named_parameters())
    order = torch.arange(4 * lstm.hidden_size).view(4, -1)[[0, 1, 3, 2]].flatten()
    weight = torch.cat([p["weight_ih_l0"], p["weight_hh_l0"]], 1)
    return weight[order], (p["bias_ih_l0"] + p["bias_hh_l0"])[order]
