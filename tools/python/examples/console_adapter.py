"""Lets a console program with its own notation play in `jiuqi match`:

    jiuqi match "python3 console_adapter.py ./their-program ARGUMENT..."

As written it fits a program that counts "row,column" from 0 at the top left, and talks like this:

    played 7,6                  we tell it of a move that it did not choose, for either side
    go                          we ask it for a move, and pass over all else that it prints
    My move: 3,4 3,6 take 9,9   the stone's path, then any stones removed for squares

For another program, change the three constants and the two translations. The program must flush
its output after each move. It is started afresh for each game.
"""

from __future__ import annotations

import re
import subprocess
import sys

import jiuqi

TELL = "played {}"
ASK = "go"
ANSWER = re.compile(r"My move: (.+)")


def to_theirs(board: jiuqi.Board, move: str) -> str:
    def points(text: str) -> str:
        found = re.findall(r"([a-n])(\d+)", text)
        return " ".join(f"{board.size - int(n)},{ord(letter) - ord('a')}" for letter, n in found)

    path, _, removals = move.partition("/")
    return points(path) + (f" take {points(removals)}" if removals else "")


def from_theirs(board: jiuqi.Board, text: str) -> str:
    def points(text: str) -> list[str]:
        found = re.findall(r"(\d+),(\d+)", text)
        return [f"{chr(ord('a') + int(column))}{board.size - int(row)}" for row, column in found]

    path, _, removals = text.partition("take")
    # Their notation writes jumps and steps alike, so the rules tell which was meant.
    jump, step = ("/".join([joint.join(points(path)), *points(removals)]) for joint in "x-")
    return jump if jump in board.legal_moves or len(points(path)) > 2 else step


class Opponent:
    def __init__(self, command: list[str]) -> None:
        self.command = command
        self.process: subprocess.Popen[str] | None = None
        self.known: list[str] = []  # the moves that the program has heard of or made

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process, self.known = None, []

    def choose(self, board: jiuqi.Board, limits: jiuqi.Limits) -> str:
        if jiuqi.Game.from_board(board).fen:
            sys.exit("the program can only play from the empty board")
        moves, known = board.moves, len(self.known)
        if not self.process or moves[:known] != self.known:
            self.close()
            pipe, known = subprocess.PIPE, 0
            self.process = subprocess.Popen(
                self.command, stdin=pipe, stdout=pipe, text=True, errors="replace"
            )
        news = [TELL.format(to_theirs(board, move)) for move in moves[known:]]
        print(*news, ASK, sep="\n", file=self.process.stdin, flush=True)
        for line in self.process.stdout or ():
            if answer := ANSWER.search(line):
                move = from_theirs(board, answer[1])
                if move in board.legal_moves:  # else the match's referee says what is wrong
                    board.push(move)
                self.known = board.moves
                return move
        sys.exit("the program ended without giving a move")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    opponent = Opponent(sys.argv[1:])
    try:
        jiuqi.run_ugi(opponent.choose, name=" ".join(sys.argv[1:]), new_game=opponent.close)
    finally:
        opponent.close()
