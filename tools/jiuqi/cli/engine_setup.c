#include "jiuqi/cli/engine_setup.h"

#include "jiuqi/cli/output.h"
#include "session/session_file.h"

Engine *setup_engine(const EngineSetup *setup, Error *error) {
    Engine *engine = engine_create(cli_relay_warning, NULL, error);
    if (!engine)
        return NULL;
    engine_set_book_file(engine, setup->book);
    engine_use_book(engine, !setup->no_book);
    engine_set_book_variety(engine, setup->book_variety);
    engine_set_seed(engine, setup->seed);
    if ((!setup->weights || engine_set_weights(engine, setup->weights, error)) &&
        (!setup->threads || engine_set_threads(engine, setup->threads, error)) &&
        (!setup->hash_mb || engine_set_hash(engine, setup->hash_mb, error)))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void setup_note_equipment(const EngineSetup *setup, Session *session) {
    Equipment chosen = {.no_book = setup->no_book,
                        .has_variety = setup->has_variety,
                        .variety = setup->book_variety,
                        .threads = setup->threads == FITTING_THREADS ? 0 : setup->threads,
                        .hash_mb = setup->hash_mb == FITTING_HASH_MB ? 0 : setup->hash_mb};
    Error error;
    if (!equipment_set_path(&chosen.book, setup->book, &error))
        cli_warn("%s", error.message);
    if (!equipment_set_path(&chosen.weights, setup->weights, &error))
        cli_warn("%s", error.message);
    session_note_equipment(session, &chosen);
}
