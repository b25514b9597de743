#include "book/store/key.h"

#include "book/store/bytes.h"

#include <string.h>

enum { BOARD_POINTS = MAX_BOARD_SIZE * MAX_BOARD_SIZE, TURN_BYTE = PACKED_POSITION_BYTES - 1 };

// Packs the position as `symmetry` turns it, and returns that image's Zobrist key.
static uint32_t pack_image(const Position *position, Symmetry symmetry, uint8_t *packed) {
    memset(packed, 0, PACKED_POSITION_BYTES);
    uint32_t key = position->hash.key;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        FOR_EACH_POINT (stone, position->stones[colour]) {
            Point image = symmetry_point(symmetry, position->rules.size, stone);
            int index = point_row(image) * MAX_BOARD_SIZE + point_column(image);
            packed[index / 4] |= (uint8_t)((colour + 1) << index % 4 * 2);
            key ^= zobrist_stone(colour, stone).key ^ zobrist_stone(colour, image).key;
        }
    }
    packed[TURN_BYTE] = (uint8_t)(position->side | position->phase << 1);
    return key;
}

void position_pack(const Position *position, uint8_t packed[PACKED_POSITION_BYTES]) {
    pack_image(position, SYMMETRY_IDENTITY, packed);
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

BookKey book_key(const Position *position) {
    BookKey key = {.mirrors = 1U << SYMMETRY_IDENTITY};
    bool symmetric = false;
    for (int symmetry = 0; symmetry < symmetry_count(position->phase); symmetry++) {
        uint8_t bytes[KEY_BYTES];
        uint32_t zobrist = pack_image(position, (Symmetry)symmetry, bytes + ZOBRIST_BYTES);
        bytes_store_fixed(bytes, ZOBRIST_BYTES, zobrist);
        int order = symmetry == SYMMETRY_IDENTITY ? -1 : memcmp(bytes, key.bytes, KEY_BYTES);
        symmetric |= order == 0;
        if (order < 0) {
            memcpy(key.bytes, bytes, KEY_BYTES);
            key.symmetry = (Symmetry)symmetry;
        }
    }
    if (symmetric) {
        Position image = symmetry_position(key.symmetry, position);
        key.mirrors = (uint8_t)position_mirrors(&image);
    }
    return key;
}
