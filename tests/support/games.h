// Positions and games for tests. Bad text fails the test. Where `rules` is NULL, the default holds.
#pragma once

#include "rules/game.h"

// The default rules on another board, with `fly_at` equal to its size.
Rules test_rules(int size);

Position test_position(const Rules *rules, const char *fen);
// A battle position from lists of points: test_battle(NULL, "a1 b1", "n14 m13", WHITE).
Position test_battle(const Rules *rules, const char *white, const char *black, Colour side);
// White to move, with astronomically many chains from a1 over 84 black stones.
Position test_lattice(void);
Point test_point(const char *text);
Move test_move(const char *text);

// These games need game_destroy().
Game test_game(const Rules *rules, const char *moves);
// Played to its end. It favours captures, so most seeds reach chains, squares and flying.
Game test_random_game(const Rules *rules, uint64_t seed);

// The first `ply_count` moves, split by spaces. The text lasts until the test ends.
const char *test_moves_text(const Game *game, int ply_count);
// These placements, and then the empty points in order.
const char *test_whole_layout(const char *start);
