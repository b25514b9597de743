// An opening book, open for reading. It never changes, so threads may share it, and a writer that
// replaces its file does not disturb it. book_file.h describes the file, and docs/formats.md its
// versions.
#pragma once

#include "book/store/book_game.h"
#include "book/store/entry.h"
#include "book/store/key.h"
#include "book/store/sources.h"
#include "patterns/race.h"

typedef struct Book Book;

typedef struct {
    Rules rules;
    int least_games; // moves that fewer games back, and nothing else, are left out
    int64_t positions;
    int64_t games;
    int format;                 // of the file; the next write makes it BOOK_FORMAT
    bool assumes_default_rules; // for records that name none, as its first build did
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

// Adds the sources that the book remembers.
bool book_read_sources(const Book *book, SourceList *list, Error *error);
// Replaces the entry's moves by those stored under the key, if any. False without memory.
bool book_read_entry(const Book *book, const BookKey *key, BookEntry *entry);

// How far a game is played out as it is read. Playing takes most of the time.
typedef enum { REPLAY_NONE, REPLAY_COUNTED, REPLAY_ALL } ReplayExtent;

// Replaces `game` by the one with this digest, which the book must have, and plays none of it.
bool book_read_game(const Book *book, uint64_t digest, BookGame *game, Error *error);

// These go through a book in the order of its keys, until the visitor fails or Ctrl-C is pressed.
// The visitor may change what it is given.
typedef bool BookGameVisitor(BookGame *game, void *context, Error *error);
bool book_walk_games(const Book *book, ReplayExtent extent, BookGameVisitor *visit, void *context,
                     Error *error);
// `position` is the image that the book keeps, and `key` the KEY_BYTES that it is kept under.
typedef bool EntryVisitor(const uint8_t *key, const Position *position, BookEntry *entry,
                          void *context, Error *error);
bool book_walk_positions(const Book *book, EntryVisitor *visit, void *context, Error *error);
// Only the moves that have more than counts, and without their counts.
bool book_walk_annotations(const Book *book, EntryVisitor *visit, void *context, Error *error);

// The positions' records as they are stored, for copying.
struct BookCursor;
bool book_open_entries(const Book *book, struct BookCursor *cursor, Error *error);

// Writes the records that book_open() and book_read_sources() read.
struct BookDraft;
bool book_write_settings(struct BookDraft *draft, const BookInfo *info, const PatternSet *patterns,
                         SourceList *sources, Error *error);

// Is told how far a long job on a book has got.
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
