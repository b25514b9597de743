"""Games as they are written down."""

from __future__ import annotations

import itertools
import warnings
from ctypes import byref, c_void_p
from dataclasses import dataclass, field
from typing import Iterator, Optional, cast

from ._binding import RESULTS, FilePath, Handle, attempt_on_file, lib, path_argument, text_argument
from ._board import Board, Result
from ._rules import Rules, RulesLike


class RecordWarning(UserWarning):
    """A misprint in a record, such as an illegal move at which a game was cut short."""

    __module__ = "jiuqi"


@dataclass
class Game:
    """The main line of a game, without its marks, notes and variations."""

    moves: list[str] = field(default_factory=list)
    result: Result | None = None  #: as the record states it
    headers: dict[str, str] = field(default_factory=dict)  #: such as "white" and "event"
    fen: str | None = None  #: where it starts; None for the empty board
    rules: Rules = field(default_factory=Rules)

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """With the board's moves and result."""
        rules, start = board.rules, board.starting_fen
        fen = None if start == Board(rules=rules).fen() else start
        return cls(board.moves, board.result(), {}, fen, rules)

    def board(self) -> Board:
        """A new board, before the first move."""
        return Board(self.fen, self.rules)

    def text(self, format: str = "yaml") -> str:
        """The game in a record format, of which some have no room for headers or a result."""
        record = self._record()
        return str(record.attempt(lib.record_text, text_argument("format", format)).decode())

    def _record(self) -> Handle:
        if self.result not in RESULTS:
            raise ValueError(f"the result must be one of {RESULTS}, not {self.result!r}")
        board = self.board()
        for move in self.moves:
            board.push(move)
        record = Handle(board._handle.attempt(lib.record_new), lib.record_free)
        record.attempt(lib.record_set_result, RESULTS.index(self.result))
        for key, value in self.headers.items():
            texts = text_argument("a header's key", key), text_argument(f"header {key!r}", value)
            record.attempt(lib.record_set_header, *texts)
        return record


def read_games(
    path: FilePath, rules: RulesLike = "competition", encoding: str | None = None
) -> Iterator[Game]:
    """The games of a file in any record format, one at a time and with every move checked.

    `rules` is for games that name none. The file is UTF-8, unless a byte order mark or
    `encoding`, such as "gbk", names another. A misprint gives a RecordWarning, and a file without
    a readable game, or with bytes that are not valid, a ValueError.
    """
    records = read_records(path, rules, encoding)
    return (_game(record) for record in records)


def read_records(path: FilePath, rules: RulesLike, encoding: str | None) -> Iterator[Handle]:
    name = path_argument("path", path)
    charset = None if encoding is None else text_argument("encoding", encoding)
    address = attempt_on_file(name, lib.reader_open, name, Rules(rules)._handle, charset)
    return _records(Handle(address, lib.reader_free))


def _records(reader: Handle) -> Iterator[Handle]:
    while True:
        address = c_void_p()
        try:
            reader.attempt(lib.reader_next, byref(address))
            record = Handle(address.value, lib.record_free) if address.value else None
        finally:
            for line in lib.reader_warnings(reader).splitlines():
                warnings.warn(line.decode(errors="replace"), RecordWarning, stacklevel=3)
        if record is None:
            return
        yield record


def _game(record: Handle) -> Game:
    game = Game.from_board(Board._adopt(record.attempt(lib.record_board)))
    game.result = cast("Optional[Result]", RESULTS[lib.record_result(record)])
    for key in itertools.takewhile(bool, (lib.record_key(record, i) for i in itertools.count())):
        game.headers[key.decode()] = lib.record_header(record, key).decode()
    return game
