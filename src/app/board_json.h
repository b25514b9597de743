// Points, moves, rules and positions, to JSON and back. Points are those of the notation's view.
// As everywhere in jansson, a new value is NULL without memory.
#pragma once

#include "app/wording.h"

#include <jansson.h>

json_t *point_json(Notation notation, int size, Point point);
json_t *points_json(Notation notation, int size, Bitboard points);
bool point_from_json(const json_t *value, Notation notation, int size, Point *point, Error *error);

// The text of a move made in `before`.
json_t *move_text_json(Notation notation, const Position *before, const Move *move);
// {"text", "side", "path", "jumped", "removed", "line"}; null for MOVE_NONE.
json_t *move_json(Notation notation, const Position *before, const Move *move);

// {"result", "ending", "text"}; null while the game goes on.
json_t *outcome_json(const Rules *rules, Outcome outcome);

// {"side", "state", "points", "text"}, or null if neither side leads in dalians.
json_t *dalian_lead_json(Notation notation, const Position *position);

// {"name", "size", "fly_at", ...}
json_t *rules_json(const Rules *rules);
// Reads "rules": a built-in set's name, or the keys of a rule set. Never a path.
bool field_rules(const json_t *object, Rules *rules, Error *error);

// Reads "fen", or else "position": {"white", "black", "side", "phase"}. With neither, gives the
// empty board.
bool field_position(const json_t *object, Notation notation, const Rules *rules, Position *position,
                    Error *error);

// For paths and messages, which need not be UTF-8. NULL gives null.
json_t *printable_json(const char *text);
// Releases the buffer.
json_t *buffer_json(Buffer *buffer);
