#include "engine/engine_setup.h"

Engine *engine_from_setup(const EngineSetup *setup, EngineWarning *warn, Error *error) {
    SearchSetup search = {setup->hash_mb, setup->threads, setup->weights};
    Engine *engine = engine_create(&search, warn, error);
    if (!engine)
        return NULL;
    engine_set_book_files(engine, setup->book);
    engine_use_book(engine, !setup->no_book);
    engine_use_default_book(engine, !setup->no_default_book);
    engine_set_book_variety(engine, setup->book_variety);
    engine_set_seed(engine, setup->seed);
    return engine;
}
