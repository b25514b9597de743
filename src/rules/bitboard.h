// A set of points in 256 bits: one AVX2 register, or two of 128 bits. &, |, ^ and ~ work on it
// directly. Each row is a 16-bit lane, whose two spare columns keep shifts from wrapping round.
//
// Only inline functions pass a Bitboard by value, because how it is passed depends on the
// instruction set, and one program may hold code for several.
#pragma once

#include "rules/point.h"

#include <stdint.h>

#ifdef __AVX2__
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows must fill words from the low end");

// Aligned no more strictly than malloc() aligns.
typedef uint64_t Bitboard __attribute__((vector_size(32), aligned(8)));
typedef uint16_t BitboardRows __attribute__((vector_size(32), aligned(8)));

#define BITBOARD_EMPTY ((Bitboard){0, 0, 0, 0})
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#ifdef __wasm_simd128__
#define LOW_HALF(set) ((v128_t)__builtin_shufflevector(set, set, 0, 1))
#define HIGH_HALF(set) ((v128_t)__builtin_shufflevector(set, set, 2, 3))
#endif

ALWAYS_INLINE Bitboard bitboard_of(Point point) {
#ifdef __AVX2__
    // A shift by a negative count, or by 64 or more, gives 0.
    __m256i counts = _mm256_set1_epi64x(point) - _mm256_setr_epi64x(0, 64, 128, 192);
    return (Bitboard)_mm256_sllv_epi64(_mm256_set1_epi64x(1), counts);
#elif defined(__wasm_simd128__)
    // A window of the table that has the bit in the right row.
    static const uint16_t ONE_ROW[32] = {[16] = 1};
    BitboardRows rows;
    __builtin_memcpy(&rows, ONE_ROW + 16 - (point >> 4 & 15), sizeof rows);
    return (unsigned)point < 256 ? (Bitboard)(rows << (point & 15)) : BITBOARD_EMPTY;
#else
    uint64_t bit = 1ULL << (point & 63);
    int word = point >> 6;
    return (Bitboard){word == 0 ? bit : 0, word == 1 ? bit : 0, word == 2 ? bit : 0,
                      word == 3 ? bit : 0};
#endif
}

// Every point of a board of this (even) size.
ALWAYS_INLINE Bitboard bitboard_board(int size) {
#define ROW(size, row) ((row) < (size) ? (1 << (size)) - 1 : 0)
#define ROWS(size, row) ROW(size, row), ROW(size, (row) + 1)
#define BOARD(n)                                                                                   \
    { ROWS(n, 0), ROWS(n, 2), ROWS(n, 4), ROWS(n, 6), ROWS(n, 8), ROWS(n, 10), ROWS(n, 12) }
    static const BitboardRows BOARDS[] = {BOARD(0), BOARD(2),  BOARD(4),  BOARD(6),
                                          BOARD(8), BOARD(10), BOARD(12), BOARD(14)};
#undef BOARD
#undef ROWS
#undef ROW
    return (Bitboard)BOARDS[size >> 1];
}

// Takes any number: one that is no point of the board is in no set of the board's points.
ALWAYS_INLINE bool bitboard_has(Bitboard set, Point point) {
    return set[(point >> 6) & 3] >> (point & 63) & 1;
}

ALWAYS_INLINE bool bitboard_any(Bitboard set) {
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true(LOW_HALF(set) | HIGH_HALF(set));
#else
    return (set[0] | set[1] | set[2] | set[3]) != 0;
#endif
}

ALWAYS_INLINE bool bitboard_equal(Bitboard a, Bitboard b) {
    return !bitboard_any(a ^ b);
}

ALWAYS_INLINE int bitboard_count(Bitboard set) {
    return __builtin_popcountll(set[0]) + __builtin_popcountll(set[1]) +
           __builtin_popcountll(set[2]) + __builtin_popcountll(set[3]);
}

#ifdef __AVX2__
// The number of points in each of the four words.
ALWAYS_INLINE Bitboard bitboard_count_words(Bitboard set) {
#if defined(__AVX512VPOPCNTDQ__) && defined(__AVX512VL__)
    return (Bitboard)_mm256_popcnt_epi64((__m256i)set);
#else
    // Population count by shuffle: looks up each half byte's count, and sums a word's bytes.
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
    __m256i low = _mm256_shuffle_epi8(counts, (__m256i)(set & low_halves));
    __m256i high = _mm256_shuffle_epi8(counts, (__m256i)(set >> 4 & low_halves));
    return (Bitboard)_mm256_sad_epu8(low + high, _mm256_setzero_si256());
#endif
}
#endif

// Counts eight sets at once, each into one byte of the result, the first lowest.
ALWAYS_INLINE uint64_t bitboard_count_eight(const Bitboard sets[8]) {
#ifdef __AVX2__
    Bitboard packed = BITBOARD_EMPTY;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        packed |= bitboard_count_words(sets[i]) << 8 * i;
    __m128i halves =
        _mm256_castsi256_si128((__m256i)packed) + _mm256_extracti128_si256((__m256i)packed, 1);
    return (uint64_t)(halves + _mm_srli_si128(halves, 8))[0];
#else
    uint64_t counts = 0;
    for (int i = 0; i < 8; i++)
        counts |= (uint64_t)bitboard_count(sets[i]) << 8 * i;
    return counts;
#endif
}

