"""How far cleaned speech is from clean speech. Signals are [batch, sample], with speech at power 1."""

import torch
from device import DEVICE
from torch import Tensor
from torch.nn import functional

RATE, WINDOW = 16000, 512
HERTZ = torch.arange(WINDOW // 2 + 1, device=DEVICE) * RATE / WINDOW
HANN = torch.hann_window(WINDOW, device=DEVICE) / (WINDOW * 3 / 8) ** 0.5


def spectra(x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Returns real parts, imaginary parts and powers, by batch, frame and bin."""
    z = torch.view_as_real(torch.fft.rfft(x.unfold(1, WINDOW, WINDOW // 2) * HANN))
    re, im = (part.contiguous() for part in z.unbind(-1))
    return re, im, re * re + im * im + 1e-8


def error_db(out: Tensor, clean: Tensor) -> Tensor:
    """The error's level, which falls as SNR rises. It stops counting at -40 dB."""
    return 10 * torch.log10((out - clean).square().mean(1) + 1e-4).mean()


def compressed(out: tuple[Tensor, ...], clean: tuple[Tensor, ...]) -> Tensor:
    """The error of magnitudes at power 0.3, and a share of its phase-aware twin."""
    log_out, log_clean = out[2].log(), clean[2].log()
    a, b = (0.15 * log_out).exp(), (0.15 * log_clean).exp()
    cosine = (out[0] * clean[0] + out[1] * clean[1]) * (-0.5 * (log_out + log_clean)).exp()
    return ((a - b).square() + 0.6 * a * b * (1 - cosine)).mean()


def membership(scale: Tensor, edges: Tensor) -> Tensor:
    edges = edges.to(DEVICE)
    return ((scale[:, None] >= edges[:-1]) & (scale[:, None] < edges[1:])).float()


THIRD_OCTAVES = membership(HERTZ, 150 * 2 ** ((torch.arange(16) - 0.5) / 3))


def envelope_mismatch(out: Tensor, clean: Tensor) -> Tensor:
    """One less the correlation of third-octave envelopes over 384 ms (Taal et al., 2011)."""
    y, x = ((power @ THIRD_OCTAVES).sqrt().unfold(1, 24, 8) for power in (out, clean))
    audible = (clean.mean(2, keepdim=True) > 1e-3).float().unfold(1, 24, 8)
    count = audible.sum(-1, keepdim=True)

    def norm(v: Tensor) -> Tensor:
        return (v.square().sum(-1, keepdim=True) + 1e-6).sqrt()

    def centred(v: Tensor) -> Tensor:
        v = (v - v.sum(-1, keepdim=True) / (count + 1e-3)) * audible
        return v / norm(v)

    x, y = x * audible, y * audible
    y = torch.minimum(y * (norm(x) / norm(y)), 6.6 * x)
    correlation = (centred(x) * centred(y)).sum(-1).mean(-1)
    weight = count[..., 0, 0] * (count[..., 0, 0] > 8)
    return ((1 - correlation) * weight).sum() / (weight.sum() + 1)


BARKS = 13 * torch.atan(0.00076 * HERTZ) + 3.5 * torch.atan((HERTZ / 7500) ** 2)
BARK_WIDTH = 0.46
BARK_BANDS = membership(BARKS, torch.arange(0.4, 21.3, BARK_WIDTH))
KILOHERTZ = HERTZ @ BARK_BANDS / BARK_BANDS.sum(0) / 1000
# The threshold of hearing (Terhardt, 1979), with 1 at 0 dB SPL.
THRESHOLD = 10 ** (0.364 * KILOHERTZ**-0.8 - 0.65 * torch.exp(-0.6 * (KILOHERTZ - 3.3) ** 2))
# Speech plays at about 90 dB SPL, through a 100 Hz high-pass.
TO_BARKS = BARK_BANDS * (1e9 / len(HERTZ) / (1 + (100 / (HERTZ + 1)) ** 4))[:, None]


def disturbance(out: Tensor, clean: Tensor) -> Tensor:
    """Audible differences in loudness, with added sound counting extra (after Rix et al., 2001)."""
    y, x = out @ TO_BARKS, clean @ TO_BARKS
    total = x.sum(-1, keepdim=True)
    y = y * ((total + 5e3) / (y.sum(-1, keepdim=True) + 5e3)).clamp(3e-4, 5) ** 0.7

    def loudness(power: Tensor) -> Tensor:
        above = (0.23 * (0.5 + 0.5 * power / THRESHOLD).log()).exp() - 1
        return 0.187 * (2 * THRESHOLD) ** 0.23 * above.relu()

    loud_y, loud_x = loudness(y), loudness(x)
    heard = ((loud_y - loud_x).abs() - 0.25 * torch.minimum(loud_y, loud_x)).relu() * BARK_WIDTH
    excess = (1.2 * ((y + 50) / (x + 50)).log().clamp(max=2.07)).exp()
    excess = excess * ((excess - 2) / 2).clamp(0, 1)
    softness = ((total[..., 0] + 1e5) / 1e7) ** -0.04
    width = BARK_WIDTH * len(THRESHOLD)
    either_way = (heard.square().sum(-1) * width + 1e-4).sqrt()
    added = (heard * excess).sum(-1)

    def over_time(d: Tensor) -> Tensor:
        syllables = ((45 * torch.tanh(d * softness / 45)) ** 6).unfold(1, 20, 10).mean(-1)
        return ((syllables + 1e-6) ** (1 / 3)).mean(1).sqrt().mean()

    return 0.1 * over_time(either_way) + 0.0309 * over_time(added)


def treble_errors(gains: Tensor, voice: Tensor, noise: Tensor) -> tuple[Tensor, Tensor]:
    """Like error_db and compressed, from the magnitudes of the bands above 8 kHz, by [batch, frame, band]."""
    error = ((1 - gains) * voice).square() + (gains * noise).square()
    out = gains.square() * (voice.square() + noise.square())
    roots = (0.15 * (out + 1e-8).log()).exp() - (voice.square() + 1e-8) ** 0.15
    return 10 * torch.log10(error.mean((1, 2)) / 3e-5 + 1).mean(), roots.square().mean()


def left_in_pauses(out: Tensor, noisy: Tensor, clean: Tensor) -> Tensor:
    """The noise that is left while nobody talks, in dB over -45. Takes powers by [batch, frame]."""
    quiet = (functional.max_pool1d(clean, 11, 1, 5) < 1e-4).float()
    left = (out * quiet).sum(1) / (((noisy + 1e-6) * quiet).sum(1) + 1e-9)
    return (10 * torch.log10(left / 3e-5 + 1) * quiet.mean(1)).mean()


def voice_cut(out: Tensor, clean: Tensor, focused: Tensor) -> Tensor:
    """By how many dB, past 6, the voice is turned down in a tenth of a second. It counts most with focus,
    where a doubt must go the user's way. Takes samples by [batch, frame, sample]."""
    kept, there = (functional.avg_pool1d((x * clean).mean(2), 10, 5) + 0.003 for x in (out, clean))
    cut = (-20 * torch.log10((kept / there).relu() + 0.03) - 6).relu()
    return (cut.mean(1) * (0.3 + 2.7 * focused)).mean()


def speech_error(logits: Tensor, clean: Tensor) -> Tensor:
    """Cross-entropy of the verdict on speech: a frame within 27 dB of the talker's level."""
    return functional.binary_cross_entropy_with_logits(logits, (clean > 2e-3).float())


WEIGHTS = {
    "error_db": 0.08,
    "compressed": 8.0,
    "envelope": 4.0,
    "disturbance": 0.8,
    "pauses": 0.015,
    "treble_db": 0.04,
    "treble": 12.0,
    "cut": 0.15,
    "speech": 0.4,
}


def total(terms: dict[str, Tensor]) -> Tensor:
    return torch.stack([WEIGHTS[name] * terms[name] for name in terms]).sum()


def measure(out: Tensor, clean: Tensor) -> dict[str, Tensor]:
    y, x = spectra(out), spectra(clean)
    return {
        "error_db": error_db(out, clean),
        "compressed": compressed(y, x),
        "envelope": envelope_mismatch(y[2], x[2]),
        "disturbance": disturbance(y[2], x[2]),
    }
