"""Runs the other browser denoisers on files, through peers/run.js."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile as sf
from scipy.signal import firwin, resample_poly
from sets import ROOT
from sound import FULL, RATE, Sound

# The rates at which each runs, and the samples by which its output then lags, found by cross-correlation.
PEERS = {
    "speex": {RATE: 128, FULL: 128},
    "rnnoise": {FULL: 992},
    "rnnoise-0.2": {FULL: 960},
    "gtcrn": {RATE: 384, FULL: 1530},
}
FOLDER = ROOT / "eval/peers"


def resample(x: Sound, old: int, new: int) -> Sound:
    """Between RATE and FULL: flat to 7.7 kHz, and about 90 dB down from 8.1 kHz."""
    return resample_poly(x, new, old, window=firwin(769, 7900, fs=FULL, window=("kaiser", 9)))


def clean(name: str, source: Path, out: Path) -> float:
    """Writes each WAV cleaned, aligned and as long as it was. Each channel starts from a fresh state.

    Returns the peer's own CPU time, in milliseconds for each second.
    """
    files = sorted(source.glob("*.wav"))
    rates = {sf.info(f).samplerate for f in files}
    if rates not in ({RATE}, {FULL}):
        raise SystemExit(f"{source} must hold WAVs, all at 16 kHz or all at 48 kHz")
    rate = rates.pop()
    inner = rate if rate in PEERS[name] else FULL
    delay = PEERS[name][inner]
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=FOLDER, check=True)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        tracks: dict[Path, list[Path]] = {f: [] for f in files}
        for i, f in enumerate(files):
            for channel, x in enumerate(sf.read(f, always_2d=True)[0].T):
                tracks[f].append(Path(scratch) / f"{i}-{channel}")
                np.pad(resample(x, rate, inner), (0, delay)).astype("f4").tofile(tracks[f][-1])
        paths = [path for each in tracks.values() for path in each]
        cost = subprocess.check_output(["node", str(FOLDER / "run.js"), name, str(inner), *map(str, paths)])
        for f, each in tracks.items():
            cleaned = [resample(np.fromfile(path, "f4")[delay:], inner, rate) for path in each]
            sf.write(out / f.name, np.stack(cleaned, 1), rate, "FLOAT")
    return float(cost)
