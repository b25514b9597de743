"""Rollouts and statistics, against what the program prints."""

import json
import threading

import jiuqi
from support import FileTest, program, random_game


def opened():
    board = jiuqi.Board(rules="small")
    board.push("d4")
    board.push("e5")
    return board


class RolloutTest(FileTest):
    def test_gives_what_the_program_prints(self):
        answer = jiuqi.rollout(opened(), ["d5", "a1"], games=6, nodes=30, seed=3)
        options = "--rules small --games 6 --nodes 30 --seed 3 --json".split()
        printed = program("rollout", "--moves", "d4 e5", "--only", "d5 a1", *options)
        self.assertEqual(answer, json.loads(printed))
        self.assertEqual(answer["games"], 12)

    def test_can_be_watched_and_stopped(self):
        stop, heard = threading.Event(), []

        def hear(so_far):
            heard.append(so_far["games"])
            stop.set()

        answer = jiuqi.rollout(opened(), "d5", games=10**6, nodes=30, stop=stop, progress=hear)
        self.assertTrue(0 < heard[0] <= answer["games"] < 10**6)

    def test_refuses_what_makes_no_sense(self):
        with self.assertRaises(jiuqi.IllegalMove):
            jiuqi.rollout(opened(), "d4")
        with self.assertRaises(jiuqi.StateError):
            jiuqi.rollout(random_game(1))
        for options in ({"games": 0}, {"precision": 2}, {"only": []}, {"candidates": 2**40}):
            with self.subTest(options), self.assertRaises(ValueError):
                jiuqi.rollout(opened(), **options)


class StatsTest(FileTest):
    def test_counts_games_files_and_folders_as_the_program_does(self):
        games = [jiuqi.Game.from_board(random_game(seed)) for seed in range(3)]
        paths = [self.write(f"{i}.yaml", game.text()) for i, game in enumerate(games)]
        self.write(".hidden.yaml", games[0].text())
        self.write("readme.txt", "Games of the club.\n")
        printed = json.loads(program("stats", self.folder, "--ply", 3, "--json"))
        self.assertEqual(printed["games"], 3)
        self.assertEqual(jiuqi.stats(games, ply=3), printed)
        self.assertEqual(jiuqi.stats(paths, ply=3), printed)
        with self.assertWarnsRegex(jiuqi.RecordWarning, "readme.txt"):
            self.assertEqual(jiuqi.stats(self.folder, ply=3), printed)

    def test_refuses_what_it_cannot_count(self):
        self.assertRaises(FileNotFoundError, jiuqi.stats, self.folder / "missing")
        self.assertRaises(ValueError, jiuqi.stats, self.folder)
        self.assertRaises(ValueError, jiuqi.stats, [], ply=2**32 + 1)


class FindTest(FileTest):
    CUP = (
        "white: Tashi\nresult: white\nmoves: g7 h8 f7 a1 f6 g6\n---\n"
        "black: Tashi\nresult: white\nmoves: g7 h8 n1 b2 n3 b3 n5 c2\n"
    )

    def setUp(self):
        super().setUp()
        self.cup, self.shapes = self.folder / "cup.yaml", self.folder / ".shapes.yaml"
        self.cup.write_text(self.CUP)
        self.shapes.write_text("shapes: [{name: elbow, rows: XX/X.}]")

    def test_gives_what_the_program_prints(self):
        answer = jiuqi.find(self.cup, "elbow", shapes=self.shapes, player="tashi")
        printed = program("find", self.cup, "--shape", "XX/X.", "--player", "tashi", "--json")
        found = answer.pop("found")
        self.assertEqual([*found, answer], [json.loads(line) for line in printed.splitlines()])
        self.assertEqual([game["ply"] for game in found], [5, 8])

    def test_searches_games_books_and_positions(self):
        program("book", "build", "-o", self.folder / "a.book", self.cup)
        book = jiuqi.Book(self.folder / "a.book")
        for sources in (book, jiuqi.read_games(self.cup), self.folder):
            answer = jiuqi.find(sources, "XX/X.", colour="black", limit=0)
            self.assertEqual((answer["games"], answer["losses"], answer["found"]), (2, 1, []))
        board = jiuqi.Board()
        board.push("h8")
        self.assertEqual(jiuqi.find(book, position=board)["continuations"][0]["move"], "g7")

    def test_refuses_a_bad_question(self):
        for options, cause in (
            ({}, "one thing to find"),
            ({"shape": "XX/X"}, "row 2"),
            ({"pattern": 17}, "pattern"),
            ({"shape": "X", "phase": "end"}, "layout or battle"),
        ):
            with self.assertRaisesRegex(ValueError, cause):
                jiuqi.find(self.folder, **options)
        with self.assertRaises(FileNotFoundError):
            jiuqi.find(self.cup, "elbow", shapes=self.folder / "none.yaml")

    def test_stats_counts_by_player_and_shape(self):
        printed = program("stats", self.cup, "--by", "player", "--shapes", self.shapes, "--json")
        answer = jiuqi.stats(self.cup, by="player", shapes=self.shapes)
        self.assertEqual(answer, json.loads(printed))
        self.assertEqual((answer["groups"][0]["games"], len(answer["shapes"])), (2, 2))
