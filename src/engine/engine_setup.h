// All of an engine's settings at once, for whoever makes engines on a user's behalf.
#pragma once

#include "engine/engine.h"

// Zero is the default for each.
typedef struct {
    const char *book; // one path or several, as book_stack_open() takes them
    const char *weights;
    bool no_book, no_default_book;
    int book_variety;
    int threads;
    int hash_mb;
    uint64_t seed;
    bool has_variety, has_seed; // whether those were given
} EngineSetup;

// NULL on failure. `warn` may be NULL.
Engine *engine_from_setup(const EngineSetup *setup, EngineWarning *warn, Error *error);
