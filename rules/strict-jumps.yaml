# Once either side can fly, neither may make a single jump.
format: 1
single_jump_ban: both
