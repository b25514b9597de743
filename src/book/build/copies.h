// Brings the copies of each game together by sorting on their digests, however many games there
// are: the same record twice, its mirror image, or a truncated copy. Books and statistics both
// count by this.
#pragma once

#include "book/build/truncated.h"
#include "book/store/sorter.h"

// Starts zeroed.
typedef struct {
    Sorter *sorter;
    IncompleteGames incomplete;
    Buffer item;
} Copies;

void copies_destroy(Copies *copies);
int64_t copies_count(const Copies *copies);

// May renew a stored game's digest. A game that `is_leaving` is there only to be compared with, so
// it counts neither as a truncated game nor as the whole of one.
bool copies_add(Copies *copies, BookGame *game, uint64_t rank, bool is_leaving, Error *error);
// Takes those games for copies that are given the same key, and no others.
bool copies_add_under(Copies *copies, uint64_t key, const BookGame *game, uint64_t rank,
                      Error *error);

// The copies of a game come one after another, by rank, with one digest. They are read but not
// played, and the visitor may change or swap them. More may be added afterwards.
typedef bool CopyVisitor(BookGame *game, uint64_t rank, void *context, Error *error);
bool copies_visit(Copies *copies, const Rules *rules, CopyVisitor *visit, void *context,
                  Error *error);
