// Simplified ABDADA: a thread claims each position that it is searching, and the others leave that
// choice until last. So they share a position's choices out, and find each other's results in the
// transposition table. A claim is only a hint, so one may be lost or mistaken.
#pragma once

#include "search/table.h"

enum {
    CLAIM_SLOTS = 1 << 13,
    MAX_DEFERRED = 16 // choices of one position
};

typedef struct {
    _Atomic uint32_t locks[CLAIM_SLOTS];
} Claims;

static inline bool claims_have(Claims *claims, Zobrist hash) {
    return atomic_load_explicit(&claims->locks[hash.key % CLAIM_SLOTS], memory_order_relaxed) ==
           hash.lock;
}

static inline void claims_set(Claims *claims, Zobrist hash, bool claimed) {
    atomic_store_explicit(&claims->locks[hash.key % CLAIM_SLOTS], claimed ? hash.lock : 0,
                          memory_order_relaxed);
}
