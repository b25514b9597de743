#!/usr/bin/env python3
"""Makes the atlas of layouts, docs/layouts.md and its Chinese twin, from games that it plays.

The games are kept in FOLDER, so after a kill the same command goes on where it stopped, and a
larger --size adds to them. An engine that plays otherwise gets games of its own.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from atlas_text import TEXTS

ROOT = Path(__file__).resolve().parent.parent
PAGES = {"en": "layouts.md", "zh": "layouts-zh.md"}
PICTURES = "layouts"

START = "g7 h8"
SEARCHED_MOVES = 4  # the search's best are rolled out,
LANDMARKS = ("g8", "f6", "a1")  # and for comparison a side of the centre, a corner and a far point
FOLLOWED_MOVES = 2  # of the best third placements are followed by a fourth
CHOOSING_NODES = 2_000_000
LEAST_PATTERN_GAMES = 10  # a score is shown only from so many

# The numbers of games are for a size of 1.
THIRD_GAMES, FOURTH_GAMES, PATTERN_GAMES = 700, 400, 1300


class Strength(NamedTuple):
    nodes: int
    layout_nodes: int
    games: int


LADDER = (
    Strength(100, 15, 1000),
    Strength(400, 60, 800),
    Strength(1600, 240, 300),
    Strength(4000, 2800, 200),  # with trial battles
)

Json = dict[str, Any]


@dataclass
class Lab:
    """Runs the program."""

    program: Path
    folder: Path
    size: float
    threads: int | None

    def run(self, *arguments: object) -> str:
        command = [str(word) for word in (self.program, *arguments)]
        done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
        if done.returncode:
            sys.exit(done.returncode)  # the program has said why
        return done.stdout

    def ask(self, *arguments: object) -> Json:
        return dict(json.loads(self.run(*arguments, "--json")))

    def best_lines(self, moves: str, nodes: int) -> list[Json]:
        search = ("--nodes", nodes, "--multipv", SEARCHED_MOVES, "--no-book")
        return list(self.ask("analyze", "--moves", moves, *search)["lines"])

    def play(self, name: str, games: int, *arguments: object) -> Path:
        """Runs a command that adds to a file of games, whose option must come last."""
        path = self.folder / f"{name}.yaml"
        threads = ("--threads", self.threads) if self.threads else ()
        self.run(*arguments, path, "--games", math.ceil(games * self.size), *threads)
        return path


class Comparison(NamedTuple):
    moves: str
    path: Path
    ranking: list[Json]


def compare(lab: Lab, moves: str, games: int) -> Comparison:
    best = [line["move"] for line in lab.best_lines(moves, CHOOSING_NODES)]
    only = " ".join(best + [point for point in LANDMARKS if point not in moves.split()])
    path = lab.play(
        moves.replace(" ", "-"), games, "rollout", "--moves", moves, "--only", only, "--save"
    )
    return Comparison(moves, path, lab.ask("rollout", "--merge", path)["moves"])


def black_score(lab: Lab, strength: Strength) -> Json:
    limits = ("--nodes", strength.nodes, "--layout-nodes", strength.layout_nodes)
    command = ("rollout", "--moves", "g7", "--only", "h8", "--plain", *limits, "--save")
    path = lab.play(f"strength-{strength.nodes}", strength.games, *command)
    return dict(lab.ask("rollout", "--merge", path)["moves"][0])


def percent(entry: Json, key: str = "score", interval: str = "interval") -> str:
    low, high = entry[interval]
    return f"{100 * entry[key]:.1f}% ({100 * low:.1f}–{100 * high:.1f})"


def order(first: Json, second: Json) -> str:
    """Only intervals that do not meet make a difference."""
    if first["interval"][0] > second["interval"][1]:
        return "higher"
    return "lower" if first["interval"][1] < second["interval"][0] else "unclear"


def table(headings: str, rows: list[list[object]]) -> str:
    lines: list[list[Any]] = [headings.split("|"), ["---"] * (headings.count("|") + 1), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


@dataclass
class Writer:
    """Words the findings in one language."""

    lab: Lab
    docs: Path
    language: str

    def say(self, key: str, **values: object) -> str:
        return TEXTS[self.language][key].format(**values)

    def picture(self, name: str, description: str, *command: object) -> str:
        svg = self.lab.run(*command, "--svg", "-", "--lang", self.language)
        (self.docs / PICTURES / f"{name}.svg").write_text(svg, encoding="utf-8")
        return f"![{description}]({PICTURES}/{name}.svg)"

    def verdict(self, ranking: list[Json]) -> str:
        def listed(moves: list[str]) -> str:
            return self.say("comma").join(f"`{move}`" for move in moves)

        best = ranking[0]
        level = [entry["move"] for entry in ranking[1:] if entry["move"] not in best["better_than"]]
        sentences = [self.say("level", move=best["move"], others=listed(level))] if level else []
        return self.say("space").join(
            sentences
            + [
                self.say("better", move=entry["move"], others=listed(entry["better_than"]))
                for entry in ranking
                if entry["better_than"]
            ]
        )

    def comparison(self, comparison: Comparison) -> str:
        moves, path, ranking = comparison
        rows: list[list[object]] = [
            [
                chr(ord("A") + place),
                " = ".join(f"`{move}`" for move in (entry["move"], *entry["mirrors"])),
                percent(entry),
                entry["games"],
                entry["distinct"],
            ]
            for place, entry in enumerate(ranking)
        ]
        letters = " ".join(entry["move"] for entry in ranking)
        diagram = ("analyze", "--moves", moves, "--no-book", "--letters", letters)
        chart = f"{path.stem}-{self.language}"
        return "\n\n".join(
            [
                self.say("fourth" if len(moves.split()) % 2 else "third", moves=moves),
                self.picture(path.stem, self.say("diagram", moves=moves), *diagram),
                table(self.say("move columns"), rows),
                self.verdict(ranking),
                self.picture(chart, self.say("chart"), "rollout", "--merge", path),
            ]
        )

    def patterns(self, stats: Json) -> str:
        def cells(entry: Json) -> list[object]:
            score = percent(entry) if entry["games"] >= LEAST_PATTERN_GAMES else "–"
            return [entry["games"], percent(entry, "frequency", "frequency_interval"), score]

        white, black = stats["any_pattern"]
        rows = [[self.say("any"), *cells(white), *cells(black)]]
        for own, other in zip(stats["patterns"][:16], stats["patterns"][16:]):
            rows.append([f"#{own['id']} `{own['move']}`", *cells(own), *cells(other)])
        low, high = stats["interval"]
        overall = {"white": stats, "black": {"score": 1 - stats["score"]}}
        overall["black"]["interval"] = [1 - high, 1 - low]
        sentences = [
            self.say(
                f"pattern {order(entry, overall[entry['side']])}",
                side=self.say(entry["side"]),
                overall=percent(overall[entry["side"]]),
            )
            for entry in (white, black)
        ]
        return self.say(
            "patterns",
            games=stats["games"],
            least=LEAST_PATTERN_GAMES,
            table=table(self.say("pattern columns"), rows),
            verdict=self.say("space").join(sentences),
        )

    def ladder(self, scores: list[Json]) -> str:
        rows: list[list[object]] = [
            [strength.nodes, strength.layout_nodes, percent(entry), entry["games"]]
            for strength, entry in zip(LADDER, scores)
        ]
        ahead = sum(entry["interval"][0] > 0.5 for entry in scores)
        return self.say(
            "ladder",
            table=table(self.say("ladder columns"), rows),
            ahead=ahead,
            count=len(scores),
            trend=self.say(f"trend {order(scores[-1], scores[0])}"),
        )


def make_atlas(lab: Lab, docs: Path) -> None:
    fingerprint = json.dumps([lab.best_lines(START, 50_000), lab.run("--version")])
    lab.folder /= hashlib.sha256(fingerprint.encode()).hexdigest()[:8]
    lab.folder.mkdir(parents=True, exist_ok=True)

    third = compare(lab, START, THIRD_GAMES)
    followed = [f"{START} {entry['move']}" for entry in third.ranking[:FOLLOWED_MOVES]]
    comparisons = [third, *(compare(lab, moves, FOURTH_GAMES) for moves in followed)]
    games = lab.play("patterns", PATTERN_GAMES, "selfplay", "--best", "--finish", 100, "-o")
    stats = lab.ask("stats", games, "--ply", 0)
    scores = [black_score(lab, strength) for strength in LADDER]

    (docs / PICTURES).mkdir(parents=True, exist_ok=True)
    for picture in (docs / PICTURES).glob("g7-h8*.svg"):  # other lines may be the best now
        picture.unlink()
    for language, name in PAGES.items():
        writer = Writer(lab, docs, language)
        page = writer.say(
            "page",
            version=lab.run("--version").split()[1],
            size=f"{lab.size:g}",
            searched=SEARCHED_MOVES,
            followed=FOLLOWED_MOVES,
            placements="\n\n".join(map(writer.comparison, comparisons)),
            patterns=writer.patterns(stats),
            ladder=writer.ladder(scores),
        )
        (docs / name).write_text(page, encoding="utf-8")
        print(docs / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--size", type=float, default=1, help="times the games (default 1)")
    parser.add_argument("--jiuqi", type=Path, default=ROOT / "build/jiuqi", help="the program")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="write the atlas here")
    parser.add_argument("--threads", type=int, help="play so many games at once")
    options = parser.parse_args()
    if not 0 < options.size <= 500:
        parser.error("--size must be more than 0, and at most 500")
    lab = Lab(options.jiuqi.resolve(), options.folder, options.size, options.threads)
    try:
        make_atlas(lab, options.docs)
    except OSError as error:
        sys.exit(f"atlas: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
