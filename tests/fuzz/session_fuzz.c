// Autosaved games. One that is accepted must survive undo, redo and another save.
#include "fuzz.h"

#include "session/session_file.h"
#include "session/session_state.h"

#include <stdlib.h>

static void check_saved_again(const Session *session) {
    Buffer text = {0};
    Journal again;
    REQUIRE(journal_write(&session->journal, &text, NULL));
    REQUIRE(journal_read(&again, fuzz_file(text.data, text.length), NULL));
    REQUIRE(again.log.step_count == session->journal.log.step_count);
    free(again.log.steps);
    buffer_clear(&text);
    REQUIRE(session_write_record(session, "yaml", &text, NULL));
    buffer_destroy(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // session_resume() would also lock the file, which one in memory does not allow.
    Error error;
    Journal journal;
    if (!journal_read(&journal, fuzz_file(data, size), &error))
        return 0;
    Session *session = session_create(fuzz_engine(), NULL);
    REQUIRE(session);
    if (session_adopt(session, &journal, &error)) {
        check_saved_again(session);
        session_undo(session, MAX_SESSION_STEPS);
        session_redo(session, MAX_SESSION_STEPS);
        REQUIRE(session_status(session).redo_steps == 0);
        check_saved_again(session);
    }
    session_destroy(session);
    return 0;
}
