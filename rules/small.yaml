# A board for teaching.
format: 1
size: 8
fly_at: 8
