import subprocess
import sys
import unittest

from support import PATIENCE_S, run

FIRST_MOVE = "import jiuqi; jiuqi.run_ugi(lambda b, limits: min(b.legal_moves), name='第一 move')"
SHOW_LIMITS = """import jiuqi
jiuqi.run_ugi(lambda b, l: f"{l.time},{l.increment},{l.movestogo},{l.movetime},{l.nodes}")"""


def answers(engine, *lines):
    return run(sys.executable, "-c", engine, text="\r\n".join(lines)).splitlines()


class UgiTest(unittest.TestCase):
    def test_a_dialogue(self):
        said = answers(
            FIRST_MOVE,
            "ugi",
            "setoption name rules value small",
            "isready",
            "position startpos moves d4",
            "query p1turn",
            "go movetime 5",
            "position fen 8/8/8/8/8/8/bbb5/wwww4 b battle 0 moves",
            "query result",
            "go",
        )
        self.assertEqual(said[0], "id name 第一 move")
        expected = "ugiok|readyok|response false|bestmove e5|response p1win|bestmove 0000"
        self.assertEqual(said[3:], expected.split("|"))

    def test_a_bad_command_changes_nothing(self):
        bad = ["position startpos moves h8 h8", "position", "position fen x", "go nodes many"]
        bad += ["setoption name Hash value 1", "setoption name Rules value no.yaml", "query", "hi"]
        said = answers(FIRST_MOVE, "position startpos moves g7", *bad, "go")
        self.assertEqual([line[:18] for line in said[:-1]], ["info string error:"] * len(bad))
        self.assertEqual(said[-1], "bestmove h8")

    def test_the_clock_is_the_movers(self):
        go = "go p1time 100 p2time 200 p1inc 1 p2inc 2 movestogo 9 nodes 7"
        said = answers(SHOW_LIMITS, go, "position startpos moves g7", go)
        self.assertEqual(said, ["bestmove 100,1,9,None,7", "bestmove 200,2,9,None,7"])

    def test_an_endless_search_answers_only_when_released(self):
        for engine in (FIRST_MOVE, "import jiuqi; jiuqi.run_ugi(jiuqi.Engine(book=False).play)"):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
            with subprocess.Popen([sys.executable, "-c", engine], **pipes) as process:

                def ask(line):
                    print(line, file=process.stdin, flush=True)
                    return process.stdout.readline().split()[0]

                self.assertEqual(ask("position startpos moves g7 h8\nisready"), "readyok")
                for go, release in (("infinite", "stop"), ("ponder depth 1", "ponderhit")):
                    self.assertEqual(ask(f"go {go}\nisready"), "readyok")
                    self.assertEqual(ask(release), "bestmove")
                self.assertEqual(ask("go infinite\nstop"), "bestmove")
                self.assertEqual(ask("go infinite\nquit"), "bestmove")
                self.assertEqual(process.wait(PATIENCE_S), 0)

    def test_the_end_of_input_stops_an_endless_search(self):
        self.assertEqual(answers(FIRST_MOVE, "go infinite"), ["bestmove g7"])

    def test_an_exception_ends_the_engine_while_its_input_is_open(self):
        command = [sys.executable, "-c", "import jiuqi; jiuqi.run_ugi(lambda board, limits: None)"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdin.write(b"go\n")
            process.stdin.flush()
            self.assertIn(b"must return the text of a move", process.stderr.read())
            self.assertEqual(process.wait(PATIENCE_S), 1)
