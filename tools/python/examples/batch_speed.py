"""Times Batch.step() over whole games of random actions, and what choosing them in NumPy adds.

Usage: python3 batch_speed.py [GAMES_IN_A_BATCH [RULES]]
"""

from __future__ import annotations

import sys
import time

import numpy

import jiuqi

STEPS = 3000  # a random game on the full board takes about 1,400


def main(count: int, rules: str) -> None:
    batch, generator = jiuqi.Batch(count, rules), numpy.random.default_rng(1)
    masks, results = numpy.asarray(batch.masks), numpy.asarray(batch.results)
    row_starts = numpy.arange(count + 1) * jiuqi.ACTION_COUNT
    stepping = choosing = 0.0
    played, ended = [], 0
    for _ in range(STEPS):
        began = time.process_time()
        legal = numpy.flatnonzero(masks)
        firsts = numpy.searchsorted(legal, row_starts)
        actions = legal[generator.integers(firsts[:-1], firsts[1:])] % jiuqi.ACTION_COUNT
        chosen = time.process_time()
        batch.step(actions)
        choosing += chosen - began
        stepping += time.process_time() - chosen
        played.append(actions)
        ended += numpy.count_nonzero(results)

    # The same games again, with nothing between the steps to push them out of the caches.
    batch, began = jiuqi.Batch(count, rules), time.process_time()
    for actions in played:
        batch.step(actions)
    replaying = time.process_time() - began

    placements = (numpy.stack(played) < 196).mean()
    print(f"{STEPS * count} actions, {placements:.0%} of them placements; {ended} games ended")
    print("Millions of actions a second of CPU time:")
    for what, seconds in (
        ("step() alone", replaying),
        ("step() between choices", stepping),
        ("step() and the choices", stepping + choosing),
    ):
        print(f"{STEPS * count / seconds / 1e6:6.2f}  {what}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1024, sys.argv[2] if sys.argv[2:] else "competition")
