// A session's steps and clocks.
#include "base/numbers.h"
#include "os/clock.h"
#include "rules/fen.h"
#include "session/session_internal.h"

#include <math.h>
#include <stdlib.h>

static double clamp_clock(double clock_ms) {
    return fmax(-MAX_CLOCK_MS, fmin(MAX_CLOCK_MS, clock_ms));
}

// Appends a step after the current one, and so drops those that could be redone.
static bool add_step(SavedSession *saved, Step step, const double clock_ms[2], Error *error) {
    int index = saved->log.step_count ? saved->log.current + 1 : 0;
    if (index > MAX_SESSION_STEPS)
        return error_set(error, "a game may have at most %d plies", MAX_SESSION_STEPS);
    if (!ARRAY_RESERVE(saved->log.steps, saved->log.step_capacity, index + 1, error))
        return false;
    step.rules = saved->log.rules;
    for (Colour side = WHITE; side <= BLACK; side++)
        step.clock_ms[side] = saved->clock_ms[side] = clamp_clock(clock_ms[side]);
    saved->log.steps[index] = step;
    saved->log.current = index;
    saved->log.step_count = index + 1;
    return true;
}

void session_stop_search(Session *session) {
    background_search_stop(session->search);
    session->purpose = FOR_NOTHING;
    session->expected_reply = (Move){0};
}

// A person has moved: on a ponder hit the search goes on for the engine's move, and else it stops.
static void follow_move(Session *session, const Move *move) {
    if (session->purpose == FOR_PONDER && move_equal(move, &session->expected_reply)) {
        background_search_ponder_hit(session->search);
        session->purpose = FOR_MOVE;
    } else {
        session_stop_search(session);
    }
}

void session_save(Session *session) {
    // Merely starting the program must not displace the game in the autosave.
    if (session->autosave.claimed || session->saved.log.step_count > 1)
        autosave_write(&session->autosave, &session->saved);
}

void session_save_anew(Session *session) {
    session->autosave.claimed = false;
    buffer_clear(&session->autosave.kept_as);
    session_save(session);
}

static void replace_game(Session *session, const Game *game) {
    session_stop_search(session);
    session->filling = false;
    game_destroy(&session->game);
    session->game = *game;
}

bool session_adopt(Session *session, SavedSession *saved, Error *error) {
    Game game;
    if (!game_log_replay(&saved->log, saved->log.current, &game, error)) {
        free(saved->log.steps);
        return false;
    }
    replace_game(session, &game);
    free(session->saved.log.steps);
    session->saved = *saved;
    engine_new_game(session->engine);
    session->clocks_read_ms = clock_now_ms();
    return true;
}

bool session_new_game(Session *session, const SessionSettings *settings, const Game *opening,
                      Error *error) {
    SavedSession saved = {.settings = *settings,
                          .engine = session->saved.engine,
                          .log.rules = opening->position.rules};
    const double clocks[2] = {settings->base_ms, settings->base_ms};
    Step start = {STEP_SET_UP, .position = *game_position_at(opening, 0)};
    bool ok = add_step(&saved, start, clocks, error);
    for (int ply = 0; ok && ply < opening->ply_count; ply++)
        ok = add_step(&saved, (Step){STEP_MOVE, .move = opening->plies[ply].move}, clocks, error);
    if (!ok)
        free(saved.log.steps);
    if (!ok || !session_adopt(session, &saved, error))
        return false;
    session_save_anew(session);
    return true;
}

Session *session_create(Engine *engine, Error *error) {
    Session *session = calloc(1, sizeof *session);
    if (!session) {
        error_out_of_memory(error);
        return NULL;
    }
    session->engine = engine;
    session->search = background_search_create(engine, error);
    Rules rules = rules_default();
    Game empty = {0};
    position_init(&empty.position, &rules);
    SessionSettings settings = session_default_settings();
    if (session->search && session_new_game(session, &settings, &empty, error))
        return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session)
        return;
    background_search_destroy(session->search);
    // Saves the time spent on the current move.
    if (session->autosave.claimed) {
        session_read_clocks(session);
        session_save(session);
    }
    autosave_destroy(&session->autosave);
    game_destroy(&session->game);
    free(session->saved.log.steps);
    free(session);
}

const Game *session_game(const Session *session) {
    return &session->game;
}

