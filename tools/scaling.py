#!/usr/bin/env python3
"""Measures what more nodes gain in one part of the game, by which a clock should be shared.

In that part one side searches --times as many nodes as the other, and elsewhere both search alike
and briefly. Each opening is played with both colours. A game stops early in the battle and counts
by the chance of winning there, which takes far fewer games than playing on would.
"""

from __future__ import annotations

import argparse
import math
import random
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path

LAYOUT_PLIES = 196
LAST_PLY = LAYOUT_PLIES + 40
PARTS = {"early": (6, 50), "late": (50, LAYOUT_PLIES), "battle": (LAYOUT_PLIES, LAST_PLY)}
MIDDLE = [f"{letter}{number}" for letter in "efghij" for number in range(5, 11)]
BRIEF_NODES = 3000
DECIDED_SCORE = 900
SCORE_PER_LOGIT = 300  # as in src/eval/score.h
STUDENT_95 = (1.960, 2.372, 2.822, 2.556, 1.590)  # t as a series in 1 / degrees of freedom


class Engine:
    def __init__(self, program: Path, book: bool = False) -> None:
        self.process = subprocess.Popen(
            [str(program), "ugi", *([] if book else ["--no-book"])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            bufsize=1,
        )

    def send(self, command: str) -> None:
        print(command, file=self.process.stdin)

    def search(self, moves: list[str], nodes: int) -> tuple[str, int]:
        """The best move and the mover's score."""
        self.send(f"position startpos moves {' '.join(moves)}\ngo nodes {nodes}")
        score = 0
        for words in map(str.split, self.process.stdout or ()):
            if "score" in words and words[1] != "string":
                unit, number = words[words.index("score") + 1 :][:2]
                score = int(number) if unit == "cp" else 10 * DECIDED_SCORE * int(number)
            if words[0] == "bestmove":
                return words[1], score
        raise SystemExit("the engine has ended")

    def result(self, moves: list[str]) -> str:
        """p1win, p2win, draw or none."""
        self.send(f"position startpos moves {' '.join(moves)}\nquery result")
        for words in map(str.split, self.process.stdout or ()):
            if words[0] == "response":
                return words[1]
        raise SystemExit("the engine has ended")


def play_on(engines: Sequence[Engine], nodes: Sequence[int], moves: list[str], end: int) -> float:
    """Adds moves up to ply `end`, and gives White's chance by the last two scores."""
    for engine in engines:
        engine.send("uginewgame")
    scores = [0, 0]  # White's, as each side sees it
    while len(moves) < end:
        in_battle = len(moves) >= LAYOUT_PLIES
        side = (len(moves) + in_battle) % 2  # Black places last and also moves first
        move, score = engines[side].search(moves, nodes[side])
        moves.append(move)
        scores[side] = -score if side else score
        if in_battle and abs(sum(scores)) > 2 * DECIDED_SCORE:
            break
    return (1 + math.tanh(statistics.mean(scores) / SCORE_PER_LOGIT / 2)) / 2


def play_pair(engines: Sequence[Engine], options: argparse.Namespace, number: int) -> float:
    """The mean score of the side with more nodes."""
    first, end = PARTS[options.part]
    start = ["g7", "h8"]
    free = [point for point in MIDDLE if point not in start]
    start += random.Random(f"{options.seed}/{number}").sample(free, 4)
    play_on(engines, [BRIEF_NODES] * 2, start, first)
    chances = []
    for order in (1, -1):
        moves = list(start)
        nodes = [options.nodes * options.times, options.nodes][::order]
        chance = play_on(engines, nodes, moves, end)
        if end < LAST_PLY:
            # A slightly different limit gives a different game.
            limits = [[BRIEF_NODES + 100 * i] * 2 for i in range(options.finishes)]
            chance = statistics.mean(play_on(engines, n, list(moves), LAST_PLY) for n in limits)
        chances.append(chance)
    return (chances[0] + 1 - chances[1]) / 2


def margin_of_mean(scores: Sequence[float]) -> float:
    """Half a 95% interval, by Student's t, since large searches allow few pairs."""
    freedom = len(scores) - 1
    deviations = sum(term / math.pow(freedom, power) for power, term in enumerate(STUDENT_95))
    return deviations * statistics.stdev(scores) / math.sqrt(len(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS, help="plies 7 to 50, 51 to 196, or the battle")
    parser.add_argument("--nodes", type=int, default=64000, help="of the weaker side")
    parser.add_argument("--times", type=int, default=8)
    parser.add_argument("--pairs", type=int, default=30)
    parser.add_argument("--finishes", type=int, default=8, help="games on from each layout")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/jiuqi")
    options = parser.parse_args()
    engines = [Engine(options.program) for _ in range(2)]
    scores = []
    for number in range(1, options.pairs + 1):
        scores.append(100 * play_pair(engines, options, number))
        if number > 1:
            error = margin_of_mean(scores)
            print(f"{number} pairs: {statistics.mean(scores):.1f}% +- {error:.1f}", flush=True)


if __name__ == "__main__":
    main()
