// The state of /api/study.
#include "app/board_json.h"
#include "app/study_mode.h"
#include "base/json_list.h"
#include "os/clock.h"
#include "rules/fen.h"

#include <string.h>

static json_t *branches_json(const Fork *fork) {
    json_t *array = json_array();
    for (int branch = 0; branch < fork_branch_count(fork); branch++) {
        const RecordMove *move = fork_move(fork, branch);
        json_list_add(&array, json_pack("{ss ss}", "text", move_text(&move->move).text, "mark",
                                        mark_text(move->mark)));
    }
    return array;
}

static json_t *moves_json(const StudyTree *tree) {
    json_t *array = json_array();
    for (int ply = 0; ply < tree->line.ply_count; ply++) {
        const Fork *fork = &tree->forks[ply];
        const RecordMove *move = fork_move(fork, fork->branch);
        const Position *before = &tree->line.plies[ply].before;
        json_t *branches = fork_branch_count(fork) > 1 ? branches_json(fork) : json_array();
        json_list_add(&array,
                      json_pack("{ss ss ss ss sb si so}", "text", move_text(&move->move).text,
                                "side", colour_name(before->side), "phase",
                                PHASE_NAMES[before->phase], "mark", mark_text(move->mark), "noted",
                                move->note != NULL, "branch", fork->branch, "branches", branches));
    }
    return array;
}

static json_t *games_json(const StudyGames *games) {
    json_t *array = json_array();
    for (int i = 0; i < games->count; i++)
        json_list_add(&array, json_incref(games->items[i].summary));
    return array;
}

static const char *activity_name(StudyMode *mode) {
    if (!mode->engine_on)
        return "off";
    return live_analysis_is_searching(&mode->analysis) ? "thinking" : "idle";
}

static json_t *played_json(StudyMode *mode, const Game *game) {
    const Game *shown = &mode->study->tree.line;
    if (game->ply_count == shown->ply_count)
        return json_null();
    const SearchLine *line =
        live_analysis_played(&mode->analysis, game, &shown->plies[game->ply_count].move);
    return line ? analysis_line_json(&game->position, line) : json_null();
}

static json_t *autosave_json(const StudyMode *mode) {
    const char *failure = mode->save_error.message;
    const Buffer *kept_as = &mode->file.kept_as;
    return json_pack("{so so so sb}", "path", printable_json(mode->file.path.data), "failure",
                     printable_json(*failure ? failure : NULL), "kept_as",
                     printable_json(kept_as->length ? kept_as->data : NULL), "kept_changes",
                     mode->file.kept_changes);
}

json_t *study_mode_json(StudyMode *mode, const char *known_version) {
    mode->polled_at_ms = clock_now_ms();
    study_mode_update(mode);
    const Study *study = mode->study;
    const StudyTree *tree = &study->tree;
    Game game = study_tree_game(tree);
    bool may_move = position_has_move(&game.position);
    StudyIdText version = study_id_text(study->summary_version);
    Buffer place = {0};
    study_add_address(study, &place);
    // clang-format off
    return json_pack("{so so so so ss ss so si ss so ss si sO sb si si ss so so so sb ss si so so}",
        "board", move_input_board_json(&mode->input, &game, (Notation){0}, may_move),
        "rules", rules_json(&game.position.rules),
        "outcome", outcome_json(&game.position.rules, game_outcome(&game)),
        "moves", moves_json(tree),
        "start", fen_text(&study->record.start).text,
        "note", study_tree_note(tree),
        "place", buffer_json(&place),
        "deletes", study_tree_count_deleted(tree),
        "name", buffer_text(&study->name),
        "games", strcmp(known_version, version.text) ? games_json(&study->games) : json_null(),
        "games_version", version.text,
        "game", study->game,
        "warnings", study_games_warnings(&study->games),
        "edited", study->edited,
        "undo", study->undo_count,
        "redo", study->edit_count - study->undo_count,
        "engine", activity_name(mode),
        "analysis", live_analysis_json(&mode->analysis),
        "graph", score_graph_json(mode->graph, &tree->line),
        "autosave", autosave_json(mode),
        "correctable", study->games.source.text.length > 0,
        "text_version", study_id_text(study->text_version).text,
        "book_plies", study_book_plies(study),
        "played", played_json(mode, &game),
        "research", research_json(&mode->research, study));
    // clang-format on
}
