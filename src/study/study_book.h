// The games of a study as an opening book, to browse or to save. In such a book a game's source is
// the study's name, and its line is its number in the study.
#pragma once

#include "base/file_lock.h"
#include "book/build/import.h"
#include "engine/job.h"
#include "study/study.h"

enum { MAX_SAVED_BOOK_MOVES = 1000000 }; // the server does nothing else while it writes them

// A book in a temporary file. A zeroed value is none.
typedef struct {
    Book *book;
    Buffer path;
    uint64_t study, book_version; // that it was made from
    int plies;                    // taken of each game
    int left_out;                 // games on another board than the first
} StudyBook;

// A book in the making. It has a copy of the games, so that the study may change meanwhile.
typedef struct {
    Buffer name;
    Buffer texts; // each game's, with a NUL after it
    ImportFilter filter;
    StudyBook made;
    FileLock in_use; // keeps study_books_sweep() away
} StudyBookBuild;

// The book of a study, rebuilt in the background after edits. It is a repertoire, like the book
// that the page saves by default. An edit to a note does not rebuild it, so take notes from the
// games' indexes. Starts zeroed.
typedef struct {
    StudyBook current;
    StudyBookBuild build;
    Job job;
    Error failure; // of the last build; its message is empty if there was none
} StudyBookCache;

void study_book_cache_destroy(StudyBookCache *cache);

// How many moves of each game the cached book takes.
int study_book_plies(const Study *study);

// Collects a finished book, and starts another if the study has changed. Until that is done, the
// book from before the last edits stays `current`; one of another study does not.
void study_book_cache_update(StudyBookCache *cache, const Study *study);

// Removes the temporary books that killed processes have left.
void study_books_sweep(void);

// Adds the bytes of a book file to `out`.
bool study_book_write(const Study *study, const ImportFilter *filter, Buffer *out, Error *error);
