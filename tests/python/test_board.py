import copy
import itertools
import pickle
import sys
import threading
import unittest

import jiuqi
from support import SIX, TACTICS, FileTest, program, random_game, walk


def action(kind, point):
    row, column = int(point[1:]) - 1, ord(point[0]) - ord("a")
    return jiuqi.ACTION_KINDS.index(kind) * 196 + row * 14 + column


def moves_by_actions(board):
    for number in board.legal_actions():
        after = board.copy()
        move = after.push_action(number)
        yield from [move] if move else moves_by_actions(after)


class BoardTest(FileTest):
    def test_push_and_pop(self):
        board = jiuqi.Board(rules="competition")
        start = board.fen()
        self.assertEqual((board.turn, board.phase, board.result()), ("white", "layout", None))
        self.assertEqual(sorted(board.legal_moves), ["g7", "h8"])
        board.push("G7")
        other = board.copy()
        self.assertEqual((board.turn, board.moves, board.starting_fen), ("black", ["g7"], start))
        self.assertEqual((board.pop(), board.fen(), other.ply), ("g7", start, 1))
        self.assertRaises(IndexError, board.pop)

    def test_a_bad_move_names_its_cause_and_changes_nothing(self):
        board = jiuqi.Board()
        causes = {"a1": "centre", "": "not a move", "g7\0": "NUL", "\ud800": "not a move"}
        causes.update({"棋" * 999: "not a move", "g7x" * 9999: "not a move"})
        for move, cause in causes.items():
            self.assertRaisesRegex(jiuqi.IllegalMove, cause, board.push, move)
            self.assertNotIn(move, board.legal_moves)
        for move in (None, 7, b"g7"):
            self.assertRaisesRegex(TypeError, "must be a str", board.push, move)
            self.assertNotIn(move, board.legal_moves)
        self.assertEqual(board.ply, 0)
        self.assertTrue(issubclass(jiuqi.IllegalMove, ValueError))

    def test_rules_by_name_file_or_mapping(self):
        path = self.write("小 棋盘.yaml", "size: 8\n")
        for rules in ("small", path, str(path), {"size": 8}, jiuqi.Rules("small")):
            board = jiuqi.Board(rules=rules)
            self.assertEqual((board.size, board.rules.name), (8, "small"))
        self.assertRaisesRegex(ValueError, "built-in", jiuqi.Board, rules="huge")
        self.assertRaisesRegex(ValueError, "sise", jiuqi.Board, rules={"sise": 8})
        self.assertRaises(FileNotFoundError, jiuqi.Board, rules=self.folder / "none.yaml")
        self.assertRaises(FileNotFoundError, jiuqi.Board, rules="-")
        self.assertRaisesRegex(ValueError, "row", jiuqi.Board, "8/8 w layout 0")

    def test_results(self):
        board = jiuqi.Board("bbb3/6/6/6/6/wwww2 b battle 0", SIX)
        self.assertEqual((board.result(), board.ending()), ("white", "stones"))
        self.assertFalse(board.legal_moves)
        self.assertEqual((list(board.legal_moves), board.legal_actions()), ([], []))
        self.assertRaisesRegex(jiuqi.StateError, "over", board.random_move)
        board = jiuqi.Board(TACTICS, SIX)
        for move in "e1-f1 e6-f6 f1-e1 f6-e6".split() * 2:
            self.assertIsNone(board.result())
            board.push(move)
        self.assertEqual((board.result(), board.ending()), ("draw", "repetition"))

    def test_legal_moves_are_those_of_the_program(self):
        board, script, counts = random_game(1), "setoption name Rules value small\n", []
        while board.phase == "battle":
            board.pop()
            script += f"position fen {board.fen()}\ngo perft 1\n"
            counts.append(f"nodes {len(set(board.legal_moves))}")
            self.assertEqual(counts[-1], f"nodes {board.legal_moves.count()}")
        self.assertEqual(program("ugi", text=script).splitlines(), counts)

    def test_billions_of_moves_are_not_listed(self):
        rows = ["wwww10"] + ["1b" * 6 + "2", "b1" * 7] * 6 + ["wb" + "1b" * 5 + "2"]
        board = jiuqi.Board("/".join(rows) + " w battle 0", {"single_jump_ban": "none"})
        moves = list(itertools.islice(board.legal_moves, 20_000))
        self.assertEqual(len(set(moves)), 20_000)
        self.assertGreater(max(move.count("x") for move in moves), 30)
        self.assertTrue(all(move in board.legal_moves for move in moves[::50]))

    def test_an_iterator_outlives_its_position_and_board(self):
        board = jiuqi.Board()
        moves = iter(board.legal_moves)
        board.push("g7")
        del board
        self.assertEqual(sorted(moves), ["g7", "h8"])

    def test_copies_and_pickles(self):
        board = jiuqi.Board(TACTICS, SIX)
        board.push("e1-f1")
        board.push("e6-f6")
        board.push_action(action("step west", "c1"))
        for other in (copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
            self.assertEqual(other.push_action(action("remove", "a6")), "c1-b1/a6")
            self.assertEqual((other.ply, other.rules), (3, jiuqi.Rules(SIX)))
        self.assertEqual((board.ply, board.stage), (2, "removal"))

    def test_a_pickle_of_release_1_1(self):
        board = jiuqi.Board.__new__(jiuqi.Board)
        board.__setstate__((TACTICS, jiuqi.Rules(SIX), ["e1-f1", "e6-f6"], [394]))
        self.assertEqual((board.moves, board.stage), (["e1-f1", "e6-f6"], "removal"))

    def test_equal_boards_have_one_position_however_they_reached_it(self):
        def after(moves, rules="competition"):
            board = jiuqi.Board(rules=rules)
            for move in moves.split():
                board.push(move)
            return board

        board = after("g7 h8 a1 b1 c1")
        for same in (after("g7 h8 c1 b1 a1"), jiuqi.Board(board.fen())):
            self.assertEqual((same, same.zobrist_key()), (board, board.zobrist_key()))
        for other in (after("g7 h8 b1 a1 c1"), after("g7 h8 a1 b1 c1", "two-dalians"), board.fen()):
            self.assertNotEqual(board, other)
        self.assertNotEqual(jiuqi.Board(TACTICS, SIX), jiuqi.Board(TACTICS[:-1] + "9", SIX))
        self.assertRaises(TypeError, hash, board)
        self.assertEqual(board.zobrist_key(), 0x4D963EE6542EA662)  # users may store keys

    def test_the_key_tells_apart_the_stages_of_a_move(self):
        keys = {}
        for board in itertools.chain(*(walk(seed, SIX) for seed in range(20))):
            position = bytes(board.observation())[: 10 * 196]  # without the draw rules' counts
            self.assertEqual(keys.setdefault(board.zobrist_key(), position), position)
        self.assertEqual(len(set(keys.values())), len(keys))
        self.assertGreater(len(keys), 1000)

    def test_threads_that_share_a_board_leave_it_whole(self):
        board, surprises = jiuqi.Board(rules="small"), []

        def meddle():
            for step in range(600):
                try:
                    board.push(board.random_move())
                    board.push_action(board.legal_actions()[0])
                    next(iter(board.copy().legal_moves), None)
                    board.cancel_actions()
                    if step % 2:
                        board.pop()
                except (ValueError, IndexError):
                    pass
                except Exception as error:
                    surprises.append(error)

        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-5)
        threads = [threading.Thread(target=meddle) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(surprises, [])
        self.assertGreater(board.ply, 0)
        self.assertEqual(copy.deepcopy(board).fen(), board.fen())


class ActionTest(unittest.TestCase):
    def test_stones_go_by_row_and_column(self):
        board = jiuqi.Board(TACTICS, SIX)
        stones = board.stones()
        self.assertEqual((stones.shape, stones.format), ((6, 6), "b"))
        self.assertEqual(stones.tolist()[:2], [[1, 0, 1, 1, 1, 0], [1, 1, -1, 0, 0, 0]])
        self.assertEqual(str(board).splitlines()[-2:], [" 1 O . O O O .", "   a b c d e f"])

    def test_the_numbering(self):
        self.assertEqual(jiuqi.ACTION_COUNT, 2548)
        self.assertEqual(jiuqi.Board().legal_actions(), [90, 105])
        board = jiuqi.Board(TACTICS, SIX)
        self.assertEqual(board.actions_of("c1-b1/a6"), [2 * 196 + 2, 12 * 196 + 70])
        self.assertEqual(board.actions_of("b2xd2"), [5 * 196 + 15, 9 * 196 + 17])
        self.assertEqual(board.actions_of("b2xd2xd4"), [5 * 196 + 15, 7 * 196 + 17])
        self.assertRaisesRegex(jiuqi.IllegalMove, "must remove", board.actions_of, "c1-b1")
        board = jiuqi.Board("bbbb2/6/6/6/6/wwww2 w battle 0", SIX)
        self.assertEqual(board.actions_of("a1-f3"), [10 * 196 + 33, 11 * 196])

    def test_a_half_made_move(self):
        board = jiuqi.Board(TACTICS, SIX)
        self.assertIsNone(board.push_action(action("hop east", "b2")))
        self.assertEqual((board.stage, board.focus, board.fen()), ("chain", (1, 3), TACTICS))
        self.assertEqual(board.stones().tolist()[1], [1, 0, 0, 1, 0, 0])
        legal = [number for number, on in enumerate(board.action_mask()) if on]
        self.assertEqual(legal, [action("hop north", "d2"), action("stop", "d2")])
        self.assertRaisesRegex(jiuqi.IllegalMove, "place on a1", board.push_action, 0)
        for number in (-1, 2548, 2**32 + legal[0]):
            self.assertRaisesRegex(jiuqi.IllegalMove, "0 to 2547", board.push_action, number)
        self.assertRaises(jiuqi.StateError, board.push, "e1-f1")
        self.assertRaises(jiuqi.StateError, board.pop)
        board.cancel_actions()
        self.assertEqual((board.stage, board.focus), ("start", None))

    def test_actions_are_taken_back_in_their_order(self):
        def state(board):
            return board.copy(), board.moves, board.actions, bytes(board.observation())

        for seed in range(3):
            states = [state(board := now) for now in walk(seed, "small")]
            for before in reversed(states):
                last = board.actions[-1]
                self.assertNotEqual(board, before[0])
                self.assertEqual((board.pop_action(), state(board)), (last, before))
            self.assertRaises(IndexError, board.pop_action)

    def test_the_last_removal_is_taken_back_first(self):
        board = jiuqi.Board("bbbbbb/6/6/1w4/w1w3/www3 w battle 0", SIX)
        actions = [action("step south", "b3"), action("remove", "f6"), action("remove", "a6")]
        self.assertEqual([board.push_action(number) for number in actions][-1], "b3-b2/a6/f6")
        self.assertEqual(pickle.loads(pickle.dumps(board)).actions, actions)
        self.assertEqual((board.pop_action(), board.stones()[5, 5]), (actions[2], 0))
        board.cancel_actions()
        board.push("b3-b2/a6/f6")
        self.assertEqual(board.actions, [actions[0], actions[2], actions[1]])
        self.assertEqual((board.pop(), board.actions), ("b3-b2/a6/f6", []))

    def test_actions_reach_just_the_legal_moves(self):
        for seed in range(3):
            board = jiuqi.Board(rules=SIX)
            for move in random_game(seed, SIX).moves:
                self.assertEqual(set(moves_by_actions(board)), set(board.legal_moves), board)
                made = [board.push_action(number) for number in board.actions_of(move)]
                self.assertEqual(made, [None] * (len(made) - 1) + [move])


class OptionalRulesTest(unittest.TestCase):
    def test_a_win_by_dalians_leaves_no_move_or_action(self):
        fen = "b1b1b1b1b5/14/14/14/14/14/14/14/14/14/14/14/ww1w3ww1w3/wwww3wwww3 b battle 0"
        board = pickle.loads(pickle.dumps(jiuqi.Board(fen, rules="two-dalians")))
        self.assertIsNone(board.result())
        board.push("a14-a13")
        self.assertEqual((board.result(), board.ending()), ("white", "dalians"))
        self.assertEqual((list(board.legal_moves), list(board.legal_actions())), ([], []))

    def test_a_line_earns_its_removals_by_moves_and_by_actions(self):
        rules = {"size": 6, "fly_at": 0, "line_capture": 2}
        board = jiuqi.Board("b1b1bb/6/6/6/2w3/ww1www w battle 0", rules=rules)
        moves = set(board.legal_moves)
        self.assertEqual(sum(move.startswith("c2-c1/") for move in moves), 6)  # two of four
        self.assertEqual(set(moves_by_actions(board)), moves)