// Moves every point one step. Points may leave the board, so intersect the result with something.
ALWAYS_INLINE Bitboard bitboard_shift(Bitboard set, Direction direction) {
    if (direction == EAST)
        return (Bitboard)((BitboardRows)set << 1);
    if (direction == WEST)
        return (Bitboard)((BitboardRows)set >> 1);
#ifdef __AVX2__
    __m256i rows = (__m256i)set;
    if (direction == NORTH)
        return (Bitboard)_mm256_alignr_epi8(rows, _mm256_permute2x128_si256(rows, rows, 0x08), 14);
    return (Bitboard)_mm256_alignr_epi8(_mm256_permute2x128_si256(rows, rows, 0x81), rows, 2);
#elif defined(__wasm_simd128__)
    BitboardRows rows = (BitboardRows)set, none = {0};
    if (direction == NORTH)
        return (Bitboard)__builtin_shufflevector(none, rows, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
                                                 25, 26, 27, 28, 29, 30);
    return (Bitboard)__builtin_shufflevector(rows, none, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
                                             14, 15, 16);
#else
    if (direction == NORTH)
        return set << 16 | (Bitboard){0, set[0], set[1], set[2]} >> 48;
    return set >> 16 | (Bitboard){set[1], set[2], set[3], 0} << 48;
#endif
}

// The points whose neighbour in `direction` is in `set`.
ALWAYS_INLINE Bitboard bitboard_facing(Bitboard set, Direction direction) {
    return bitboard_shift(set, direction_opposite(direction));
}

ALWAYS_INLINE Bitboard bitboard_neighbours(Bitboard set) {
    return bitboard_shift(set, EAST) | bitboard_shift(set, WEST) | bitboard_shift(set, NORTH) |
           bitboard_shift(set, SOUTH);
}

// The points of `set`, and the eight around each.
ALWAYS_INLINE Bitboard bitboard_around(Bitboard set) {
    Bitboard row = set | bitboard_shift(set, EAST) | bitboard_shift(set, WEST);
    return row | bitboard_shift(row, NORTH) | bitboard_shift(row, SOUTH);
}

// Bit scan: walks through a set, lowest point first; see FOR_EACH_POINT.
typedef struct {
    Bitboard words;
    unsigned words_left; // a bit for each word that still holds points
} BitboardWalk;

ALWAYS_INLINE BitboardWalk bitboard_walk(Bitboard set) {
#ifdef __AVX2__
    unsigned empty_words = (unsigned)_mm256_movemask_pd((__m256d)(set == 0));
#elif defined(__wasm_simd128__)
    unsigned empty_words = wasm_i64x2_bitmask(wasm_i64x2_eq(LOW_HALF(set), (v128_t){0})) |
                           wasm_i64x2_bitmask(wasm_i64x2_eq(HIGH_HALF(set), (v128_t){0})) << 2;
#else
    unsigned empty_words = (unsigned)(!set[0] + 2 * !set[1] + 4 * !set[2] + 8 * !set[3]);
#endif
    return (BitboardWalk){set, empty_words ^ 15};
}

// Written without branches: where one word ends is too hard for the processor to guess.
ALWAYS_INLINE bool bitboard_walk_next(BitboardWalk *walk, Point *point) {
    if (!walk->words_left)
        return false;
    int index = __builtin_ctz(walk->words_left);
    uint64_t word = walk->words[index];
    *point = 64 * index + __builtin_ctzll(word);
    word &= word - 1;
    walk->words[index] = word;
    walk->words_left &= walk->words_left - (word == 0);
    return true;
}

// FOR_EACH_POINT(stone, position->stones[WHITE]) { ... }; `break` and `continue` work as usual.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared
#define FOR_EACH_POINT(point, set)                                                                 \
    for (Point point = 0, point##_once = 1; point##_once; point##_once = 0)                        \
        for (BitboardWalk point##_walk = bitboard_walk(set);                                       \
             bitboard_walk_next(&point##_walk, &point);)
// NOLINTEND(bugprone-macro-parentheses)

// The lowest point, or NO_POINT.
ALWAYS_INLINE Point bitboard_first(Bitboard set) {
    BitboardWalk walk = bitboard_walk(set);
    Point first = NO_POINT;
    bitboard_walk_next(&walk, &first);
    return first;
}

// Writes each bit as a byte of 0 or 1, the lowest first.
ALWAYS_INLINE void bitboard_spread_bits(uint32_t bits, uint8_t bytes[32]) {
#ifdef __AVX2__
    const int64_t ones = 0x0101010101010101;
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits),
                                         _mm256_setr_epi64x(0, ones, 2 * ones, 3 * ones));
    copies &= _mm256_set1_epi64x((int64_t)0x8040201008040201);
    __m256i spread = _mm256_min_epu8(copies, _mm256_set1_epi8(1));
#else
    typedef uint32_t Words __attribute__((vector_size(32)));
    Words fours = bits >> (Words){0, 4, 8, 12, 16, 20, 24, 28} & 15;
    // The product is four copies, seven bits apart, so bit n of copy n begins byte n.
    Words spread = fours * 0x00204081 & 0x01010101;
#endif
    __builtin_memcpy(bytes, &spread, sizeof spread);
}
