"""Fits the network to scenes from the Go side. `go run ./train fit` starts it."""

import base64
import sys
import time
from collections import deque
from pathlib import Path

import torch
from check import check_kernels
from device import DEVICE, ON_GPU, SHARDS, recorded
from model import Network
from playing import validate, witness
from pool import Pool
from scenes import Source
from stored import restore
from torch import distributed
from trainer import Trainer

FRESH = 128 if ON_GPU else 16  # scenes in a delivery
DELIVERIES = 48  # in play. With far fewer, the network learns them by heart
# A processor plays each scene this often. A GPU does not wait for scenes, and plays them until more come.
PLAYS = 3
TURN_STEPS = 40 if ON_GPU else 10  # between updates of the optimiser's bases
WARM_STEPS = 200


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    source = Source()
    plan = source.plan
    check_kernels(source.sizes)
    distributed.init_process_group("gloo", f"file://{plan['meeting']}", rank=plan["shard"], world_size=SHARDS)
    torch.manual_seed(plan["seed"])
    net, pool = Network(source.planes, source.conditions, source.sizes), Pool(source, FRESH * DELIVERIES)
    if plan["network"]:
        restore(net, base64.b64decode(plan["network"]))
    trainer = Trainer(net, pool)
    checkpoint, first, steps = Path(plan["checkpoint"]), plan["first"], plan["steps"]
    if checkpoint.exists() and (saved := torch.load(checkpoint, DEVICE))[0] >= first:
        first = saved[0]
        trainer.load_state_dict(saved[1])

    def report(step: int, steps_since: int) -> None:
        loss = trainer.loss / steps_since
        trainer.loss.zero_()
        torch.save([step, trainer.state_dict()], checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        source.save(trainer.average, step, witness(trainer.average, source))
        progress = f"{time.monotonic() - began:.0f} s, {pool.added} scenes, loss {loss:.4f}"
        print(
            f"step {step}, {progress}; {validate(trainer.average, source, plan['streams'])}", file=sys.stderr
        )

    for _ in range(DELIVERIES // 4):
        pool.add(source.scenes(net, first, FRESH).result())
    advance, began = recorded(trainer.step), time.monotonic()
    coming = deque(source.scenes(net, first, FRESH) for _ in range(2))
    played = 0.0
    for step in range(first, steps):
        while coming[0].done() if ON_GPU else played >= FRESH * PLAYS:
            pool.add(coming.popleft().result())
            coming.append(source.scenes(net, step, FRESH))
            played -= FRESH * PLAYS
        cooled = (1 - step / steps) / max(plan["cooling"], 1e-9) + 0.01
        trainer.rate.fill_(plan["rate"] * min((step - first) / WARM_STEPS, cooled, 1))
        trainer.share.fill_(max(0.0005, 12 / (step + 12)))
        advance()
        played += plan["streams"] / pool.parts
        if step - first < TURN_STEPS or step % TURN_STEPS == 0:
            trainer.turn()
        if plan["shard"] == 0 and ((step + 1) % plan["report"] == 0 or step + 1 == steps):
            report(step + 1, min(step % plan["report"], step - first) + 1)
    coming[-1].result()
    if plan["shard"] == 0:
        checkpoint.unlink()
    distributed.destroy_process_group()


if __name__ == "__main__":
    main()
