"""Shows that an installed package works alone: it has its book, and plays a game to the end."""

import platform

import jiuqi

board, engine = jiuqi.Board(), jiuqi.Engine()
assert jiuqi.Book().probe(board)
while not board.is_game_over():
    board.push(engine.play(board, nodes=300))
print(f"Python {platform.python_version()}: {board.result()} after {board.ply} plies")
