// A session on disk: the autosave that survives a crash, and records of the game.
#pragma once

#include "record/format.h"
#include "session/engine_config.h"
#include "session/session.h"

// From a game's first step on, writes every change to `path`, atomically. Fails if another session
// is using that file. No other game is ever overwritten: one that is there is first copied to the
// next free name of play.1.yaml, play.2.yaml and so on.
bool session_autosave(Session *session, const char *path, Error *error);

// Starts saving before the first step, for a game that the user has just made.
void session_claim_autosave(Session *session);

// Says what the command line chose for the engine, which is set up so already. Games are saved with
// that. A saved game brings its own back, wherever the command line chose nothing.
void session_set_engine_config(Session *session, const EngineConfig *chosen);

// Goes on with the game in `path`, with its settings and clocks, and keeps saving there.
bool session_resume(Session *session, const char *path, Error *error);

// Goes on with a copy of the game in `path`, as a new game for the autosave.
bool session_load(Session *session, const char *path, Error *error);

// As session_autosave() and session_resume(), in the state folder: play.yaml for the name "play".
// If another session is saving there, a new game takes play-2.yaml, and so on.
bool session_autosave_by_name(Session *session, const char *name, Error *error);
bool session_resume_by_name(Session *session, const char *name, Error *error);
// Sets `path` to the first of those places. It makes no folder.
bool session_usual_path(const char *name, Buffer *path, Error *error);

// Whether `path` holds a game that is not over.
bool session_file_is_unfinished(const char *path);

typedef struct {
    const char *path;    // NULL without an autosave
    const char *failure; // why the last save failed, or NULL; the game goes on regardless
    const char *kept_as; // where this game's first save put an unfinished game, or NULL
    bool claimed;        // the file holds this game, and not an earlier one
} AutosaveStatus;

AutosaveStatus session_autosave_status(const Session *session);

// Adds the game as a record in UTF-8. Each position that was set up begins a further game in the
// same text. `losses`, unless NULL, gains the RecordLoss bits of what the format cannot hold.
bool session_write_record(const Session *session, RecordFormat format, Buffer *out,
                          unsigned *losses, Error *error);
