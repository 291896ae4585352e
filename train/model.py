"""The live engine's network. internal/gainnet is the same network in Go."""

from dataclasses import dataclass

import torch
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
        time, batch = features.shape[:2]
        whole_state, local_state = state.split(
            [2 * self.whole.hidden_size, 2 * GROUPS * self.local.hidden_size], 1
        )
        grouped = features.view(time, batch, GROUPS, -1)
        encoded = rectify(self.encode(grouped))

        summary = rectify(self.summarise(rectify(self.squeeze(encoded)).flatten(2)))
        whole, whole_state = recur(self.whole, summary, whole_state)
        context = self.expand(whole).view(time, batch, GROUPS, -1)

        joined = torch.cat([encoded, context], -1).flatten(1, 2)
        local, local_state = recur(self.local, joined, local_state.reshape(batch * GROUPS, -1))
        mixed = rectify(self.mix(torch.cat([context, local.view(time, batch, GROUPS, -1)], -1)))
        decided = self.decide(rectify(self.refine(torch.cat([mixed, encoded], -1))))

        offsets, slopes = decided[..., :4], decided[..., None, 4:]
        logits = offsets.float() + (grouped.unflatten(-1, (4, -1)) * slopes).float().sum(-1)
        state = torch.cat([whole_state, local_state.reshape(batch, -1)], 1)
        return logits.flatten(2), self.verdict(whole)[..., 0].float(), state


def recur(lstm: nn.LSTM, x: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
    hidden, cell = (half[None].contiguous() for half in state.chunk(2, 1))
    y, (hidden, cell) = lstm(x, (hidden, cell))
    return y, torch.cat([hidden[0], cell[0].to(hidden.dtype)], 1).detach()
