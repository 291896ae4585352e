"""Fits the network to scenes from the Go side. `go run ./train fit` starts it."""

import argparse
import copy
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import losses
import torch
from export import export
from model import Network, Sizes
from muon import Muon
from scenes import Scene, Source
from torch import Tensor

BATCH = 16
CHUNK = 150  # frames in one pass of back-propagation
POOL = 240  # scenes in play
PLAYS = 3  # of each scene
ROUND = 30  # steps between deliveries of scenes
# The planes of dsp/live/features.go that each method supplies. RNR works on PLCA's speech.
PLANES_OF = {"nothing": [], "rnr": [5], "plca": [3, 4, 5]}


@dataclass
class Playing:
    """A scene, how far it has been played, and the network's state there."""

    scene: Scene
    state: Tensor
    frame: int = 0


def run(net: Network, source: Source, batch: list[Playing], shown: Tensor) -> dict[str, Tensor]:
    """Cleans the next chunk of each scene as the engine would, and returns the losses."""
    hop, window = source.hop, source.window
    features = torch.stack([p.scene.features[p.frame : p.frame + CHUNK] for p in batch], 1).float()
    if not shown.all():
        features *= shown
    logits, speech, states = net(features, torch.stack([p.state for p in batch]))

    spans = [slice(p.frame * hop, (p.frame + CHUNK - 1) * hop + window) for p in batch]
    noisy = torch.stack([p.scene.noisy[span] for p, span in zip(batch, spans)])
    clean = torch.stack([p.scene.clean[span] for p, span in zip(batch, spans)])
    spread = torch.nn.functional.one_hot(source.band_of_bin).T.float()
    gains = (logits.sigmoid() @ spread).transpose(0, 1)
    spectra = torch.fft.rfft(noisy.unfold(1, window, hop) * source.analysis)
    frames = torch.fft.irfft(spectra * gains)[..., -2 * hop :] * (source.synthesis * window / 2)
    out = (frames[:, :-1, hop:] + frames[:, 1:, :hop]).flatten(1)

    terms = losses.measure(out, clean[:, window - hop : -hop])
    terms["speech"] = losses.speech_error(speech.T, clean[:, window - 2 * hop :].unfold(1, 2 * hop, hop))
    terms["total"] = torch.stack([losses.WEIGHTS[name] * terms[name] for name in terms]).sum()
    for playing, state in zip(batch, states):
        playing.frame, playing.state = (playing.frame + CHUNK) % source.frames, state.clone()
    return terms


def start(net: Network, scene: Scene) -> Playing:
    return Playing(scene, torch.zeros(net.state_size))


@torch.no_grad()
def validate(net: Network, source: Source, shown: Tensor) -> str:
    scenes = [start(net, s) for s in source.ask(export(net), 0, 64, held_out=True).result()]
    rows = [
        run(net, source, scenes[i : i + BATCH], shown)
        for _ in range(source.frames // CHUNK)
        for i in range(0, len(scenes), BATCH)
    ]
    return " ".join(f"{k} {sum(float(row[k]) for row in rows) / len(rows):.4f}" for k in rows[0])


@torch.no_grad()
def hide(net: Network, planes: list[int], count: int) -> Tensor:
    """Cuts planes out of the network for good: with no input, their weights stay 0."""
    shown = torch.ones(count)
    for plane in planes:
        shown[plane] = net.encode.weight[:, plane::count] = 0
        net.decide.weight[4 + plane] = net.decide.bias[4 + plane] = 0
    return shown


def optimisers(net: Network) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, and AdamW for the rest."""
    hidden, rest = list[Tensor](), list[Tensor]()
    for name, p in net.named_parameters():
        is_hidden = "weight" in name and not name.startswith(("decide", "verdict"))
        (hidden if is_hidden else rest).append(p)
    return [
        Muon(hidden),
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0),
    ]


def replace(path: Path, data: bytes) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)


def main(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    source = Source()
    net = Network(source.planes, Sizes(*args.sizes))
    shown = hide(net, PLANES_OF[args.without], source.planes)
    average, steppers = copy.deepcopy(net), optimisers(net)
    parts: list[Network | torch.optim.Optimizer] = [net, average, *steppers]
    checkpoint, first = args.work / "checkpoint.pt", 0
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for part, state in zip(parts, states):
            part.load_state_dict(state)

    fresh = ROUND * BATCH * CHUNK // (source.frames * PLAYS)
    chooser, began = random.Random(args.seed + first), time.monotonic()
    pool: list[Playing] = []
    coming = source.ask(export(net), first // ROUND * fresh, 3 * fresh, held_out=False)
    for step in range(first, args.steps):
        if step % ROUND == 0 or not pool:
            pool = pool[fresh - POOL :] + [start(net, scene) for scene in coming.result()]
            coming = source.ask(export(net), (step // ROUND + 3) * fresh, fresh, held_out=False)
        batch = chooser.sample(pool, BATCH)
        for playing in batch:
            # Sometimes the state runs on into a replay, as it would through a long call.
            if playing.frame == 0 and chooser.random() < 0.7:
                playing.state = torch.zeros_like(playing.state)

        net.zero_grad()
        run(net, source, batch, shown)["total"].backward()
        if torch.nn.utils.clip_grad_norm_(net.parameters(), 2.0).isfinite():
            rate = args.rate * min((step + 1) / 50, (1 - step / args.steps) / 0.8 + 0.01, 1)
            for stepper in steppers:
                stepper.param_groups[0]["lr"] = rate
                stepper.step()
        for mean, p in zip(average.parameters(), net.parameters()):
            mean.data.lerp_(p.data, max(0.003, 20 / (step + 20)))

        if (step + 1) % args.report == 0 or step + 1 == args.steps:
            torch.save([step + 1, *(p.state_dict() for p in parts)], args.work / "partial.pt")
            (args.work / "partial.pt").replace(checkpoint)
            replace(args.out / "network.bin", export(average))
            clock = f"{time.monotonic() - began:.0f} s ({time.process_time():.0f} of CPU)"
            print(f"step {step + 1}, {clock}: {validate(average, source, shown)}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=40000)
    parser.add_argument("--rate", type=float, default=0.005, help="the highest learning rate")
    parser.add_argument("--report", type=int, default=1200, help="steps between checkpoints")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--without", choices=list(PLANES_OF), default="nothing")
    parser.add_argument("--sizes", type=int, nargs="*", default=[], help="the fields of Sizes")
    main(parser.parse_args())
