#include "book/store/key.h"

#include "book/store/bytes.h"

#include <string.h>

enum { BOARD_POINTS = MAX_BOARD_SIZE * MAX_BOARD_SIZE, TURN_BYTE = PACKED_POSITION_BYTES - 1 };

static void toggle_packed(uint8_t *packed, Colour colour, Point point) {
    unsigned index = (unsigned)(point_row(point) * MAX_BOARD_SIZE + point_column(point));
    packed[index / 4] ^= (uint8_t)((colour + 1) << index % 4 * 2);
}

static uint8_t turn_byte(const Position *position) {
    return (uint8_t)(position->side | position->phase << 1);
}

void position_pack(const Position *position, uint8_t packed[PACKED_POSITION_BYTES]) {
    memset(packed, 0, PACKED_POSITION_BYTES);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, position->stones[colour])
            toggle_packed(packed, colour, stone);
    packed[TURN_BYTE] = turn_byte(position);
}

void position_add_packed(Buffer *out, const Position *position) {
    uint8_t packed[PACKED_POSITION_BYTES];
    position_pack(position, packed);
    buffer_add(out, packed, sizeof packed);
}

bool position_unpack(Position *position, const Rules *rules,
                     const uint8_t packed[PACKED_POSITION_BYTES]) {
    position_init(position, rules);
    for (int index = 0; index < BOARD_POINTS; index++) {
        unsigned code = packed[index / 4] >> index % 4 * 2 & 3U;
        if (!code)
            continue;
        Point point = point_at(index % MAX_BOARD_SIZE, index / MAX_BOARD_SIZE);
        if (code == 3 || !point_on_board(point, rules->size))
            return false;
        position_add_stone(position, code - 1, point);
    }
    position_set_turn(position, packed[TURN_BYTE] & 1U, packed[TURN_BYTE] >> 1 & 1U);
    return packed[TURN_BYTE] < 4;
}

static void update_images(KeyCache *cache, const Position *position) {
    int size = position->rules.size, count = symmetry_count(position->phase);
    if (cache->size != size || cache->phase != position->phase || position_is_start(position))
        *cache = (KeyCache){.size = size, .phase = position->phase};
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        FOR_EACH_POINT (point, cache->stones[colour] ^ position->stones[colour]) {
            for (int symmetry = 0; symmetry < count; symmetry++) {
                Point image = symmetry_point((Symmetry)symmetry, size, point);
                toggle_packed(cache->packed[symmetry], colour, image);
                cache->zobrists[symmetry] ^= zobrist_stone(colour, image).key;
            }
        }
        cache->stones[colour] = position->stones[colour];
    }
}

BookKey book_key_cached(KeyCache *cache, const Position *position) {
    update_images(cache, position);
    uint32_t turn = position->hash.key ^ cache->zobrists[SYMMETRY_IDENTITY];
    BookKey key = {.mirrors = 1U << SYMMETRY_IDENTITY};
    bool symmetric = false;
    for (int other = 1; other < symmetry_count(position->phase); other++) {
        uint32_t zobrist = cache->zobrists[other] ^ turn,
                 least = cache->zobrists[key.symmetry] ^ turn;
        int order = zobrist != least
                        ? (zobrist > least) - (zobrist < least)
                        : memcmp(cache->packed[other], cache->packed[key.symmetry], TURN_BYTE);
        symmetric |= order == 0;
        if (order < 0)
            key.symmetry = (Symmetry)other;
    }
    bytes_store_fixed(key.bytes, ZOBRIST_BYTES, cache->zobrists[key.symmetry] ^ turn);
    memcpy(key.bytes + ZOBRIST_BYTES, cache->packed[key.symmetry], TURN_BYTE);
    key.bytes[ZOBRIST_BYTES + TURN_BYTE] = turn_byte(position);
    if (symmetric) {
        Position image = symmetry_position(key.symmetry, position);
        key.mirrors = (uint8_t)position_mirrors(&image);
    }
    return key;
}

BookKey book_key(const Position *position) {
    return book_key_cached(&(KeyCache){0}, position);
}
