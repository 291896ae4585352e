"""Scores denoisers on public recordings. See docs/scoring.md."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import peers
import scores
import sets
import table
import trials


def rate(args: argparse.Namespace) -> None:
    means: dict[str, scores.Scores] = {}
    for folder in args.out:
        groups = scores.rate(args.dir, folder, by=args.by, bss=args.bss, mos=args.mos)
        means |= groups
        if not args.json:
            for name, row in groups.items():
                print(f"{name:36}", *(f"{k} {v:6.3f} " for k, v in row.items()), flush=True)
    if args.json:
        print(json.dumps(means))


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="eval/run", description=__doc__)
    verbs = root.add_subparsers(required=True)

    def verb(name: str, summary: str) -> argparse.ArgumentParser:
        return verbs.add_parser(name, help=summary, description=summary)

    def add_every(p: argparse.ArgumentParser) -> None:
        p.add_argument("--every", type=int, default=1, metavar="N", help="take one case in N; 7 is balanced")

    p = verb("table", "Print the README's table.")
    add_every(p)
    p.set_defaults(run=lambda a: table.show(a.every))

    p = verb("mix", "Write a test set to DIR/noisy, DIR/clean and DIR/cases.tsv.")
    p.add_argument("set", choices=sets.NAMES)
    p.add_argument("dir", type=Path)
    add_every(p)
    p.add_argument("--only", default="", metavar="REGEX", help="take the cases whose names match")
    p.set_defaults(run=lambda a: sets.mix(a.set, a.dir, a.every, a.only))

    p = verb("rate", "Score each folder OUT, which holds DIR/noisy cleaned, aligned and as long.")
    p.add_argument("dir", type=Path)
    p.add_argument("out", type=Path, nargs="+")
    p.add_argument("--by", choices=["snr", "noise"], help="add the mean of each group")
    p.add_argument("--bss", action="store_true", help="add SDR, SIR and SAR")
    p.add_argument("--mos", action="store_true", help="add DNSMOS")
    p.add_argument("--json", action="store_true")
    p.set_defaults(run=rate)

    p = verb("peer", "Clean a folder of WAVs at 16 or 48 kHz with another denoiser.")
    p.add_argument("name", choices=peers.PEERS)
    p.add_argument("source", type=Path)
    p.add_argument("out", type=Path)
    p.set_defaults(run=lambda a: print(f"cpu_ms_per_audio_s={peers.clean(a.name, a.source, a.out):.2f}"))

    p = verb("trials", "Try a denoiser on the course of a call. Fails if a figure falls short.")
    p.add_argument("--only", default="", metavar="REGEX", help="of " + ", ".join(trials.TRIALS))
    p.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs and outputs here")
    p.add_argument("--seed", type=int, default=1)
    p.add_argument("command", nargs=argparse.REMAINDER, help="gets a folder of WAVs, and one to write")
    p.set_defaults(run=lambda a: sys.exit(not trials.run(a.command, a.only, a.seed, a.keep)))
    return root


if __name__ == "__main__":
    arguments = parser().parse_args()
    try:
        arguments.run(arguments)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(str(error))
