// The command line of `jiuqi play`.
#pragma once

#include "jiuqi/cli/engine_setup.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/cli/wording.h"
#include "session/session.h"

typedef struct {
    Setup setup;
    EngineSetup engine;
    SessionSettings settings;
    const char *autosave; // NULL for the usual place
    const char *save;
    bool no_autosave;
    bool no_board;
    bool resume;
} PlayOptions;

// Returns EXIT_DONE, or the status to exit with.
int play_options_parse(PlayOptions *options, int argc, char **argv);
