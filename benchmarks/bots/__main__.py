"""Measures the computer player. Exits with 1 if it misses a target."""

import argparse
import sys
from importlib import import_module

PARTS = (
    "speed",
    "four-in-a-row",
    "linkage",
    "dots-and-boxes",
    "liars-dice",
    "hearts",
    "crazy-eights",
    "evaluate",
    "levels",
    "proofs",
    "coach",
)

parser = argparse.ArgumentParser("scripts/bench-bots", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
parser.add_argument(
    "--slices", type=int, default=250, help="work allowed for a move (default: %(default)s)"
)
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")

missed = False
for part in options.parts or PARTS:
    print(f"\n{part}", flush=True)
    for row in import_module(f"{__package__}.{part.replace('-', '_')}").measure(options.slices):
        print(f"  {row}", flush=True)
        missed |= row.missed
sys.exit(missed)
