"""Tries a denoiser on what happens in a real call, and that the test sets do not show."""

import re
import tempfile
from pathlib import Path

from noise_trials import captured, listening, mid_word, rumble, silent, soft_after_loud, treble, two_tracks
from stage import Stage
from talker_trials import nearest, own_voice

TRIALS = {
    trial.__name__: trial
    for trial in (
        silent,
        listening,
        mid_word,
        soft_after_loud,
        rumble,
        treble,
        two_tracks,
        captured,
        nearest,
        own_voice,
    )
}


def run(command: list[str], only: str, seed: int, keep: Path | None) -> bool:
    """Prints each figure beside its target, and reports whether all hold."""
    names = [name for name in TRIALS if re.search(only, name)]
    if not names or not command:
        raise SystemExit("give a command, and match some of " + ", ".join(TRIALS))
    held = True
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for what, value, least in TRIALS[name](Stage(command, (keep or Path(scratch)) / name, seed)):
                print(
                    f"{name:16} {what:56} {value:6.1f}  at least {least:<5}",
                    "" if value >= least else "SHORT",
                    flush=True,
                )
                held &= value >= least
    return bool(held)
