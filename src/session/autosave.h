// All that is saved of a session, and the file that holds it. docs/formats.md has the format.
#pragma once

#include "base/file_write.h"
#include "session/engine_config.h"
#include "session/settings.h"

typedef struct {
    SessionSettings settings;
    EngineConfig engine;
    GameLog log;
    double clock_ms[2]; // when they were last read
    bool paused;        // by request
    bool held;          // paused by an undo or a set-up that left the engine to move
} SavedSession;

bool saved_session_write(const SavedSession *saved, Buffer *out, Error *error);
// Free `log.steps` afterwards. On failure there is nothing to free.
bool saved_session_read(SavedSession *saved, const char *path, Error *error);

typedef struct {
    char *path; // NULL when off
    FileLock lock;
    bool claimed;     // the file holds this game, and not an earlier one
    Fingerprint seen; // of the file as it was last read or written
    bool failed;
    Error failure;
    Buffer kept_as; // where the unfinished game that was in the file has been copied
} Autosave;

// Copies any other game out of the way first.
void autosave_write(Autosave *autosave, const SavedSession *saved);
void autosave_destroy(Autosave *autosave);

typedef struct {
    SessionSettings settings;
    Result result;
    int plies;
    bool empty; // it holds only settings and an empty board
} SavedSummary;

// False if `path` holds no saved game.
bool autosave_summarize(const char *path, SavedSummary *summary);
