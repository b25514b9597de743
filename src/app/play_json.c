// Play mode's JSON: the settings both ways, and the state.
#include "app/board_json.h"
#include "app/play_mode.h"
#include "base/json_list.h"
#include "session/session_file.h"

#include <stdio.h>
#include <string.h>

static json_t *player_json(const Player *player) {
    return json_pack("{sb si ss}", "engine", player->engine, "level", player->level, "name",
                     player->name);
}

static json_t *settings_json(const SessionSettings *settings) {
    // clang-format off
    return json_pack("{so so sI sI sI sI sb ss ss}",
        "white", player_json(&settings->players[WHITE]),
        "black", player_json(&settings->players[BLACK]),
        "base_ms", (json_int_t)settings->base_ms,
        "increment_ms", (json_int_t)settings->increment_ms,
        "relay_ms", (json_int_t)settings->relay_ms,
        "movetime_ms", (json_int_t)settings->movetime_ms,
        "ponder", settings->ponder,
        "notation", NOTATION_STYLE_NAMES[settings->notation.style],
        "view", NOTATION_VIEW_NAMES[settings->notation.view]);
    // clang-format on
}

static bool read_player(const json_t *settings, Colour side, Player *player, Error *error) {
    static const char *const KEYS[] = {"engine", "level", "name", NULL};
    json_t *fields = NULL;
    const char *name = NULL;
    if (!field_object(settings, colour_name(side), KEYS, &fields, error) ||
        !field_flag(fields, "engine", &player->engine, error) ||
        !field_int(fields, "level", LEVEL_BEGINNER, LEVEL_FULL, &player->level, error) ||
        !field_text(fields, "name", &name, error))
        return false;
    if (name && strlen(name) >= sizeof player->name)
        return error_set(error, "a name must be shorter than %d bytes", MAX_NAME_BYTES);
    if (name)
        snprintf(player->name, sizeof player->name, "%s", name);
    return true;
}

bool field_time(const json_t *object, const char *key, const char *label, double *ms,
                Error *error) {
    return field_number(object, key, MAX_CLOCK_MS, ms, NULL) ||
           error_set(error, "%s must be from 0 to %.0f hours", label, MAX_CLOCK_MS / (3600 * 1000));
}

// Unless it is given, the move overhead follows a change of the clock or of the players.
static bool read_times(const json_t *fields, SessionSettings *settings, double earlier_usual_ms,
                       Error *error) {
    if (!field_time(fields, "base_ms", tr("each side's time"), &settings->base_ms, error))
        return false;
    if (session_usual_relay_ms(settings) != earlier_usual_ms)
        settings->relay_ms = session_usual_relay_ms(settings);
    return field_time(fields, "increment_ms", tr("the time added for each move"),
                      &settings->increment_ms, error) &&
           field_time(fields, "relay_ms", tr("the time for passing on a move"), &settings->relay_ms,
                      error) &&
           field_time(fields, "movetime_ms", tr("the engine's time for a move"),
                      &settings->movetime_ms, error);
}

bool field_settings(const json_t *object, SessionSettings *settings, Error *error) {
    static const char *const KEYS[] = {"white",    "black",       "base_ms", "increment_ms",
                                       "relay_ms", "movetime_ms", "ponder",  "notation",
                                       "view",     NULL};
    json_t *fields = NULL;
    int style = (int)settings->notation.style, view = (int)settings->notation.view;
    double usual_relay_ms = session_usual_relay_ms(settings);
    bool ok = field_object(object, "settings", KEYS, &fields, error) &&
              read_player(fields, WHITE, &settings->players[WHITE], error) &&
              read_player(fields, BLACK, &settings->players[BLACK], error) &&
              read_times(fields, settings, usual_relay_ms, error) &&
              field_flag(fields, "ponder", &settings->ponder, error) &&
              field_choice(fields, "notation", NOTATION_STYLE_NAMES, &style, error) &&
              field_choice(fields, "view", NOTATION_VIEW_NAMES, &view, error);
    settings->notation = (Notation){(NotationStyle)style, (Symmetry)view};
    return ok;
}

