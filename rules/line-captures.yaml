# Filling a row or a column removes two stones, as in traditional play.
format: 1
line_capture: 2
