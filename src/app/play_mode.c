#include "app/play_mode.h"

#include "app/board_json.h"
#include "app/kept.h"
#include "base/file.h"
#include "os/clock.h"
#include "record/record.h"
#include "session/session_file.h"

#include <string.h>

static const Position *current(const PlayMode *play) {
    return &session_game(play->session)->position;
}

bool play_mode_init(PlayMode *play, Engine *engine, Error *error) {
    *play = (PlayMode){.session = session_create(engine, error),
                       .epoch = (int64_t)(clock_now_ms() * 1000)};
    return play->session != NULL;
}

void play_mode_destroy(PlayMode *play) {
    session_destroy(play->session);
}

void play_mode_update(PlayMode *play) {
    SessionEvent event = session_update(play->session);
    if (event.kind != EVENT_NONE)
        play->event = event;
    play->resumed &= event.kind != EVENT_ENGINE_MOVED;
    move_input_follow(&play->input, current(play));
    if (session_status(play->session).undo_steps || session_autosave_status(play->session).claimed)
        play->resumable = false;
}

// Drops the hint, the half-made move and the notices of the position before. Always true.
static bool game_changed(PlayMode *play) {
    play->untouched = play->resumed = false;
    play->event.kind = EVENT_NONE;
    move_input_reset(&play->input, current(play));
    return true;
}

static void forget_clock_gains(PlayMode *play) {
    play->clock_gains_ms[WHITE] = play->clock_gains_ms[BLACK] = 0;
}

static bool act_enter(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    SessionStatus status = session_status(play->session);
    if (status.outcome.result != RESULT_NONE)
        return error_set(error, "The game is over.");
    if (!status.accepts_move)
        return error_set(error, "It is the engine's turn.");
    Move move = {0};
    if (!move_input_enter(&play->input, request, session_settings(play->session)->notation, &move,
                          error))
        return false;
    if (move.kind == MOVE_NONE)
        return true;
    bool played = session_play(play->session, &move, error);
    game_changed(play);
    return played;
}

static bool act_cancel(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    PlayMode *play = mode;
    move_input_reset(&play->input, current(play));
    return true;
}

static bool act_new(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    SessionSettings settings = *session_settings(play->session);
    Rules rules = current(play)->rules;
    Position start;
    const char *moves = "";
    if (!field_settings(request->fields, &settings, error) ||
        !field_rules(request->fields, &rules, error) ||
        !field_position(request->fields, settings.notation, &rules, &start, error) ||
        !field_text(request->fields, "moves", &moves, error))
        return false;
    settings.seed++; // or a level below full strength would repeat its last game
    Game opening;
    game_init(&opening, &start);
    bool ok = game_play_text(&opening, moves, error) &&
              session_new_game(play->session, &settings, &opening, error);
    game_destroy(&opening);
    if (!ok)
        return false;
    session_claim_autosave(play->session);
    forget_clock_gains(play);
    return game_changed(play);
}

static bool act_configure(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    SessionSettings settings = *session_settings(play->session);
    Rules rules = current(play)->rules;
    if (!field_settings(request->fields, &settings, error) ||
        !field_rules(request->fields, &rules, error))
        return false;
    if (!rules_equal(&rules, &current(play)->rules) &&
        !session_set_rules(play->session, &rules, error))
        return false;
    if (settings.base_ms <= 0)
        forget_clock_gains(play);
    session_configure(play->session, &settings);
    session_claim_autosave(play->session);
    return game_changed(play);
}

static bool act_setup(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    Notation notation = session_settings(play->session)->notation;
    Position position;
    return field_position(request->fields, notation, &current(play)->rules, &position, error) &&
           session_set_up(play->session, &position, error) && game_changed(play);
}

