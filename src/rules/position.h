// A position: the stones, the side to move and the rules they are played under. It is a plain
// value, so copy it freely. Change it only through these functions, which keep the hash in step.
#pragma once

#include "rules/bitboard.h"
#include "rules/rules.h"
#include "rules/zobrist.h"

typedef enum { PHASE_LAYOUT, PHASE_BATTLE } Phase;

// By Phase, and then NULL.
extern const char *const PHASE_NAMES[];

// How far the side to move has got with its move. Only choice.h stops between the stages.
typedef enum {
    STAGE_START,
    STAGE_CHAIN,  // the stone on `focus` has jumped and can jump again
    STAGE_FLIGHT, // a flight to `focus` still needs its stone
    STAGE_REMOVAL // `owed` enemy stones must still come off
} Stage;

typedef struct {
    Stage stage;
    Point focus;
    int owed;
    bool must_hop; // stopping the chain now would be a banned single jump
} Turn;

typedef struct {
    Bitboard stones[2];
    Zobrist hash; // of the stones, the side and the phase
    int count[2];
    Colour side;
    Phase phase;
    int quiet; // plies since the last capture
    Turn turn;
    Rules rules;
} Position;

// The empty board, with White to place.
void position_init(Position *position, const Rules *rules);

// Puts a stone, or NO_COLOUR, on a point, whatever was there. For setting up positions.
void position_set_point(Position *position, Point point, Colour colour);
void position_set_turn(Position *position, Colour side, Phase phase);

// From scratch; equal to `position->hash`.
Zobrist position_compute_hash(const Position *position);

// The same stones, side and phase, as the repetition rule compares them.
bool position_same(const Position *a, const Position *b);

ALWAYS_INLINE Bitboard position_own(const Position *position) {
    return position->stones[position->side];
}

ALWAYS_INLINE Bitboard position_enemy(const Position *position) {
    return position->stones[colour_other(position->side)];
}

ALWAYS_INLINE Bitboard position_empty(const Position *position) {
    return bitboard_board(position->rules.size) ^ position->stones[WHITE] ^ position->stones[BLACK];
}

ALWAYS_INLINE Bitboard position_centres(const Position *position) {
    int size = position->rules.size;
    return bitboard_of(point_centre(size, 0)) | bitboard_of(point_centre(size, 1));
}

static inline Colour position_colour_at(const Position *position, Point point) {
    if (bitboard_has(position->stones[WHITE], point))
        return WHITE;
    return bitboard_has(position->stones[BLACK], point) ? BLACK : NO_COLOUR;
}

static inline int position_empty_count(const Position *position) {
    int size = position->rules.size;
    return size * size - position->count[WHITE] - position->count[BLACK];
}

// Whether this is the empty board on which a game begins.
static inline bool position_is_start(const Position *position) {
    return position->phase == PHASE_LAYOUT && position->count[WHITE] + position->count[BLACK] == 0;
}

static inline bool position_flies(const Position *position, Colour colour) {
    return position->phase == PHASE_BATTLE && position->count[colour] <= position->rules.fly_at;
}

// For statistics. The battle counts as flying once either side flies.
typedef enum { PERIOD_LAYOUT, PERIOD_BATTLE, PERIOD_FLYING, PERIOD_COUNT } Period;

static inline Period position_period(const Position *position) {
    if (position->phase == PHASE_LAYOUT)
        return PERIOD_LAYOUT;
    bool flying = position_flies(position, WHITE) || position_flies(position, BLACK);
    return flying ? PERIOD_FLYING : PERIOD_BATTLE;
}

// Whether a chain by `colour`, begun now, needs at least two hops.
static inline bool position_bans_single_jump(const Position *position, Colour colour) {
    SingleJumpBan ban = position->rules.single_jump_ban;
    return (ban != BAN_NONE && position_flies(position, colour_other(colour))) ||
           (ban == BAN_BOTH && position_flies(position, colour));
}

// The side that has lost for want of stones, or NO_COLOUR.
static inline Colour position_short_of_stones(const Position *position) {
    if (position->phase == PHASE_LAYOUT)
        return NO_COLOUR;
    Colour mover = position->side, waiter = colour_other(mover);
    if (position->count[mover] < position->rules.lose_below)
        return mover;
    return position->count[waiter] < position->rules.lose_below ? waiter : NO_COLOUR;
}

// Where the next stone of the layout may go.
ALWAYS_INLINE Bitboard position_placements(const Position *position) {
    Bitboard empty = position_empty(position);
    bool opening = position->count[WHITE] + position->count[BLACK] < 2;
    return opening ? empty & position_centres(position) : empty;
}

// The point must be empty.
ALWAYS_INLINE void position_add_stone(Position *position, Colour colour, Point point) {
    position->stones[colour] ^= bitboard_of(point);
    position->hash = zobrist_xor(position->hash, zobrist_stone(colour, point));
    position->count[colour]++;
}

// The stone must be there.
ALWAYS_INLINE void position_take_stone(Position *position, Colour colour, Point point) {
    position->stones[colour] ^= bitboard_of(point);
    position->hash = zobrist_xor(position->hash, zobrist_stone(colour, point));
    position->count[colour]--;
}

ALWAYS_INLINE void position_pass_turn(Position *position) {
    position->side = colour_other(position->side);
    position->hash = zobrist_xor(position->hash, ZOBRIST_BLACK_TO_MOVE);
    position->turn = (Turn){STAGE_START, 0, 0, false};
}

// Ends the layout on a full board: lifts the centre stones and gives Black the move.
void position_begin_battle(Position *position);
