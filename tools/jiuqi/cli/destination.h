// The one rule for every file that a command writes; docs/saving.md states it for users.
//   - Refused, before any work: an input, a book or weights where something else is written, a
//     picture under the name of another kind of file, and a place that cannot be written.
//   - Any other file is replaced, whole or not at all, and is first kept: other games beside
//     it, and an older version in the state folder.
//   - Games are appended only where the whole file then reads back.
#pragma once

#include "app/wording.h"
#include "base/file_write.h"
#include "record/format.h"

typedef enum { KIND_TEXT, KIND_DIAGRAM, KIND_BOOK, KIND_WEIGHTS } FileKind;
// Books and weights are known by their first bytes, even when damaged. All else counts as text.
FileKind file_kind_held(const char *path);

// Only `path` must be given. NULL and "-" are standard output.
typedef struct {
    const char *path;
    FileKind kind;
    const char *const *inputs; // the files that the command reads; any may be NULL
    int input_count;
    // The earlier file holds other games, not an older version of these, so it is kept in sight.
    bool new_games;
    Fingerprint own; // of what this run last wrote there, which is not worth keeping

    // Between destination_begin() and destination_commit():
    FileLock lock;
    Fingerprint earlier;
    Replacement file;
} Destination;

bool destination_is_stdout(const char *path);

// Call it before the work. It changes nothing.
bool destination_check(const Destination *destination, Error *error);
// The part of that check which finds a fault in the command line itself.
bool destination_check_usage(const Destination *destination, Error *error);

// Checks, takes the lock, and returns the stream to write to, or NULL. A command that also reads
// the file does so after this.
FILE *destination_begin(Destination *destination, Error *error);
// Keeps the earlier file, says where, and puts the new one in its place. Fails if another
// program has changed the file since the beginning.
bool destination_commit(Destination *destination, Error *error);
// Leaves the earlier file as it was. Does nothing before a beginning or after a commit.
void destination_abandon(Destination *destination);

// All of the above in one call.
bool destination_write(Destination *destination, const void *bytes, size_t count, Error *error);

// For --save, whose games are YAML where the name suggests no format: says so if it suggests
// something else, as .html does.
void destination_warn_of_yaml(const char *path);

// Makes sure that games in `format` can be added with file_append(). It creates the file or ends
// its last line, and changes nothing on failure. `rules` are for games that name none.
bool destination_prepare_append(const char *path, RecordFormat format, const Rules *rules,
                                Error *error);
