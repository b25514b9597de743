"""A program with its own notation and chatter, for the adapter to drive. It plays at random."""

import random
import re
import sys

import jiuqi

board, generator = jiuqi.Board(rules="small"), random.Random(1)


def written(move):
    move = re.sub("[-x/]", " ", move.replace("/", " take ", 1))
    return re.sub(r"([a-h])(\d)", lambda p: f"{8 - int(p[2])},{'abcdefgh'.index(p[1])}", move)


print("Welcome!", flush=True)
for line in sys.stdin:
    order, _, text = line.strip().partition(" ")
    if order == "played":
        # A flight of two points is written like a hop, and the hop comes first.
        board.push(max(move for move in board.legal_moves if written(move) == text))
    else:
        move = board.random_move(generator)
        move = max(other for other in board.legal_moves if written(other) == written(move))
        board.push(move)
        print(f"Thinking...\n> My move: {written(move)}", flush=True)
