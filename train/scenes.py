"""Asks the Go side (fit.go, example.go) for scenes, over standard input and output."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import torch
from model import BANDS
from torch import Tensor


@dataclass
class Scene:
    noisy: Tensor
    clean: Tensor
    features: Tensor  # [frame, band, plane]


def read(count: int, dtype: torch.dtype = torch.float32) -> Tensor:
    data = bytearray(sys.stdin.buffer.read(count * dtype.itemsize))
    return torch.frombuffer(data, dtype=dtype, count=count)


class Source:
    """The engine's framing, and scenes with the engine's features."""

    def __init__(self) -> None:
        *sizes, self.level = read(5).tolist()
        self.window, self.hop, self.length, self.planes = map(int, sizes)
        self.analysis, self.synthesis = read(self.window), read(2 * self.hop)
        self.band_of_bin = read(self.window // 2 + 1).long()
        self.frames = self.length // self.hop
        self._reader = ThreadPoolExecutor(1)

    def ask(self, network: bytes, first: int, count: int, *, held_out: bool) -> Future[list[Scene]]:
        """Starts the making of scenes, by number, with the given network in the engine."""

        def fetch() -> list[Scene]:
            request = f"{int(held_out)} {first} {count} {len(network)}\n"
            sys.stdout.buffer.write(request.encode() + network)
            sys.stdout.buffer.flush()
            return [self._scene() for _ in range(count)]

        return self._reader.submit(fetch)

    def _scene(self) -> Scene:
        # Silence goes first, so that frame i starts at sample i * hop.
        lead = torch.zeros(self.window - self.hop)
        noisy, clean = (torch.cat([lead, read(self.length) / self.level]) for _ in range(2))
        features = read(self.frames * BANDS * self.planes, torch.bfloat16)
        return Scene(noisy, clean, features.view(self.frames, BANDS, self.planes))
