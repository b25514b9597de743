#include "rules/position.h"

#include <stddef.h>

const char *const PHASE_NAMES[] = {"layout", "battle", NULL};

void position_init(Position *position, const Rules *rules) {
    *position = (Position){.rules = *rules, .side = WHITE, .phase = PHASE_LAYOUT};
}

void position_set_point(Position *position, Point point, Colour colour) {
    Colour old = position_colour_at(position, point);
    if (old != NO_COLOUR)
        position_take_stone(position, old, point);
    if (colour != NO_COLOUR)
        position_add_stone(position, colour, point);
}

void position_set_turn(Position *position, Colour side, Phase phase) {
    if (side != position->side)
        position_pass_turn(position);
    if (phase != position->phase)
        position->hash = zobrist_xor(position->hash, ZOBRIST_BATTLE);
    position->phase = phase;
}

Zobrist position_compute_hash(const Position *position) {
    Zobrist hash = {0, 0};
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, position->stones[colour])
            hash = zobrist_xor(hash, zobrist_stone(colour, stone));
    if (position->side == BLACK)
        hash = zobrist_xor(hash, ZOBRIST_BLACK_TO_MOVE);
    if (position->phase == PHASE_BATTLE)
        hash = zobrist_xor(hash, ZOBRIST_BATTLE);
    return hash;
}

bool position_same(const Position *a, const Position *b) {
    return a->side == b->side && a->phase == b->phase &&
           bitboard_equal(a->stones[WHITE], b->stones[WHITE]) &&
           bitboard_equal(a->stones[BLACK], b->stones[BLACK]);
}

void position_begin_battle(Position *position) {
    FOR_EACH_POINT (centre, position_centres(position))
        position_set_point(position, centre, NO_COLOUR);
    position_set_turn(position, BLACK, PHASE_BATTLE);
}
