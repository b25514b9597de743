"""Games as they are written down."""

from __future__ import annotations

import itertools
import json
import warnings
from ctypes import byref, c_void_p
from dataclasses import dataclass, field
from typing import Any, Iterator, Optional, cast

from ._binding import RESULTS, FilePath, Handle, attempt_on_file, lib, path_argument, text_argument
from ._board import Board, Result, move_argument
from ._rules import Rules, RulesLike


class RecordWarning(UserWarning):
    """A misprint in a record, such as an illegal move at which a game was cut short."""

    __module__ = "jiuqi"


@dataclass
class Line:
    """A variation. Its fields are those of a Game, and its own first move has the index 0."""

    moves: list[str] = field(default_factory=list)
    marks: dict[int, str] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)
    variations: dict[int, list[Line]] = field(default_factory=dict)


@dataclass
class Game:
    """A game's main line, with its marks, notes and variations by the index of their move."""

    moves: list[str] = field(default_factory=list)
    result: Result | None = None  #: as the record states it
    headers: dict[str, str] = field(default_factory=dict)  #: such as "white" and "event"
    fen: str | None = None  #: where it starts; None for the empty board
    rules: Rules = field(default_factory=Rules)
    marks: dict[int, str] = field(default_factory=dict)  #: such as "!" and "?!"
    notes: dict[int, str] = field(default_factory=dict)
    variations: dict[int, list[Line]] = field(default_factory=dict)  #: each in place of that move

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """With the board's moves and result."""
        return cls(board.moves, board.result(), {}, *_start_of(board))

    def board(self) -> Board:
        """A new board, before the first move."""
        return Board(self.fen, self.rules)

    def text(self, format: str = "yaml") -> str:
        """The game in a record format, of which only "yaml" and "pgn" have room for everything."""
        record = self._record()
        return str(record.attempt(lib.record_text, text_argument("format", format)).decode())

    def _record(self) -> Handle:
        if self.result not in RESULTS:
            raise ValueError(f"the result must be one of {RESULTS}, not {self.result!r}")
        record = Handle(self.board()._handle.attempt(lib.record_new), lib.record_free)
        record.attempt(lib.record_set_moves, json.dumps(_items(self), ensure_ascii=False).encode())
        record.attempt(lib.record_set_result, RESULTS.index(self.result))
        for key, value in self.headers.items():
            texts = text_argument("a header's key", key), text_argument(f"header {key!r}", value)
            record.attempt(lib.record_set_header, *texts)
        return record

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(vars(Line()), **fields)  # a pickle may lack marks, notes and variations


def _start_of(board: Board) -> tuple[str | None, Rules]:
    rules, start = board.rules, board.starting_fen
    return None if start == Board(rules=rules).fen() else start, rules


def _items(line: Game | Line) -> list[Any]:
    """As jiuqi_record_set_moves() takes them."""
    items: list[Any] = [move_argument(move).decode() for move in line.moves]
    for index in {*line.marks, *line.notes, *line.variations}:
        if index not in range(len(items)):
            cause = f"a mark, note or variation is left out, as no move has the index {index!r}"
            warnings.warn(cause, RecordWarning, stacklevel=4)
            continue
        variations = line.variations.get(index, [])
        if not all(isinstance(variation, Line) for variation in variations):
            raise TypeError("a move's variations must be a list of jiuqi.Line")
        items[index] = {
            "move": items[index],
            "mark": text_argument("a mark", line.marks.get(index, "")).decode(),
            "note": text_argument("a note", line.notes.get(index, "")).decode(),
            "variations": [_items(variation) for variation in variations],
        }
    return items


def _line(items: list[Any]) -> Line:
    """From what jiuqi_record_moves() gives."""
    line = Line([item if isinstance(item, str) else item["move"] for item in items])
    for index, item in enumerate(items):
        if isinstance(item, str):
            continue
        if item["mark"]:
            line.marks[index] = item["mark"]
        if item["note"]:
            line.notes[index] = item["note"]
        if item["variations"]:
            line.variations[index] = [_line(variation) for variation in item["variations"]]
    return line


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
    fen, rules = _start_of(Board._adopt(record.attempt(lib.record_board)))
    game = Game(fen=fen, rules=rules, **vars(_line(json.loads(record.attempt(lib.record_moves)))))
    game.result = cast("Optional[Result]", RESULTS[lib.record_result(record)])
    for key in itertools.takewhile(bool, (lib.record_key(record, i) for i in itertools.count())):
        game.headers[key.decode()] = lib.record_header(record, key).decode()
    return game
