"""The engine and opening books."""

from __future__ import annotations

import json
import queue
import threading
from contextlib import contextmanager
from ctypes import byref, c_int
from dataclasses import dataclass, replace
from typing import Any, Callable, Iterator, Literal, TypeVar

from ._binding import (
    FilePath,
    Handle,
    Progress,
    StateError,
    attempt,
    attempt_on_file,
    int_argument,
    lib,
    path_argument,
    text_argument,
)
from ._board import Board, snapshot

ProgressCallback = Callable[["dict[str, Any]"], object]
_Engine = TypeVar("_Engine", bound="Engine")

_USUAL_MOVETIME_MS = 1000
_GLANCE_S = 0.01  # between looks at Limits.stop, and at Ctrl-C, which ends no wait on Windows


@dataclass(frozen=True)
class Limits:
    """When a search ends: at the first of these. Times are in milliseconds."""

    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    time: int | None = None  #: left on the mover's clock
    increment: int = 0
    movestogo: int = 0  #: until more time is added; 0 for never
    infinite: bool = False  #: without this or any limit, a search takes a second
    stop: threading.Event | None = None  #: for another thread to set


class Book:
    """An opening book; without a path, the default one."""

    __module__ = "jiuqi"

    def __init__(self, path: FilePath | None = None) -> None:
        name = None if path is None else path_argument("path", path)
        self._handle = Handle(attempt_on_file(name, lib.book_open, name), lib.book_free)

    def probe(self, board: Board) -> list[dict[str, Any]]:
        """The "moves" of `jiuqi book probe --json`, best first."""
        return list(json.loads(self._handle.attempt(lib.book_probe, snapshot(board))))

    def tree(self, board: Board, depth: int = 6) -> list[dict[str, Any]]:
        """The "moves" of `jiuqi book tree --json`: as probe(), each with its own "moves"."""
        return self._list(lib.book_tree, board, int_argument("depth", depth))

    def games(self, board: Board, limit: int = 0) -> list[dict[str, Any]]:
        """The games that reached the position, as in `jiuqi book games --json`; 0 is no limit."""
        return self._list(lib.book_games, board, int_argument("limit", limit))

    def _list(self, function: Any, board: Board, number: int) -> list[dict[str, Any]]:
        number = max(-1, min(number, 2**31 - 1))  # ctypes would wrap it round
        return list(json.loads(self._handle.attempt(function, snapshot(board), number)))


