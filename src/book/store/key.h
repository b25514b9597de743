// The canonical key, under which a book keeps a position and all its mirror images: a 32-bit
// Zobrist key and then the packed position, so that no two positions collide.
#pragma once

#include "base/buffer.h"
#include "rules/symmetry.h"

// Packed: two bits a point (0 empty, 1 white, 2 black) from a1 along the rows of the full board,
// lowest bits first, then a byte with the side in bit 0 and the phase in bit 1.
enum { ZOBRIST_BYTES = 4, PACKED_POSITION_BYTES = 50, KEY_BYTES = 54 };

typedef struct {
    uint8_t bytes[KEY_BYTES]; // the least of the images' Zobrist keys and packed positions
    Symmetry symmetry;        // takes the position to that image
    uint8_t mirrors;          // a bit for each symmetry that leaves that image as it is
} BookKey;

BookKey book_key(const Position *position);

// The images of the last position that was keyed. They are updated incrementally, so the next
// position of a game costs only the points that have changed. Starts zeroed.
typedef struct {
    int size;
    Phase phase;
    Bitboard stones[2];
    uint32_t zobrists[SYMMETRY_COUNT]; // of the stones alone
    uint8_t packed[SYMMETRY_COUNT][PACKED_POSITION_BYTES];
} KeyCache;

// The same key, whatever position the cache was last used for.
BookKey book_key_cached(KeyCache *cache, const Position *position);

void position_pack(const Position *position, uint8_t packed[PACKED_POSITION_BYTES]);
void position_add_packed(Buffer *out, const Position *position);
// False if the bytes are no position on this board.
bool position_unpack(Position *position, const Rules *rules,
                     const uint8_t packed[PACKED_POSITION_BYTES]);

// Layout entries serve every rule set of the same size, and battle entries only their own.
static inline bool book_rules_serve(const Rules *rules, const Position *position) {
    return position->phase == PHASE_LAYOUT ? rules->size == position->rules.size
                                           : rules_equal(rules, &position->rules);
}
