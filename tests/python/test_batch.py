import contextlib
import copy
import ctypes
import gc
import random
import sys
import threading
import time
import unittest
from array import array

import jiuqi
from support import (
    PATIENCE_S,
    RULE_SETS,
    SIX,
    TACTICS,
    legal_in,
    needs_numpy,
    random_actions,
    rows,
    walk,
)

EVERYWHERE = int.from_bytes(bytes([1] * 196), "little")
FIRST_COLUMN = int.from_bytes(bytes([1] + [0] * 13) * 14, "little")


def facing(points, heading):
    """The points whose neighbour to the east, west, north or south is one of these."""
    if heading < 2:
        return ((points & ~FIRST_COLUMN) >> 8, points << 8 & ~FIRST_COLUMN & EVERYWHERE)[heading]
    return (points >> 8 * 14, points << 8 * 14 & EVERYWHERE)[heading - 2]


def mask_by_observation(observation):
    """The rules of play once more, knowing nothing but the observation: not even the rule set."""
    planes = {
        name: int.from_bytes(observation[196 * i : 196 * i + 196], "little")
        for i, name in enumerate(jiuqi.OBSERVATION_PLANES)
    }
    own, enemy, empty, focus = (planes[name] for name in ("own", "enemy", "empty", "focus"))
    hops = [facing(enemy & facing(empty, heading), heading) for heading in range(4)]
    kinds = {}
    if not planes["battle"]:
        size = (own | enemy | empty).to_bytes(196, "little")[:14].count(1)
        centres = (1 | 1 << 8 * 15) << 8 * 15 * (size // 2 - 1)
        kinds[0] = empty & centres if bin(own | enemy).count("1") < 2 else empty
    elif planes["removals"]:
        kinds[12] = enemy
    elif focus & empty:
        kinds[11] = own
    elif focus:
        kinds = {5 + heading: focus & hops[heading] for heading in range(4)}
        kinds[9] = 0 if planes["must hop on"] else focus
    else:
        kinds[10] = empty if planes["flies"] else 0
        for heading in range(4):
            kinds[1 + heading] = 0 if planes["flies"] else own & facing(empty, heading)
            kinds[5 + heading] = own & hops[heading]
            if planes["must hop on"]:
                first, second, third = (hops[way] for way in range(4) if way != heading ^ 1)
                kinds[5 + heading] &= facing(facing(first | second | third, heading), heading)
    return b"".join(kinds.get(kind, 0).to_bytes(196, "little") for kind in range(13))


def plane_values(board):
    observation = board.observation()
    return {name: observation[i, 0, 0] for i, name in enumerate(jiuqi.OBSERVATION_PLANES)}


def state(batch):
    buffers = (batch.observations, batch.masks, batch.turns, batch.results)
    return [bytes(buffer) for buffer in buffers], [
        batch.board(i).actions for i in range(len(batch))
    ]


class ObservationTest(unittest.TestCase):
    def test_it_decides_the_legal_actions_under_every_rule_set(self):
        met = set()
        for rules in (*RULE_SETS, SIX, {**SIX, "single_jump_ban": "both"}):
            for seed in range(3):
                for board in walk(seed, rules):
                    mask = mask_by_observation(bytes(board.observation()))
                    self.assertTrue(mask == bytes(board.action_mask()), (rules, seed, board))
                    met.add((board.stage, plane_values(board)["must hop on"]))
        free = {(stage, 0) for stage in ("start", "chain", "flight", "removal")}
        self.assertEqual(met, free | {("start", 1), ("chain", 1)})

    def test_it_shows_the_movers_side_and_a_half_made_move(self):
        board = jiuqi.Board(TACTICS, SIX)
        board.push_action(board.actions_of("b2xd2")[0])
        own, enemy, empty, focus = board.observation().tolist()[:4]
        self.assertEqual((own[1][:7], enemy[2][:7]), ([1, 0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0]))
        self.assertEqual((empty[1][:7], empty[6]), ([0, 1, 1, 0, 1, 1, 0], [0] * 14))
        self.assertEqual((focus[1][3], sum(map(sum, focus))), (1, 1))
        values = plane_values(jiuqi.Board("bbbb2/6/6/6/6/wwwww1 b battle 300", SIX))
        expected = {"enemy": 1, "battle": 1, "black": 1, "flies": 1, "quiet": 255}
        self.assertEqual({name: value for name, value in values.items() if value}, expected)

    def test_it_counts_what_the_draw_rules_count(self):
        board, counts = jiuqi.Board(TACTICS, SIX), []
        for move in "e1-f1 e6-f6 f1-e1 f6-e6".split() * 2:
            board.push(move)
            counts.append([plane_values(board)[name] for name in ("quiet", "repetitions")])
        self.assertEqual(counts, [[ply, ply // 4] for ply in range(1, 9)])
        board.push_action(board.actions_of("c1-b1/a6")[0])
        self.assertEqual(plane_values(board)["removals"], 1)


class BatchTest(unittest.TestCase):
    def test_it_plays_as_boards_do(self):
        endings, generator = set(), random.Random(1)
        cases = [(rules, 2, 1500) for rules in RULE_SETS]
        cases += [({"size": 6, "fly_at": 0, "quiet_draw": 12, "repetition_draw": 2}, 24, 250)]
        for rules, count, steps in cases:
            batch = jiuqi.Batch(count, rules=rules)
            boards = [jiuqi.Board(rules=rules) for _ in range(count)]
            for _ in range(steps):
                observations = [bytes(board.observation()) for board in boards]
                self.assertTrue(rows(batch.observations) == observations)
                self.assertTrue(rows(batch.masks) == [bytes(b.action_mask()) for b in boards])
                self.assertEqual([jiuqi.RESULTS[t] for t in batch.turns], [b.turn for b in boards])
                actions = random_actions(batch, generator)
                batch.step(actions)
                for i, board in enumerate(boards):
                    result = board.result() if board.push_action(actions[i]) else None
                    self.assertEqual(jiuqi.RESULTS[batch.results[i]], result)
                    if result:
                        self.assertEqual(batch.ended_board(i).moves, board.moves)
                        endings.add(board.ending())
                        boards[i] = jiuqi.Board(rules=rules)
            self.assertEqual([batch.board(i) for i in range(count)], boards)
        self.assertLessEqual({"stones", "quiet", "repetition"}, endings)

    def test_games_may_start_from_a_position_and_end_by_dalians(self):
        fen = "b1b1b1b1b5/14/14/14/14/14/14/14/14/14/14/14/ww1w3ww1w3/wwww3wwww3 b battle 0"
        batch = jiuqi.Batch(1, "two-dalians", fen)
        start = bytes(batch.observations)
        for action in batch.board(0).actions_of("a14-a13"):
            self.assertRaises(jiuqi.StateError, batch.ended_board, 0)
            batch.step([action])
        self.assertEqual((list(batch.results), bytes(batch.observations)), ([1], start))
        self.assertEqual(batch.ended_board(-1).ending(), "dalians")
        self.assertRaisesRegex(
            ValueError, "over", jiuqi.Batch, 1, SIX, "bbb3/6/6/6/6/wwww2 b battle 0"
        )

    def test_a_game_that_no_rule_ends_is_drawn_at_the_limit(self):
        batch = jiuqi.Batch(1, {**SIX, "quiet_draw": 0, "repetition_draw": 0}, TACTICS)
        board = batch.board(0)
        for move in "e1-f1 e6-f6 f1-e1 f6-e6".split():
            board.push(move)
        for action in board.actions * 5000:
            self.assertEqual(batch.results[0], 0)
            batch.step([action])
        self.assertEqual((batch.results[0], batch.ended_board(0).ply), (3, 20_000))

    def test_it_takes_just_the_actions_of_its_mask(self):
        for board in list(map(jiuqi.Board.copy, walk(4, SIX)))[::9]:
            taken = []
            for action in range(jiuqi.ACTION_COUNT):
                try:
                    board.push_action(action)
                    taken.append(board.pop_action())
                except jiuqi.IllegalMove:
                    pass
            self.assertEqual(taken, legal_in(board.action_mask()), board)

    def test_a_bad_step_changes_nothing(self):
        batch = jiuqi.Batch(3)
        batch.step([90, 105, 90])
        before = state(batch)
        causes = {90: r"action 90 \(place on g7\)", -1: "not -1", 2548: "not 2548"}
        causes.update({2**32 + 105: "not 4294967401", 2**64 + 105: "0 to 2547"})
        for action, cause in causes.items():
            self.assertRaisesRegex(
                jiuqi.IllegalMove, f"game 2: .*{cause}", batch.step, [105, 90, action]
            )
        self.assertRaises(jiuqi.IllegalMove, batch.step, array("Q", [105, 90, 2**63 + 105]))
        self.assertRaisesRegex(ValueError, "3 actions .* not 2", batch.step, [105, 90])
        for actions in ([105.0, 90, 105], array("d", [105, 90, 105]), "abc", None, 105):
            self.assertRaisesRegex(TypeError, "actions must be", batch.step, actions)
        self.assertEqual(state(batch), before)

    def test_wrong_arguments(self):
        for count in (0, -1, 1_000_001, 2**32 + 1):
            self.assertRaisesRegex(ValueError, "1 to 1000000 games", jiuqi.Batch, count)
        self.assertRaises(TypeError, jiuqi.Batch, 2.0)
        self.assertRaises(IndexError, jiuqi.Batch(2).board, 2)
        self.assertRaisesRegex(TypeError, "copied", copy.copy, jiuqi.Batch(2))

    def test_actions_of_every_integer_type(self):
        kinds = [array(code, [90, 105]) for code in "bBhHiIlLqQ"]
        kinds += [(90, 105), bytes([90, 105]), memoryview(array("i", [90, 0, 105]))[::2]]
        kinds += [(kind * 2)(90, 105) for kind in (ctypes.c_long, ctypes.c_int16.__ctype_be__)]
        for actions in kinds:
            batch = jiuqi.Batch(2)
            batch.step(actions)
            self.assertEqual([batch.board(i).moves for i in range(2)], [["g7"], ["h8"]], actions)

    def test_a_view_follows_the_batch_and_outlives_it(self):
        batch = jiuqi.Batch(2)
        masks = batch.masks
        self.assertEqual((masks.shape, masks.format), ((2, 2548), "?"))
        self.assertEqual(
            (batch.observations.shape, batch.observations.format), ((2, 12, 14, 14), "B")
        )
        batch.masks.release()
        masks[0, 0] = True  # scribbling makes no action legal, and does not last
        self.assertRaises(jiuqi.IllegalMove, batch.step, [0, 105])
        self.assertRaises(BufferError, masks.obj.clear)
        batch.step([90, 105])
        del batch
        gc.collect()
        jiuqi.Batch(2)
        self.assertEqual([legal_in(mask) for mask in rows(masks)], [[105], [90]])

    @needs_numpy
    def test_numpy_shares_the_buffers_and_gives_the_actions(self):
        import numpy

        class Tensor:  # as PyTorch's, which has no buffer
            def __array__(self):
                return numpy.array([[90], [105]])

        kinds = [numpy.array([90, 105], kind) for kind in ("i1", "u2", ">i4", "i8", "u8")]
        for actions in (*kinds, numpy.array([[105, 0], [90, 0]])[::-1, 0], Tensor()):
            batch = jiuqi.Batch(2)
            masks, turns = numpy.asarray(batch.masks), numpy.asarray(batch.turns)
            batch.step(actions)
            self.assertEqual((list(masks.argmax(1)), list(turns)), ([105, 90], [2, 2]))
        self.assertEqual((masks.dtype, masks.flags.writeable), (bool, True))
        for kind in ("float32", "bool"):
            self.assertRaisesRegex(TypeError, kind, batch.step, numpy.ones(2, kind))

    def test_each_thread_may_step_its_own_batch(self):
        def play(seed, states):
            batch, generator = jiuqi.Batch(8, SIX), random.Random(seed)
            for _ in range(200):
                batch.step(random_actions(batch, generator))
            states[seed] = state(batch)

        alone, together = {}, {}
        threads = [threading.Thread(target=play, args=(seed, together)) for seed in range(4)]
        for thread in threads:
            thread.start()
        for seed, thread in enumerate(threads):
            play(seed, alone)
            thread.join()
        self.assertTrue(together == alone)

    def test_a_step_lets_other_threads_run(self):
        # With so long an interval, only a call that releases the GIL lets the other thread in.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(PATIENCE_S)
        batch, gate, ran = jiuqi.Batch(1000), threading.Lock(), []
        gate.acquire()
        other = threading.Thread(target=lambda: ran.append(gate.acquire()))
        other.start()
        gate.release()
        deadline = time.monotonic() + PATIENCE_S / 2
        while not ran and time.monotonic() < deadline:
            with contextlib.suppress(jiuqi.IllegalMove):
                batch.step([90] * 1000)
        self.assertTrue(ran)
        other.join()
