// The transposition table, shared by all threads without locks.
#pragma once

#include "base/error.h"
#include "rules/choice.h"
#include "search/tuning.h"

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Choice choice;
    int16_t score;
    int16_t depth;
    uint8_t bound;
    uint8_t age;
} TableEntry;
_Static_assert(sizeof(TableEntry) == sizeof(uint64_t), "an entry is one atomic word");

// `check` is the key and the lock XOR the entry, so a slot that two threads wrote at once matches
// no position.
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t entry;
} TableSlot;

enum { BUCKET_SLOTS = 4 }; // one cache line

typedef struct {
    TableSlot slots[BUCKET_SLOTS];
} TableBucket;

typedef struct {
    TableBucket *buckets;
    size_t bucket_count;
    uint8_t age; // of the current search; 0 while the table is empty
} Table;

// A zeroed Table can be resized. On failure it stays as it was.
bool table_resize(Table *table, int megabytes, Error *error);
void table_destroy(Table *table);
void table_clear(Table *table);
void table_begin_search(Table *table);
int table_permille_full(const Table *table);

// The position's hash, with the unfinished part of the move, such as removals owed, mixed in.
static inline Zobrist table_hash(const Position *position) {
    const Turn *turn = &position->turn;
    int state = turn->focus << 8 | turn->owed << 4 | turn->must_hop << 2 | (int)turn->stage;
    uint64_t mixed = (uint64_t)state * UINT64_C(0xd6e8feb86659fd93);
    return zobrist_xor(position->hash, (Zobrist){(uint32_t)(mixed >> 32), (uint32_t)mixed});
}

static inline TableBucket *table_bucket(const Table *table, Zobrist hash) {
    return &table->buckets[(uint64_t)hash.key * table->bucket_count >> 32];
}

// Whether the slot holds this position. Gives the slot's entry either way.
static inline bool table_read_slot(TableSlot *slot, Zobrist hash, TableEntry *entry) {
    uint64_t check = atomic_load_explicit(&slot->check, memory_order_relaxed);
    uint64_t word = atomic_load_explicit(&slot->entry, memory_order_relaxed);
    memcpy(entry, &word, sizeof word);
    return (check ^ word) == ((uint64_t)hash.lock << 32 | hash.key);
}

// The bound is BOUND_NONE if the position is not there.
static inline TableEntry table_probe(const Table *table, Zobrist hash) {
    TableBucket *bucket = table_bucket(table, hash);
    TableEntry entry;
    for (int i = 0; i < BUCKET_SLOTS; i++)
        if (table_read_slot(&bucket->slots[i], hash, &entry))
            return entry;
    return (TableEntry){.choice = NO_CHOICE, .bound = BOUND_NONE};
}

// Replaces the position's own entry, or else the bucket's shallowest or oldest.
static inline void table_store(const Table *table, Zobrist hash, TableEntry entry) {
    enum { DEPTH_LOST_PER_SEARCH = 2 * ONE_MOVE };
    TableBucket *bucket = table_bucket(table, hash);
    int victim = 0, least_worth = INT16_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        TableEntry old;
        if (table_read_slot(&bucket->slots[i], hash, &old)) {
            entry.choice = entry.choice == NO_CHOICE ? old.choice : entry.choice;
            victim = i;
            break;
        }
        int worth = old.depth - DEPTH_LOST_PER_SEARCH * (uint8_t)(table->age - old.age);
        victim = worth < least_worth ? i : victim;
        least_worth = worth < least_worth ? worth : least_worth;
    }
    entry.age = table->age;
    uint64_t word;
    memcpy(&word, &entry, sizeof word);
    uint64_t check = ((uint64_t)hash.lock << 32 | hash.key) ^ word;
    atomic_store_explicit(&bucket->slots[victim].check, check, memory_order_relaxed);
    atomic_store_explicit(&bucket->slots[victim].entry, word, memory_order_relaxed);
}
