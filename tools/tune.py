#!/usr/bin/env python3
"""Tunes the numbers of src/search/tuning.h by SPSA, as Stockfish's are tuned.

Each iteration nudges every number up or down at random, plays the result against the
opposite nudge, and moves all the numbers towards the winner. docs/training.md has an example.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HEADER = Path(__file__).resolve().parent.parent / "src/search/tuning.h"

# Spall's exponents: both the nudges and the moves shrink, to their given size at the end.
NUDGE_DECAY = 0.101
RATE_DECAY = 0.602
STEADYING_SHARE = 0.1  # of the iterations; keeps the first moves from being huge
LOWEST = 1  # some numbers are divisors


class Number(NamedTuple):
    value: int
    step: int


def read_numbers(only: str) -> dict[str, Number]:
    found = re.findall(r"^TUNED\((\w+), (\d+), (\d+)\)", HEADER.read_text(), re.MULTILINE)
    return {
        name: Number(int(value), int(step)) for name, value, step in found if re.search(only, name)
    }


def engine_command(program: str, values: dict[str, int]) -> str:
    return shlex.join(["env", *(f"JIUQI_{name}={values[name]}" for name in values), program])


def last_object(command: list[str]) -> dict[str, int]:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode:
        sys.exit(f"tune.py: {shlex.join(command[:2])} failed")
    last: dict[str, int] = json.loads(result.stdout.splitlines()[-1])
    return last


def can_be_tuned(program: str) -> bool:
    """An ordinary build would play the same on both sides, and the numbers would only wander."""
    bench = [program, "bench", "--depth", "3", "--json"]
    return last_object(bench)["nodes"] != last_object(["env", "JIUQI_GAP_BASE=1", *bench])["nodes"]


def iterate(
    options: argparse.Namespace, numbers: dict[str, Number], values: dict[str, float], index: int
) -> None:
    draw = random.Random(f"{options.seed}/{index}")
    total, steadying = options.iterations, STEADYING_SHARE * options.iterations
    size = (total / index) ** NUDGE_DECAY
    rate = options.rate * ((total + steadying) / (index + steadying)) ** RATE_DECAY
    nudges = {name: draw.choice((-1, 1)) * numbers[name].step * size for name in numbers}
    # Rounding at random lets a number with a small step move between whole values.
    chance = draw.random()
    sides = [
        {name: max(int(values[name] + sign * nudges[name] + chance), LOWEST) for name in nudges}
        for sign in (1, -1)
    ]
    engines = [engine_command(options.program, side) for side in sides]
    summary = last_object(
        [options.program, "match", *engines, "--games", str(options.games), "--json"]
        + ["--seed", str(draw.getrandbits(63)), *options.match_options]
    )
    for name, nudge in nudges.items():
        move = rate * (summary["wins"] - summary["losses"]) * nudge / size**2
        values[name] = max(values[name] + move, LOWEST)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a jiuqi compiled with -DJIUQI_TUNE")
    parser.add_argument("state", type=Path, help="a JSON file; run again to go on from it")
    parser.add_argument("--only", default="", help="tune the names that match this pattern")
    parser.add_argument("--iterations", type=int, default=2000)
    parser.add_argument("--games", type=int, default=8, help="in each iteration")
    parser.add_argument("--rate", type=float, default=0.004, help="steps moved for each net win")
    parser.add_argument("--seed", type=int, default=1)
    parser.epilog = "What follows -- is passed to jiuqi match."
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    options.match_options = sys.argv[split:][1:]
    return options


def main() -> None:
    options = parse_options()
    numbers = read_numbers(options.only)
    if not numbers:
        sys.exit(f"tune.py: no name in {HEADER.name} matches '{options.only}'")
    if not can_be_tuned(options.program):
        sys.exit(f"tune.py: {options.program} was not compiled with -DJIUQI_TUNE")
    done, values = 0, {name: float(number.value) for name, number in numbers.items()}
    if options.state.exists():
        state = json.loads(options.state.read_text())
        if state["values"].keys() != values.keys():
            sys.exit(f"tune.py: {options.state} tunes other numbers; name a new file")
        done, values = state["iterations"], state["values"]

    for index in range(done + 1, options.iterations + 1):
        iterate(options, numbers, values, index)
        draft = options.state.with_name(options.state.name + ".part")
        draft.write_text(json.dumps({"iterations": index, "values": values}, indent=1))
        os.replace(draft, options.state)
    for name, number in numbers.items():
        print(f"{name} {number.value} -> {round(values[name])}")


if __name__ == "__main__":
    main()
