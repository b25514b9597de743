"""Trains a tiny policy by self-play on the small board, and enters it in a tournament.

python3 tiny_policy.py NEW_FOLDER [STEPS]     leaves the weights and the games there
python3 tiny_policy.py --play WEIGHTS.npy     is the engine
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy
from numpy.lib.stride_tricks import sliding_window_view

import jiuqi

RULES, GAMES, RATE = "small", 128, 0.005
SHAPE = (len(jiuqi.ACTION_KINDS), 2 * 5 * 5)  # for each kind of action, the stones around it
generator = numpy.random.default_rng(1)


def choose(weights: Any, observations: Any, masks: Any) -> tuple[Any, Any]:
    """Draws an action for each game. Also gives an estimate of its log-probability's gradient."""
    games, actions = numpy.divmod(numpy.flatnonzero(masks), jiuqi.ACTION_COUNT)
    kinds, rows, columns = numpy.unravel_index(actions, (len(weights), 14, 14))
    stones = numpy.pad(observations[:, :2], ((0, 0), (0, 0), (2, 2), (2, 2)))
    around = sliding_window_view(stones, (1, 2, 5, 5))[games, 0, rows, columns].reshape(-1, 50)
    odds = numpy.exp(numpy.einsum("ij,ij->i", weights[kinds], around), dtype=float)
    shares = numpy.cumsum(odds / numpy.bincount(games, odds)[games])  # game i has from i to i + 1
    each = numpy.arange(len(masks))
    # A second draw stands in for the mean over all the actions.
    drawn, other = shares.searchsorted(each + generator.uniform(1e-6, 1 - 1e-6, (2, len(masks))))
    gradients = numpy.zeros((len(masks), *SHAPE), numpy.float32)
    gradients[each, kinds[drawn]] += around[drawn]
    gradients[each, kinds[other]] -= around[other]
    return actions[drawn], gradients


def train(steps: int) -> Any:
    """REINFORCE: when a game ends, the winner's actions become likelier and the loser's less so."""
    batch, weights = jiuqi.Batch(GAMES, RULES), numpy.zeros(SHAPE, numpy.float32)
    buffers = batch.observations, batch.masks, batch.turns, batch.results
    observations, masks, turns, results = map(numpy.asarray, buffers)  # they follow the batch
    for_white = numpy.array([0, 1, -1, 0], numpy.float32)  # by jiuqi.RESULTS
    traces = numpy.zeros((GAMES, *SHAPE), numpy.float32)
    for _ in range(steps):
        actions, gradients = choose(weights, observations, masks)
        traces += for_white[turns, None, None] * gradients
        batch.step(actions)
        for game in numpy.flatnonzero(results):
            weights += RATE * for_white[results[game]] * traces[game]
            traces[game] = 0
    return weights


def play(weights: Any, board: jiuqi.Board) -> str:
    while True:
        observations, masks = numpy.array([board.observation()]), numpy.array([board.action_mask()])
        if move := board.push_action(choose(weights, observations, masks)[0][0]):
            return move


def compete(folder: Path, steps: int) -> int:
    engines: list[object] = [{"name": "beginner", "options": {"Level": 1}}]
    for name, weights in (("untrained", train(0)), ("trained", train(steps))):
        numpy.save(path := folder / f"{name}.npy", weights)
        engines.append({"name": name, "command": [sys.executable, __file__, "--play", str(path)]})
    (folder / "engines.yaml").write_text(json.dumps(engines, ensure_ascii=False), "utf-8")
    files = ["--engines", str(folder / "engines.yaml"), "--save", str(folder / "games.yaml")]
    limits = ["--rules", RULES, "--games", "20", "--nodes", "1000"]
    return subprocess.call([sys.executable, "-m", "jiuqi", "tournament", *files, *limits])


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--play":
        learned = numpy.load(sys.argv[2])
        jiuqi.run_ugi(lambda board, limits: play(learned, board), name="tiny policy")
    elif len(sys.argv) in (2, 3) and not Path(sys.argv[1]).exists() and sys.argv[1][0] != "-":
        Path(sys.argv[1]).mkdir(parents=True)
        sys.exit(compete(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000))
    else:
        sys.exit(__doc__)
