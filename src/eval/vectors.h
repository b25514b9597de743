// The widest vector register of this processor, as 16-bit and as 32-bit numbers.
#pragma once

#include "rules/bitboard.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512BW__)
enum { REGISTER_BYTES = 64 };
#elif defined(__AVX2__)
enum { REGISTER_BYTES = 32 };
#else
enum { REGISTER_BYTES = 16 };
#endif
enum { CACHE_LINE = 64, SHORTS = REGISTER_BYTES / 2, INTS = REGISTER_BYTES / 4 };

typedef int16_t Shorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
typedef int32_t Ints __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
// For sums that may wrap on their way.
typedef uint16_t WrappingShorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));

// Multiplies lane by lane, and adds up each pair of lanes.
ALWAYS_INLINE Ints multiply_pairs(Shorts a, Shorts b) {
#if defined(__AVX512BW__)
    return (Ints)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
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

// A clipped ReLU of each lane.
ALWAYS_INLINE Shorts clip_shorts(Shorts lanes, int16_t ceiling) {
#if defined(__AVX512BW__)
    return (Shorts)_mm512_min_epi16(_mm512_max_epi16((__m512i)lanes, _mm512_setzero_si512()),
                                    _mm512_set1_epi16(ceiling));
#else
    Shorts over = lanes > ceiling;
    return (lanes & (lanes > 0) & ~over) | (over & ceiling);
#endif
}
