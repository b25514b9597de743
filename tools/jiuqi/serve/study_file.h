// The games of the file that is being studied, with what its reader had to say.
#pragma once

#include "base/buffer.h"
#include "record/record.h"

#include <jansson.h>

enum {
    MAX_STUDY_LINES = 100000, // the server does nothing else while it reads them
    MAX_STUDY_GAMES = 500,
    MAX_STUDY_PLIES = 200000, // variations included
    MAX_STUDY_WARNINGS = 20
};

// A zeroed value may be destroyed.
typedef struct {
    Record *games; // at least one
    int count;
    int capacity;
    json_t *warnings; // an array of strings
} StudyFile;

// Both leave nothing to destroy on failure.
bool study_file_init(StudyFile *file, const Position *start, Error *error);
// From a record file's bytes, in any format and encoding. `rules` serve games that name none.
// Games past the limits are left out, with a warning.
bool study_file_read(StudyFile *file, const char *name, const Buffer *bytes, const Rules *rules,
                     Error *error);
void study_file_destroy(StudyFile *file);
