"""Fits the network to scenes from the Go side. `go run ./train fit` starts it."""

import argparse
import copy
import random
import sys
import time
from pathlib import Path

import torch
from export import export, witness
from model import Network, Sizes
from muon import Muon
from playing import BATCH, CHUNK, Playing, run, start, validate
from scenes import Source
from torch import Tensor

POOL = 312  # scenes in play
PLAYS = 3  # of each scene
ROUND = 27  # steps between deliveries of scenes
# The planes of dsp/live/features.go that each method supplies. RNR works on PLCA's speech.
PLANES_OF = {"nothing": [], "rnr": [5], "plca": [3, 4, 5]}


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
            replace(args.out / "witness.bin", witness(average, pool[0].scene.features * shown))
            clock = f"{time.monotonic() - began:.0f} s ({time.process_time():.0f} of CPU)"
            print(f"step {step + 1}, {clock}: {validate(average, source, shown)}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=22800)
    parser.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
    parser.add_argument("--report", type=int, default=1200, help="steps between checkpoints")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--without", choices=list(PLANES_OF), default="nothing")
    parser.add_argument("--sizes", type=int, nargs="*", default=[], help="the fields of Sizes")
    main(parser.parse_args())
