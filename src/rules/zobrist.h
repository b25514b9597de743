// Zobrist hashing. Books store the keys, so these numbers must never change.
#pragma once

#include "rules/point.h"
#include "rules/rules.h"

#include <stdint.h>

// The key picks a table slot. That uses up most of its bits, so an independent lock tells apart
// the positions that share the slot.
typedef struct {
    uint32_t key;
    uint32_t lock;
} Zobrist;

extern const Zobrist ZOBRIST_STONES[2][MAX_BOARD_SIZE][MAX_BOARD_SIZE]; // colour, row, column
extern const Zobrist ZOBRIST_BLACK_TO_MOVE;
extern const Zobrist ZOBRIST_BATTLE;

static inline Zobrist zobrist_xor(Zobrist a, Zobrist b) {
    return (Zobrist){a.key ^ b.key, a.lock ^ b.lock};
}

static inline bool zobrist_equal(Zobrist a, Zobrist b) {
    return ((a.key ^ b.key) | (a.lock ^ b.lock)) == 0;
}

static inline Zobrist zobrist_stone(Colour colour, Point point) {
    return ZOBRIST_STONES[colour][point_row(point)][point_column(point)];
}
