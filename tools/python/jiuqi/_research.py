"""Rollouts, and statistics over games."""

from __future__ import annotations

import json
import os
import threading
import warnings
from pathlib import Path
from typing import Any, Iterable, Iterator, Union

from ._binding import FilePath, Handle, attempt, int_argument, lib, path_argument, text_argument
from ._board import Board, snapshot
from ._engine import Limits, ProgressCallback, await_search, new_search
from ._records import Game, RecordWarning, read_records
from ._rules import RulesLike

Source = Union[FilePath, Game]


def rollout(
    board: Board,
    only: str | Iterable[str] | None = None,
    *,
    candidates: int = 4,
    games: int | None = None,
    time: float | None = None,
    precision: float | None = None,
    keep_all: bool = False,
    plain: bool = False,
    nodes: int | None = None,
    layout_nodes: int | None = None,
    depth: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    weights: FilePath | None = None,
    stop: threading.Event | None = None,
    progress: ProgressCallback | None = None,
) -> dict[str, Any]:
    """The object that `jiuqi rollout --json` prints, for the moves in `only` or the search's best.

    `time` is in seconds, and `precision` is on the scale of the scores, from 0 to 1. `progress`
    gets the object so far about once a second, and setting `stop` ends the rollout with that.
    """
    options = {"keep_all": b"true" if keep_all else b"false"}
    options["plain"] = b"true" if plain else b"false"
    counts = dict(candidates=candidates, games=games, layout_nodes=layout_nodes, threads=threads)
    amounts = {"time": time, "precision": precision}
    for name, value in (*counts.items(), *amounts.items()):
        if value is None:
            continue
        number = float(value) if name in amounts else int_argument(name, value)
        if not number > 0:  # the library would take 0 for "not given"
            raise ValueError(f"{name} must be more than 0, not {value}")
        options[name] = repr(number).encode()
    options["seed"] = b"%d" % int_argument("seed", seed)
    if only is not None:
        options["only"] = text_argument("only", only if isinstance(only, str) else " ".join(only))
        if not options["only"]:
            raise ValueError("only names no move")
    if weights is not None:
        options["weights"] = path_argument("weights", weights)

    handle = Handle(attempt(lib.rollout_new), lib.rollout_free)
    for name, text in options.items():
        handle.attempt(lib.rollout_set, name.encode(), text)
    position, search = snapshot(board), new_search(Limits(depth=depth, nodes=nodes, infinite=True))
    answer = await_search(
        lambda: handle.attempt(lib.rollout_run, position, search), search, stop, progress
    )
    return dict(json.loads(answer))


def stats(
    sources: Source | Iterable[Source],
    *,
    ply: int = 4,
    rules: RulesLike = "competition",
    encoding: str | None = None,
) -> dict[str, Any]:
    """The object that `jiuqi stats --json` prints, for a file, folder or Game, or any number.

    `ply` is the length of an opening. `rules` and `encoding` are as for read_games().
    """
    plies = max(-1, min(int_argument("ply", ply), 2**31 - 1))  # ctypes would wrap it round
    handle = Handle(attempt(lib.stats_new, plies), lib.stats_free)
    for source in [sources] if isinstance(sources, (str, os.PathLike, Game)) else sources:
        for record in _records_of(source, rules, encoding):
            handle.attempt(lib.stats_add, record)
    return dict(json.loads(handle.attempt(lib.stats_json)))


def _records_of(source: Source, rules: RulesLike, encoding: str | None) -> Iterator[Handle]:
    if isinstance(source, Game):
        yield source._record()
    elif not os.path.isdir(path_argument("source", source)):
        yield from read_records(source, rules, encoding)
    else:
        found = False
        for path in sorted(Path(source).rglob("*")):
            hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
            if hidden or not path.is_file():
                continue
            try:
                yield from read_records(path, rules, encoding)
                found = True
            except ValueError as error:  # folders hold other things than games
                warnings.warn(str(error), RecordWarning, stacklevel=3)
        if not found:
            raise ValueError(f"{source}: no file in this folder has a readable game")
