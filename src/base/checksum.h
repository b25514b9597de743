// The checksum in files of weights and of training positions.
#pragma once

#include <stddef.h>
#include <stdint.h>

// FNV-1a over little-endian 16-bit numbers. `count` is in bytes, and even.
static inline uint32_t checksum_words(const void *data, size_t count) {
    const uint8_t *bytes = data;
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < count; i += 2)
        sum = (sum ^ (uint32_t)(bytes[i] | bytes[i + 1] << 8)) * 16777619U;
    return sum;
}
