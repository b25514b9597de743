// The options that set up an engine, such as --book, --threads and --weights.
#pragma once

#include "book/advice.h"
#include "engine/engine_setup.h"
#include "jiuqi/cli/options.h"
#include "session/session.h"

#define OPTIONS_ENGINE(setup)                                                                      \
    OPTION_BOOKS(&(setup)->book, BOOK_PATH_SEPARATOR),                                             \
        OPTION_NO_DEFAULT_BOOK(&(setup)->no_default_book), OPTION_NO_BOOK(&(setup)->no_book),      \
        OPTION_THREADS(&(setup)->threads), OPTION_HASH(&(setup)->hash_mb),                         \
        OPTION_WEIGHTS(&(setup)->weights), OPTION_NOTED_SEED(&(setup)->seed, &(setup)->has_seed)

#define OPTION_VARIETY(setup)                                                                      \
    {                                                                                              \
        "--variety", "N",                                                                          \
            N_("vary the book's moves, from 0 to 100 (default 50, or 0 with --seed)"),             \
            .integer = &(setup)->book_variety, .highest = MAX_BOOK_VARIETY,                        \
            .given = &(setup)->has_variety                                                         \
    }

// For games against people, who could otherwise prepare for the one line that the book plays.
// Unless a seed is given, each run also gets its own.
void setup_usual_variety(EngineSetup *setup);

// The engine's warnings go to standard error. NULL on failure.
Engine *setup_engine(const EngineSetup *setup, Error *error);
// Has a session save these options with its games, and prefer them to those of a resumed game.
void setup_session_engine(const EngineSetup *setup, Session *session);
