"""Turns games into NumPy arrays for training: python3 training_arrays.py OUT.npz RECORD...

There is one row for each action, in the games that have a result. The games must share one size.

    stones   int8 (size, size)   1 for the mover's stones and -1 for the other side's
    focus    int8 (2,)           the row and column of the hopping stone or the flight's target
    mask     uint8               the legal actions, as numpy.packbits() packs them
    action   int16               the one that was played
    value    int8                1 if the mover went on to win, 0 for a draw, -1 for a loss
"""

from __future__ import annotations

import sys
from typing import Any, Iterator

import numpy

import jiuqi


def rows(game: jiuqi.Game) -> Iterator[dict[str, Any]]:
    board = game.board()
    for move in game.moves:
        sign = 1 if board.turn == "white" else -1
        value = 0 if game.result == "draw" else 1 if game.result == board.turn else -1
        for action in board.actions_of(move):
            yield {
                "stones": numpy.asarray(board.stones()) * numpy.int8(sign),
                "focus": numpy.array(board.focus or (-1, -1), numpy.int8),
                "mask": numpy.packbits(numpy.asarray(board.action_mask())),
                "action": numpy.int16(action),
                "value": numpy.int8(value),
            }
            board.push_action(action)


def main(output: str, paths: list[str]) -> None:
    games = [game for path in paths for game in jiuqi.read_games(path)]
    decided = [game for game in games if game.result]
    table = [row for game in decided for row in rows(game)]
    if not table:
        sys.exit("none of the games has both moves and a result")
    arrays: dict[str, Any] = {key: numpy.stack([row[key] for row in table]) for key in table[0]}
    numpy.savez_compressed(output, **arrays)
    print(f"{len(table)} actions from the {len(decided)} of {len(games)} games that have a result")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
