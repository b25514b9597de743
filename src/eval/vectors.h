// The widest vector register of this processor, as 8-, 16- and 32-bit numbers.
#pragma once

#include "base/numbers.h"
#include "rules/bitboard.h"

#ifdef __SSE2__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if defined(__AVX512BW__)
enum { REGISTER_BYTES = 64 };
#elif defined(__AVX2__)
enum { REGISTER_BYTES = 32 };
#else
enum { REGISTER_BYTES = 16 };
#endif
enum { CACHE_LINE = 64, SHORTS = REGISTER_BYTES / 2, INTS = REGISTER_BYTES / 4 };

typedef int8_t SignedBytes __attribute__((vector_size(REGISTER_BYTES), aligned(1), may_alias));
typedef int16_t Shorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
typedef int32_t Ints __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
// For sums that may wrap on their way.
typedef uint16_t WrappingShorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
typedef uint32_t WrappingInts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));

// Multiplies lane by lane, and adds up each pair of lanes.
ALWAYS_INLINE WrappingInts multiply_pairs(Shorts a, Shorts b) {
#if defined(__AVX512BW__)
    return (WrappingInts)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (WrappingInts)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (WrappingInts)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
    return (WrappingInts)vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)),
                                    vmull_high_s16(a, b));
#elif defined(__wasm_simd128__)
    return (WrappingInts)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    WrappingInts sums;
    for (int i = 0; i < INTS; i++)
        sums[i] = (uint32_t)(a[2 * i] * b[2 * i]) + (uint32_t)(a[2 * i + 1] * b[2 * i + 1]);
    return sums;
#endif
}

// A clipped ReLU of each lane.
ALWAYS_INLINE Shorts clip_shorts(Shorts lanes, int16_t ceiling) {
#if defined(__AVX512BW__)
    return (Shorts)_mm512_min_epi16(_mm512_max_epi16((__m512i)lanes, _mm512_setzero_si512()),
                                    _mm512_set1_epi16(ceiling));
#elif defined(__wasm_simd128__)
    return (Shorts)wasm_i16x8_min(wasm_i16x8_max((v128_t)lanes, (v128_t){0}),
                                  wasm_i16x8_splat(ceiling));
#else
    Shorts over = lanes > ceiling;
    return (lanes & (lanes > 0) & ~over) | (over & ceiling);
#endif
}

ALWAYS_INLINE SignedBytes add_saturating(SignedBytes a, SignedBytes b) {
#if defined(__AVX512BW__)
    return (SignedBytes)_mm512_adds_epi8((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (SignedBytes)_mm256_adds_epi8((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (SignedBytes)_mm_adds_epi8((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
    return vqaddq_s8(a, b);
#elif defined(__wasm_simd128__)
    return (SignedBytes)wasm_i8x16_add_sat((v128_t)a, (v128_t)b);
#else
    SignedBytes sums;
    for (int i = 0; i < REGISTER_BYTES; i++)
        sums[i] = (int8_t)int_clamp(a[i] + b[i], INT8_MIN, INT8_MAX);
    return sums;
#endif
}

ALWAYS_INLINE Shorts even_bytes(SignedBytes lanes) {
    return (Shorts)((WrappingShorts)lanes << 8) >> 8;
}

ALWAYS_INLINE Shorts odd_bytes(SignedBytes lanes) {
    return (Shorts)lanes >> 8;
}

// A ReLU of each lane.
ALWAYS_INLINE SignedBytes rectify_bytes(SignedBytes lanes) {
#if defined(__AVX512BW__)
    return (SignedBytes)_mm512_max_epi8((__m512i)lanes, _mm512_setzero_si512());
#elif defined(__AVX2__)
    return (SignedBytes)_mm256_max_epi8((__m256i)lanes, _mm256_setzero_si256());
#elif defined(__wasm_simd128__)
    return (SignedBytes)wasm_i8x16_max((v128_t)lanes, (v128_t){0});
#else
    return lanes & (lanes > 0);
#endif
}

// Multiplies lane by lane, and adds each four products to a lane of `sums`. No lane of `positive`
// is negative.
ALWAYS_INLINE WrappingInts add_byte_products(WrappingInts sums, SignedBytes positive,
                                             SignedBytes b) {
#if defined(__AVX512BW__) && defined(__AVX512VNNI__)
    return (WrappingInts)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)positive, (__m512i)b);
#elif defined(__AVX512BW__)
    return sums + multiply_pairs((Shorts)_mm512_maddubs_epi16((__m512i)positive, (__m512i)b),
                                 (Shorts){0} + 1);
#elif defined(__AVX2__)
    return sums + multiply_pairs((Shorts)_mm256_maddubs_epi16((__m256i)positive, (__m256i)b),
                                 (Shorts){0} + 1);
#else
    return sums + multiply_pairs((Shorts)positive & 0xff, even_bytes(b)) +
           multiply_pairs((Shorts)positive >> 8, odd_bytes(b));
#endif
}

typedef uint32_t FourInts __attribute__((vector_size(16), aligned(4), may_alias));

// Adds up every fourth lane.
ALWAYS_INLINE FourInts fold_lanes(WrappingInts lanes) {
#ifdef __AVX2__
#ifdef __AVX512BW__
    __m256i half = _mm256_add_epi32(_mm512_castsi512_si256((__m512i)lanes),
                                    _mm512_extracti64x4_epi64((__m512i)lanes, 1));
#else
    __m256i half = (__m256i)lanes;
#endif
    return (FourInts)_mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
#else
    return (FourInts)lanes;
#endif
}

ALWAYS_INLINE int32_t sum_lanes(WrappingInts lanes) {
    FourInts four = fold_lanes(lanes);
    return (int32_t)(four[0] + four[2] + (four[1] + four[3]));
}

// The sum of each one's lanes, for much less than four sums cost.
ALWAYS_INLINE FourInts sum_each(const FourInts four[4]) {
    FourInts a = four[0], b = four[1], c = four[2], d = four[3];
    FourInts ab = (FourInts){a[0], b[0], a[1], b[1]} + (FourInts){a[2], b[2], a[3], b[3]};
    FourInts cd = (FourInts){c[0], d[0], c[1], d[1]} + (FourInts){c[2], d[2], c[3], d[3]};
    return (FourInts){ab[0], ab[1], cd[0], cd[1]} + (FourInts){ab[2], ab[3], cd[2], cd[3]};
}

// So many bytes, each in 32 bits.
ALWAYS_INLINE Ints widen_bytes(const int8_t bytes[INTS]) {
#if defined(__AVX512BW__)
    return (Ints)_mm512_cvtepi8_epi32(_mm_loadu_si128((const __m128i *)bytes));
#elif defined(__AVX2__)
    return (Ints)_mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
#elif defined(__wasm_simd128__)
    return (Ints)wasm_i32x4_extend_low_i16x8(
        wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(bytes)));
#else
    return (Ints){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}
