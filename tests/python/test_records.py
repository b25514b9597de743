import pickle

import jiuqi
from support import FIXTURES, SIX, TACTICS, FileTest, program, random_game

LESSON = """\
white: 红队
moves:
  - h8 g7 g8! h7
  - move: g6?!
    note: "Leaves g9: 给黑方 #3 {sic}"
    variations:
      - [g9 h9]
      - - h9
        - move: g9!!
          note: The natural reply.
          variations: [[a1]]
  - g9
"""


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

    def test_marks_notes_and_variations_are_kept(self):
        path = self.write("lesson.yaml", LESSON)
        (game,) = jiuqi.read_games(path)
        inner = {1: [jiuqi.Line(["a1"])]}
        second = jiuqi.Line(["h9", "g9"], {1: "!!"}, {1: "The natural reply."}, inner)
        self.assertEqual(game.moves, "h8 g7 g8 h7 g6 g9".split())
        self.assertEqual(game.marks, {2: "!", 4: "?!"})
        self.assertEqual(game.notes, {4: "Leaves g9: 给黑方 #3 {sic}"})
        self.assertEqual(game.variations, {4: [jiuqi.Line(["g9", "h9"]), second]})
        self.assertEqual(game.text(), program("convert", path, "--to", "yaml"))
        game.notes[0] = "Two\nlines"
        for format in ("yaml", "pgn"):
            self.assertEqual(list(jiuqi.read_games(self.write("again", game.text(format)))), [game])
        self.assertEqual(pickle.loads(pickle.dumps(game)), game)

    def test_what_is_added_to_a_game_is_checked(self):
        def text(**fields):
            return jiuqi.Game(["g7", "h8"], **fields).text()

        with self.assertRaisesRegex(jiuqi.IllegalMove, "ply 3, in a variation: h8 is illegal"):
            text(variations={1: [jiuqi.Line(["h8", "h8"])]})
        self.assertRaisesRegex(ValueError, "ply 2: a mark .* not 'good'", text, marks={1: "good"})
        self.assertRaisesRegex(ValueError, "needs a move", text, variations={1: [jiuqi.Line()]})
        self.assertRaisesRegex(TypeError, "Line", text, variations={1: [["h8"]]})
        self.assertRaisesRegex(TypeError, "a note must be a str", text, notes={1: 5})
        self.assertRaisesRegex(jiuqi.IllegalMove, "ply 1", jiuqi.Game(["a1"]).text)
        line = jiuqi.Line(["h8"])
        for _ in range(63):
            line = jiuqi.Line(["h8"], variations={0: [line]})
        (deepest,) = jiuqi.read_games(self.write("deep.yaml", text(variations={1: [line]})))
        self.assertEqual(deepest.variations, {1: [line]})
        line = jiuqi.Line(["h8"], variations={0: [line]})
        self.assertRaisesRegex(ValueError, "64 deep", text, variations={1: [line]})

    def test_a_shortened_game_says_what_it_leaves_out(self):
        (game,) = jiuqi.read_games(self.write("lesson.yaml", LESSON))
        del game.moves[4:]
        with self.assertWarnsRegex(jiuqi.RecordWarning, "index 4"):
            self.assertIn("h8 g7 g8! h7\n", game.text())

    def test_a_pickle_of_release_1_1(self):
        game = jiuqi.Game(["g7"], "draw")
        del game.marks, game.notes, game.variations
        self.assertEqual(pickle.loads(pickle.dumps(game)), jiuqi.Game(["g7"], "draw"))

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
