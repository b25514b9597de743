// All that is saved of a session, and its file format.
#pragma once

#include "session/equipment.h"
#include "session/settings.h"

typedef struct {
    SessionSettings settings;
    Equipment equipment;
    GameLog log;
    double clock_ms[2]; // when they were last read
    bool paused;        // by request
    bool held;          // by an undo or a set-up that left the engine to move
} Journal;

static inline const char *journal_player_name(const Journal *journal, Colour side) {
    return game_log_player_name(journal->settings.players[side].name,
                                journal->settings.players[side].engine);
}

bool journal_write(const Journal *journal, Buffer *out, Error *error);
// Free `log.steps` afterwards. On failure there is nothing to free.
bool journal_read(Journal *journal, const char *path, Error *error);
