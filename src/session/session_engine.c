// The engine's part in a session: moves, hints and pondering.
#include "session/session_internal.h"

#include <math.h>

static const double USUAL_MOVETIME_MS = 1000;
static const double UPDATE_DELAY_MS = 10; // until the front end notices that a search is over
static const double SPARE_RELAYS = 60;
// For filling a layout: a level that varies its play, and a whole board in a few seconds.
enum { FILL_LEVEL = 4, FILL_MOVETIME_MS = 15 };

static SearchLimits limits_without_clock(const SessionSettings *settings) {
    SearchLimits limits = {.depth = settings->depth,
                           .nodes = (uint64_t)settings->nodes,
                           .movetime_ms = settings->movetime_ms};
    if (!limits.depth && !limits.nodes && limits.movetime_ms <= 0)
        limits.movetime_ms = USUAL_MOVETIME_MS;
    return limits;
}

// The time manager reserves the move overhead for a game of usual length. An operator cannot speed
// up in a longer one, so this hides the overhead of SPARE_RELAYS further moves from it.
static double time_to_plan_with(const Session *session, Colour side) {
    const SessionSettings *settings = &session->saved.settings;
    double remaining_ms = fmax(0, session_clock_ms(session, side));
    double spare_ms = SPARE_RELAYS * fmax(0, settings->relay_ms - settings->increment_ms);
    return remaining_ms - fmin(spare_ms, remaining_ms / 2);
}

static SearchTask move_task(const Session *session, const Game *game) {
    const SessionSettings *settings = &session->saved.settings;
    Colour side = game->position.side;
    SearchTask task = {.limits = limits_without_clock(settings),
                       .level = settings->players[side].level,
                       .seed = random_stream(settings->seed, (uint64_t)game->ply_count).state};
    if (session->filling) {
        task.limits = (SearchLimits){.movetime_ms = FILL_MOVETIME_MS};
        task.level = FILL_LEVEL;
    } else if (settings->base_ms > 0) {
        task.limits.movetime_ms = settings->movetime_ms;
        task.limits.clock = (SearchClock){.running = true,
                                          .remaining_ms = time_to_plan_with(session, side),
                                          .increment_ms = settings->increment_ms};
        task.limits.overhead_ms = settings->relay_ms + UPDATE_DELAY_MS;
    }
    return task;
}

static bool start_search(Session *session, SearchPurpose purpose, const Game *game,
                         const SearchTask *task, Error *error) {
    bool started = background_search_start(session->search, game, task, error);
    session->purpose = started ? purpose : FOR_NOTHING;
    return started;
}

// Ponders on the position after the expected reply. Without one it searches the opponent's moves,
// which still fills the hash table.
static void start_pondering(Session *session) {
    Game ahead = {0};
    SearchTask task = {0};
    if (game_copy(&ahead, &session->game, NULL) &&
        game_play(&ahead, &session->expected_reply, NULL) &&
        ahead.position.side != session->game.position.side &&
        game_outcome(&ahead).result == RESULT_NONE) {
        task = move_task(session, &ahead);
        task.pondering = true;
    } else {
        session->expected_reply = (Move){0};
    }
    start_search(session, FOR_PONDER, task.pondering ? &ahead : &session->game, &task, NULL);
    game_destroy(&ahead);
}

// If no search is running, starts the engine's move or its pondering, as the game calls for.
static bool start_due_search(Session *session, Error *error) {
    if (session->purpose != FOR_NOTHING)
        return true;
    SessionStatus status = session_status(session);
    if (status.thinking) {
        SearchTask task = move_task(session, &session->game);
        return start_search(session, FOR_MOVE, &session->game, &task, error);
    }
    const SessionSettings *settings = &session->saved.settings;
    const Player *waiter = &settings->players[colour_other(session->game.position.side)];
    if (settings->ponder && status.accepts_move && !status.paused && waiter->engine &&
        waiter->level == LEVEL_FULL)
        start_pondering(session);
    return true;
}

Snapshot session_snapshot(Session *session) {
    bool wanted = session->purpose == FOR_MOVE || session->purpose == FOR_HINT;
    return wanted ? background_search_peek(session->search) : (Snapshot){0};
}

// If the search has ended, reports it in `event` and plays the engine's move.
static bool finish_search(Session *session, SessionEvent *event) {
    Snapshot snapshot = session_snapshot(session);
    if (!snapshot.done)
        return true;
    event->kind = session->purpose == FOR_HINT ? EVENT_HINT : EVENT_ENGINE_MOVED;
    event->move = snapshot.move;
    event->from_book = snapshot.from_book;
    for (int i = snapshot.report.line_count - 1; i >= 0; i--)
        if (move_equal(&snapshot.report.lines[i].moves[0], &snapshot.move))
            event->line = snapshot.report.lines[i];
    session_stop_search(session);
    if (event->kind == EVENT_HINT)
        return true;
    session->expected_reply = snapshot.expected_reply;
    return session_add_move(session, &snapshot.move, session->saved.settings.relay_ms,
                            &event->error);
}

SessionEvent session_update(Session *session) {
    SessionEvent event = {0};
    if (!start_due_search(session, &event.error) || !finish_search(session, &event)) {
        event.kind = EVENT_FAILED;
        session_pause(session, true);
    }
    return event;
}

void session_move_now(Session *session) {
    // A search that cannot start here is tried again, and reported, by the next update.
    if (start_due_search(session, NULL) && session->purpose != FOR_PONDER)
        background_search_stop(session->search);
}

bool session_hint(Session *session, Error *error) {
    if (!session_check_turn(session, error))
        return false;
    session_stop_search(session);
    SearchTask task = {limits_without_clock(&session->saved.settings), .level = LEVEL_FULL};
    return start_search(session, FOR_HINT, &session->game, &task, error);
}

bool session_fill_layout(Session *session, Error *error) {
    if (session->game.position.phase != PHASE_LAYOUT ||
        session_status(session).outcome.result != RESULT_NONE)
        return error_set(error, "the layout is over");
    session_stop_search(session);
    session_pause(session, false);
    session->filling = true;
    return true;
}
