import json
import re
import sys

import jiuqi
from support import EXAMPLES, HERE, FileTest, needs_numpy, program, python_command, random_game, run


class ExampleTest(FileTest):
    def assert_plays_whole_games(self, *engine):
        saved = self.folder / "games.yaml"
        limits = ["--rules", "small", "--games", 2, "--jobs", 1, "--nodes", 50]
        program("match", python_command(*engine), *limits, "--save", saved)
        games = list(jiuqi.read_games(saved))
        self.assertEqual(len(games), 2)
        for game in games:
            board = game.board()
            for move in game.moves:
                board.push(move)
            self.assertIsNotNone(board.result(), json.dumps(game.headers))  # so no forfeit

    def test_the_greedy_engine(self):
        path = EXAMPLES / "greedy_engine.py"
        self.assertLessEqual(len(path.read_text().splitlines()), 20)
        self.assert_plays_whole_games(path)

    def test_the_console_adapter(self):
        adapter = EXAMPLES / "console_adapter.py"
        self.assert_plays_whole_games(adapter, sys.executable, HERE / "console_program.py")

    @needs_numpy
    def test_the_training_arrays(self):
        import numpy

        game = jiuqi.Game.from_board(random_game(3))
        game.result = "black"
        record = self.write("games.yaml", game.text() + jiuqi.Game(["g7"]).text())
        run(sys.executable, EXAMPLES / "training_arrays.py", self.folder / "out.npz", record)
        with numpy.load(self.folder / "out.npz") as file:
            arrays = dict(file)
        actions = arrays["action"]
        self.assertEqual(arrays["stones"].shape, (len(actions), 8, 8))
        self.assertEqual(arrays["stones"][1].sum(), -1)
        self.assertEqual(list(arrays["value"][:2]), [-1, 1])
        masks = numpy.unpackbits(arrays["mask"], axis=1)
        self.assertTrue(masks[numpy.arange(len(actions)), actions].all())
        board = game.board()
        for action in actions:
            board.push_action(action)
        self.assertEqual(board.moves, game.moves)

    @needs_numpy
    def test_the_tiny_policy_learns_and_plays_a_tournament(self):
        folder = self.folder / "tiny"
        printed = run(sys.executable, EXAMPLES / "tiny_policy.py", folder)
        self.assertIn("beginner", printed)
        games, wins = list(jiuqi.read_games(folder / "games.yaml")), 0
        self.assertEqual(len(games), 60)
        for game in games:
            board = game.board()
            for move in game.moves:
                board.push(move)
            self.assertEqual(board.result(), game.result, game.headers)  # so no forfeit
            if {game.headers["white"], game.headers["black"]} == {"trained", "untrained"}:
                wins += game.headers.get(game.result) == "trained"
        self.assertGreaterEqual(wins, 17)  # of 20

    @needs_numpy
    def test_the_manuals_batch_and_mirror_images(self):
        manual = (HERE.parents[1] / "docs" / "networks.md").read_text("utf-8")
        code = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)).replace("1024", "2")
        code += "assert wins[1:].sum() and legal[range(2), chosen].all()"
        self.assertIn("'draw'", run(sys.executable, "-", text=code))
