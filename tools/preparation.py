#!/usr/bin/env python3
"""Measures what `book expand --against` gains for White against one UGI engine.

It collects games of the opponent, whose book is varied, and prepares for them. Then White plays
new games with the default book alone, and with the prepared book over it. The opponent gets the
same seeds in both series, and other seeds than in the games that were collected. A game ends once
both engines see a decisive lead in battle.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from scaling import DECIDED_SCORE, LAYOUT_PLIES, Engine, margin_of_mean

POINTS = {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}


class Player(NamedTuple):
    program: Path
    options: dict[str, object]
    nodes: int


class Game(NamedTuple):
    moves: str
    points: float  # White's


def play_out(engines: list[Engine], nodes: list[int]) -> Game:
    moves: list[str] = []
    scores = [0, 0]  # White's, as each side sees it
    while True:
        in_battle = len(moves) >= LAYOUT_PLIES
        side = (len(moves) + in_battle) % 2  # Black places last and also moves first
        move, score = engines[side].search(moves, nodes[side])
        moves.append(move)
        scores[side] = -score if side else score
        if in_battle:
            result = engines[0].result(moves)
            if result in POINTS:
                return Game(" ".join(moves), POINTS[result])
            if min(scores) > DECIDED_SCORE or max(scores) < -DECIDED_SCORE:
                return Game(" ".join(moves), float(scores[0] > 0))


def play_series(white: Player, black: Player, seeds: range, jobs: int) -> list[Game]:
    def play(seed: int) -> Game:
        engines = [Engine(player.program, book=True) for player in (white, black)]
        for side, player in enumerate((white, black)):
            for name, value in [*player.options.items(), ("Seed", 2 * seed + side)]:
                engines[side].send(f"setoption name {name} value {value}")
        game = play_out(engines, [white.nodes, black.nodes])
        for engine in engines:
            engine.process.communicate("quit\n")
        return game

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(play, seeds))


def report(name: str, games: list[Game]) -> None:
    score = 100 * statistics.mean(game.points for game in games)
    different = len(set(games))
    print(f"{name}: White {score:.1f}% in {len(games)} games, {different} different", flush=True)


def compare(ours: Player, opponent: Player, book: Path, seeds: range, jobs: int) -> None:
    before = play_series(ours, opponent, seeds, jobs)
    report("default book", before)
    after = play_series(ours._replace(options={"BookFile": book}), opponent, seeds, jobs)
    report("prepared", after)
    gains = [100 * (new.points - old.points) for old, new in zip(before, after)]
    error = margin_of_mean(gains)
    print(f"gain: {statistics.mean(gains):+.1f} +- {error:.1f} points", flush=True)


def measure(options: argparse.Namespace, folder: Path) -> None:
    records, book = folder / "opponent.txt", folder / "prepared.book"
    ours = Player(options.program, {}, options.nodes)
    opponent = Player(options.opponent, {"BookVariety": 100}, options.nodes)
    first_new = options.seed + options.known
    new_seeds = range(first_new, first_new + options.games)

    white = opponent if options.self_play else ours
    known = play_series(white, opponent, range(options.seed, first_new), options.jobs)
    report("collected", known)
    records.write_text("".join(f"{game.moves}\n" for game in known), encoding="utf-8")
    book.unlink(missing_ok=True)
    expand = ["book", "expand", "--book", book, "--colour", "white", "--against", records]
    limits = [*options.expand.split(), "--threads", options.jobs]
    subprocess.run([str(word) for word in (options.program, *expand, *limits)], check=True)

    for nodes in (options.nodes, *options.handicap):
        print(f"White searches {nodes} nodes")
        compare(ours._replace(nodes=nodes), opponent, book, new_seeds, options.jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", type=Path, help="its program, such as release 1.1 of jiuqi")
    parser.add_argument("--known", type=int, default=50, help="games to collect (50)")
    parser.add_argument("--self-play", action="store_true", help="collect its games against itself")
    parser.add_argument("--expand", default="--minutes 10", help="its options (--minutes 10)")
    parser.add_argument("--games", type=int, default=200, help="in each series, at least 2 (200)")
    parser.add_argument("--nodes", type=int, default=20000, help="for each move (20000)")
    parser.add_argument(
        "--handicap",
        type=int,
        action="append",
        default=[],
        metavar="NODES",
        help="compare again with White at so few nodes, if it wins nearly all as it is",
    )
    parser.add_argument("--jobs", type=int, default=1, help="cores to use (1)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the collected games and the book")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/jiuqi")
    options = parser.parse_args()
    if options.games < 2 or min(options.known, options.jobs, options.seed) < 1:
        parser.error("--games must be at least 2, and --known, --jobs and --seed at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        measure(options, folder)


if __name__ == "__main__":
    main()
