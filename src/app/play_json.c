// The state of play mode as JSON.
#include "app/board_json.h"
#include "app/play_mode.h"
#include "app/play_settings.h"
#include "base/json_list.h"
#include "session/session_file.h"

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
