#include "eval/evaluate.h"

#include "base/numbers.h"
#include "rules/shapes.h"

// In hundredths of a stone. Pairs are for the side that waits, then the side to move.
enum { STONE = 100, SQUARE = 22, THREE_CORNERS = 12, FLYER = -150, SPARE_DALIAN = 150 };
static const int SINGLE_GATE[2] = {35, 70}, DOUBLE_GATE[2] = {50, 90}, DALIAN[2] = {250, 450};
static const int VICTIM[2] = {12, 30}, CHAIN[2] = {20, 60};

// The layout values cells that only one side has stones in, more so near the centre.
static const int OPEN_CELL[5] = {0, 2, 9, 24, 60};
enum { TOUCHING_SQUARES = 25, FIRST_GATE = 250 };

static int battle_side(const Position *position, Colour colour) {
    Bitboard own = position->stones[colour], enemy = position->stones[colour_other(colour)];
    Bitboard empty = position_empty(position);
    Corners corners = shapes_corners(own);
    Threats threats = shapes_threats(&corners, own, enemy, empty);
    Bitboard gates = threats.step_gates | threats.jump_gates;
    bool flies = position_flies(position, colour), moves = colour == position->side;
    if (flies)
        gates = corners_any(&corners) & empty;
    if (position_bans_single_jump(position, colour))
        threats.victims = BITBOARD_EMPTY;
    int dalians = bitboard_count(threats.dalians);
    return STONE * position->count[colour] + FLYER * flies +
           SQUARE * bitboard_count(own & corners.north_east) +
           THREE_CORNERS * bitboard_count(corners_any(&corners) & ~own) +
           SINGLE_GATE[moves] * bitboard_count(gates) +
           DOUBLE_GATE[moves] * bitboard_count(threats.double_gates) +
           (dalians ? DALIAN[moves] + SPARE_DALIAN * (dalians - 1) : 0) +
           VICTIM[moves] * bitboard_count(threats.victims) +
           CHAIN[moves] * bitboard_count(threats.chains);
}

static int layout_side(const Position *position, Colour colour) {
    int size = position->rules.size;
    Bitboard centres = position_centres(position);
    Bitboard own = position->stones[colour] & ~centres;
    Bitboard enemy = position->stones[colour_other(colour)] & ~centres;
    Bitboard open = shapes_squares(bitboard_board(size) & ~enemy);
    Bitboard middle = centres;
    for (int step = 0; step < size / 3; step++)
        middle |= bitboard_neighbours(middle);
    middle = shapes_squares(middle);

    // Adds up each cell's four corners, a bit of the sum at a time.
    Bitboard a = own, b = bitboard_facing(a, EAST);
    Bitboard c = bitboard_facing(a, NORTH), d = bitboard_facing(c, EAST);
    Bitboard odd = a ^ b ^ c ^ d, twos = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
    Bitboard squares = a & b & c & d;
    Bitboard cells[5] = {BITBOARD_EMPTY, odd & ~twos, twos & ~odd, twos & odd, squares};
    int score = 0;
    for (int stones = 1; stones <= 4; stones++)
        score += OPEN_CELL[stones] * (2 * bitboard_count(cells[stones] & open) +
                                      bitboard_count(cells[stones] & open & middle));
    Corners corners = shapes_corners(own);
    Threats threats = shapes_threats(&corners, own, enemy, centres);
    return score / 2 + TOUCHING_SQUARES * bitboard_count(squares & bitboard_neighbours(squares)) +
           FIRST_GATE * bitboard_any(threats.step_gates | threats.jump_gates);
}

int evaluate(const Position *position) {
    Colour mover = position->side, waiter = colour_other(mover);
    int score = position->phase == PHASE_LAYOUT
                    ? layout_side(position, mover) - layout_side(position, waiter)
                    : battle_side(position, mover) - battle_side(position, waiter);
    return int_clamp(score, -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}
