"""What the tests share. They use the installed package, and the program that JIUQI names."""

import importlib.util
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jiuqi

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "tools" / "python" / "examples"
FIXTURES = HERE.parent / "fixtures"
RULE_SETS = sorted(path.stem for path in (HERE.parents[1] / "rules").glob("*.yaml"))
PATIENCE_S = 300

needs_numpy = unittest.skipUnless(importlib.util.find_spec("numpy"), "needs NumPy")

# White can close a square with c1-b1, and jump c2 and then d3.
TACTICS = "bbbbb1/6/6/3b2/wwb3/w1www1 w battle 0"
SIX = {"size": 6, "fly_at": 4}


def run(*command, text=""):
    done = subprocess.run(
        list(map(str, command)),
        input=text,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_S,
    )
    assert done.returncode == 0, (done.returncode, done.stdout, done.stderr)
    return done.stdout


def program(*arguments, text=""):
    return run(os.environ["JIUQI"], *arguments, text=text)


def python_command(*arguments):
    """As `jiuqi match` takes an engine."""
    return shlex.join(str(word).replace("\\", "/") for word in (sys.executable, *arguments))


def random_game(seed, rules="small"):
    board, generator = jiuqi.Board(rules=rules), random.Random(seed)
    while not board.is_game_over():
        board.push(board.random_move(generator))
    return board


def walk(seed, rules):
    """One board, before each action of a random game."""
    board, generator = jiuqi.Board(rules=rules), random.Random(seed)
    while board.stage != "start" or not board.is_game_over():
        yield board
        board.push_action(generator.choice(board.legal_actions()))


def rows(buffer):
    memory = bytes(buffer)
    size = len(memory) // len(buffer)
    return [memory[start : start + size] for start in range(0, len(memory), size)]


def legal_in(mask):
    return [found.start() for found in re.finditer(b"\1", bytes(mask))]


def random_actions(batch, generator):
    return [generator.choice(legal_in(mask)) for mask in rows(batch.masks)]


class FileTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="久棋 ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.write_bytes(text.encode(encoding))
        return path
