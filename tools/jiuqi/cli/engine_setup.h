// The options that set up an engine, such as --book, --threads and --weights.
#pragma once

#include "book/advice.h"
#include "engine/engine.h"
#include "jiuqi/cli/options.h"

// Zero is the default for each.
typedef struct {
    const char *book;
    const char *weights;
    bool no_book;
    int book_variety;
    int threads;
    int hash_mb;
    uint64_t seed;
} EngineSetup;

#define OPTIONS_ENGINE(setup)                                                                      \
    OPTION_BOOK(&(setup)->book), OPTION_NO_BOOK(&(setup)->no_book),                                \
        OPTION_THREADS(&(setup)->threads), OPTION_HASH(&(setup)->hash_mb),                         \
        OPTION_WEIGHTS(&(setup)->weights), OPTION_SEED(&(setup)->seed)

#define OPTION_VARIETY(setup)                                                                      \
    OPTION_INT("--variety", "N", &(setup)->book_variety, 0, MAX_BOOK_VARIETY,                      \
               "vary the book's moves, from 0 (default) to 100")

// The engine's warnings go to standard error. NULL on failure.
Engine *setup_engine(const EngineSetup *setup, Error *error);
