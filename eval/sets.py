"""The test sets. Each row of a list in sets/ is a case: a voice over a noise."""

import csv
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile as sf
from sound import RATE, read

ROOT = Path(__file__).resolve().parent.parent
NAMES = ("call", "plca", "rnr")
Case = dict[str, str]


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open() as f:
        return list(csv.DictReader(f, delimiter="\t"))


def cases_of(name: str) -> list[Case]:
    return read_table(ROOT / f"eval/sets/{name}.tsv")


def recordings(names: Iterable[str]) -> dict[str, Path]:
    """Finds recordings by their names in recordings/sources.tsv, and makes those that are missing."""
    wanted = list(dict.fromkeys(names))
    paths = subprocess.check_output(["go", "run", "./eval/recordings/make", *wanted], cwd=ROOT, text=True)
    return dict(zip(wanted, map(Path, paths.splitlines()), strict=True))


def recordings_in(folder: str) -> dict[str, Path]:
    names = (row["name"] for row in read_table(ROOT / "eval/recordings/sources.tsv"))
    return recordings(name for name in names if name.startswith(f"{folder}/"))


def lead_of(case: Case) -> int:
    """The samples of noise alone with which a case starts."""
    return int(float(case["lead"]) * RATE)


def mix(name: str, out: Path, every: int = 1, only: str = "") -> None:
    cases = [c for c in cases_of(name) if re.search(only, c["name"])][::every]
    if not cases:
        raise SystemExit(f"no case of {name} matches {only}")
    files = recordings(c[k] for c in cases for k in ("speech_file", "noise_file"))
    for folder in "noisy", "clean":
        (out / folder).mkdir(parents=True, exist_ok=True)
    for c in cases:
        speech, noise, lead = read(files[c["speech_file"]]), read(files[c["noise_file"]]), lead_of(c)
        under = np.resize(np.roll(noise[lead:], -int(float(c["offset"]) * RATE)), len(speech))
        gain = speech.std() / under.std() * 10 ** (-float(c["snr"]) / 20)
        clean = np.concatenate([np.zeros(lead), speech])
        noisy = clean + gain * np.concatenate([noise[:lead], under])
        level = min(0.04 / speech.std(), 0.98 / np.abs(noisy).max())
        for folder, x in ("noisy", noisy), ("clean", clean):
            sf.write(out / folder / f"{c['name']}.wav", x * level, RATE, "PCM_16")
    with (out / "cases.tsv").open("w") as f:
        writer = csv.DictWriter(f, list(cases[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(cases)
