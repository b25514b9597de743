// Seeded pseudo-random numbers (SplitMix64), the same on every machine.
#pragma once

#include <stdint.h>

// Any value is a good seed: `Random random = {seed};`.
typedef struct {
    uint64_t state;
} Random;

#define RANDOM_STRIDE 0x9e3779b97f4a7c15ULL

// The scrambler as constant expressions, so that tables of random numbers can be constants too.
#define RANDOM_FOLD(x, shift) ((x) ^ ((x) >> (shift)))
#define RANDOM_SCRAMBLE(x)                                                                         \
    RANDOM_FOLD(                                                                                   \
        RANDOM_FOLD(RANDOM_FOLD(x, 30) * 0xbf58476d1ce4e5b9ULL, 27) * 0x94d049bb133111ebULL, 31)

static inline uint64_t random_next(Random *random) {
    random->state += RANDOM_STRIDE;
    return RANDOM_SCRAMBLE(random->state);
}

// One of many unrelated generators from one seed, such as one for each game.
static inline Random random_stream(uint64_t seed, uint64_t index) {
    Random seeder = {seed};
    seeder.state = random_next(&seeder) + index;
    return (Random){random_next(&seeder)};
}

// From 0 to bound - 1.
static inline int random_below(Random *random, int bound) {
    return (int)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