// Also notes what that does to the clocks, since the official ones do not go back.
static bool undo_or_redo(PlayMode *play, int (*go)(Session *, int), const ActionRequest *request,
                         Error *error) {
    int count = 0;
    if (!field_int(request->fields, "count", 1, MAX_SESSION_STEPS, &count, error))
        return false;
    const double before_ms[2] = {session_clock_ms(play->session, WHITE),
                                 session_clock_ms(play->session, BLACK)};
    if (!go(play->session, count))
        return true;
    for (Colour side = WHITE; side <= BLACK; side++)
        play->clock_gains_ms[side] += session_clock_ms(play->session, side) - before_ms[side];
    return game_changed(play);
}

static bool act_undo(void *mode, const ActionRequest *request, Error *error) {
    return undo_or_redo(mode, session_undo, request, error);
}

static bool act_redo(void *mode, const ActionRequest *request, Error *error) {
    return undo_or_redo(mode, session_redo, request, error);
}

static bool act_hint(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return session_hint(((PlayMode *)mode)->session, error);
}

static bool act_fill(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return session_fill_layout(((PlayMode *)mode)->session, error) && game_changed(mode);
}

static bool act_stop(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    session_move_now(((PlayMode *)mode)->session);
    return true;
}

static bool act_pause(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    bool paused = true;
    if (!field_flag(request->fields, "paused", &paused, error))
        return false;
    session_pause(play->session, paused);
    if (play->event.kind == EVENT_FAILED)
        play->event.kind = EVENT_NONE;
    move_input_reset(&play->input, current(play));
    return true;
}

static bool act_clock(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    Colour side = WHITE;
    double ms = 0;
    if (!field_require(request->fields, "side", error) ||
        !field_require(request->fields, "ms", error) ||
        !field_side(request->fields, "side", &side, error) ||
        !field_time(request->fields, "ms", tr("the time left"), &ms, error))
        return false;
    session_set_clock(play->session, side, ms);
    play->clock_gains_ms[side] = 0;
    return true;
}

static bool act_declare(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    const char *text = "";
    Result result = RESULT_NONE;
    if (!field_text(request->fields, "result", &text, error))
        return false;
    if (!result_parse(text, &result) || result == RESULT_NONE)
        return error_set(error, "'result' must be white, black or draw");
    return session_declare(play->session, result, error) && game_changed(play);
}

// Goes on with the game in the autosave, or with a copy of a kept one.
static bool act_resume(void *mode, const ActionRequest *request, Error *error) {
    PlayMode *play = mode;
    AutosaveStatus autosave = session_autosave_status(play->session);
    const char *name = NULL;
    bool paused = false;
    if (!field_text(request->fields, "file", &name, error) ||
        !field_flag(request->fields, "paused", &paused, error))
        return false;
    if (name ? !play->kept_beside : !play->resumable)
        return error_set(error, "there is no unfinished game to resume");
    Buffer path = {0}; // a copy, since resuming replaces the session's own
    bool ok =
        kept_path(play->kept_beside, name ? name : file_base_name(autosave.path), &path, error) &&
        (autosave.path && strcmp(path.data, autosave.path) == 0 ? session_resume : session_load)(
            play->session, path.data, error);
    buffer_destroy(&path);
    if (!ok)
        return false;
    if (paused)
        session_pause(play->session, true);
    session_claim_autosave(play->session);
    forget_clock_gains(play);
    game_changed(play);
    play->resumable = false;
    play->resumed = true;
    return true;
}

const Action PLAY_ACTIONS[] = {
    {"click", act_enter, {"point", "kind", "stamp"}},
    {"move", act_enter, {"text", "candidate", "stamp"}},
    {"cancel", act_cancel, {0}},
    {"new", act_new, {"settings", "rules", "fen", "position", "moves"}},
    {"configure", act_configure, {"settings", "rules"}},
    {"setup", act_setup, {"fen", "position"}},
    {"undo", act_undo, {"count"}},
    {"redo", act_redo, {"count"}},
    {"hint", act_hint, {0}},
    {"fill", act_fill, {0}},
    {"stop", act_stop, {0}},
    {"pause", act_pause, {"paused"}},
    {"clock", act_clock, {"side", "ms"}},
    {"declare", act_declare, {"result"}},
    {"resume", act_resume, {"file", "paused"}},
    {0},
};
