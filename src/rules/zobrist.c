#include "rules/zobrist.h"

#include "base/random.h"

// Entry n is the low and the high half of output n + 1 of SplitMix64, seeded with "jiuqi" in ASCII.
#define NUMBER(n) RANDOM_SCRAMBLE(0x6a69757169ULL + ((n) + 1) * RANDOM_STRIDE)
#define ONE(n)                                                                                     \
    { (uint32_t)(NUMBER(n) & 0xffffffff), (uint32_t)(NUMBER(n) >> 32) }
#define SEVEN(n)                                                                                   \
    ONE(n), ONE((n) + 1), ONE((n) + 2), ONE((n) + 3), ONE((n) + 4), ONE((n) + 5), ONE((n) + 6)
#define ROW(n)                                                                                     \
    { SEVEN(n), SEVEN((n) + 7) }
#define TWO_ROWS(n) ROW(n), ROW((n) + 14)
#define BOARD(n)                                                                                   \
    {                                                                                              \
        TWO_ROWS(n), TWO_ROWS((n) + 28), TWO_ROWS((n) + 56), TWO_ROWS((n) + 84),                   \
            TWO_ROWS((n) + 112), TWO_ROWS((n) + 140), TWO_ROWS((n) + 168)                          \
    }

const Zobrist ZOBRIST_STONES[2][MAX_BOARD_SIZE][MAX_BOARD_SIZE] = {BOARD(0), BOARD(196)};
const Zobrist ZOBRIST_BLACK_TO_MOVE = ONE(392);
const Zobrist ZOBRIST_BATTLE = ONE(393);
