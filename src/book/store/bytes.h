// The byte encodings of a book's records, which are the same on every machine.
#pragma once

#include "base/buffer.h"
#include "base/fingerprint.h"
#include "rules/move.h"

// Bytes to be read from the front. A read past the end, or of a value out of range, gives zero and
// sets `failed` for good, so a run of reads needs only one check.
typedef struct {
    const uint8_t *data;
    size_t size;
    bool failed;
} Bytes;

static inline Bytes bytes_of(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->length, false};
}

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

// A length, then the bytes.
void bytes_put_text(Buffer *out, const char *text);
Bytes bytes_get_text(Bytes *in);

void bytes_put_move(Buffer *out, const Move *move);
Move bytes_get_move(Bytes *in);

// `count` bytes, highest first, so that byte order is numerical order.
void bytes_store_fixed(uint8_t *bytes, int count, uint64_t number);
uint64_t bytes_load_fixed(const uint8_t *bytes, int count);
