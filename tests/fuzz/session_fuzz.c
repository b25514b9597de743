// Autosaved games. One that is accepted must survive undo, redo and another save.
#include "fuzz.h"

#include "session/session_file.h"
#include "session/session_internal.h"

#include <stdlib.h>

static void check_saved_again(const Session *session) {
    Buffer text = {0};
    SavedSession again;
    REQUIRE(saved_session_write(&session->saved, &text, NULL));
    REQUIRE(saved_session_read(&again, fuzz_file(text.data, text.length), NULL));
    REQUIRE(again.log.step_count == session->saved.log.step_count);
    free(again.log.steps);
    buffer_clear(&text);
    REQUIRE(session_write_record(session, FORMAT_YAML, &text, NULL, NULL));
    buffer_destroy(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // session_resume() would also lock the file, which one in memory does not allow.
    Error error;
    SavedSession saved;
    if (!saved_session_read(&saved, fuzz_file(data, size), &error))
        return 0;
    Session *session = session_create(fuzz_engine(), NULL);
    REQUIRE(session);
    if (session_adopt(session, &saved, &error)) {
        check_saved_again(session);
        session_undo(session, MAX_SESSION_STEPS);
        session_redo(session, MAX_SESSION_STEPS);
        REQUIRE(session_status(session).redo_steps == 0);
        check_saved_again(session);
    }
    session_destroy(session);
    return 0;
}
