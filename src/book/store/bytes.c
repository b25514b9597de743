#include "book/store/bytes.h"

#include "rules/rules.h"

void bytes_copy(Buffer *buffer, Bytes bytes) {
    buffer_clear(buffer);
    if (bytes.size > 0)
        buffer_add(buffer, bytes.data, bytes.size);
}

const uint8_t *bytes_take(Bytes *in, size_t count) {
    if (in->failed || count > in->size) {
        in->failed = true;
        return NULL;
    }
    const uint8_t *start = in->data;
    in->data += count;
    in->size -= count;
    return start;
}

void bytes_put_number(Buffer *out, int64_t number) {
    for (; number >= 0x80; number >>= 7)
        buffer_add_char(out, (char)(number | 0x80));
    buffer_add_char(out, (char)number);
}

int64_t bytes_get_number(Bytes *in, int64_t highest) {
    int64_t number = 0;
    const uint8_t *byte;
    for (int shift = 0; shift < 63 && (byte = bytes_take(in, 1)); shift += 7) {
        number |= (int64_t)(*byte & 0x7f) << shift;
        if (number > highest)
            break;
        if (*byte < 0x80)
            return number;
    }
    in->failed = true;
    return 0;
}

int bytes_get_int(Bytes *in, int highest) {
    return (int)bytes_get_number(in, highest);
}

void bytes_put_text(Buffer *out, const char *text) {
    bytes_put_number(out, text ? (int64_t)strlen(text) : 0);
    if (text)
        buffer_add_text(out, text);
}

Bytes bytes_get_text(Bytes *in) {
    size_t length = (size_t)bytes_get_number(in, INT32_MAX);
    const uint8_t *start = bytes_take(in, length);
    return (Bytes){start, start ? length : 0, !start};
}

void bytes_put_move(Buffer *out, const Move *move) {
    bytes_put_number(out, move->kind + 4 * move->removal_count);
    if (move->kind == MOVE_JUMP)
        bytes_put_number(out, move->path_length);
    buffer_add(out, move->path, move->path_length);
    if (move->removal_count)
        buffer_add(out, move->removals, move->removal_count);
}

static Point get_point(Bytes *in) {
    const uint8_t *byte = bytes_take(in, 1);
    if (byte && point_on_board(*byte, MAX_BOARD_SIZE))
        return *byte;
    in->failed = true;
    return 0;
}

// Fills the move in place, since copying one that was just written byte by byte stalls a processor.
static void read_move(Bytes *in, Move *move) {
    int head = bytes_get_int(in, MOVE_JUMP + 4 * MAX_REMOVALS);
    *move = (Move){.kind = (MoveKind)(head % 4)};
    int length = move->kind == MOVE_PLACE ? 1 : 2;
    if (move->kind == MOVE_JUMP)
        length = bytes_get_int(in, MAX_PATH_POINTS);
    in->failed |= move->kind == MOVE_NONE || (move->kind == MOVE_JUMP && length < 2);
    move->path_length = (uint8_t)length;
    for (int i = 0; i < length; i++)
        move->path[i] = (uint8_t)get_point(in);
    for (int i = 0; i < head / 4; i++)
        move_add_removal(move, get_point(in));
}

Move bytes_get_move(Bytes *in) {
    Move move;
    read_move(in, &move);
    return move;
}

bool bytes_next_move(Bytes *in, Move *move) {
    if (in->size == 0)
        return false;
    read_move(in, move);
    return !in->failed;
}

int bytes_skip_placements(Bytes *in) {
    size_t length = 0;
    while (length + PLACEMENT_BYTES <= in->size && in->data[length] == MOVE_PLACE &&
           point_on_board(in->data[length + 1], MAX_BOARD_SIZE))
        length += PLACEMENT_BYTES;
    if (length > 0)
        bytes_take(in, length);
    return (int)(length / PLACEMENT_BYTES);
}

void bytes_store_fixed(uint8_t *bytes, int count, uint64_t number) {
    for (int i = count - 1; i >= 0; i--, number >>= 8)
        bytes[i] = (uint8_t)number;
}

uint64_t bytes_load_fixed(const uint8_t *bytes, int count) {
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}
