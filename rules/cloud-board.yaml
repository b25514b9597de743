# For the minzuchess cloud board: no flight with 14 stones, and single jumps at any time.
format: 1
fly_at: 13
single_jump_ban: none
