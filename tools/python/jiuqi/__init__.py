"""Tibetan Jiu Qi: boards, game records, opening books and an engine.

>>> import jiuqi
>>> board = jiuqi.Board()
>>> board.push("g7")
>>> jiuqi.Engine().play(board, nodes=10_000)
'h8'
"""

from ._batch import Batch
from ._binding import RESULTS, IllegalMove, StateError, library_version
from ._board import Board, LegalMoves
from ._engine import Book, Engine, Limits
from ._grid import ACTION_COUNT, ACTION_KINDS, OBSERVATION_PLANES, OBSERVATION_SHAPE
from ._mirror import SYMMETRIES, mirror_actions, mirror_masks, mirror_observations, symmetry_counts
from ._records import Game, Line, RecordWarning, read_games
from ._research import find, rollout, stats
from ._rules import Rules
from ._ugi import run_ugi

__version__: str = library_version()

__all__ = [
    "ACTION_COUNT",
    "ACTION_KINDS",
    "OBSERVATION_PLANES",
    "OBSERVATION_SHAPE",
    "RESULTS",
    "SYMMETRIES",
    "Batch",
    "Board",
    "Book",
    "Engine",
    "Game",
    "IllegalMove",
    "LegalMoves",
    "Limits",
    "Line",
    "RecordWarning",
    "Rules",
    "StateError",
    "find",
    "mirror_actions",
    "mirror_masks",
    "mirror_observations",
    "read_games",
    "rollout",
    "run_ugi",
    "stats",
    "symmetry_counts",
]
