# The default rule set. Copy it to make your own: a key that is left out takes the value here.
format: 1
size: 14                        # even, 6 to 14
fly_at: 14                      # a side with at most this many stones may fly; `size` if left out
lose_below: 4                   # a side with fewer stones has lost
single_jump_ban: against-flyer  # when a chain needs two hops: against-flyer, both or none
repetition_draw: 3              # this occurrence of a position is a draw; 0 is off
quiet_draw: 100                 # this many plies without a capture are a draw; 0 is off
line_capture: 0                 # removals for filling a row or a column, up to 2; 0 is off
dalians_to_win: 0               # this many dalians against none win, up to 3; 0 is off
