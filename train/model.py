"""The live engine's network. internal/gainnet is the same network in Go."""

from dataclasses import dataclass

import torch
from memory import Memory
from torch import Tensor, nn
from torch.nn import functional

BANDS = 128
GROUPS = BANDS // 4
INPUT_LIMIT = 16.0


@dataclass(frozen=True)
class Sizes:
    """Channels for each group of bands, or units in the whole-spectrum layers. Go gives the numbers."""

    encoded: int
    squeezed: int
    summary: int
    whole: int
    context: int
    local: int
    mixed: int
    refined: int


def rectify(x: Tensor) -> Tensor:
    return functional.hardtanh(x, 0.0, INPUT_LIMIT)


class Layer(nn.Module):
    """A matrix over the last axis. Its bias has a row for each group, or one for all."""

    def __init__(self, inputs: int, outputs: int, biases: int = 1, gain: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(gain * torch.randn(outputs, inputs) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(biases, outputs))

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight.to(x.dtype)) + self.bias.to(x.dtype)


class Neighbourhood(Layer):
    """A layer over each group and its two neighbours."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(3 * inputs, outputs, GROUPS)

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.weight.to(x.dtype).unflatten(1, (1, 3, -1)).permute(0, 3, 1, 2)
        y = functional.conv2d(x.flatten(0, 1)[None].permute(0, 3, 1, 2), kernel, padding=(0, 1))
        return y.permute(0, 2, 3, 1).reshape(*x.shape[:3], -1) + self.bias.to(x.dtype)


class Recurrent(Layer):
    """A Memory. Its matrix takes the inputs and then the hidden state."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__(inputs + size, 3 * size)
        self.size = size
        self.bias.data[0, :size] = torch.linspace(-1, 3, size)  # memories of many lengths

    def gates(self, x: Tensor) -> Tensor:
        """Maps [time, sequence, input] to the inputs' share of the gates, by [time, gate, sequence]."""
        weight = self.weight[:, : -self.size].to(x.dtype)
        if x.shape[1] > len(weight):
            return torch.bmm(weight.expand(len(x), -1, -1), x.mT) + self.bias.T.to(x.dtype)
        return (functional.linear(x, weight) + self.bias.to(x.dtype)).mT.contiguous()

    def play(self, gates: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """The state holds the hidden and then the cell values, by [channel, sequence]."""
        weight = self.weight[:, -self.size :].to(gates.dtype)
        hiddens, cell = Memory.apply(gates, weight, *state.chunk(2))
        return hiddens, torch.cat([hiddens[-1].to(cell.dtype), cell]).detach()


class Network(nn.Module):
    """Its layers are in the order of the model's file."""

    def __init__(self, planes: int, conditions: int, s: Sizes) -> None:
        super().__init__()
        self.state_size = 2 * s.whole + 2 * GROUPS * s.local
        self.sense = Layer(4 * planes + conditions, s.encoded, GROUPS)
        self.spread = Neighbourhood(s.encoded, s.encoded)
        self.squeeze = Layer(s.encoded, s.squeezed)
        self.summarise = Layer(GROUPS * s.squeezed + conditions, s.summary)
        self.whole = Recurrent(s.summary, s.whole)
        self.expand = Layer(s.whole, GROUPS * s.context)
        # A gate for each mixed channel, and in the last row the verdict on speech.
        self.judge = Layer(s.whole, GROUPS, gain=0.3)
        self.local = Recurrent(s.encoded + s.context, s.local)
        self.mix = Neighbourhood(s.context + s.local, s.mixed)
        self.refine = Layer(s.mixed + s.encoded, s.refined)
        self.decide = Layer(s.refined, 4 + planes, gain=0.3)

    def encode(self, grouped: Tensor, conditions: Tensor) -> tuple[Tensor, Tensor]:
        shared = conditions[:, :, None].expand(-1, -1, GROUPS, -1)
        sensed = rectify(self.sense(torch.cat([grouped, shared], -1)))
        encoded = rectify(sensed + self.spread(sensed))
        squeezed = rectify(self.squeeze(encoded).mT.flatten(2))
        return encoded, self.whole.gates(rectify(self.summarise(torch.cat([squeezed, conditions], -1))))

    def inform(self, encoded: Tensor, whole: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        whole = whole.mT.contiguous()
        context = self.expand(whole).unflatten(2, (-1, GROUPS)).mT
        return context, self.judge(whole), self.local.gates(torch.cat([encoded, context], -1).flatten(1, 2))

    def decode(
        self, grouped: Tensor, encoded: Tensor, context: Tensor, judged: Tensor, local: Tensor
    ) -> Tensor:
        mixed = rectify(self.mix(torch.cat([context, local.mT.unflatten(1, (-1, GROUPS))], -1)))
        gated = mixed * judged[:, :, None, : mixed.shape[3]].sigmoid()
        refined = rectify(self.refine(torch.cat([gated, encoded], -1)))
        # Each band gets an offset, and each group a slope on each plane.
        weight, bias = self.decide.weight.to(refined.dtype), self.decide.bias[0].to(refined.dtype)
        slopes = functional.linear(refined, weight[4:].repeat(4, 1), bias[4:].repeat(4))
        by_band = torch.eye(4).to(refined).repeat_interleave(len(weight) - 4, 0)
        return (
            functional.linear(refined, weight[:4], bias[:4]).float() + (grouped * slopes) @ by_band
        ).flatten(2)

    def forward(self, planes: Tensor, conditions: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Maps [time, batch, band, plane] and [time, batch, condition] to logits of the gains and of
        speech. A state has a row for each stream, laid out as in Go."""
        time, batch, _ = conditions.shape
        whole_state, local_state = state.tensor_split([2 * self.whole.size], 1)
        grouped = planes.view(time, batch, GROUPS, -1)
        encoded, gates = self.encode(grouped, conditions)
        whole, whole_state = self.whole.play(gates, whole_state.T)
        context, judged, gates = self.inform(encoded, whole)
        local, local_state = self.local.play(
            gates, local_state.view(batch, -1, GROUPS).transpose(0, 1).flatten(1)
        )
        state = torch.cat([whole_state.T, local_state.view(-1, batch, GROUPS).transpose(0, 1).flatten(1)], 1)
        return self.decode(grouped, encoded, context, judged, local), judged[..., -1].float(), state
