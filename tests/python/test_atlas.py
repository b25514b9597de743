"""What tools/atlas.py claims, given made-up figures."""

import string
import sys
import unittest

from support import HERE

sys.path.insert(0, str(HERE.parents[1] / "tools"))
import atlas  # noqa: E402

WRITER = atlas.Writer(None, None, "en")


def scores(*intervals):
    return [{"score": sum(ends) / 2, "interval": ends, "games": 9} for ends in intervals]


class AtlasTest(unittest.TestCase):
    def test_a_move_is_better_only_where_the_rollout_says_so(self):
        beaten = {"g8": ["a1"], "f6": [], "a1": []}
        verdict = WRITER.verdict([{"move": m, "better_than": b} for m, b in beaten.items()])
        self.assertIn("do not tell it from `f6`. `g8` is better than `a1`.", verdict)
        self.assertEqual(verdict.count("better"), 1)

    def test_a_trend_needs_intervals_that_do_not_meet(self):
        weak = [(0.49, 0.6), (0.6, 0.7), (0.6, 0.7)]
        unclear = WRITER.ladder(scores(*weak, (0.59, 0.9)))
        self.assertIn("at 3 of the 4 strengths. These games show no difference", unclear)
        self.assertIn("It is higher", WRITER.ladder(scores(*weak, (0.61, 0.9))))
        self.assertIn("It is lower", WRITER.ladder(scores(*weak, (0.3, 0.48))))

    def test_both_languages_give_the_same_figures(self):
        def fields(texts):
            parse = string.Formatter().parse
            return {key: {part[1] for part in parse(texts[key])} - {None} for key in texts}

        self.assertEqual(fields(atlas.TEXTS["zh"]), fields(atlas.TEXTS["en"]))
