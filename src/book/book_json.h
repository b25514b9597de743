// What a book says about a position, as JSON. Each returns a new value, or NULL without memory.
#pragma once

#include "book/book.h"

#include <jansson.h>

// [{"move", "games", "wins", "draws", "losses", "mark", "note", "source", "score", "depth",
// "playable"}], best first. Empty if `book` is NULL.
json_t *book_moves_json(const Book *book, const Position *position);

// [{"side", "move", "state", "needs", "stones", "jumped"}], for White and then Black.
json_t *patterns_json(const PatternSet *patterns, const Position *position);

// {"value", "advice", "placements"}
json_t *race_json(const RaceVerdict *verdict);

// ["f6", "f7"], by letter and then number.
json_t *point_set_json(const Bitboard *set);
