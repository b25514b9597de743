// A book's file: four named LMDB databases, and then a seal. It is never changed in place. A draft
// is filled beside it and renamed over it, so a write lands whole or not at all.
//
//   Database   Key                 Value
//   meta       "meta"              the format, the rules and the least games (book.c)
//   meta       "sources"           how each source was read, from format 3 on (sources.c)
//   patterns   "patterns"          the patterns (book.c)
//   positions  a BookKey (key.h)   its moves (entry.c)
//   games      an 8-byte digest    the game (book_game.c)
//
// bytes.h says how numbers, texts and moves are written.
#pragma once

#include "base/file_write.h"
#include "book/store/bytes.h"

#include <lmdb.h>

typedef enum { DATABASE_META, DATABASE_PATTERNS, DATABASE_POSITIONS, DATABASE_GAMES } BookDatabase;
enum { DATABASE_COUNT = 4 };

// Open for reading. Starts zeroed.
typedef struct {
    const char *path;
    MDB_env *environment;
    MDB_dbi databases[DATABASE_COUNT];
    int64_t record_counts[DATABASE_COUNT];
} BookFile;

// Checks the seal first. `path` must outlive the file. Call book_file_close() even on failure.
bool book_file_open(BookFile *file, const char *path, Error *error);
void book_file_close(BookFile *file);

// `value->data` is NULL if there is no such record. The bytes stay valid until the file is closed.
// False without memory.
bool book_file_get(const BookFile *file, BookDatabase database, Bytes key, Bytes *value);
// Goes through a database in the order of its keys. A zeroed one has ended.
typedef struct BookCursor {
    const BookFile *file;
    MDB_txn *transaction;
    MDB_cursor *cursor;
    Bytes key, value; // of the present record; `key.data` is NULL at the end
} BookCursor;

// Stands on the first record. Call book_cursor_close() even on failure.
bool book_cursor_open(BookCursor *cursor, const BookFile *file, BookDatabase database,
                      Error *error);
bool book_cursor_next(BookCursor *cursor, Error *error);
void book_cursor_close(BookCursor *cursor);

// Visits a database in the order of its keys, until `visit` fails or Ctrl-C is pressed.
typedef bool RecordVisitor(Bytes key, Bytes value, void *context, Error *error);
bool book_file_scan(const BookFile *file, BookDatabase database, RecordVisitor *visit,
                    void *context, Error *error);
// Reports a record that cannot be decoded, and returns false.
bool book_file_damaged(const BookFile *file, BookDatabase database, Error *error);

// A file being written.
typedef struct BookDraft {
    Replacement file;
    MDB_env *environment;
    MDB_dbi databases[DATABASE_COUNT];
    MDB_txn *batch;
    MDB_cursor *ends[DATABASE_COUNT]; // of this batch, which spare each append a search
    size_t batch_bytes;
} BookDraft;

bool draft_begin(BookDraft *draft, const char *path, Error *error);
// Within a database, each key must be greater than the last. A `value` that has failed is out of
// memory.
bool draft_append(BookDraft *draft, BookDatabase database, Bytes key, Bytes value, Error *error);
// Seals the draft, and renames it over the old file.
bool draft_publish(BookDraft *draft, Error *error);
// Call this in every case. Unless the draft was published, the old file stays as it was.
void draft_destroy(BookDraft *draft);
