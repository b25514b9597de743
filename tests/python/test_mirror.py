import unittest
from array import array

import jiuqi
from support import RULE_SETS, SIX, TACTICS, legal_in, needs_numpy, random_game, rows, walk


def layout_and_battle():
    return jiuqi.Board(rules=SIX), jiuqi.Board(TACTICS, SIX)


class MirrorTest(unittest.TestCase):
    def test_the_names_are_those_of_views(self):
        board = jiuqi.Board("bbbb10/" + "14/" * 12 + "wwww10 w battle 0")
        images = [board.mirror_move("b1-e5", name).split("-")[0] for name in board.symmetries]
        self.assertEqual(images, "b1 m14 a2 n13 m1 b14 n2 a13".split())

    def test_mirroring_commutes_with_actions(self):
        for seed, rules in enumerate((*RULE_SETS, SIX, SIX, {"size": 10})):
            images = {}
            for board in walk(seed, rules):
                observation, mask = board.observation(), board.action_mask()
                if images:
                    action = board.pop_action()
                    board.push_action(action)
                for symmetry in board.symmetries[seed % 2 :: 2]:
                    if symmetry in images:
                        image, played = images[symmetry]
                        image.push_action(jiuqi.mirror_actions(played, symmetry, action))
                    else:
                        image = board.mirrored(symmetry)
                    images[symmetry] = image, observation
                    seen = jiuqi.mirror_observations(observation, symmetry)
                    self.assertTrue(bytes(seen) == bytes(image.observation()), (symmetry, board))
                    legal = jiuqi.mirror_masks(observation, symmetry, mask)
                    self.assertTrue(bytes(legal) == bytes(image.action_mask()), (symmetry, board))
            for symmetry, (image, _) in images.items():
                self.assertEqual(board.mirrored(symmetry).actions[:-1], image.actions)

    def test_mirroring_commutes_with_moves(self):
        board = jiuqi.Board(rules=SIX)
        for move in random_game(5, SIX).moves:
            after = board.copy()
            after.push(move)
            for symmetry in board.symmetries:
                image = board.mirrored(symmetry)
                first = board.mirror_action(board.actions_of(move)[0], symmetry)
                mirrored = board.mirror_move(move, symmetry)
                self.assertEqual(image.actions_of(mirrored)[0], first)
                image.push(mirrored)
                self.assertEqual(image, after.mirrored(symmetry))
            board = after
        self.assertEqual(board.mirrored("turn-left").mirrored("turn-right"), board)
        self.assertEqual([board.mirrored(i).ply for i in (3, 4)], [board.ply, board.ply - 36])

    def test_an_image_remembers_repetitions(self):
        board = jiuqi.Board(TACTICS, SIX)
        for move in "e1-f1 e6-f6 f1-e1 f6-e6".split() * 2:
            board.push(move)
        self.assertEqual(board.mirrored("turn-left").ending(), "repetition")

    def test_the_layout_refuses_what_moves_the_centre_points(self):
        layout, battle = layout_and_battle()
        self.assertEqual(
            (layout.symmetries, battle.symmetries), (jiuqi.SYMMETRIES[:4], jiuqi.SYMMETRIES)
        )
        both = bytes(battle.observation()) + bytes(layout.observation())
        self.assertEqual(list(jiuqi.symmetry_counts(both)), [8, 4])
        for symmetry in jiuqi.SYMMETRIES[4:]:
            with self.assertRaisesRegex(
                ValueError, f"row 1: {symmetry} is no symmetry of the layout"
            ):
                jiuqi.mirror_observations(both, symmetry)
            self.assertRaisesRegex(
                ValueError, "layout", jiuqi.mirror_actions, both, symmetry, [0, 0]
            )
            self.assertRaisesRegex(
                ValueError, "layout", jiuqi.mirror_masks, both, symmetry, bytes(5096)
            )
            self.assertRaisesRegex(ValueError, "layout", layout.mirrored, symmetry)
            self.assertRaisesRegex(ValueError, "layout", layout.mirror_move, "c3", symmetry)
            self.assertRaisesRegex(ValueError, "layout", layout.mirror_action, 30, symmetry)

    def test_each_row_has_its_own_symmetry_and_a_policy_any_type(self):
        boards, symmetries = layout_and_battle(), [1, 6]
        both = b"".join(bytes(board.observation()) for board in boards)
        images = [board.mirrored(symmetry) for board, symmetry in zip(boards, symmetries)]
        expected = b"".join(bytes(image.observation()) for image in images)
        self.assertTrue(bytes(jiuqi.mirror_observations(both, symmetries)) == expected)
        actions = [board.legal_actions()[0] for board in boards]
        mirrored = jiuqi.mirror_actions(both, symmetries, actions)
        self.assertEqual(
            list(mirrored), list(map(jiuqi.Board.mirror_action, boards, actions, symmetries))
        )
        for code in "bhfd":
            policies = array(code, [0]) * (2 * 2548)
            policies[actions[0]], policies[2548 + actions[1]] = -5, 7
            image = jiuqi.mirror_masks(both, symmetries, policies)
            found = {i: value for i, value in enumerate(image) if value}
            self.assertEqual(found, {mirrored[0]: -5, 2548 + mirrored[1]: 7})

    def test_wrong_arguments(self):
        board = jiuqi.Board(TACTICS, SIX)
        observation = board.observation()
        for symmetry in ("left", 8, -1, 2**32):
            self.assertRaisesRegex(ValueError, "half-turn", board.mirrored, symmetry)
        self.assertRaisesRegex(ValueError, "0 to 7", jiuqi.mirror_observations, observation, [8])
        self.assertRaisesRegex(
            ValueError, "1 symmetries", jiuqi.mirror_observations, observation, [1, 1]
        )
        self.assertRaisesRegex(ValueError, "shape", jiuqi.mirror_observations, bytes(2548), 1)
        self.assertRaisesRegex(
            ValueError, "no observation", jiuqi.mirror_observations, bytes(2352), 1
        )
        self.assertRaisesRegex(ValueError, "2548", jiuqi.mirror_masks, observation, 1, observation)
        self.assertRaisesRegex(jiuqi.IllegalMove, "not 2548", board.mirror_action, 2548, 1)
        self.assertRaises(jiuqi.IllegalMove, board.mirror_move, "n1-n2", 1)

    @needs_numpy
    def test_numpy_arrays_come_back_as_such(self):
        import numpy

        batch = jiuqi.Batch(3, SIX, TACTICS)
        observations, masks = numpy.asarray(batch.observations), numpy.asarray(batch.masks)
        symmetries, actions = numpy.array([2, 7, 0], "int8"), masks.argmax(1).astype("int16")
        images = jiuqi.mirror_observations(observations, symmetries)
        self.assertTrue((images[0] == observations[0].transpose(0, 2, 1)).all())
        policies = numpy.asfortranarray(masks.reshape(3, 13, 14, 14), "float16")
        policies = jiuqi.mirror_masks(images, symmetries, policies)
        self.assertEqual((policies.dtype, policies.shape), ("float16", (3, 13, 14, 14)))
        expected = [batch.board(0).mirrored(symmetry).legal_actions() for symmetry in symmetries]
        self.assertEqual([legal_in(mask) for mask in rows(policies > 0)], expected)
        actions = jiuqi.mirror_actions(images, symmetries, actions)
        self.assertTrue(policies.reshape(3, -1)[range(3), actions].all())
        self.assertEqual(jiuqi.mirror_observations(images[:0], 1).shape, (0, 12, 14, 14))
        self.assertRaisesRegex(TypeError, "uint8", jiuqi.mirror_observations, images / 1, 1)
        planes_last = observations.transpose(0, 2, 3, 1)
        self.assertRaisesRegex(ValueError, "shape", jiuqi.mirror_observations, planes_last, 1)
