// Reads all the games of some files and folders, with a progress bar and warnings.
#pragma once

#include "book/store/book.h"
#include "jiuqi/cli/reporting.h"
#include "record/reader.h"

typedef struct {
    const Rules *rules;   // for games that name none; may be NULL
    const char *encoding; // may be NULL
    // A failure ends the reading, and gets the game's place put before it.
    bool (*take)(const Record *record, void *context, Error *error);
    // May be NULL, and then a book is no source of games.
    bool (*take_book)(const Book *book, void *context, Error *error);
    void *context;
    // Whether a file without a game needs only a warning, even if it was named. May be NULL.
    bool (*may_lack_games)(const char *path);
    const Reporting *reporting; // whose files are not read, and must not be games in the folders
    RecordCounts counts;        // of all that has been read
    const char *path;           // of the file being read
} Collection;

// A file in a folder that holds no game gives a warning. Any other that cannot be read, and a
// folder without a game, are failures.
bool collection_read(Collection *collection, const char *const *paths, int count, Error *error);
// Tells of games that were cut short or skipped, and of `copies` that were not counted.
void collection_note_counts(const RecordCounts *counts, int64_t copies);
