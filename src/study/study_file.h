// A study on disk. NAME.yaml is an ordinary record of all its games. NAME.place beside it says
// where the reader was, so that moving about does not rewrite a long file.
#pragma once

#include "base/file_lock.h"
#include "base/fingerprint.h"
#include "study/study.h"

enum { STUDY_PLACE_VERSION = 2, MAX_STUDY_FILE_BYTES = 512 << 20 };

// Starts zeroed, which saves nothing.
typedef struct {
    Buffer path;
    bool claimed;          // the file holds this study, so a save may overwrite it
    uint64_t text_version; // of the study's games, as they are on the disk
    Buffer place;          // the place file, as it is on the disk
    Buffer kept_as;        // where the last save to claim the path put what was there, if anywhere
    bool kept_changes;     // that was this study, as another program had changed it
    Fingerprint seen;      // the games, as they were last read or written
    FileLock lock;
} StudyFile;

void study_file_destroy(StudyFile *file);

// Keeps other commands from writing to the path until the file is destroyed. Saving does it too.
bool study_file_lock(StudyFile *file, Error *error);
// Whether the games on the disk are those that were last read or written. An editor honours no
// lock.
bool study_file_is_unchanged(const StudyFile *file);

// Reads the study at `file->path`, and claims the path if all of it could be read. Without a place
// file, as release 1.0 wrote none, the study opens at its start. NULL on failure.
Study *study_file_load(StudyFile *file, Error *error);

// Writes whatever has changed. If the path is not claimed, or was changed from outside, the study
// there is first kept under a numbered name, unless the same games are kept already.
bool study_file_save(StudyFile *file, Study *study, Error *error);

bool study_file_remove(const char *path, Error *error);

// What tells a saved study from others: its first game's summary and `opening`, and from its place
// file, if it has one, {"id", "name", "games", "edited", "notes", "note"}.
json_t *study_file_summary(const char *path);

// An id or a version in hexadecimal.
typedef struct {
    char text[17];
} StudyIdText;
StudyIdText study_id_text(uint64_t id);
