// What a book says about a position, as JSON. Each returns a new value, or NULL without memory.
#pragma once

#include "book/find_games.h"
#include "book/lines.h"

#include <jansson.h>

// [{"move", "games", "wins", "draws", "losses", "mark", "note", "source", "score", "depth",
// "playable", "nodes", "win", "mirrors"}], best first. Empty if `book` is NULL.
json_t *book_moves_json(const Book *book, const Position *position);

// Adds the same list as text, and each move has its own "moves", and "faced" if the book lacks it.
// A tree of values would take ten times the memory.
bool book_lines_add_json(Buffer *out, const Book *book, const Position *root,
                         const LinesWanted *wanted, Error *error);

// {"white", "black", "event", "date", "round", "result", "source", "line", "ply", "move",
// "mirrored", "fen", "moves"}
json_t *found_game_json(const FoundGame *found);

// [{"side", "move", "state", "needs", "stones", "jumped"}], for White and then Black.
json_t *patterns_json(const PatternSet *patterns, const Position *position);

// {"value", "advice", "placements"}
json_t *race_json(const RaceVerdict *verdict);

// ["f6", "f7"], by letter and then number.
json_t *point_set_json(const Bitboard *set);

// The other moves that are the same as this one in the position.
json_t *mirrors_json(const Position *position, const Move *move);
