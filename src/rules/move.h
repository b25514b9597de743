// A whole move and its text: `g7`, `h7-g7/f9`, `c6xe6xe4xg4/a1/l1`.
#pragma once

#include "base/error.h"
#include "rules/point.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_PATH_POINTS = 85, // a stone can reach 7 x 7 points, which 84 hops link
    MAX_REMOVALS = 4,     // four squares by a flight, or two squares and a line
    MOVE_TEXT_SIZE = 4 * (MAX_PATH_POINTS + MAX_REMOVALS)
};

// MOVE_SLIDE is a step or a flight. A zeroed Move is MOVE_NONE.
typedef enum { MOVE_NONE, MOVE_PLACE, MOVE_SLIDE, MOVE_JUMP } MoveKind;

typedef struct {
    MoveKind kind;
    uint8_t path_length;
    uint8_t removal_count;
    uint8_t removals[MAX_REMOVALS]; // by letter, then number; see move_add_removal()
    uint8_t path[MAX_PATH_POINTS];  // the start and every landing point, or the one point placed
} Move;

typedef struct {
    char text[MOVE_TEXT_SIZE];
} MoveText;

static inline Move move_placement(Point point) {
    return (Move){.kind = MOVE_PLACE, .path_length = 1, .path = {(uint8_t)point}};
}

static inline Point move_from(const Move *move) {
    return move->path[0];
}

static inline Point move_to(const Move *move) {
    return move->path[move->path_length - 1];
}

static inline int move_hop_count(const Move *move) {
    return move->kind == MOVE_JUMP ? move->path_length - 1 : 0;
}

// The stone that hop number `hop`, from 0, captures.
static inline Point move_jumped(const Move *move, int hop) {
    return point_between(move->path[hop], move->path[hop + 1]);
}

// Both return false if the move has no room left. Removals stay sorted.
bool move_add_point(Move *move, Point point);
bool move_add_removal(Move *move, Point point);

bool move_equal(const Move *a, const Move *b);

// Checks the spelling only; legality.h checks the rest. The error quotes the text.
bool move_parse(Move *move, const char *text, Error *error);
// The same for the first `length` bytes.
bool move_parse_word(Move *move, const char *text, size_t length, Error *error);

// "0000" for MOVE_NONE.
MoveText move_text(const Move *move);
