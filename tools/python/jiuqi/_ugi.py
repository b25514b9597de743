"""Makes a function into an engine that speaks UGI."""

from __future__ import annotations

import queue
import sys
import threading
from typing import Callable

from ._board import Board
from ._engine import Limits
from ._rules import Rules, RulesLike

Chooser = Callable[[Board, Limits], str]

_GO_NUMBERS = ("movetime", "depth", "nodes", "movestogo", "p1time", "p2time", "p1inc", "p2inc")
_RESPONSES = {"white": "p1win", "black": "p2win", "draw": "draw", None: "none"}
_GLANCE_S = 0.1  # Ctrl-C ends no wait on Windows


def run_ugi(
    choose: Chooser,
    name: str = "Python engine",
    *,
    author: str = "unknown",
    rules: RulesLike = "competition",
    new_game: Callable[[], object] | None = None,
) -> None:
    """Speaks UGI on standard input and output, until `quit` or the end of input.

    For each `go` it calls `choose(board, limits)` on this thread, with a board of its own that has
    a legal move, and plays the move returned. `limits.stop` is set when it should answer at once.
    `new_game` is called before each game. An exception from either ends the engine.
    """
    if not callable(choose):
        raise TypeError(f"choose must be a function, not {type(choose).__name__}")
    _Dialogue(choose, name, author, Rules(rules), new_game).run()


class _Go:
    """One `go`. It is made as the line is read, so that a `stop` cannot overtake it."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.stop = threading.Event()
        self.pondered = threading.Event()  # nothing is thought until then
        self.answered = False
        if "ponder" not in words:
            self.pondered.set()

    def halt(self) -> None:
        self.stop.set()
        self.pondered.set()

    def limits(self, turn: str) -> Limits:
        numbers = {}
        words = iter(self.words)
        for word in words:
            if word in _GO_NUMBERS:
                value = next(words, "")
                try:
                    numbers[word] = max(0 if word.endswith(("inc", "togo")) else 1, int(value))
                except ValueError:
                    raise ValueError(f"{word} takes a number, not {value!r}") from None
            elif word not in ("infinite", "ponder"):
                raise ValueError(f"this engine's go does not take {word!r}")
        player = "p1" if turn == "white" else "p2"
        return Limits(
            movetime=numbers.get("movetime"),
            depth=numbers.get("depth"),
            nodes=numbers.get("nodes"),
            time=numbers.get(player + "time"),
            increment=numbers.get(player + "inc", 0),
            movestogo=numbers.get("movestogo", 0),
            infinite="infinite" in self.words,
            stop=self.stop,
        )


def _wait(event: threading.Event) -> None:
    while not event.wait(_GLANCE_S):
        pass


class _Dialogue:
    def __init__(
        self,
        choose: Chooser,
        name: str,
        author: str,
        rules: Rules,
        new_game: Callable[[], object] | None,
    ) -> None:
        self.choose, self.new_game = choose, new_game
        self.name, self.author = name, author
        self.usual_rules = self.rules = rules
        self.board = Board(rules=rules)
        self.commands: queue.SimpleQueue[str | _Go | None] = queue.SimpleQueue()
        self.output_lock = threading.Lock()

    def say(self, line: str) -> None:
        with self.output_lock:
            sys.stdout.flush()  # whatever the engine has printed itself
            sys.stdout.buffer.write(" ".join(line.split()).encode(errors="replace") + b"\n")
            sys.stdout.buffer.flush()

    def listen(self) -> None:
        """Runs on its own thread, and does at once what cannot wait for a move to be chosen."""
        waiting: list[_Go] = []
        word = ""
        try:
            # Not sys.stdin, which Python cannot close at exit while this thread is reading it.
            lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)
            for line in filter(None, map(str.strip, lines)):
                word, *rest = line.split()
                waiting = [go for go in waiting if not go.answered]
                if word == "quit":
                    break
                if word == "go":
                    waiting.append(_Go(rest))
                    self.commands.put(waiting[-1])
                elif word == "stop":
                    for go in waiting:
                        go.halt()
                elif word == "ponderhit":
                    for go in waiting:
                        go.pondered.set()
                elif word == "isready" and waiting:
                    self.say("readyok")
                else:
                    self.commands.put(line)
        finally:
            for go in waiting:
                if word == "quit" or "infinite" in go.words or not go.pondered.is_set():
                    go.halt()
            self.commands.put(None)

    def run(self) -> None:
        threading.Thread(target=self.listen, name="jiuqi input", daemon=True).start()
        while True:
            try:
                command = self.commands.get(timeout=_GLANCE_S)
            except queue.Empty:
                continue
            if command is None:
                return
            if isinstance(command, _Go):
                self.go(command)
            elif command == "uginewgame":
                self.board = Board(rules=self.rules)
                if self.new_game:
                    self.new_game()
            else:
                try:
                    self.obey(command)
                except (ValueError, OSError) as error:
                    self.say(f"info string error: {error}")

    def go(self, go: _Go) -> None:
        try:
            limits = go.limits(self.board.turn)
        except ValueError as error:
            go.answered = True
            self.say(f"info string error: {error}")
            return
        _wait(go.pondered)
        move = self.choose(self.board.copy(), limits) if self.board.legal_moves else "0000"
        if not isinstance(move, str) or len(move.split()) != 1:
            raise TypeError(f"the engine's function must return the text of a move, not {move!r}")
        if limits.infinite:
            _wait(go.stop)
        go.answered = True
        self.say(f"bestmove {move}")

    def obey(self, line: str) -> None:
        word, *rest = line.split()
        if word == "ugi":
            self.say(f"id name {self.name}")
            self.say(f"id author {self.author}")
            self.say(f"option name Rules type string default {self.usual_rules.name}")
            self.say("ugiok")
        elif word == "isready":
            self.say("readyok")
        elif word == "setoption":
            self.set_option(line)
        elif word == "position":
            self.set_position(rest)
        elif word == "query":
            self.say(f"response {self.answer(' '.join(rest))}")
        else:
            raise ValueError(f"unknown command {word[:60]!r}")

    def set_option(self, line: str) -> None:
        words = line.split(maxsplit=4)
        if [word.lower() for word in words[1:4]] != ["name", "rules", "value"]:
            raise ValueError("the one option is set by 'setoption name Rules value NAME|FILE'")
        usual = words[4:] in ([], ["<empty>"], [self.usual_rules.name])
        rules = self.usual_rules if usual else Rules(words[4])
        if rules != self.rules:
            self.rules, self.board = rules, Board(rules=rules)

    def set_position(self, words: list[str]) -> None:
        split = words.index("moves") if "moves" in words else len(words)
        start, moves = words[:split], words[split:][1:]
        if start != ["startpos"] and start[:1] != ["fen"]:
            raise ValueError("expected 'position startpos|fen FEN [moves ...]'")
        board = Board(" ".join(start[1:]) if start[0] == "fen" else None, self.rules)
        for move in moves:
            board.push(move)
        self.board = board

    def answer(self, question: str) -> str:
        answers = {
            "p1turn": str(self.board.turn == "white").lower(),
            "gameover": str(self.board.is_game_over()).lower(),
            "result": _RESPONSES[self.board.result()],
            "fen": self.board.fen(),
        }
        if question not in answers:
            raise ValueError(f"query takes one of {', '.join(answers)}")
        return answers[question]
