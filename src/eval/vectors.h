// The vector instructions that the networks run on. Each has a portable twin with the same result.
#pragma once

#include "rules/bitboard.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

// One vector register of this processor, as 16-bit and as 32-bit numbers.
#ifdef __AVX2__
enum { REGISTER_BYTES = 32 };
#else
enum { REGISTER_BYTES = 16 };
#endif
typedef int16_t Shorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
typedef int32_t Ints __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
enum { SHORTS = REGISTER_BYTES / 2, INTS = REGISTER_BYTES / 4 };

// Multiplies lane by lane, and adds up each pair of lanes.
ALWAYS_INLINE Ints multiply_pairs(Shorts a, Shorts b) {
#if defined(__AVX2__)
    return (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (Ints)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    Ints sums;
    for (int i = 0; i < INTS; i++)
        sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
    return sums;
#endif
}

// Two neighbouring numbers, in every pair of lanes.
ALWAYS_INLINE Shorts broadcast_pair(const int16_t *pair) {
    int32_t both;
    __builtin_memcpy(&both, pair, sizeof both);
    return (Shorts)((Ints){0} + both);
}

// The activation of every unit: a clipped ReLU.
ALWAYS_INLINE int16_t clipped(int16_t sum, int16_t limit) {
    sum = sum < 0 ? 0 : sum;
    return sum > limit ? limit : sum;
}
