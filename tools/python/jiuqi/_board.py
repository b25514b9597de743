"""Boards and their legal moves."""

from __future__ import annotations

import ctypes
import random
from itertools import chain, count, takewhile
from typing import Any, Iterator, Literal, Optional, TypeVar, cast

from ._binding import RESULTS, Handle, IllegalMove, attempt, int_argument, lib, text_argument
from ._buffers import pointer, shaped
from ._grid import ACTION_COUNT, OBSERVATION_SHAPE, OBSERVATION_SIZE
from ._mirror import LAYOUT_SYMMETRY_COUNT, SYMMETRIES, Symmetry, mirror_actions, symmetry_index
from ._rules import Rules, RulesLike

Side = Literal["white", "black"]
Result = Literal["white", "black", "draw"]
_Board = TypeVar("_Board", bound="Board")

_BATCH_MOVES = 1000


def move_argument(move: str) -> bytes:
    try:
        return text_argument("a move", move)
    except ValueError as error:
        raise IllegalMove(f"{move[:60]!r} is not a move: {error}") from None


class Board:
    """A position with the moves that led to it. Moves are text, such as "g7" or "h7-g7/f9"."""

    __module__ = "jiuqi"

    def __init__(self, fen: str | None = None, rules: RulesLike = "competition") -> None:
        start = None if fen is None else text_argument("fen", fen)
        self._handle = Handle(attempt(lib.board_new, Rules(rules)._handle, start), lib.board_free)

    @classmethod
    def _adopt(cls: type[_Board], address: int) -> _Board:
        board = cls.__new__(cls)
        board._handle = Handle(address, lib.board_free)
        return board

    def copy(self: _Board) -> _Board:
        """An independent board with the same moves."""
        return self._adopt(self._handle.attempt(lib.board_copy))

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """The same rules, FEN and half-made move, however they were reached."""
        if not isinstance(other, Board):
            return NotImplemented
        return bool(self._handle.ask(lib.board_equal, snapshot(other)))

    def zobrist_key(self) -> int:
        """64 bits for the stones, the turn, the phase and how far a half-made move has got."""
        return int(self._handle.ask(lib.board_zobrist_key))

    def push(self, move: str) -> None:
        """Plays a move, or raises IllegalMove. A draw does not stop play: ask result()."""
        self._handle.attempt(lib.board_push, move_argument(move))

    def pop(self) -> str:
        """Takes back the last move and returns it. Raises IndexError if there is none."""
        with self._handle.lock:
            if lib.board_action(self._handle, 0) < 0:
                raise IndexError("there is no move to take back")
            return str(self._handle.attempt(lib.board_pop).decode())

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self._handle)

    def random_move(self, generator: random.Random | None = None) -> str:
        """A legal move, each of whose actions is drawn evenly. Quick however many there are."""
        seed = (generator or random).getrandbits(64)
        return str(self._handle.attempt(lib.board_random_move, seed).decode())

    def fen(self) -> str:
        return str(self._handle.ask(lib.board_fen, -1).decode())

    @property
    def starting_fen(self) -> str:
        """The position before the first move."""
        return str(self._handle.ask(lib.board_fen, 0).decode())

    @property
    def moves(self) -> list[str]:
        """A new list of the moves played."""
        with self._handle.lock:
            return [lib.board_move(self._handle, ply).decode() for ply in range(self.ply)]

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return int(self._handle.ask(lib.board_plies))

    @property
    def turn(self) -> Side:
        """Black makes both the last placement and the first move in battle."""
        return cast(Side, RESULTS[self._handle.ask(lib.board_turn)])

    @property
    def phase(self) -> str:
        """Either "layout" or "battle"."""
        return str(self._handle.ask(lib.board_phase).decode())

    @property
    def size(self) -> int:
        return int(self._handle.ask(lib.board_size))

    @property
    def rules(self) -> Rules:
        return Rules._of_board(self._handle)

    def result(self) -> Result | None:
        """None while the game goes on."""
        return cast("Optional[Result]", RESULTS[self._handle.ask(lib.board_result)])

    def ending(self) -> str | None:
        """Why the game ended, such as "stones", "dalians", "blocked", "repetition" or "quiet"."""
        ending = self._handle.ask(lib.board_ending)
        return str(ending.decode()) if ending else None

    def is_game_over(self) -> bool:
        return self.result() is not None

    def stones(self) -> memoryview:
        """A new int8 buffer, by [row, column] from a1: 1 for White, -1 for Black, 0 for empty."""
        size = self.size
        return shaped(self._filled(lib.board_stones, size * size), "b", size, size)

    def observation(self) -> memoryview:
        """A new uint8 buffer, by [plane, row, column], with the planes of OBSERVATION_PLANES."""
        planes = self._filled(lib.board_observation, OBSERVATION_SIZE)
        return shaped(planes, "B", *OBSERVATION_SHAPE)

    def _filled(self, function: Any, size: int) -> bytearray:
        memory = bytearray(size)
        self._handle.ask(function, pointer(memory))
        return memory

    def _mask(self) -> bytearray:
        return self._filled(lib.board_action_mask, ACTION_COUNT)

    def action_mask(self) -> memoryview:
        """A new buffer of ACTION_COUNT bools, true for the legal actions."""
        return memoryview(self._mask()).cast("?")

    def legal_actions(self) -> list[int]:
        mask, actions = self._mask(), [-1]
        while (action := mask.find(1, actions[-1] + 1)) >= 0:
            actions.append(action)
        return actions[1:]

    def push_action(self, action: int) -> str | None:
        """Makes one choice of a move. Returns the move if that completes it, else None."""
        action = int_argument("an action", action)
        if not 0 <= action < ACTION_COUNT:  # ctypes would wrap a large one round
            raise IllegalMove(f"an action is a number from 0 to {ACTION_COUNT - 1}, not {action}")
        return str(self._handle.attempt(lib.board_push_action, action).decode()) or None

    def pop_action(self) -> int:
        """Takes back the last action and returns it, even from a whole move; or IndexError."""
        action = ctypes.c_int()
        with self._handle.lock:
            if not lib.board_pop_action(self._handle, ctypes.byref(action), None):
                raise IndexError("there is no action to take back")
        return action.value

    @property
    def actions(self) -> list[int]:
        """A new list of all the actions played, also by push()."""
        with self._handle.lock:
            return _listed(lib.board_action, self._handle)

    def actions_of(self, move: str) -> list[int]:
        """The actions that make up a move, or IllegalMove."""
        with self._handle.lock:
            if move not in self.legal_moves:
                self.push(move)  # raises, with the cause
            return _listed(lib.board_action_of, self._handle, move.encode())

    def cancel_actions(self) -> None:
        """Takes back the actions of a half-made move."""
        self._handle.ask(lib.board_cancel_actions)

    @property
    def stage(self) -> str:
        """Between moves "start", and else "chain", "flight" or "removal"."""
        return str(self._handle.ask(lib.board_stage).decode())

    @property
    def focus(self) -> tuple[int, int] | None:
        """The row and column of the hopping stone, or of the flight's target."""
        point = int(self._handle.ask(lib.board_focus))
        return divmod(point, 14) if point >= 0 else None

    @property
    def removals_due(self) -> int:
        return int(self._handle.ask(lib.board_removals_due))

    @property
    def symmetries(self) -> tuple[str, ...]:
        """Those of this phase: four in the layout, and eight in battle."""
        return SYMMETRIES[:LAYOUT_SYMMETRY_COUNT] if self.phase == "layout" else SYMMETRIES

    def mirrored(self: _Board, symmetry: Symmetry) -> _Board:
        """A new board with every move mirrored; or ValueError, if this phase lacks the symmetry.

        Under a symmetry that the layout lacks, the new board starts with the battle.
        """
        return self._adopt(self._handle.attempt(lib.board_mirrored, symmetry_index(symmetry)))

    def mirror_move(self, move: str, symmetry: Symmetry) -> str:
        """What a legal move becomes on mirrored(symmetry)."""
        arguments = move_argument(move), symmetry_index(symmetry)
        return str(self._handle.attempt(lib.board_mirror_move, *arguments).decode())

    def mirror_action(self, action: int, symmetry: Symmetry) -> int:
        """What an action becomes on mirrored(symmetry)."""
        return int(mirror_actions(self.observation(), symmetry, int_argument("an action", action)))

    def __getstate__(self) -> tuple[str, Rules, list[str], list[int]]:
        with self._handle.lock:
            return self.starting_fen, self.rules, [], self.actions

    def __setstate__(self, state: Any) -> None:
        fen, rules, moves, actions = state
        Board.__init__(self, fen, rules)
        for move in moves:
            self.push(move)
        for action in actions:
            self.push_action(action)

    def __repr__(self) -> str:
        return f"<jiuqi.Board {self.fen()}>"

    def __str__(self) -> str:
        """A diagram, with O for White and X for Black."""
        stones, lines = cast("list[list[int]]", self.stones().tolist()), range(self.size)
        rows = [f"{y + 1:2} " + " ".join(".OX"[stone] for stone in stones[y]) for y in lines]
        letters = "   " + " ".join(chr(ord("a") + x) for x in lines)
        return "\n".join([*reversed(rows), letters])


