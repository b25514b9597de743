import _thread
import copy
import gzip
import json
import signal
import sys
import threading
import unittest

import jiuqi
from support import FIXTURES, SIX, TACTICS, FileTest, program, run

ENDLESS = jiuqi.Limits(infinite=True)


def opened():
    board = jiuqi.Board()
    for move in "g7 h8 a1 n14 a2".split():
        board.push(move)
    return board


class EngineTest(FileTest):
    def test_plays_a_whole_game_that_the_program_accepts(self):
        board, engine = jiuqi.Board(), jiuqi.Engine(threads=1, hash=16)
        while board.result() is None:
            board.push(engine.play(board, nodes=200))
        path = self.write("game.moves", " ".join(board.moves) + "\n")
        self.assertIn(f"result: {board.result()}", program("convert", path, "--to", "yaml"))

    def test_analysis_is_that_of_the_program(self):
        board = jiuqi.Board()
        for move in ("g7", "h8"):
            board.push(move)
        for heat in ([], ["--heat"]):
            printed = program("analyze", "--moves", "g7 h8", "--nodes", 3000, "--json", *heat)
            analysis = jiuqi.Engine().analyze(board, multipv=3, nodes=3000, heat=bool(heat))
            self.assertEqual(analysis, json.loads(printed))
        self.assertTrue(analysis["book"])
        self.assertEqual(analysis["book"], jiuqi.Book().probe(board))

    def test_a_books_tree_and_games_are_the_programs(self):
        games = "white: 甲\nmoves: g7 h8 f6! f7\n---\nwhite: 乙\nmoves: g7 h8 i9\n"
        path = self.folder / "a.book"
        program("book", "build", "-o", path, self.write("games.yaml", games))
        book, board = jiuqi.Book(path), jiuqi.Board()
        printed = program("book", "tree", "--book", path, "--depth", 3, "--json")
        self.assertEqual(book.tree(board, 3), json.loads(printed)["moves"])
        printed = program("book", "games", "--book", path, "--json")
        self.assertEqual(book.games(board), [json.loads(line) for line in printed.splitlines()])
        self.assertEqual([game["white"] for game in book.games(board, limit=1)], ["甲"])
        for depth in (0, 2**32 + 1):
            self.assertRaisesRegex(ValueError, "depth", book.tree, board, depth)
        self.assertRaisesRegex(ValueError, "negative", book.games, board, -1)

    def test_books(self):
        lines = self.write("lines.yaml", "moves:\n- g7 h8 a1!\n")
        program("book", "build", "-o", self.folder / "库.book", lines)
        board = jiuqi.Board()
        board.push("g7")
        board.push("h8")
        with jiuqi.Engine(book=self.folder / "库.book") as engine:
            self.assertIn(engine.play(board, nodes=100), ("a1", "n14"))
        self.assertRaisesRegex(jiuqi.StateError, "closed", engine.play, board)
        other = self.write("other.yaml", "moves:\n- g7 h8 a2!\n")
        program("book", "build", "-o", self.folder / "other.book", other)
        books = [self.folder / "other.book", self.folder / "库.book"]
        self.assertIn(jiuqi.Engine(book=books).play(board, nodes=100), ("a2", "b1"))
        board.push("g8")
        self.assertTrue(jiuqi.Engine(book=books).analyze(board, nodes=100)["book"])
        alone = jiuqi.Engine(book=books, default_book=False)
        self.assertEqual(alone.analyze(board, nodes=100)["book"], [])
        self.assertRaises(FileNotFoundError, jiuqi.Engine, book=[*books, self.folder / "none"])
        self.assertEqual(jiuqi.Engine(book=False).analyze(board, nodes=100)["book"], [])
        self.assertRaisesRegex(ValueError, "book", jiuqi.Engine, book=lines)
        self.assertRaisesRegex(ValueError, "weights", jiuqi.Engine, weights=lines)
        for name in ("book", "weights"):
            self.assertRaises(FileNotFoundError, jiuqi.Engine, **{name: self.folder / "none"})

    def test_it_uses_the_weights_that_it_is_given(self):
        path = self.folder / "权重.weights"
        path.write_bytes(gzip.decompress((FIXTURES / "weights/format-3.weights.gz").read_bytes()))
        board = jiuqi.Board(TACTICS, SIX)
        own, usual = jiuqi.Engine(weights=path), jiuqi.Engine()
        self.assertNotEqual(own.evaluate(board), usual.evaluate(board))

    def test_the_score_is_for_the_side_to_move(self):
        engine, rows = jiuqi.Engine(), "bbbb1b/6/6/wwwww1/ww1www/wwwwww"
        self.assertGreater(engine.evaluate(jiuqi.Board(rows + " w battle 0", SIX)), 0)
        self.assertLess(engine.evaluate(jiuqi.Board(rows + " b battle 0", SIX)), 0)

    def test_a_seed_repeats_a_level(self):
        def moves(seed):
            engine = jiuqi.Engine(level="beginner", seed=seed)
            return [engine.play(opened(), depth=1) for _ in range(8)]

        self.assertEqual(moves(1), moves(1))
        self.assertNotEqual(moves(1), moves(2))

    def test_bad_arguments_are_named(self):
        engine, board = jiuqi.Engine(), opened()
        for name, value in (("threads", 0), ("hash", 2**40), ("level", "x"), ("variety", 101)):
            self.assertRaisesRegex(ValueError, name, jiuqi.Engine, **{name: value})
        for name, value in (("nodes", 0), ("nodes", 2**64 + 1), ("depth", 999), ("multipv", -1)):
            self.assertRaisesRegex(ValueError, name, engine.analyze, board, **{name: value})
        self.assertRaisesRegex(TypeError, "movetime", engine.play, board, movetime="1")
        self.assertRaisesRegex(TypeError, "limits", engine.play, board, 1000)
        for method in (engine.play, engine.analyze, engine.evaluate, jiuqi.Book().probe):
            self.assertRaisesRegex(TypeError, "jiuqi.Board", method, TACTICS)
        self.assertRaisesRegex(TypeError, "copied", copy.deepcopy, engine)
        over = jiuqi.Board("bbb3/6/6/6/6/wwww2 b battle 0", SIX)
        self.assertRaisesRegex(jiuqi.StateError, "over", engine.play, over)
        self.assertEqual(engine.analyze(over, depth=1)["lines"], [])

    def test_other_threads_run_during_a_search_and_cannot_harm_it(self):
        engine, board, moves = jiuqi.Engine(threads=2), opened(), []
        begun, stop = threading.Event(), threading.Event()
        limits = jiuqi.Limits(infinite=True, stop=stop)
        thread = threading.Thread(
            target=lambda: moves.append(engine.play(board, limits, progress=lambda _: begun.set()))
        )
        thread.start()
        self.addCleanup(stop.set)
        begun.wait()
        self.assertRaisesRegex(jiuqi.StateError, "busy", engine.play, board)
        self.assertRaisesRegex(jiuqi.StateError, "busy", engine.new_game)
        while board.ply:
            board.pop()
        engine.close()
        stop.set()
        thread.join()
        self.assertIn(moves[0], opened().legal_moves)

    def test_an_exception_from_progress_ends_the_search(self):
        def complain(report):
            raise LookupError(report["lines"][0]["depth"])

        engine = jiuqi.Engine()
        self.assertRaises(LookupError, engine.analyze, opened(), ENDLESS, progress=complain)
        self.assertIn(engine.play(opened(), depth=1), opened().legal_moves)

    def test_ctrl_c_interrupts_a_search(self):
        # A job in the background starts with the signal ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)
        engine = jiuqi.Engine()
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.3, _thread.interrupt_main).start()
            engine.play(opened(), ENDLESS)
        self.assertIn(engine.play(opened(), depth=1), opened().legal_moves)

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_the_library_takes_no_signal(self):
        script = """
def handled():
    lines = [line for line in open("/proc/self/status") if line.startswith(("SigIgn", "SigCgt"))]
    print([int(line.split()[1], 16) % 2**31 for line in lines])  # glibc has those above for threads
import signal
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
handled()
import jiuqi
jiuqi.Engine(threads=2).analyze(jiuqi.Board(), nodes=100)
handled()"""
        before, after = run(sys.executable, "-c", script).splitlines()
        self.assertEqual(before, after)
