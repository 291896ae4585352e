"""Measures of a cleaned voice at RATE. They share no code with the denoiser."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import pesq
from scipy.linalg import solve, toeplitz
from scipy.signal import fftconvolve, resample_poly
from sound import RATE, Sound

Scores = dict[str, float]


def quality(clean: Sound, out: Sound, band: str) -> float:
    """PESQ, wideband ("wb") or narrowband ("nb"). An output with no speech left gets the lowest score."""
    try:
        return pesq.pesq(RATE, clean, out, band) if out.any() else 1.0
    except pesq.NoUtterancesError:
        return 1.0


def db(signal: Sound, error: Sound) -> float:
    return float(10 * np.log10((signal @ signal + 1e-12) / (error @ error + 1e-12)))


def si_sdr(clean: Sound, out: Sound) -> float:
    target = clean * (out @ clean) / (clean @ clean)
    return db(target, out - target) if target.any() else -60.0


def stoi(clean: Sound, out: Sound) -> float:
    """Short-time objective intelligibility (Taal et al., 2011)."""
    window = np.hanning(258)[1:-1]

    def frames(x: Sound) -> Sound:
        return np.lib.stride_tricks.sliding_window_view(x, 256)[::128] * window

    a, b = (frames(resample_poly(x, 5, 8)) for x in (clean, out))
    energy = np.linalg.norm(a, axis=1)
    edges = np.round(150 * 2 ** ((2 * np.arange(16) - 1) / 6) / (10000 / 512)).astype(int)

    def segments(f: Sound) -> Sound:
        f = f[energy > energy.max() / 100]
        joined = np.pad(f[:, :128].ravel(), (0, 128)) + np.pad(f[:, 128:].ravel(), (128, 0))
        power = np.abs(np.fft.rfft(frames(joined), 512)) ** 2
        third_octaves = np.sqrt(np.add.reduceat(power, edges, axis=1)[:, :15])
        return np.lib.stride_tricks.sliding_window_view(third_octaves, 30, axis=0)

    def norm(x: Sound) -> Sound:
        return np.linalg.norm(x, axis=2, keepdims=True) + 1e-12

    x, y = segments(a), segments(b)
    y = np.minimum(y * norm(x) / norm(y), x * (1 + 10**0.75))
    x, y = x - x.mean(2, keepdims=True), y - y.mean(2, keepdims=True)
    return float((x / norm(x) * y / norm(y)).sum(2).mean())


def bss_eval(clean: Sound, noise: Sound, out: Sound, taps: int = 512) -> Scores:
    """SDR, SIR and SAR of the speech estimate (Vincent et al., 2006)."""

    def lags(a: Sound, b: Sound) -> Sound:
        return fftconvolve(a, b[::-1])[len(b) - 1 :][:taps]

    def project(sources: list[Sound]) -> Sound:
        gram = np.block([[toeplitz(lags(b, a), lags(a, b)) for b in sources] for a in sources])
        filters = solve(gram, np.concatenate([lags(out, s) for s in sources])).reshape(-1, taps)
        return np.sum([fftconvolve(s, f) for s, f in zip(sources, filters)], axis=0)

    target, both, whole = project([clean]), project([clean, noise]), np.pad(out, (0, taps - 1))
    return {
        "sdr": db(target, whole - target),
        "sir": db(target, both - target),
        "sar": db(both, whole - both),
    }


@cache
def mos_model(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options)


def dnsmos(out: Sound, model: Path) -> Scores:
    """DNSMOS P.835 of the first 9.01 s, with its published calibration."""
    raw = mos_model(model).run(None, {"input_1": np.resize(out, 144160).astype("f4")[None]})[0][0]
    fits = {
        "sig": (-0.08397278, 1.22083953, 0.0052439),
        "bak": (-0.13166888, 1.60915514, -0.39604546),
        "ovrl": (-0.06766283, 1.11546468, 0.04602535),
    }
    return {k: float(np.polyval(fit, r)) for (k, fit), r in zip(fits.items(), raw)}
