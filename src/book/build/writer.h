// Creates a book or adds to one. Nothing touches the file before book_writer_commit(), which joins
// the additions with whatever the book holds by then, so two writers lose nothing of each other's.
#pragma once

#include "book/build/changes.h"
#include "book/store/book.h"

typedef struct BookWriter BookWriter;

typedef struct {
    int patterns;
    int64_t positions, games;          // in the book now
    int64_t new_games, repeated_games; // among those added
    bool notes_cut;                    // at MAX_NOTE_BYTES
    bool scores_differed;              // two sources backed one move up differently
    bool is_personal;                  // the book holds what stripping would leave out
} WriteSummary;

// How to write. Zeroed, it adds to the book and tells nobody.
typedef struct {
    // The additions replace the book's games, marks, notes and lines. Its scores and patterns stay.
    bool sync;
    bool dry_run; // does everything but replace the file
    ChangeListener changes;
    bool strip; // leaves out names, notes, sources and each game's later moves
} WriteOptions;

// Fails at once if the book could not be written, or if the file holds anything but a sound book.
BookWriter *book_writer_create(const char *path, Error *error);
void book_writer_destroy(BookWriter *writer);

// NULL for a new book that has not been given any.
const Rules *book_writer_rules(const BookWriter *writer);
// Call this before adding anything played under these rules. A new book takes them as its own.
// Fails for another board size; under other rules of the same size, only the layout is taken.
bool book_writer_admit(BookWriter *writer, const Rules *rules, Error *error);

// The rules for records that name none: the book's, or the default ones if it has none yet or was
// first built so. Otherwise the same records would be read differently the second time.
Rules book_writer_assumed_rules(const BookWriter *writer);
// Has the book remember that such a record was read under the default rules, which are not its own.
void book_writer_assume_default_rules(BookWriter *writer);

// Call this before adding anything.
void book_writer_set_options(BookWriter *writer, const WriteOptions *options);

// The book keeps this setting. It also keeps its games, so lowering it brings moves back.
void book_writer_set_least_games(BookWriter *writer, int least_games);
// The patterns to be written, for adding to.
PatternSet *book_writer_patterns(BookWriter *writer);

// The sources to be remembered, for adding to. They prevail over those that the book knows.
SourceList *book_writer_sources(BookWriter *writer);

// May cut `game` short.
bool book_writer_add_game(BookWriter *writer, BookGame *game, Error *error);
// Takes a legal move's mark, note and score. Counts come from games alone.
bool book_writer_annotate(BookWriter *writer, const Position *position, const BookMove *move,
                          Error *error);
bool book_writer_add_book(BookWriter *writer, const Book *book, Error *error);

// Waits for other writers, then replaces the file. Only book_writer_destroy() may follow.
// `listener` may be NULL.
bool book_writer_commit(BookWriter *writer, const BookListener *listener, WriteSummary *summary,
                        Error *error);
