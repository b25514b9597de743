// A session's steps and clocks.
#include "base/numbers.h"
#include "os/clock.h"
#include "rules/fen.h"
#include "session/session_state.h"

#include <math.h>
#include <stdlib.h>

static double within_limit(double clock_ms) {
    return fmax(-MAX_CLOCK_MS, fmin(MAX_CLOCK_MS, clock_ms));
}

static bool journal_add(Journal *journal, Step step, const double clock_ms[2], Error *error) {
    int index = journal->log.step_count ? journal->log.current + 1 : 0;
    if (index > MAX_SESSION_STEPS)
        return error_set(error, "a game may have at most %d plies", MAX_SESSION_STEPS);
    if (!ARRAY_RESERVE(journal->log.steps, journal->log.step_capacity, index + 1, error))
        return false;
    step.rules = journal->log.rules;
    for (Colour side = WHITE; side <= BLACK; side++)
        step.clock_ms[side] = journal->clock_ms[side] = within_limit(clock_ms[side]);
    journal->log.steps[index] = step;
    journal->log.current = index;
    journal->log.step_count = index + 1;
    return true;
}

void session_end_job(Session *session) {
    background_search_stop(session->thinker);
    session->job = JOB_NONE;
    session->expected_reply = (Move){0};
}

// A person has moved: turns pondering into thinking if it guessed right, and else ends the job.
static void follow_move(Session *session, const Move *move) {
    if (session->job == JOB_PONDER && move_equal(move, &session->expected_reply)) {
        background_search_ponder_hit(session->thinker);
        session->job = JOB_MOVE;
    } else {
        session_end_job(session);
    }
}

void session_save(Session *session) {
    autosave_write(&session->autosave, &session->journal);
}

void session_save_anew(Session *session) {
    session->autosave.claimed = false;
    buffer_clear(&session->autosave.kept_as);
    session_save(session);
}

static void replace_game(Session *session, const Game *game) {
    session_end_job(session);
    session->filling = false;
    game_destroy(&session->game);
    session->game = *game;
}

bool session_adopt(Session *session, Journal *journal, Error *error) {
    Game game;
    if (!game_log_replay(&journal->log, journal->log.current, &game, error)) {
        free(journal->log.steps);
        return false;
    }
    replace_game(session, &game);
    free(session->journal.log.steps);
    session->journal = *journal;
    engine_new_game(session->engine);
    session->clocks_read_ms = clock_now_ms();
    return true;
}

bool session_new_game(Session *session, const SessionSettings *settings, const Game *opening,
                      Error *error) {
    Journal journal = {.settings = *settings,
                       .equipment = session->journal.equipment,
                       .log.rules = opening->position.rules};
    const double clocks[2] = {settings->base_ms, settings->base_ms};
    Step start = {STEP_SET_UP, .position = *game_position_at(opening, 0)};
    bool ok = journal_add(&journal, start, clocks, error);
    for (int ply = 0; ok && ply < opening->ply_count; ply++)
        ok = journal_add(&journal, (Step){STEP_MOVE, .move = opening->plies[ply].move}, clocks,
                         error);
    if (!ok)
        free(journal.log.steps);
    if (!ok || !session_adopt(session, &journal, error))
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
    session->thinker = background_search_create(engine, error);
    Rules rules = rules_default();
    Game empty = {0};
    position_init(&empty.position, &rules);
    SessionSettings settings = session_default_settings();
    if (session->thinker && session_new_game(session, &settings, &empty, error))
        return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session)
        return;
    background_search_destroy(session->thinker);
    // The time used on the move in hand counts after a resume too.
    if (session->autosave.claimed) {
        session_read_clocks(session);
        session_save(session);
    }
    autosave_destroy(&session->autosave);
    game_destroy(&session->game);
    free(session->journal.log.steps);
    free(session);
}

const Game *session_game(const Session *session) {
    return &session->game;
}

