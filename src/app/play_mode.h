// Play mode: a session (session/session.h) behind /api/play.
#pragma once

#include "app/move_input.h"
#include "session/session.h"

typedef struct {
    Session *session;
    MoveInput input;
    int64_t epoch;           // counts the actions, from a number that differs from run to run
    SessionEvent event;      // the engine's last move, hint or failure; EVENT_NONE once it is stale
    const char *kept_beside; // the autosave's path, even if it cannot be written; or NULL
    bool resumable;          // the autosave still holds an unfinished game from an earlier run
    bool untouched; // nobody has asked for any game, so the page may resume that one unasked
    bool resumed;   // and no move has been made since
    double clock_gains_ms[2]; // what undo and redo have added to each clock since it was last set
} PlayMode;

// The engine must outlive the mode. A zeroed mode may be destroyed.
bool play_mode_init(PlayMode *play, Engine *engine, Error *error);
void play_mode_destroy(PlayMode *play);

// Lets the engine work. Call it every few milliseconds, and after every action.
void play_mode_update(PlayMode *play);

extern const Action PLAY_ACTIONS[];

// play_json.c
json_t *play_mode_json(PlayMode *play);
// Reads "settings", of which any part may be left out. On failure they may be half changed.
bool field_settings(const json_t *object, SessionSettings *settings, Error *error);
// A time on a clock. A person typed it, so a refusal calls it `label`, and not by its key.
bool field_time(const json_t *object, const char *key, const char *label, double *ms, Error *error);
