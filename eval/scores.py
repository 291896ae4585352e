"""Scores a folder of cleaned files against a test set. Only what follows a case's lead counts."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from measures import Scores, bss_eval, dnsmos, quality, si_sdr, stoi
from sets import Case, lead_of, read_table, recordings
from sound import read

MOS_MODEL = "dnsmos/sig_bak_ovr.onnx"


def rate_case(mixed: Path, folder: Path, bss: bool, mos_model: Path | None, case: Case) -> Scores:
    paths = [d / f"{case['name']}.wav" for d in (mixed / "clean", mixed / "noisy", folder)]
    clean, noisy, out = (read(p)[lead_of(case) :] for p in paths)
    if out.shape != clean.shape or not np.isfinite(out).all():
        raise SystemExit(f"{paths[2]}: must be finite, mono and as long as its input")
    scores = {
        "pesq": quality(clean, out, case["band"]),
        "stoi": stoi(clean, out),
        "si_sdr": si_sdr(clean, out),
    }
    if bss:
        scores |= bss_eval(clean, noisy - clean, out)
    if mos_model:
        scores |= dnsmos(out, mos_model)
    return scores


def rate(
    mixed: Path, folder: Path, by: str | None = None, bss: bool = False, mos: bool = False
) -> dict[str, Scores]:
    """Returns the means under the folder's name, and under "NAME COLUMN=VALUE" for each group."""
    cases = read_table(mixed / "cases.tsv")
    model = recordings([MOS_MODEL])[MOS_MODEL] if mos else None
    groups = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for case, scores in zip(cases, pool.map(partial(rate_case, mixed, folder, bss, model), cases)):
            groups[folder.name].append(scores)
            if by:
                groups[f"{folder.name} {by}={case[by]}"].append(scores)
    return {name: {k: float(np.mean([r[k] for r in rows])) for k in rows[0]} for name, rows in groups.items()}
