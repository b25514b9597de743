"""Many games that are stepped together."""

from __future__ import annotations

from typing import NoReturn

from ._binding import Handle, attempt, int_argument, lib, text_argument
from ._board import Board
from ._buffers import ArrayLike, integers, pointer, shaped
from ._grid import ACTION_COUNT, OBSERVATION_SHAPE, OBSERVATION_SIZE
from ._rules import Rules, RulesLike


class Batch:
    """`count` games that each take one action a step, and begin again as soon as they end.

    The buffers have a row for each game, and numpy.asarray() takes them without a copy. A view
    stays valid for as long as it lives, and every step overwrites it: copy what you keep.
    """

    __module__ = "jiuqi"

    def __init__(
        self, count: int, rules: RulesLike = "competition", fen: str | None = None
    ) -> None:
        count = max(0, min(int_argument("count", count), 2**31 - 1))  # ctypes would wrap it round
        start = None if fen is None else text_argument("fen", fen)
        address = attempt(lib.batch_new, Rules(rules)._handle, start, count)
        self._handle = Handle(address, lib.batch_free)
        self._count = count
        # Python owns the memory, so no view can outlive it.
        buffers = [bytearray(count * size) for size in (OBSERVATION_SIZE, ACTION_COUNT, 1, 1)]
        self._observations, self._masks, self._turns, self._results = buffers
        self._pointers = [pointer(buffer) for buffer in buffers]
        self._handle.ask(lib.batch_observe, *self._pointers[:-1])

    def __len__(self) -> int:
        return self._count

    def step(self, actions: ArrayLike) -> None:
        """Takes an integer for each game, and releases the GIL.

        If one is illegal it raises IllegalMove, and no game or buffer changes.
        """
        numbers = integers("actions", actions, self._count)
        self._handle.attempt(lib.batch_step, numbers.buffer_info()[0], *self._pointers)

    @property
    def observations(self) -> memoryview:
        """uint8, by [game, plane, row, column]: each game's Board.observation()."""
        return shaped(self._observations, "B", self._count, *OBSERVATION_SHAPE)

    @property
    def masks(self) -> memoryview:
        """bool, by [game, action]: each game's Board.action_mask(). Some action is always legal."""
        return shaped(self._masks, "?", self._count, ACTION_COUNT)

    @property
    def turns(self) -> memoryview:
        """int8: 1 where White is to act, and 2 for Black. A side may act many times in a row."""
        return shaped(self._turns, "b", self._count)

    @property
    def results(self) -> memoryview:
        """int8: where the last step ended a game, its winner as in `turns` or 3 for a draw; else 0.

        The other buffers already show the next game there.
        """
        return shaped(self._results, "b", self._count)

    def board(self, index: int) -> Board:
        """A new board with the moves of one game so far."""
        return self._board(index, ended=False)

    def ended_board(self, index: int) -> Board:
        """A new board with the whole game that the last step ended. StateError if it ended none."""
        return self._board(index, ended=True)

    def _board(self, index: int, ended: bool) -> Board:
        if not -self._count <= (index := int_argument("index", index)) < self._count:
            raise IndexError(f"a batch of {self._count} has no game {index}")
        return Board._adopt(self._handle.attempt(lib.batch_board, index % self._count, ended))

    def __reduce__(self) -> NoReturn:
        self._handle.__reduce__()  # refuses copy.copy() too, whose copy would share the games

    def __repr__(self) -> str:
        return f"<jiuqi.Batch of {self._count}>"