class LegalMoves:
    """A board's legal moves, made on demand. There may be billions, so it has no len().

    `in` is quick. An iterator keeps to the position in which it was made.
    """

    __module__ = "jiuqi"
    __slots__ = ("_board",)

    def __init__(self, board: Handle) -> None:
        if not isinstance(board, Handle):
            raise TypeError("LegalMoves come from Board.legal_moves")
        self._board = board

    def _start(self) -> Handle:
        return Handle(self._board.attempt(lib.moves_new), lib.moves_free)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(_batches(self._start()))

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, str) or not move.isascii() or "\0" in move:
            return False
        return bool(self._board.ask(lib.board_is_legal, move.encode()))

    def __bool__(self) -> bool:
        return lib.moves_next(self._start(), 1) is not None

    def count(self) -> int:
        """Goes through them all."""
        return sum(map(len, _batches(self._start())))


def _listed(function: Any, *arguments: object) -> list[int]:
    """The actions that the library gives by their index, up to its -1."""
    return list(takewhile(lambda action: action >= 0, (function(*arguments, i) for i in count())))


def _batches(moves: Handle) -> Iterator[list[str]]:
    # A generator runs on one thread at a time, so this needs no lock.
    while batch := lib.moves_next(moves, _BATCH_MOVES):
        yield batch.decode().split(" ")


def snapshot(board: object) -> Handle:
    """A copy that no other thread can reach, for passing to the library."""
    if not isinstance(board, Board):
        raise TypeError(f"board must be a jiuqi.Board, not {type(board).__name__}")
    return Handle(board._handle.attempt(lib.board_copy), lib.board_free)
