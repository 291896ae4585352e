"""Trials with one talker, or none, in noise."""

from statistics import fmean as mean

import numpy as np
import soundfile as sf
from measures import si_sdr
from scipy.signal import resample_poly
from sound import FULL, RATE, Sound, at, filtered, kept, level, pause, removed, span, trimmed
from stage import Figures, Stage


def silent(stage: Stage) -> Figures:
    """The user joins and says nothing. The noise is there at once, fades in, or starts later."""
    inputs: dict[str, Sound] = {}
    for name, noise in stage.noises.items():
        x = at(np.resize(noise, 8 * RATE), -36)
        starts = x, x * np.minimum(np.arange(len(x)) / (0.2 * RATE), 1), np.concatenate([pause(2), x])
        inputs |= {f"{name}-{i}": s + (i == 2) * stage.room(len(s), -66) for i, s in enumerate(starts)}
    out, last = stage.clean(inputs, RATE), slice(-int(7.5 * RATE), None)
    table = np.array([removed(x[last], out[k][last]) for k, x in inputs.items()]).reshape(-1, 3)
    yield "mean dB removed", table.mean(), 30
    yield (
        f"dB removed of the worst noise ({list(stage.noises)[table.mean(1).argmin()]})",
        table.mean(1).min(),
        12,
    )


def listening(stage: Stage) -> Figures:
    """The user speaks in a quiet room. Then a noise starts, and they listen for 40 seconds."""
    inputs = {}
    for i, (name, noise) in enumerate(stage.noises.items()):
        for j in range(2):
            voice = stage.full_voices[(2 * i + j) % len(stage.full_voices)]
            inputs[f"{name}-{j}"] = np.concatenate(
                [at(voice, -24), at(resample_poly(np.resize(noise, 40 * RATE), 3, 1), -32)]
            )
    out = stage.clean(inputs, FULL)
    late = {k: removed(x[-30 * FULL :], out[k][-30 * FULL :]) for k, x in inputs.items()}
    yield (
        "mean dB removed in the first 10 s",
        mean(
            [removed(x[-39 * FULL : -30 * FULL], out[k][-39 * FULL : -30 * FULL]) for k, x in inputs.items()]
        ),
        27,
    )
    yield "mean dB removed after that", mean(list(late.values())), 30
    yield f"dB removed in the worst case ({min(late, key=late.__getitem__)})", min(late.values()), 8


def mid_word(stage: Stage) -> Figures:
    """The audio starts while somebody talks, as when cleaning is switched on mid-sentence."""
    cuts = [at(v, -26)[span(t, t + 2)] for v in stage.voices for t in stage.random.uniform(1, 6, 4)]
    cuts = [c for c in cuts if level(c[span(0, 0.5)]) > -34]
    out = stage.clean({str(i): c + (i % 2) * stage.room(len(c), -41) for i, c in enumerate(cuts)}, RATE)
    yield (
        "% of first half seconds kept within 6 dB",
        100 * mean([kept(c[span(0, 0.5)], out[str(i)][span(0, 0.5)]) > -6 for i, c in enumerate(cuts)]),
        97,
    )


def soft_after_loud(stage: Stage) -> Figures:
    """A soft voice, 20 dB over the room, follows a talker who is 35 dB louder, or one broken sample."""
    soft = [at(np.resize(v, 6 * RATE), -53) for v in stage.voices]
    for what, least in ("a loud talker", -2.5), ("a broken sample", -1):
        inputs = {}
        for i, s in enumerate(soft):
            before = (
                at(stage.voices[i - 1][span(0, 4)], -18)
                if "talker" in what
                else np.append(s[span(0, 2)], 32768)
            )
            x = np.concatenate([pause(1), before, pause(0.3), s])
            inputs[str(i)] = x + stage.room(len(x), -73)
        out = stage.clean(inputs, RATE)
        yield (
            f"dB kept from 1 to 6 s after {what}",
            mean([kept(s[RATE:], out[str(i)][-5 * RATE :]) for i, s in enumerate(soft)]),
            least,
        )


