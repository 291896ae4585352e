"""Measures all that the README's table shows."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import peers
import scores
import sets
import soundfile as sf
from sound import FULL, filtered, kept, read

OURS = "Stillroom"
NOISY = "The noisy input"
# Each row's name here and in the benchmarks, and the peer that it runs.
ROWS = {"Speex": "speex", "RNNoise": "rnnoise", "RNNoise 0.2": "rnnoise-0.2", "GTCRN": "gtcrn", OURS: None}


def clean(row: str, source: Path, out: Path) -> Path:
    if peer := ROWS[row]:
        peers.clean(peer, source, out)
    else:
        subprocess.run(
            [sets.ROOT / "bin/stillroom", "denoise", source, out], check=True, stdout=subprocess.DEVNULL
        )
    return out


def keeps_treble(row: str, work: Path) -> bool:
    """Whether clean speech keeps half its amplitude above 8 kHz."""
    voice = np.concatenate([read(f) for f in sets.recordings_in("fullband").values()])
    (work / "voice").mkdir(exist_ok=True)
    sf.write(work / "voice/x.wav", voice, FULL, "FLOAT")
    out = read(clean(row, work / "voice", work / f"voice-{row}") / "x.wav")
    return kept(filtered(voice, FULL, 8300, "high"), filtered(out, FULL, 8300, "high")) > -6


def show(every: int) -> None:
    # This builds the product too. A peer with no worklet of its own is not in the race.
    race = json.loads(subprocess.check_output(["go", "run", "./bench", "--race"], cwd=sets.ROOT))
    print("| | PESQ | STOI | SI-SDR (dB) | DNSMOS | CPU | Delay (ms) | Keeps the voice above 8 kHz |")
    print("|---|--:|--:|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        sets.mix("call", work, every)

        def sound(folder: Path) -> str:
            mean = scores.rate(work, folder, mos=True)[folder.name]
            return "{pesq:.2f} | {stoi:.3f} | {si_sdr:.1f} | {ovrl:.2f}".format_map(mean)

        print(f"| {NOISY} | {sound(work / 'noisy')} | | | |", flush=True)
        for row, peer in ROWS.items():
            cpu = f"{race['cpu'][row]:.1f}" if row in race["cpu"] else ""
            delay = 1000 * (peers.PEERS[peer][FULL] if peer else race["latency"]) / FULL
            heard = sound(clean(row, work / "noisy", work / row))
            print(
                f"| {row} | {heard} | {cpu} | {delay:.0f} | {'yes' if keeps_treble(row, work) else 'no'} |",
                flush=True,
            )
