// The byte encodings of a book's records, which are the same on every machine.
#pragma once

#include "base/buffer.h"
#include "base/fingerprint.h"
#include "rules/move.h"

#include <string.h>

// Bytes to be read from the front. A read past the end, or of a value out of range, gives zero and
// sets `failed` for good, so a run of reads needs only one check.
typedef struct {
    const uint8_t *data;
    size_t size;
    bool failed;
} Bytes;

static inline Bytes bytes_at(const void *data, size_t size) {
    return (Bytes){data, size, false};
}

static inline Bytes bytes_of(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->length, buffer->failed};
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

// Replaces the buffer's contents.
void bytes_copy(Buffer *buffer, Bytes bytes);

// Whether everything has been read, and without a failure.
static inline bool bytes_done(const Bytes *in) {
    return !in->failed && in->size == 0;
}

// Takes `count` bytes; NULL if there are fewer.
const uint8_t *bytes_take(Bytes *in, size_t count);

// Seven bits a byte, lowest first, the top bit set on all but the last (LEB128).
void bytes_put_number(Buffer *out, int64_t number);
int64_t bytes_get_number(Bytes *in, int64_t highest);
int bytes_get_int(Bytes *in, int highest);

// The length as a number, then UTF-8. NULL is written as the empty text.
void bytes_put_text(Buffer *out, const char *text);
Bytes bytes_get_text(Bytes *in);

// The number kind + 4 * removals (kinds: 1 placement, 2 step or flight, 3 chain), a chain's number
// of points, the points, and the removals. A point is one byte: 16 * row + column, from 0.
void bytes_put_move(Buffer *out, const Move *move);
Move bytes_get_move(Bytes *in);
// For a loop over a run of moves. False at its end, or on a failure.
bool bytes_next_move(Bytes *in, Move *move);
// Passes over the placements that come first, much quicker than reading each, and counts them.
// Each is MOVE_PLACE and then its point.
enum { PLACEMENT_BYTES = 2 };
int bytes_skip_placements(Bytes *in);

// `count` bytes, highest first, so that byte order is numerical order.
void bytes_store_fixed(uint8_t *bytes, int count, uint64_t number);
uint64_t bytes_load_fixed(const uint8_t *bytes, int count);
