// The options that describe a game: --rules, --fen and --moves.
#pragma once

#include "jiuqi/cli/options.h"
#include "session/session.h"

// Each is NULL when its option is not given.
typedef struct {
    const char *rules;
    const char *fen;
    const char *moves;
    const Rules *fallback; // the rules without --rules; NULL for the default set
    const char *encoding;  // of a rule set's file
} Setup;

#define OPTIONS_SETUP(setup)                                                                       \
    OPTION_RULES(&(setup)->rules), OPTION_FEN(&(setup)->fen), OPTION_MOVES(&(setup)->moves)

// Initialises `game`. On failure there is nothing to destroy.
bool setup_game(const Setup *setup, Game *game, Error *error);

// For --resume: the rules take effect, and a position or moves must be those that the game began
// with. On failure nothing changes.
bool setup_amend_session(const Setup *setup, Session *session, Error *error);