class Engine:
    """The jiuqi engine, in this process. It does one thing at a time, so give each thread its own.

    `hash` is in megabytes. `book` is a file or a list of files, which lie in that order over the
    default book unless `default_book` is False; True is the default book, and False no book.
    `variety` (0 to 100) varies the book's moves, and `level` (1 to 6, or a name) weakens play().
    A `seed` other than 0 makes their picks repeat.
    """

    __module__ = "jiuqi"

    def __init__(
        self,
        threads: int = 1,
        hash: int = 16,
        *,
        book: FilePath | list[FilePath] | tuple[FilePath, ...] | bool | None = True,
        default_book: bool = True,
        weights: FilePath | None = None,
        variety: int = 0,
        level: int | str = "full",
        seed: int = 0,
    ) -> None:
        path = b"" if weights is None else path_argument("weights", weights)
        handle = Handle(attempt_on_file(path, lib.engine_new_with_weights, path), lib.engine_free)
        numbers = {"threads": threads, "hash": hash, "variety": variety, "seed": seed}
        for name, number in numbers.items():
            handle.attempt(lib.engine_set, name.encode(), b"%d" % int_argument(name, number))
        handle.attempt(lib.engine_set, b"level", text_argument("level", str(level)))
        if book is False:
            handle.attempt(lib.engine_set, b"use_book", b"false")
        if not default_book:
            handle.attempt(lib.engine_set, b"default_book", b"false")
        if book is not None and not isinstance(book, bool):
            books = book if isinstance(book, (list, tuple)) else [book]
            paths = [path_argument("book", file) for file in books]
            for count, path in enumerate(paths, 1):  # one by one, so that an OSError names its file
                attempt_on_file(path, lib.engine_set, handle, b"book", b"\n".join(paths[:count]))
        self._handle: Handle | None = handle

    def play(
        self,
        board: Board,
        limits: Limits = Limits(),
        *,
        movetime: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        progress: ProgressCallback | None = None,
    ) -> str:
        """A move, from the book or a search. The board stays as it is.

        `progress` gets {"nodes", "time", "lines"} for each finished depth, on the caller's thread.
        """
        search = new_search(limits, movetime=movetime, depth=depth, nodes=nodes)
        return self._think(lib.engine_play, board, search, limits.stop, progress)

    def analyze(
        self,
        board: Board,
        limits: Limits = Limits(),
        *,
        multipv: int = 3,
        heat: bool = False,
        movetime: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        progress: ProgressCallback | None = None,
    ) -> dict[str, Any]:
        """The object that `jiuqi analyze --json` prints. `heat` scores every placement."""
        search = new_search(limits, movetime=movetime, depth=depth, nodes=nodes)
        _set(search, "multipv", multipv, lowest=1)
        _set(search, "heat", bool(heat), lowest=0)
        text = self._think(lib.engine_analyze, board, search, limits.stop, progress)
        return dict(json.loads(text))

    def evaluate(self, board: Board) -> int:
        """The score without a search, in hundredths of a stone for the side to move."""
        score = c_int()
        with self._claim() as handle:
            attempt(lib.engine_evaluate, handle, snapshot(board), byref(score))
        return score.value

    def new_game(self) -> None:
        """Forgets what earlier searches learned."""
        with self._claim() as handle:
            lib.engine_new_game(handle)

    def close(self) -> None:
        """Frees the engine's memory and book, once any search is over."""
        self._handle = None

    def __enter__(self: _Engine) -> _Engine:
        return self

    def __exit__(self, *exception: object) -> Literal[False]:
        self.close()
        return False

    @contextmanager
    def _claim(self) -> Iterator[Handle]:
        handle = self._handle
        if handle is None:
            raise StateError("the engine is closed")
        # To wait could be for ever, if the search is endless or its callback is the caller.
        if not handle.lock.acquire(blocking=False):
            raise StateError("the engine is busy: give each thread an Engine of its own")
        try:
            yield handle
        finally:
            handle.lock.release()

    def _think(
        self,
        function: Any,
        board: Board,
        search: Handle,
        stop: threading.Event | None,
        progress: ProgressCallback | None,
    ) -> str:
        position = snapshot(board)

        def call() -> Any:
            with self._claim() as handle:
                return attempt(function, handle, position, search)

        return await_search(call, search, stop, progress)


def await_search(
    call: Callable[[], Any],
    search: Handle,
    stop: threading.Event | None,
    progress: ProgressCallback | None,
) -> str:
    """Makes the call that runs `search` on another thread, which lets this one see Ctrl-C."""
    news: queue.SimpleQueue[bytes | str | Exception] = queue.SimpleQueue()
    # Ctrl-C may come before the thread has begun, when join() could not wait for it.
    running, wanted = threading.Lock(), True

    def run() -> None:
        try:
            listener = Progress(lambda report, _: news.put(report))
            if progress:
                lib.search_on_progress(search, listener, None)
            with running:
                if not wanted:
                    return
                answer = call().decode()
            news.put(answer)
        except Exception as error:
            news.put(error)

    try:
        threading.Thread(target=run, name="jiuqi search").start()
        while True:
            if stop is not None and stop.is_set():
                lib.search_stop(search)
            try:
                item = news.get(timeout=_GLANCE_S)
            except queue.Empty:
                continue
            if isinstance(item, str):
                return item
            if isinstance(item, Exception):
                raise item
            if progress:
                progress(json.loads(item))
    finally:
        lib.search_stop(search)
        with running:
            wanted = False


def _set(search: Handle, name: str, value: int, lowest: int) -> None:
    number = int_argument(name, value)
    if number < lowest:
        raise ValueError(f"{name} must be at least {lowest}, not {number}")
    if number >= 2**63:  # ctypes would wrap it round
        raise ValueError(f"{name} is too large: {number}")
    search.attempt(lib.search_set, name.encode(), number)


def new_search(limits: Limits, **overrides: Any) -> Handle:
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a jiuqi.Limits, not {type(limits).__name__}")
    limits = replace(limits, **{name: n for name, n in overrides.items() if n is not None})
    given = {name: getattr(limits, name) for name in ("movetime", "depth", "nodes", "time")}
    given = {name: value for name, value in given.items() if value is not None}
    if not given and not limits.infinite:
        given = {"movetime": _USUAL_MOVETIME_MS}
    search = Handle(attempt(lib.search_new), lib.search_free)
    for name, value in given.items():
        _set(search, name, value, lowest=1)
    _set(search, "increment", limits.increment, lowest=0)
    _set(search, "movestogo", limits.movestogo, lowest=0)
    return search
