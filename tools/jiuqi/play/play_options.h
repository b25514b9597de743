// The command line of `jiuqi play`.
#pragma once

#include "app/wording.h"
#include "jiuqi/cli/engine_options.h"
#include "jiuqi/cli/setup.h"
#include "session/session.h"

// The flags that settle a game's settings. A choice that is not given is -1, and the rest are zero.
typedef struct {
    int engine_side, style, view, movetime_ms, depth;
    int64_t nodes;
    bool ponder;
    const char *level, *clock, *increment, *relay, *names[2];
} GivenSettings;

typedef struct {
    Setup setup;
    EngineSetup engine;
    GivenSettings given;
    const char *autosave; // NULL for the usual place
    const char *save;
    bool no_autosave;
    bool no_board;
    bool resume;
} PlayOptions;

// Returns EXIT_DONE, or the status to exit with.
int play_options_parse(PlayOptions *options, int argc, char **argv);

// The settings of a new game.
bool play_options_settle(const PlayOptions *options, SessionSettings *settings, Error *error);
// Makes each flag take effect on a resumed game, or fails and changes nothing.
bool play_options_amend(const PlayOptions *options, Session *session, Error *error);
