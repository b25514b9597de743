#include "jiuqi/cli/engine_options.h"

#include "jiuqi/cli/output.h"
#include "os/clock.h"
#include "session/session_file.h"

void setup_usual_variety(EngineSetup *setup) {
    if (setup->has_seed)
        return;
    setup->seed = (uint64_t)(clock_now_ms() * 1000);
    if (!setup->has_variety)
        setup->book_variety = USUAL_BOOK_VARIETY;
}

Engine *setup_engine(const EngineSetup *setup, Error *error) {
    return engine_from_setup(setup, cli_relay_warning, error);
}

void setup_session_engine(const EngineSetup *setup, Session *session) {
    EngineConfig chosen = {.no_book = setup->no_book,
                           .no_default_book = setup->no_default_book,
                           .has_variety = setup->has_variety,
                           .variety = setup->book_variety,
                           .threads = setup->threads == FITTING_THREADS ? 0 : setup->threads,
                           .hash_mb = setup->hash_mb == FITTING_HASH_MB ? 0 : setup->hash_mb};
    Error error;
    if (!engine_config_set_path(&chosen.book, setup->book, &error))
        cli_warn("%s", error.message);
    if (!engine_config_set_path(&chosen.weights, setup->weights, &error))
        cli_warn("%s", error.message);
    session_set_engine_config(session, &chosen);
}
