#include "session/sessions.h"

#include "jiuqi/cli/setup.h"
#include "os/clock.h"
#include "support/check.h"
#include "support/games.h"
#include "support/run.h"

SessionSettings two_people(void) {
    SessionSettings settings = session_default_settings();
    settings.players[BLACK].engine = false;
    settings.nodes = 300;
    return settings;
}

TestSession test_session_start(const SessionSettings *settings, const char *fen,
                               const char *moves) {
    Error error;
    TestSession test = {.engine = engine_create(NULL, NULL, &error)};
    cr_assert_not_null(test.engine);
    engine_use_book(test.engine, false);
    test.session = session_create(test.engine, &error);
    Game opening;
    cr_assert(test.session && setup_game(&(Setup){.fen = fen, .moves = moves}, &opening, &error) &&
                  session_new_game(test.session, settings, &opening, &error),
              "%s", error.message);
    game_destroy(&opening);
    return test;
}

void test_session_end(TestSession *test) {
    session_destroy(test->session);
    engine_destroy(test->engine);
}

void test_session_play(const TestSession *test, const char *move) {
    Error error;
    Move parsed = test_move(move);
    cr_assert(session_play(test->session, &parsed, &error), "%s", error.message);
}

SessionEvent test_session_await(const TestSession *test) {
    SessionEvent event = {0};
    for (double end = clock_now_ms() + PATIENCE_MS; !event.kind && clock_now_ms() < end;) {
        event = session_update(test->session);
        clock_sleep_ms(0.2);
    }
    cr_assert(event.kind != EVENT_NONE && event.kind != EVENT_FAILED, "%s", event.error.message);
    return event;
}
