// The state of study mode as JSON.
#include "base/json_list.h"
#include "jiuqi/serve/board_json.h"
#include "jiuqi/serve/study_mode.h"
#include "os/clock.h"
#include "rules/fen.h"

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
    for (int ply = 0; ply < tree->way.ply_count; ply++) {
        const Fork *fork = &tree->forks[ply];
        const RecordMove *move = fork_move(fork, fork->branch);
        const Position *before = &tree->way.plies[ply].before;
        json_t *branches = fork_branch_count(fork) > 1 ? branches_json(fork) : json_array();
        json_list_add(&array,
                      json_pack("{ss ss ss ss sb si so}", "text", move_text(&move->move).text,
                                "side", colour_name(before->side), "phase",
                                PHASE_NAMES[before->phase], "mark", mark_text(move->mark), "noted",
                                move->note != NULL, "branch", fork->branch, "branches", branches));
    }
    return array;
}

static const char *current_note(const StudyTree *tree) {
    if (tree->ply == 0)
        return record_tag(tree->record, "note");
    const Fork *fork = &tree->forks[tree->ply - 1];
    const char *note = fork_move(fork, fork->branch)->note;
    return note ? note : "";
}

static json_t *game_json(const Record *game) {
    // clang-format off
    return json_pack("{ss ss ss ss ss si sb}",
        "white", record_tag(game, "white"),
        "black", record_tag(game, "black"),
        "event", record_tag(game, "event"),
        "date", record_tag(game, "date"),
        "result", result_name(game->result),
        "plies", game->main.count,
        "set_up", record_is_set_up(game));
    // clang-format on
}

static json_t *games_json(const StudyFile *file) {
    json_t *array = json_array();
    for (int i = 0; i < file->count; i++)
        json_list_add(&array, game_json(&file->games[i]));
    return array;
}

static const char *activity_name(StudyMode *study) {
    if (!study->engine_on)
        return "off";
    return analyst_is_searching(&study->analyst) ? "thinking" : "idle";
}

json_t *study_mode_json(StudyMode *study, Language language) {
    study->seen_at_ms = clock_now_ms();
    study_mode_update(study);
    const StudyTree *tree = &study->tree;
    const char *failure = study->save_error.message;
    Game game = study_tree_game(tree);
    bool may_move = position_has_move(&game.position);
    // clang-format off
    return json_pack("{so so so so ss ss so si sO sb ss so so s{so so}}",
        "board", hand_board_json(&study->hand, &game, (Notation){0}, may_move),
        "rules", rules_json(&game.position.rules),
        "outcome", outcome_json(language, &game.position.rules, game_outcome(&game)),
        "moves", moves_json(tree),
        "start", fen_text(&tree->record->start).text,
        "note", current_note(tree),
        "games", games_json(&study->file),
        "game", (int)(tree->record - study->file.games),
        "warnings", study->file.warnings,
        "edited", study->edited,
        "engine", activity_name(study),
        "analysis", analyst_json(&study->analyst),
        "graph", score_graph_json(study->graph, &tree->way),
        "autosave",
            "path", printable_json(study->autosave.data),
            "failure", printable_json(*failure ? failure : NULL));
    // clang-format on
}
