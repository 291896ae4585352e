"""A network in the form that internal/gainnet reads: for each row, a float32 scale and int8 steps."""

import torch
from model import Network


@torch.no_grad()
def store(net: Network) -> bytes:
    parts = []
    for matrix in (p.cpu() for p in net.parameters()):
        scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
        parts.append(
            torch.cat([scales.view(torch.int8), (matrix / scales).round().to(torch.int8)], 1).flatten()
        )
    return bytes(torch.cat(parts).numpy())


@torch.no_grad()
def restore(net: Network, data: bytes) -> None:
    sizes = [len(p) * (4 + p.shape[1]) for p in net.parameters()]
    parts = torch.frombuffer(bytearray(data), dtype=torch.int8).split(sizes)
    for p, part in zip(net.parameters(), parts, strict=True):
        scales, steps = part.view(len(p), -1).tensor_split([4], 1)
        p.copy_(scales.flatten().clone().view(torch.float32)[:, None] * steps)
