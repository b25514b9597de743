// An opening book, open for reading. It never changes, so threads may share it, and a writer that
// replaces its file does not disturb it. docs/book.md describes the file.
#pragma once

#include "base/buffer.h"
#include "patterns/race.h"

#include <stdint.h>

enum { BOOK_FORMAT = 3 };

typedef struct Book Book;

typedef struct {
    Rules rules;
    int least_games; // moves that fewer games back, and nothing else, are left out
    int64_t positions;
    int64_t games;
    int format; // of the file; the next write makes it BOOK_FORMAT
} BookInfo;

// NULL as the path is the default book. Reads the whole file once, to check its seal.
Book *book_open(const char *path, Error *error);
// For writers: sets `*book` to NULL if there is no file yet, or an empty one as from mktemp.
bool book_open_if_there(const char *path, Book **book, Error *error);
void book_close(Book *book);

const char *book_path(const Book *book);
const BookInfo *book_info(const Book *book);
// The book's patterns and the race for them.
const Race *book_race(const Book *book);

typedef struct {
    void (*hear)(const char *stage, int64_t done, int64_t total, void *context);
    void *context;
} BookListener;

// Call for every item, of which one in many is passed on. `listener` may be NULL.
static inline void book_listener_tell(const BookListener *listener, const char *stage, int64_t done,
                                      int64_t total) {
    if (listener && done % 1024 == 0)
        listener->hear(stage, done, total, listener->context);
}
