"""Writes a network in the form that internal/gainnet reads."""

import struct

import torch
from model import GROUPS, Network, gates
from torch import Tensor
from torch.nn import functional


def scales(matrix: Tensor) -> Tensor:
    return matrix.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127


def encode(matrix: Tensor) -> bytes:
    scale = scales(matrix)
    steps = (matrix / scale).round().to(torch.int8)
    rows = (struct.pack("<f", float(s)) + row.numpy().tobytes() for s, row in zip(scale, steps))
    return struct.pack("<HH", *matrix.shape) + b"".join(rows)


def by_channel(x: Tensor) -> Tensor:
    """Reorders rows from group-major, as here, to channel-major, as in Go."""
    return x.unflatten(0, (GROUPS, -1)).transpose(0, 1).flatten(0, 1)


def for_each_group(weight: Tensor, bias: Tensor) -> list[Tensor]:
    return [weight, bias[:, None].expand(-1, GROUPS)]


def once(weight: Tensor, bias: Tensor) -> list[Tensor]:
    return [weight, bias.view(-1, GROUPS)]


@torch.no_grad()
def export(net: Network) -> bytes:
    # The verdict on speech rides as one more channel of the expanding layer.
    expand = torch.cat([by_channel(net.expand.weight), net.verdict.weight])
    expand_bias = torch.cat([by_channel(net.expand.bias), net.verdict.bias])
    spare = GROUPS - 1
    matrices = [
        *(net.encode.weight, net.encode.bias.T),
        *for_each_group(net.squeeze.weight, net.squeeze.bias),
        *once(by_channel(net.summarise.weight.T).T, net.summarise.bias),
        *once(*gates(net.whole)),
        *once(functional.pad(expand, (0, 0, 0, spare)), functional.pad(expand_bias, (0, spare))),
        *for_each_group(*gates(net.local)),
        *(net.mix.weight, net.mix.bias.T),
        *for_each_group(net.refine.weight, net.refine.bias),
        *for_each_group(net.decide.weight, net.decide.bias),
    ]
    return b"".join(encode(m.detach().float().contiguous()) for m in matrices)


@torch.no_grad()
def witness(net: Network, features: Tensor) -> bytes:
    """Records what the network makes of some frames, for the test of internal/gainnet.

    Each frame is signed bytes: the features in sixteenths, by plane and band, and then the gains
    and the verdict on speech in 127ths.
    """
    middle = len(features) // 2
    sixteenths = (16 * features[middle : middle + 64].float()).round().clamp(-128, 127)
    gains, speech, _ = net(sixteenths[:, None] / 16, torch.zeros(1, net.state_size))
    outputs = (127 * torch.cat([gains[:, 0], speech], 1).sigmoid()).round()
    return bytes(torch.cat([sixteenths.mT.flatten(1), outputs], 1).to(torch.int8).numpy())
