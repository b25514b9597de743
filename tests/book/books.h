// Books for tests, made by the real program in the test's folder.
#pragma once

#include "base/numbers.h"
#include "book/probe.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"

// Runs `jiuqi book ...`, which must succeed.
#define BOOK(...) succeeded(JIUQI("book", __VA_ARGS__))
// Adds records given as text to a book: BUILD(records, "a.book", "--ply", "6").
#define BUILD(records, ...)                                                                        \
    succeeded(JIUQI_WITH_INPUT(records, "book", "build", "-", "-o", __VA_ARGS__))
Run succeeded(Run run);

// These last until the test ends.
const Book *open_book(const char *name);
const BookEntry *probe_position(const Book *book, const Position *position);
const BookEntry *probe_after(const Book *book, const char *moves);

// Fails the test unless the entry has this very move.
const BookMove *listed(const BookEntry *entry, const char *move);

// YAML records of `count` different games with these moves and this result.
const char *games_with(const char *moves, const char *result, int count);
// One line each of random placements. Different seeds give different games.
const char *random_openings(uint64_t seed, int count, int plies);
// The book's export.
const char *exported(const char *name);
int64_t games_in(const char *name);
