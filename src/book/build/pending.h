// All that goes into a book, gathered in any order and then written out in the order of its keys.
// Writing in order keeps the time in proportion to the size, and fills LMDB's pages.
#pragma once

#include "book/build/copies.h"
#include "book/build/writer.h"
#include "book/store/draft.h"

// Where the old contents of a book and new pending disagree, it matters which came first.
typedef enum { AGE_OLD, AGE_NEW } Age;

typedef struct {
    BookInfo info;
    PatternSet patterns;
    WriteOptions options;
    SourceList sources;
    Copies games;
    Sorter *moves; // each item is the key, the Age, the position's mirrors and the move
    Buffer item;
} Pending;

// The rules in `info` are left for the caller to set. Call pending_destroy() even on failure.
bool pending_init(Pending *pending, Error *error);
void pending_destroy(Pending *pending);

// Whether what people gave the book at this age is only there to be compared with.
static inline bool pending_is_replaced(const Pending *pending, Age age) {
    return pending->options.sync && age == AGE_OLD;
}

// Each leaves out what the pending's rules do not serve.
bool pending_add_game(Pending *pending, BookGame *game, Age age, Error *error);
bool pending_add_move(Pending *pending, const Position *position, const BookMove *move, Age age,
                      Error *error);
bool pending_add_book(Pending *pending, const Book *book, Age age, Error *error);

// What each stage of the writing works with.
typedef struct {
    Pending *pending;
    BookDraft *draft;
    const BookListener *listener;
    WriteSummary *summary;
    int64_t items_done; // in this stage
} PendingWriting;

// pending_games.c: writes the games, and adds their moves to the pending.
bool pending_write_games(PendingWriting writing, Error *error);
// pending_write.c: writes everything, and so uses the pending up. `listener` may be NULL.
bool pending_write(Pending *pending, BookDraft *draft, const BookListener *listener,
                   WriteSummary *summary, Error *error);