def rumble(stage: Stage) -> Figures:
    """A short phrase in a vehicle, or on a microphone with an offset: as much power under 60 Hz as in the voice."""
    voices = [np.concatenate([pause(0.4), at(v[span(0, 3)], -26)]) for v in stage.voices]
    inputs = {}
    for i, v in enumerate(voices):
        low = filtered(stage.random.standard_normal(3 * len(v)), RATE, stage.random.uniform(8, 45), "low", 2)[
            len(v) : 2 * len(v)
        ]
        inputs[str(i)] = v + at(low if i % 4 else np.ones(len(v)), -26) + stage.room(len(v), -56)
    out = stage.clean(inputs, RATE)
    yield "SI-SDR in dB", mean([si_sdr(v, out[str(i)]) for i, v in enumerate(voices)]), 18


def treble(stage: Stage) -> Figures:
    """At 48 kHz, changing noise above 8 kHz lies under the voice: jingling keys, and whines."""
    inputs, voices = {}, {}
    for i, v in enumerate(stage.full_voices):
        voice = np.concatenate([pause(2, FULL), at(trimmed(v), -26)])
        t, hertz = np.arange(len(voice)) / FULL, stage.random.uniform(10000, 14000)
        jingle = filtered(stage.random.standard_normal(len(t)), FULL, [8500, 16000], "band") * (
            np.sin(stage.random.uniform(20, 40) * t) > 0.7
        )
        noises = (
            jingle,
            np.sin(2 * np.pi * np.cumsum(hertz + 1500 * np.sin(1.3 * t)) / FULL),
            np.sin(2 * np.pi * hertz * t) * (t > 2.3),
        )
        for j, noise in enumerate([*noises, None]):
            voices[f"{i}-{j}"] = voice
            inputs[f"{i}-{j}"] = voice + stage.room(len(t), -66) + (0 if noise is None else at(noise, -41))
    out = stage.clean(inputs, FULL)

    def top(x: Sound) -> Sound:
        return filtered(x, FULL, 8300, "high")[int(2.3 * FULL) :]

    yield (
        "dB by which the error up there falls",
        mean(
            [
                level(top(x - voices[k])) - level(top(out[k] - voices[k]))
                for k, x in inputs.items()
                if k[-1] != "3"
            ]
        ),
        8,
    )
    yield (
        "dB of the voice's treble kept, with no such noise",
        mean([kept(top(voices[k]), top(out[k])) for k in inputs if k[-1] == "3"]),
        -1,
    )


def two_tracks(stage: Stage) -> Figures:
    """An interview with a microphone on each channel. The left room is quiet, and the right is noisy."""
    inputs, hosts = {}, {}
    for i, (name, noise) in enumerate(list(stage.noises.items())[:6]):
        host, guest = (at(stage.voices[i - j][span(0, 5)], -26) for j in range(2))
        hosts[name] = np.concatenate([pause(1), host, pause(5.5)])
        right = np.concatenate([pause(6.5), guest]) + at(np.resize(noise, len(hosts[name])), -32)
        inputs[name] = np.stack([hosts[name] + stage.room(len(right), -66), right], 1)
    out, turn = stage.clean(inputs, RATE), span(1, 6)
    yield "the quiet track's SI-SDR in dB", mean([si_sdr(h, out[k][:, 0]) for k, h in hosts.items()]), 25
    yield (
        "dB removed from the other while the host talks",
        mean([removed(x[turn, 1], out[k][turn, 1]) for k, x in inputs.items()]),
        25,
    )


def captured(stage: Stage) -> Figures:
    """The room was learned beforehand (--noise). The call starts with talk at 5 dB, and then the user listens."""
    leads, removals = [], []
    for i, (name, noise) in enumerate(stage.noises.items()):
        voice, noise = (
            np.concatenate([at(stage.voices[i % len(stage.voices)], -26)[span(0, 4)], pause(4)]),
            at(noise, -31),
        )
        sf.write(capture := stage.folder / f"{name}.wav", noise[span(0, 5)], RATE, "FLOAT")
        x = voice + np.resize(noise[5 * RATE :], len(voice))
        known, unknown = (
            stage.clean({"x": x}, RATE, "--noise", capture)["x"],
            stage.clean({"x": x}, RATE)["x"],
        )
        leads.append(si_sdr(voice, known) - si_sdr(voice, unknown))
        removals.append(removed(x[span(4.5, 8)], known[span(4.5, 8)]))
    yield "dB of SI-SDR that the capture adds", mean(leads), 0.5
    yield "dB removed of the worst noise in the pause", min(removals), 15