static json_t *moves_json(const Game *game, Notation notation) {
    json_t *array = json_array();
    for (int i = 0; i < game->ply_count; i++) {
        const Ply *ply = &game->plies[i];
        json_t *text = move_text_json(notation, &ply->before, &ply->move);
        json_list_add(&array,
                      json_pack("{so ss ss}", "text", text, "side", colour_name(ply->before.side),
                                "phase", PHASE_NAMES[ply->before.phase]));
    }
    return array;
}

static json_t *clocks_json(const Session *session) {
    if (session_settings(session)->base_ms <= 0)
        return json_null();
    return json_pack("{sI sI}", "white", (json_int_t)session_clock_ms(session, WHITE), "black",
                     (json_int_t)session_clock_ms(session, BLACK));
}

static const char *activity_name(const SessionStatus *status) {
    if (status->hinting)
        return "hinting";
    if (status->thinking)
        return "thinking";
    return status->pondering ? "pondering" : "idle";
}

static json_t *line_json(const SearchLine *line, Colour side) {
    return json_pack("{ss si sf si}", "side", colour_name(side), "score", line->score, "win",
                     line->win_chance, "depth", line->depth);
}

// What the engine makes of the game: by the running search, or else by its last move or hint.
static json_t *evaluation_json(PlayMode *play, const SessionStatus *status) {
    const Game *game = session_game(play->session);
    const SessionEvent *event = &play->event;
    if (status->thinking || status->hinting) {
        Snapshot snapshot = session_snapshot(play->session);
        if (snapshot.report.line_count)
            return line_json(&snapshot.report.lines[0], game->position.side);
    }
    if (event->kind == EVENT_HINT && event->line.length)
        return line_json(&event->line, game->position.side);
    if (event->kind == EVENT_ENGINE_MOVED && event->line.length)
        return line_json(&event->line, game->plies[game->ply_count - 1].before.side);
    return json_null();
}

static json_t *autosave_json(const PlayMode *play) {
    AutosaveStatus status = session_autosave_status(play->session);
    return json_pack("{so so so sb sb}", "path", printable_json(status.path), "failure",
                     printable_json(status.failure), "kept_as", printable_json(status.kept_as),
                     "resumable", play->resumable, "resume_now",
                     play->resumable && play->untouched);
}

json_t *play_mode_json(PlayMode *play) {
    const Game *game = session_game(play->session);
    const SessionSettings *settings = session_settings(play->session);
    const SessionEvent *event = &play->event;
    SessionStatus status = session_status(play->session);
    Notation notation = settings->notation;
    bool may_move = status.accepts_move && status.outcome.result == RESULT_NONE;
    Move hint = event->kind == EVENT_HINT ? event->move : (Move){0};
    // clang-format off
    return json_pack("{so so so so so so sb ss si si so so sb so so sb sb s{sI sI}}",
        "board", move_input_board_json(&play->input, game, notation, may_move),
        "rules", rules_json(&game->position.rules),
        "outcome", outcome_json(&game->position.rules, status.outcome),
        "moves", moves_json(game, notation),
        "settings", settings_json(settings),
        "clocks", clocks_json(play->session),
        "paused", status.paused,
        "engine", activity_name(&status),
        "undo", status.undo_steps,
        "redo", status.redo_steps,
        "hint", move_json(notation, &game->position, &hint),
        "thought", evaluation_json(play, &status),
        "from_book", event->kind != EVENT_NONE && event->from_book,
        "failure", printable_json(event->kind == EVENT_FAILED ? event->error.message : NULL),
        "autosave", autosave_json(play),
        "filling", status.filling,
        "resumed", play->resumed,
        "clock_gains", "white", (json_int_t)play->clock_gains_ms[WHITE],
                       "black", (json_int_t)play->clock_gains_ms[BLACK]);
    // clang-format on
}
