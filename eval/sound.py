"""Small operations on sound, in samples at RATE unless they say otherwise."""

from pathlib import Path

import numpy as np
import soundfile as sf
from scipy.signal import butter, sosfiltfilt

RATE = 16000
FULL = 48000
Sound = np.ndarray


def read(path: Path) -> Sound:
    return sf.read(path)[0]


def level(x: Sound) -> float:
    return float(10 * np.log10(np.mean(np.square(x)) + 1e-30))


def at(x: Sound, db: float) -> Sound:
    return x * 10 ** ((db - level(x)) / 20)


def removed(before: Sound, after: Sound) -> float:
    """Decibels, of which at most 40 count, so that one silent output cannot carry a mean."""
    return min(level(before) - level(after), 40)


def kept(voice: Sound, out: Sound) -> float:
    """The gain in decibels that the voice has within out."""
    return float(20 * np.log10(max(out @ voice / (voice @ voice), 1e-3)))


def trimmed(x: Sound) -> Sound:
    loud = np.flatnonzero(abs(x) > 0.1 * abs(x).max())
    return x[loud[0] : loud[-1]]


def filtered(x: Sound, rate: int, hertz: float | list[float], kind: str, order: int = 8) -> Sound:
    return sosfiltfilt(butter(order, hertz, kind, fs=rate, output="sos"), x)


def span(start: float, end: float, rate: int = RATE) -> slice:
    return slice(int(start * rate), int(end * rate))


def pause(seconds: float, rate: int = RATE) -> Sound:
    return np.zeros(int(seconds * rate))
