#include "engine/engine_setup.h"

Engine *engine_from_setup(const EngineSetup *setup, EngineWarning *warn, Error *error) {
    Engine *engine = engine_create(warn, NULL, error);
    if (!engine)
        return NULL;
    engine_set_book_files(engine, setup->book);
    engine_use_book(engine, !setup->no_book);
    engine_use_default_book(engine, !setup->no_default_book);
    engine_set_book_variety(engine, setup->book_variety);
    engine_set_seed(engine, setup->seed);
    if ((!setup->weights || engine_set_weights(engine, setup->weights, error)) &&
        (!setup->threads || engine_set_threads(engine, setup->threads, error)) &&
        (!setup->hash_mb || engine_set_hash(engine, setup->hash_mb, error)))
        return engine;
    engine_destroy(engine);
    return NULL;
}
