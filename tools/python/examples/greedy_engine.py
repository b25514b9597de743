"""An engine that looks one move ahead. Try: jiuqi match "python3 greedy_engine.py" --games 2"""

import jiuqi

judge = jiuqi.Engine(book=False)


def score(board: jiuqi.Board, move: str) -> int:
    mover, after = board.turn, board.copy()
    after.push(move)
    return judge.evaluate(after) * (1 if after.turn == mover else -1)


def choose(board: jiuqi.Board, limits: jiuqi.Limits) -> str:
    # There can be billions of legal moves, so take a sample.
    moves = {board.random_move() for _ in range(30)}
    return max(moves, key=lambda move: score(board, move))


jiuqi.run_ugi(choose, name="greedy")
