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

Sitting sitting_start(const SessionSettings *settings, const char *fen, const char *moves) {
    Error error;
    Sitting sitting = {.engine = engine_create(NULL, NULL, &error)};
    cr_assert_not_null(sitting.engine);
    engine_use_book(sitting.engine, false);
    sitting.session = session_create(sitting.engine, &error);
    Game opening;
    cr_assert(sitting.session &&
                  setup_game(&(Setup){.fen = fen, .moves = moves}, &opening, &error) &&
                  session_new_game(sitting.session, settings, &opening, &error),
              "%s", error.message);
    game_destroy(&opening);
    return sitting;
}

void sitting_end(Sitting *sitting) {
    session_destroy(sitting->session);
    engine_destroy(sitting->engine);
}

void sitting_play(const Sitting *sitting, const char *move) {
    Error error;
    Move parsed = test_move(move);
    cr_assert(session_play(sitting->session, &parsed, &error), "%s", error.message);
}

SessionEvent sitting_await(const Sitting *sitting) {
    SessionEvent event = {0};
    for (double end = clock_now_ms() + PATIENCE_MS; !event.kind && clock_now_ms() < end;) {
        event = session_update(sitting->session);
        clock_sleep_ms(0.2);
    }
    cr_assert(event.kind != EVENT_NONE && event.kind != EVENT_FAILED, "%s", event.error.message);
    return event;
}