bool session_began_with(const Session *session, const Game *opening) {
    const GameLog *log = &session->saved.log;
    bool same = log->step_count > opening->ply_count &&
                position_same(&log->steps[0].position, game_position_at(opening, 0));
    for (int ply = 0; same && ply < opening->ply_count; ply++)
        same = log->steps[ply + 1].kind == STEP_MOVE &&
               move_equal(&log->steps[ply + 1].move, &opening->plies[ply].move);
    return same;
}

const SessionSettings *session_settings(const Session *session) {
    return &session->saved.settings;
}

static bool engine_is_to_move(const Session *session) {
    return session->saved.settings.players[session->game.position.side].engine;
}

SessionStatus session_status(const Session *session) {
    const SavedSession *saved = &session->saved;
    Outcome outcome = game_log_outcome(&saved->log, &session->game);
    bool live = outcome.result == RESULT_NONE, paused = saved->paused || saved->held;
    bool thinking = live && !paused && (session->filling || engine_is_to_move(session));
    return (SessionStatus){.outcome = outcome,
                           .paused = live && paused,
                           .thinking = thinking,
                           .hinting = session->purpose == FOR_HINT,
                           .pondering = session->purpose == FOR_PONDER,
                           .filling = thinking && session->filling,
                           .accepts_move = live && !thinking,
                           .undo_steps = saved->log.current,
                           .redo_steps = saved->log.step_count - 1 - saved->log.current};
}

double session_clock_ms(const Session *session, Colour colour) {
    SessionStatus status = session_status(session);
    bool running = session->saved.settings.base_ms > 0 && !status.paused && !status.filling &&
                   status.outcome.result == RESULT_NONE && colour == session->game.position.side;
    double used_ms = running ? clock_now_ms() - session->clocks_read_ms : 0;
    return clamp_clock(session->saved.clock_ms[colour] - used_ms);
}

void session_read_clocks(Session *session) {
    Colour side = session->game.position.side;
    session->saved.clock_ms[side] = session_clock_ms(session, side);
    session->clocks_read_ms = clock_now_ms();
}

bool session_add_move(Session *session, const Move *move, double extra_ms, Error *error) {
    SavedSession *saved = &session->saved;
    session_read_clocks(session);
    double clocks[2] = {saved->clock_ms[WHITE], saved->clock_ms[BLACK]};
    if (saved->settings.base_ms > 0 && !session->filling)
        clocks[session->game.position.side] += saved->settings.increment_ms - extra_ms;
    if (!game_play(&session->game, move, error))
        return false;
    if (!add_step(saved, (Step){STEP_MOVE, .move = *move}, clocks, error)) {
        game_rewind(&session->game, session->game.ply_count - 1);
        return false;
    }
    saved->paused = saved->held = false;
    session->filling &= session->game.position.phase == PHASE_LAYOUT;
    session_save(session);
    session->clocks_read_ms = clock_now_ms(); // neither clock pays for a slow disk
    return true;
}

bool session_check_turn(const Session *session, Error *error) {
    SessionStatus status = session_status(session);
    return status.accepts_move ||
           error_set(error, status.thinking ? N_("the engine is to move") : N_("the game is over"));
}

bool session_play(Session *session, const Move *move, Error *error) {
    if (!session_check_turn(session, error) || !session_add_move(session, move, 0, error))
        return false;
    follow_move(session, move);
    return true;
}

bool session_set_up(Session *session, const Position *position, Error *error) {
    SavedSession *saved = &session->saved;
    Step step = {.kind = STEP_SET_UP};
    session_read_clocks(session);
    if (!fen_parse(&step.position, &saved->log.rules, fen_text(position).text, error) ||
        !add_step(saved, step, saved->clock_ms, error))
        return false;
    replace_game(session, &(Game){.position = step.position});
    saved->held = engine_is_to_move(session);
    session_save(session);
    return true;
}

bool session_declare(Session *session, Result result, Error *error) {
    SavedSession *saved = &session->saved;
    if (result == RESULT_NONE)
        return error_set(error, "a result is a win for one side or a draw");
    if (saved->log.steps[saved->log.current].kind == STEP_DECLARE)
        return error_set(error, "the game is over");
    session_read_clocks(session);
    if (!add_step(saved, (Step){STEP_DECLARE, .result = result}, saved->clock_ms, error))
        return false;
    session_stop_search(session);
    session_save(session);
    return true;
}

