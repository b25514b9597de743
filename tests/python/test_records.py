import pickle

import jiuqi
from support import FIXTURES, SIX, TACTICS, FileTest, random_game


class RecordTest(FileTest):
    def test_every_format_gives_the_same_game(self):
        (first,) = jiuqi.read_games(FIXTURES / "records" / "game.yaml")
        self.assertEqual((first.moves[:3], first.result), (["g7", "h8", "n9"], "white"))
        self.assertEqual(first.headers["white"], "引擎甲")
        for ending in ("csv", "jiu", "moves", "txt"):
            (game,) = jiuqi.read_games(FIXTURES / "records" / f"game.{ending}")
            self.assertEqual((game.moves, game.result), (first.moves, "white"), ending)

    def test_games_are_written_and_read_back(self):
        games = [jiuqi.Game.from_board(random_game(2)), jiuqi.Game(["c1-b1/a6"], "draw")]
        games[0].headers = {"white": "扎西: #1", "round": "3"}
        games[1].fen, games[1].rules = TACTICS, jiuqi.Rules(SIX)
        path = self.write("杯 赛.yaml", "".join(game.text() for game in games))
        self.assertEqual(list(jiuqi.read_games(path)), games)
        self.assertEqual(pickle.loads(pickle.dumps(games)), games)
        self.assertRaisesRegex(ValueError, "docx", games[0].text, "docx")
        self.assertRaisesRegex(ValueError, "result", jiuqi.Game(result="1-0").text)

    def test_rules_and_encoding_may_be_given(self):
        path = self.write("big5.yaml", "white: 陳大文\nmoves:\n- d4 e5\n", "big5")
        (game,) = jiuqi.read_games(path, rules="small", encoding="BIG5")
        self.assertEqual((game.headers, game.board().size), ({"white": "陳大文"}, 8))
        self.assertRaisesRegex(ValueError, "klingon", jiuqi.read_games, path, encoding="klingon")

    def test_a_misprint_is_a_warning_with_its_place(self):
        path = self.write("cup.moves", "g7 h8 a1\ng7 h8 b2 b2 c3\n")
        with self.assertWarnsRegex(jiuqi.RecordWarning, r"cup.moves:2: .*b2"):
            games = list(jiuqi.read_games(path))
        self.assertEqual([game.moves[2:] for game in games], [["a1"], ["b2"]])

    def test_a_file_without_games_is_an_error(self):
        self.assertRaises(FileNotFoundError, jiuqi.read_games, self.folder / "none.txt")
        with self.assertRaisesRegex(ValueError, "no readable game"):
            list(jiuqi.read_games(self.write("empty.txt", "")))
        with self.assertRaises(OSError):
            list(jiuqi.read_games(self.folder))
