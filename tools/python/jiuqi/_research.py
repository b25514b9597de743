"""Rollouts, statistics over games, and searches for a shape."""

from __future__ import annotations

import json
import os
import threading
import warnings
from itertools import repeat
from pathlib import Path
from typing import Any, Callable, Iterable, Iterator, Union

from ._binding import (
    FilePath,
    Handle,
    attempt,
    attempt_on_file,
    int_argument,
    lib,
    path_argument,
    text_argument,
)
from ._board import Board, snapshot
from ._engine import Book, Limits, ProgressCallback, await_search, new_search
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
    by: str | None = None,
    shapes: FilePath | None = None,
    rules: RulesLike = "competition",
    encoding: str | None = None,
) -> dict[str, Any]:
    """The object that `jiuqi stats --json` prints, for a file, folder or Game, or any number.

    `ply` is the length of an opening, `by` is "player", "event" or "rules", and `shapes` is a file
    of named shapes to count. `rules` and `encoding` are as for read_games().
    """
    plies = max(-1, min(int_argument("ply", ply), 2**31 - 1))  # ctypes would wrap it round
    handle = Handle(attempt(lib.stats_new, plies), lib.stats_free)
    _set_options(handle, lib.stats_set, shapes, by=by)
    for source in [sources] if isinstance(sources, (str, os.PathLike, Game)) else sources:
        for _, record in _records_of(source, rules, encoding):
            handle.attempt(lib.stats_add, record)
    return dict(json.loads(handle.attempt(lib.stats_json)))


def find(
    sources: Source | Book | Iterable[Source | Book],
    shape: str | None = None,
    *,
    at: str | None = None,
    shapes: FilePath | None = None,
    pattern: int | None = None,
    position: Board | None = None,
    player: str | None = None,
    colour: str | None = None,
    result: str | None = None,
    phase: str | None = None,
    limit: int | None = None,
    rules: RulesLike = "competition",
    encoding: str | None = None,
) -> dict[str, Any]:
    """The summary that `jiuqi find --json` ends with, and under "found" its first `limit` games.

    It looks for one of `shape`, `pattern` and `position`. A source is a file, a folder, a Game, a
    Book, or a book's file if that ends in ".book". The rest is as for the command.
    """
    most = -1 if limit is None else min(int_argument("limit", limit), 2**31 - 1)
    if limit is not None and most < 0:
        raise ValueError(f"limit may not be negative, as {limit} is")
    handle = Handle(attempt(lib.find_new), lib.find_free)
    number = None if pattern is None else str(int_argument("pattern", pattern))
    _set_options(handle, lib.find_set, shapes, shape=shape, at=at, pattern=number, player=player)
    _set_options(handle, lib.find_set, None, colour=colour, result=result, phase=phase)
    if position is not None:
        handle.attempt(lib.find_set_position, snapshot(position))
    handle.attempt(lib.find_json, 0)  # so that a bad shape is not taken for a fault of some file

    def add_book(book: Book) -> None:
        with book._handle.lock:
            handle.attempt(lib.find_add_book, book._handle)

    for source in [sources] if isinstance(sources, (str, os.PathLike, Game, Book)) else sources:
        if isinstance(source, Book):
            add_book(source)
            continue
        for name, record in _records_of(source, rules, encoding, add_book):
            handle.attempt(lib.find_add, record, name)
    *found, summary = json.loads(handle.attempt(lib.find_json, most))
    return {**summary, "found": found}


def _set_options(handle: Handle, setter: Any, shapes: FilePath | None, **texts: str | None) -> None:
    if shapes is not None:
        path = path_argument("shapes", shapes)
        attempt_on_file(path, setter, handle, b"shapes", path)
    for name, text in texts.items():
        if text is not None:
            handle.attempt(setter, name.encode(), text_argument(name, text))


def _records_of(
    source: Source,
    rules: RulesLike,
    encoding: str | None,
    take_book: Callable[[Book], None] | None = None,
) -> Iterator[tuple[bytes, Handle]]:
    """Each record with the name of its file. Books go to `take_book`, if there is one."""

    def read(path: FilePath) -> Iterator[tuple[bytes, Handle]]:
        if take_book and Path(path).suffix.lower() == ".book":
            take_book(Book(path))
        else:
            yield from zip(repeat(os.fsencode(path)), read_records(path, rules, encoding))

    if isinstance(source, Game):
        yield b"", source._record()
    elif not os.path.isdir(path_argument("source", source)):
        yield from read(source)
    else:
        found = False
        for path in sorted(Path(source).rglob("*")):
            hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
            if hidden or not path.is_file():
                continue
            try:
                yield from read(path)
                found = True
            except ValueError as error:  # folders hold other things than games
                warnings.warn(str(error), RecordWarning, stacklevel=3)
        if not found:
            raise ValueError(f"{source}: no file in this folder has a readable game")
