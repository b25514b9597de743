// Checksums, and the fingerprints that know a file by its contents, whatever its name or date.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Sixteen hexadecimal digits, the same on every machine. Saved games hold them, so they must never
// change. A zeroed one stands for no file.
typedef struct {
    char text[17];
} Fingerprint;

// A file and its bytes in memory have the same fingerprint.
Fingerprint fingerprint_of_bytes(const void *bytes, size_t count);
bool fingerprint_of_file(const char *path, Fingerprint *fingerprint, Error *error);
// The same, but zeroed where there is no regular file.
bool fingerprint_if_there(const char *path, Fingerprint *fingerprint, Error *error);

static inline bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}

// A fast 64-bit hash against accidents, not forgery. Chain calls by passing the last result as the
// seed. Books hold these values, so it must never change.
uint64_t bytes_checksum(uint64_t seed, const void *bytes, size_t count);

// The checksum in files of weights and battles: FNV-1a over little-endian 16-bit numbers. `count`
// is in bytes, and even.
static inline uint32_t checksum_words(const void *data, size_t count) {
    const uint8_t *bytes = data;
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < count; i += 2)
        sum = (sum ^ (uint32_t)(bytes[i] | bytes[i + 1] << 8)) * 16777619U;
    return sum;
}