// Replays the game up to that step, and restores its clocks.
static bool go_to_step(Session *session, int index) {
    SavedSession *saved = &session->saved;
    Game game;
    if (index < 0 || index >= saved->log.step_count ||
        !game_log_replay(&saved->log, index, &game, NULL))
        return false;
    replace_game(session, &game);
    saved->log.current = index;
    for (Colour side = WHITE; side <= BLACK; side++)
        saved->clock_ms[side] = saved->log.steps[index].clock_ms[side];
    session->clocks_read_ms = clock_now_ms();
    return true;
}

// Passes over the engine's moves, but never over a set-up or a result.
static void go_to_persons_turn(Session *session, int direction) {
    const SavedSession *saved = &session->saved;
    bool self_play = session_is_self_play(&saved->settings);
    for (bool first = true; first || (!self_play && engine_is_to_move(session)); first = false) {
        int crossed = saved->log.current + (direction > 0);
        bool is_move =
            crossed < saved->log.step_count && saved->log.steps[crossed].kind == STEP_MOVE;
        if (!(first || is_move) || !go_to_step(session, saved->log.current + direction) || !is_move)
            return;
    }
}

static int undo_or_redo(Session *session, int direction, int count) {
    SavedSession *saved = &session->saved;
    int origin = saved->log.current, last = saved->log.step_count - 1;
    if (origin == (direction < 0 ? 0 : last))
        return 0;
    if (count > 0)
        go_to_step(session, int_clamp(origin + direction * int_min(count, last), 0, last));
    else
        go_to_persons_turn(session, direction);
    saved->held = engine_is_to_move(session) && saved->log.current < last;
    session_save(session);
    return abs(saved->log.current - origin);
}

int session_undo(Session *session, int count) {
    return undo_or_redo(session, -1, count);
}

int session_redo(Session *session, int count) {
    return undo_or_redo(session, 1, count);
}

void session_pause(Session *session, bool paused) {
    session_read_clocks(session);
    if (paused)
        session_stop_search(session);
    session->filling &= !paused;
    session->saved.paused = paused;
    session->saved.held = false;
    session_save(session);
}

// Moves every reading of the clock alike, so that an undo does not bring back the old error.
static void shift_clock(SavedSession *saved, Colour colour, double change_ms) {
    saved->clock_ms[colour] = clamp_clock(saved->clock_ms[colour] + change_ms);
    for (Step *step = saved->log.steps; step < saved->log.steps + saved->log.step_count; step++)
        step->clock_ms[colour] = clamp_clock(step->clock_ms[colour] + change_ms);
}

void session_configure(Session *session, const SessionSettings *settings) {
    SavedSession *saved = &session->saved;
    session_read_clocks(session);
    session_stop_search(session);
    for (Colour side = WHITE; side <= BLACK; side++)
        shift_clock(saved, side, settings->base_ms - saved->settings.base_ms);
    saved->settings = *settings;
    saved->held &= engine_is_to_move(session);
    session_save(session);
}

void session_set_clock(Session *session, Colour colour, double remaining_ms) {
    SavedSession *saved = &session->saved;
    session_read_clocks(session);
    // The opponent's clock does not enter into the engine's plans.
    if (saved->settings.players[colour].engine || saved->settings.base_ms <= 0)
        session_stop_search(session);
    if (saved->settings.base_ms <= 0) {
        Colour other = colour_other(colour);
        saved->settings.base_ms = fmax(1, clamp_clock(remaining_ms));
        shift_clock(saved, other, remaining_ms - saved->clock_ms[other]);
    }
    shift_clock(saved, colour, remaining_ms - saved->clock_ms[colour]);
    session_save(session);
}

bool session_set_rules(Session *session, const Rules *rules, Error *error) {
    SavedSession *saved = &session->saved;
    if (rules->size != saved->log.rules.size)
        return error_set(error, "these rules are for a board of %d points a side, not %d",
                         rules->size, saved->log.rules.size);
    session_read_clocks(session);
    session_stop_search(session);
    saved->log.rules = session->game.position.rules = *rules;
    engine_new_game(session->engine); // its scores were found under the old rules
    session_save(session);
    return true;
}
