#include "search/layout/filling.h"

void filler_init(Filler *filler, const Position *start) {
    filler->start = *start;
    filler->count = 0;
    FOR_EACH_POINT (point, position_empty(start))
        filler->points[filler->count++] = (uint8_t)point;
}

void filler_fill(Filler *filler, Random *random, Position *battle) {
    // Half a Fisher-Yates shuffle. Black places last, so an odd point is Black's.
    Bitboard black = filler->start.stones[BLACK];
    for (int i = 0; i < (filler->count + 1) / 2; i++) {
        int drawn = i + random_below(random, filler->count - i);
        uint8_t point = filler->points[drawn];
        filler->points[drawn] = filler->points[i];
        filler->points[i] = point;
        black |= bitboard_of(point);
    }
    *battle = filler->start;
    int size = battle->rules.size;
    battle->stones[BLACK] = black;
    battle->stones[WHITE] = bitboard_board(size) ^ black;
    battle->count[WHITE] = battle->count[BLACK] = size * size / 2;
    position_begin_battle(battle);
    battle->hash = (Zobrist){0, 0};
}
