"""What a trial has to work with: recordings, made-up rooms, and the denoiser."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import soundfile as sf
from scipy.signal import fftconvolve
from sets import cases_of, recordings, recordings_in
from sound import RATE, Sound, at, filtered, read, trimmed

Flags = list[str | Path]
Figures = Iterator[tuple[str, float, float]]  # what it is, its value, and the least that passes


class Stage:
    """It has the voices and noises of the `call` set."""

    def __init__(self, command: list[str], folder: Path, seed: int) -> None:
        self.command, self.folder, self.random = command, folder, np.random.default_rng(seed)
        self.cases = cases_of("call")
        self.speakers = sorted({c["speech_file"] for c in self.cases})
        folder.mkdir(parents=True, exist_ok=True)

    @cached_property
    def voices(self) -> list[Sound]:
        """Some recordings have pops and rumble, which would count as voice."""
        return [trimmed(filtered(read(f), RATE, 70, "high")) for f in recordings(self.speakers).values()]

    @cached_property
    def samples(self) -> dict[int, Path]:
        """Other words of those voices that have some, to learn from."""
        files = recordings_in("voices").items()
        return {self.speakers.index(name.replace("voices/", "speech/")): path for name, path in files}

    @cached_property
    def noises(self) -> dict[str, Sound]:
        files = recordings(c["noise_file"] for c in self.cases)
        return {c["noise"]: read(files[c["noise_file"]]) for c in self.cases}

    @cached_property
    def full_voices(self) -> list[Sound]:
        """At FULL rate."""
        return [read(f) for f in recordings_in("fullband").values()]

    def room(self, samples: int, db: float) -> Sound:
        """Pink noise."""
        z = np.fft.rfft(self.random.standard_normal(samples))
        return at(np.fft.irfft(z / np.sqrt(np.maximum(np.arange(len(z)), samples / 800)), samples), db)

    def across_the_room(self, x: Sound, tail_db: float) -> Sound:
        t = np.arange(RATE // 2) / RATE
        tail = (
            self.random.standard_normal(len(t))
            * np.exp(-6.9 * t / self.random.uniform(0.3, 0.6))
            * (t > 0.005)
        )
        return x + fftconvolve(x, tail / np.linalg.norm(tail) * 10 ** (tail_db / 20))[: len(x)]

    def clean(self, inputs: dict[str, Sound], rate: int, *flags: str | Path) -> dict[str, Sound]:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "in").mkdir()
        for key, x in inputs.items():
            sf.write(folder / f"in/{key}.wav", x, rate, "FLOAT")
        subprocess.run(
            [*self.command, *flags, folder / "in", folder / "out"], stdout=subprocess.DEVNULL, check=True
        )
        return {key: read(folder / f"out/{key}.wav") for key in inputs}
