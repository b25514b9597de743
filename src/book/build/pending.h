// What a BookWriter holds until it commits: pending entries and games, in any order. writer.c
// gathers them, and commit.c writes them out.
#pragma once

#include "book/build/copies.h"
#include "book/build/writer.h"

// Where a book's old contents and its additions disagree, it matters which came first. A move that
// is retracted takes back the counts of an old game, which a new copy has changed.
typedef enum { AGE_OLD, AGE_RETRACTED, AGE_NEW } Age;

struct BookWriter {
    Buffer path;
    WriteOptions options;
    BookInfo info; // whose least games are 0 until they are set
    bool has_rules;
    PatternSet patterns;
    SourceList sources;
    Copies games;
    Sorter *moves; // each item is the key, the Age, the position's mirrors and the move
    Buffer item;
    KeyCache keys;
    bool keeps_entries; // the old book's are copied, so its games are counted already
};

// Whether this is what a sync replaces, which is there only to be compared with.
static inline bool pending_is_replaced(const BookWriter *writer, Age age) {
    return writer->options.sync && age == AGE_OLD;
}

// Each leaves out what a book with the writer's rules may not hold.
bool pending_add_move(BookWriter *writer, const Position *position, const BookMove *move, Age age,
                      Error *error);
bool pending_add_book(BookWriter *writer, const Book *book, Age age, Error *error);
