// The options that set up an engine: --book, --no-book, --threads, --hash, --weights and --seed.
#pragma once

#include "cli/options.h"
#include "engine/engine.h"

// Zero is the default for each.
typedef struct {
    const char *book;
    const char *weights;
    bool no_book;
    int threads;
    int hash_mb;
    uint64_t seed;
} EngineSetup;

#define OPTIONS_ENGINE(setup)                                                                      \
    OPTION_BOOK(&(setup)->book), OPTION_NO_BOOK(&(setup)->no_book),                                \
        OPTION_THREADS(&(setup)->threads), OPTION_HASH(&(setup)->hash_mb),                         \
        OPTION_WEIGHTS(&(setup)->weights), OPTION_SEED(&(setup)->seed)

// The engine's warnings go to standard error. NULL on failure.
Engine *setup_engine(const EngineSetup *setup, Error *error);
