# A side that begins its turn with two dalians, against none, has won.
format: 1
dalians_to_win: 2