bool session_began_with(const Session *session, const Game *opening) {
    const GameLog *log = &session->journal.log;
    bool same = log->step_count > opening->ply_count &&
                position_same(&log->steps[0].position, game_position_at(opening, 0));
    for (int ply = 0; same && ply < opening->ply_count; ply++)
        same = log->steps[ply + 1].kind == STEP_MOVE &&
               move_equal(&log->steps[ply + 1].move, &opening->plies[ply].move);
    return same;
}

const SessionSettings *session_settings(const Session *session) {
    return &session->journal.settings;
}

static bool engine_is_to_move(const Session *session) {
    return session->journal.settings.players[session->game.position.side].engine;
}

SessionStatus session_status(const Session *session) {
    const Journal *journal = &session->journal;
    Outcome outcome = game_log_outcome(&journal->log, &session->game);
    bool live = outcome.result == RESULT_NONE, paused = journal->paused || journal->held;
    bool thinking = live && !paused && (session->filling || engine_is_to_move(session));
    return (SessionStatus){.outcome = outcome,
                           .paused = live && paused,
                           .thinking = thinking,
                           .hinting = session->job == JOB_HINT,
                           .pondering = session->job == JOB_PONDER,
                           .filling = thinking && session->filling,
                           .accepts_move = live && !thinking,
                           .undo_steps = journal->log.current,
                           .redo_steps = journal->log.step_count - 1 - journal->log.current};
}

double session_clock_ms(const Session *session, Colour colour) {
    SessionStatus status = session_status(session);
    bool running = session->journal.settings.base_ms > 0 && !status.paused && !status.filling &&
                   status.outcome.result == RESULT_NONE && colour == session->game.position.side;
    double used_ms = running ? clock_now_ms() - session->clocks_read_ms : 0;
    return within_limit(session->journal.clock_ms[colour] - used_ms);
}

void session_read_clocks(Session *session) {
    Colour side = session->game.position.side;
    session->journal.clock_ms[side] = session_clock_ms(session, side);
    session->clocks_read_ms = clock_now_ms();
}

bool session_add_move(Session *session, const Move *move, double extra_ms, Error *error) {
    Journal *journal = &session->journal;
    session_read_clocks(session);
    double clocks[2] = {journal->clock_ms[WHITE], journal->clock_ms[BLACK]};
    if (journal->settings.base_ms > 0 && !session->filling)
        clocks[session->game.position.side] += journal->settings.increment_ms - extra_ms;
    if (!game_play(&session->game, move, error))
        return false;
    if (!journal_add(journal, (Step){STEP_MOVE, .move = *move}, clocks, error)) {
        game_rewind(&session->game, session->game.ply_count - 1);
        return false;
    }
    journal->paused = journal->held = false;
    session->filling &= session->game.position.phase == PHASE_LAYOUT;
    session_save(session);
    session->clocks_read_ms = clock_now_ms(); // a slow disk is on nobody's time
    return true;
}

bool session_play(Session *session, const Move *move, Error *error) {
    SessionStatus status = session_status(session);
    if (!status.accepts_move)
        return error_set(error,
                         status.thinking ? N_("the engine is to move") : N_("the game is over"));
    if (!session_add_move(session, move, 0, error))
        return false;
    follow_move(session, move);
    return true;
}

bool session_set_up(Session *session, const Position *position, Error *error) {
    Journal *journal = &session->journal;
    Step step = {.kind = STEP_SET_UP};
    session_read_clocks(session);
    if (!fen_parse(&step.position, &journal->log.rules, fen_text(position).text, error) ||
        !journal_add(journal, step, journal->clock_ms, error))
        return false;
    replace_game(session, &(Game){.position = step.position});
    journal->held = engine_is_to_move(session);
    session_save(session);
    return true;
}

bool session_declare(Session *session, Result result, Error *error) {
    Journal *journal = &session->journal;
    if (result == RESULT_NONE)
        return error_set(error, "a result is a win for one side or a draw");
    if (journal->log.steps[journal->log.current].kind == STEP_DECLARE)
        return error_set(error, "the game is over");
    session_read_clocks(session);
    if (!journal_add(journal, (Step){STEP_DECLARE, .result = result}, journal->clock_ms, error))
        return false;
    session_end_job(session);
    session_save(session);
    return true;
}

