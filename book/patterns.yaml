# Stones that close a square on a centre point with the first move of the battle. Each shape also
# stands for its three mirror images, so these four make the 16 patterns. `stones` are the side's
# own, the moving one among them; a hop also needs an enemy stone to pass over.
# See docs/patterns.md.
format: 1
patterns:
  # A step into the hole, with the square to the left or to the right.
  - {move: g8-g7, stones: g8 f6 f7 g6}
  - {move: g8-g7, stones: g8 g6 h6 h7}
  # A hop into the hole, over an enemy stone on g8.
  - {move: g9xg7, stones: g9 f6 f7 g6}
  - {move: g9xg7, stones: g9 g6 h6 h7}
