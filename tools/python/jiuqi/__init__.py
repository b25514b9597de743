"""Tibetan Jiu Qi: boards, game records, opening books and an engine.

>>> import jiuqi
>>> board = jiuqi.Board()
>>> board.push("g7")
>>> jiuqi.Engine().play(board, nodes=10_000)
'h8'
"""

from ._binding import IllegalMove, StateError, library_version
from ._board import ACTION_COUNT, ACTION_KINDS, Board, LegalMoves
from ._engine import Book, Engine, Limits
from ._records import Game, RecordWarning, read_games
from ._research import find, rollout, stats
from ._rules import Rules
from ._ugi import run_ugi

__version__: str = library_version()

__all__ = [
    "ACTION_COUNT",
    "ACTION_KINDS",
    "Board",
    "Book",
    "Engine",
    "Game",
    "IllegalMove",
    "LegalMoves",
    "Limits",
    "RecordWarning",
    "Rules",
    "StateError",
    "find",
    "read_games",
    "rollout",
    "run_ugi",
    "stats",
]