static bool go_to_step(Session *session, int index) {
    Journal *journal = &session->journal;
    Game game;
    if (index < 0 || index >= journal->log.step_count ||
        !game_log_replay(&journal->log, index, &game, NULL))
        return false;
    replace_game(session, &game);
    journal->log.current = index;
    for (Colour side = WHITE; side <= BLACK; side++)
        journal->clock_ms[side] = journal->log.steps[index].clock_ms[side];
    session->clocks_read_ms = clock_now_ms();
    return true;
}

// Passes over the engine's moves, but never over a set-up or a result.
static void go_to_persons_turn(Session *session, int direction) {
    const Journal *journal = &session->journal;
    const Player *players = journal->settings.players;
    bool self_play = players[WHITE].engine && players[BLACK].engine;
    for (bool first = true; first || (!self_play && engine_is_to_move(session)); first = false) {
        int crossed = journal->log.current + (direction > 0);
        bool is_move =
            crossed < journal->log.step_count && journal->log.steps[crossed].kind == STEP_MOVE;
        if (!(first || is_move) || !go_to_step(session, journal->log.current + direction) ||
            !is_move)
            return;
    }
}

static int travel(Session *session, int direction, int count) {
    Journal *journal = &session->journal;
    int origin = journal->log.current, last = journal->log.step_count - 1;
    if (origin == (direction < 0 ? 0 : last))
        return 0;
    if (count > 0)
        go_to_step(session, int_clamp(origin + direction * int_min(count, last), 0, last));
    else
        go_to_persons_turn(session, direction);
    journal->held = engine_is_to_move(session) && journal->log.current < last;
    session_save(session);
    return abs(journal->log.current - origin);
}

int session_undo(Session *session, int count) {
    return travel(session, -1, count);
}

int session_redo(Session *session, int count) {
    return travel(session, 1, count);
}

void session_pause(Session *session, bool paused) {
    session_read_clocks(session);
    if (paused)
        session_end_job(session);
    session->filling &= !paused;
    session->journal.paused = paused;
    session->journal.held = false;
    session_save(session);
}

// Moves every reading of the clock alike, so that an undo does not bring back the old error.
static void shift_clock(Journal *journal, Colour colour, double change_ms) {
    journal->clock_ms[colour] = within_limit(journal->clock_ms[colour] + change_ms);
    for (Step *step = journal->log.steps; step < journal->log.steps + journal->log.step_count;
         step++)
        step->clock_ms[colour] = within_limit(step->clock_ms[colour] + change_ms);
}

void session_configure(Session *session, const SessionSettings *settings) {
    Journal *journal = &session->journal;
    session_read_clocks(session);
    session_end_job(session);
    if (settings->base_ms != journal->settings.base_ms)
        for (Colour side = WHITE; side <= BLACK; side++)
            shift_clock(journal, side, settings->base_ms - journal->clock_ms[side]);
    journal->settings = *settings;
    journal->held &= engine_is_to_move(session);
    session_save(session);
}

void session_set_clock(Session *session, Colour colour, double remaining_ms) {
    Journal *journal = &session->journal;
    session_read_clocks(session);
    // The opponent's clock does not enter into the engine's plans.
    if (journal->settings.players[colour].engine || journal->settings.base_ms <= 0)
        session_end_job(session);
    if (journal->settings.base_ms <= 0) {
        Colour other = colour_other(colour);
        journal->settings.base_ms = fmax(1, within_limit(remaining_ms));
        shift_clock(journal, other, remaining_ms - journal->clock_ms[other]);
    }
    shift_clock(journal, colour, remaining_ms - journal->clock_ms[colour]);
    session_save(session);
}

bool session_set_rules(Session *session, const Rules *rules, Error *error) {
    Journal *journal = &session->journal;
    if (rules->size != journal->log.rules.size)
        return error_set(error, "these rules are for a board of %d points a side, not %d",
                         rules->size, journal->log.rules.size);
    session_read_clocks(session);
    session_end_job(session);
    journal->log.rules = session->game.position.rules = *rules;
    engine_new_game(session->engine); // its scores were found under the old rules
    session_save(session);
    return true;
}
