"""Trials with a second talker, who is to be removed."""

from statistics import fmean as mean

import numpy as np
from measures import si_sdr
from sound import RATE, Sound, at, pause, removed, span, trimmed
from stage import Figures, Flags, Stage

Turn = tuple[Sound, list[Sound], Flags]


def talkers(stage: Stage, turns: list[Turn], quiet: slice, least: tuple[float, ...]) -> Figures:
    """Each turn has the user's voice, other voices to lay under it one at a time, and flags."""
    gains, removals, alone = [], [], []
    for voice, others, flags in turns:
        inputs = {
            str(j): voice + other + stage.room(len(voice), -56)
            for j, other in enumerate([0 * voice, *others])
        }
        at_once = trimmed(voice)
        out = stage.clean(inputs | {"at-once": at_once + stage.room(len(at_once), -56)}, RATE, *flags)
        alone += [si_sdr(voice, out["0"]), si_sdr(at_once, out["at-once"])]
        for k in list(inputs)[1:]:
            gains.append(si_sdr(voice, out[k]) - si_sdr(voice, inputs[k]))
            removals.append(removed(inputs[k][quiet], out[k][quiet]))
    yield "dB gained in SI-SDR", mean(gains), least[0]
    yield "dB removed while only the other talks", mean(removals), least[1]
    yield "SI-SDR of the worst voice when it is alone", min(alone), least[2]


def nearest(stage: Stage) -> Figures:
    """With --focus: somebody talks across the room, 8 to 15 dB under the user, who pauses for four seconds."""
    turns: list[Turn] = []
    for i, v in enumerate(stage.voices):
        v = at(v, -26)
        voice = np.concatenate([pause(0.3), v[span(0, 4)], pause(4), v[span(4, 8)]])
        others = [
            stage.across_the_room(np.resize(stage.voices[i - j], len(voice)), stage.random.uniform(-3, 5))
            for j in (2, 5)
        ]
        turns.append((voice, [at(x, -26 - stage.random.uniform(8, 15)) for x in others], ["--focus"]))
    yield from talkers(stage, turns, span(4.8, 8.3), (3.5, 18, 18))


def own_voice(stage: Stage) -> Figures:
    """With --voice: a colleague at the next desk, 3 to 9 dB under the user, talks first and goes on."""
    turns: list[Turn] = []
    for i, sample in stage.samples.items():
        voice = np.concatenate([pause(3), at(stage.voices[i], -26)[span(0, 8)]])
        others = [stage.across_the_room(np.resize(stage.voices[i - j], len(voice)), -10) for j in (1, 3, 6)]
        turns.append((voice, [at(x, -26 - stage.random.uniform(3, 9)) for x in others], ["--voice", sample]))
    yield from talkers(stage, turns, span(0.5, 3), (3, 12, 15))
