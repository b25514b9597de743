// The actions of /api/study.
#include "app/board_json.h"
#include "app/explorer.h"
#include "app/kept.h"
#include "app/shape_search.h"
#include "app/study_mode.h"
#include "base/numbers.h"
#include "study/study_results.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_REVIEW_MS = 250, MAX_REVIEW_MS = 60000 }; // for each search

static const Notation PLAIN = {0};

typedef struct {
    uint64_t study;
    int game;
    const char *way;
} MoveAddress;

void study_add_address(const Study *study, Buffer *out) {
    buffer_printf(out, "%s/%d/", study_id_text(study->id).text, study->game);
    study_tree_add_way(&study->tree, study->tree.ply, out);
}

static bool parse_address(const char *text, MoveAddress *address, Error *error) {
    char *rest;
    uint64_t study = strtoull(text, &rest, 16);
    long game = *rest == '/' ? strtol(rest + 1, &rest, 10) : -1;
    if (game < 0 || game >= MAX_STUDY_GAMES || *rest != '/')
        return error_set(error, "'at' must be a place that the study's state has given");
    *address = (MoveAddress){study, (int)game, rest + 1};
    return true;
}

// Refuses an edit that was meant for another move than the one now on the board.
static bool check_place(const Study *study, const ActionRequest *request, Error *error) {
    Buffer here = {0};
    study_add_address(study, &here);
    const char *at = buffer_text(&here);
    bool ok = field_text(request->fields, "at", &at, error) &&
              (strcmp(at, buffer_text(&here)) == 0 ||
               error_set(error, "The study has moved on meanwhile, so nothing was changed."));
    buffer_destroy(&here);
    return ok;
}

static Study *study_of(void *mode) {
    return ((StudyMode *)mode)->study;
}

static bool act_enter(void *context, const ActionRequest *request, Error *error) {
    StudyMode *mode = context;
    if (!position_has_move(study_mode_position(mode)))
        return error_set(error, "The game is over.");
    Move move = {0};
    if (!move_input_enter(&mode->input, request, PLAIN, &move, error))
        return false;
    if (move.kind == MOVE_NONE)
        return true;
    bool ok = study_play(mode->study, &move, error);
    move_input_reset(&mode->input, study_mode_position(mode));
    return ok;
}

static bool act_cancel(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    move_input_reset(&((StudyMode *)mode)->input, study_mode_position(mode));
    return true;
}

static bool act_new(void *mode, const ActionRequest *request, Error *error) {
    Rules rules = study_mode_position(mode)->rules;
    Position start;
    StudyGames games;
    return field_rules(request->fields, &rules, error) &&
           field_position(request->fields, PLAIN, &rules, &start, error) &&
           study_games_init(&games, &start, error) && study_mode_open(mode, &games, "", error);
}

static bool act_reopen(void *mode, const ActionRequest *request, Error *error) {
    const char *name = "";
    return field_require(request->fields, "file", error) &&
           field_text(request->fields, "file", &name, error) &&
           study_mode_reopen(mode, name, error);
}

static bool act_correct(void *mode, const ActionRequest *request, Error *error) {
    const char *text = "";
    int line = 0;
    if (!field_require(request->fields, "line", error) ||
        !field_require(request->fields, "text", error) ||
        !field_int(request->fields, "line", 1, MAX_STUDY_LINES, &line, error) ||
        !field_text(request->fields, "text", &text, error) ||
        !check_place(study_of(mode), request, error))
        return false;
    research_conclude(&((StudyMode *)mode)->research,
                      study_of(mode)); // its game may get another number
    return study_correct(study_of(mode), line, text, error);
}

static bool act_game(void *mode, const ActionRequest *request, Error *error) {
    Study *study = study_of(mode);
    int index = 0, ply = 0;
    bool as_left = false;
    if (!field_require(request->fields, "index", error) ||
        !field_int(request->fields, "index", 0, study->games.count - 1, &index, error))
        return false;
    int plies = study_game_plies(&study->games.items[index]);
    if (!field_int(request->fields, "ply", 0, plies, &ply, error) ||
        !field_flag(request->fields, "as_left", &as_left, error) ||
        !study_open_game(study, index, error))
        return false;
    move_input_reset(&((StudyMode *)mode)->input, study_mode_position(mode));
    return as_left || study_go(study, "", ply, error);
}

static bool act_book_game(void *mode, const ActionRequest *request, Error *error) {
    int index = 0;
    return field_require(request->fields, "index", error) &&
           field_int(request->fields, "index", 0, MAX_EXPLORER_GAMES - 1, &index, error) &&
           check_place(study_of(mode), request, error) && explorer_open_game(mode, index, error);
}

static bool act_found_game(void *mode, const ActionRequest *request, Error *error) {
    static const char *const KEYS[] = {"shape", "at", "where", "phase", NULL};
    int index = 0;
    json_t *search = NULL;
    return field_require(request->fields, "index", error) &&
           field_int(request->fields, "index", 0, MAX_EXPLORER_GAMES - 1, &index, error) &&
           field_object(request->fields, "search", KEYS, &search, error) &&
           check_place(study_of(mode), request, error) &&
           shape_search_open_game(mode, search, index, error);
}

static bool act_explore(void *mode, const ActionRequest *request, Error *error) {
    const char *text = "";
    Move move;
    return field_require(request->fields, "move", error) &&
           field_text(request->fields, "move", &text, error) && move_parse(&move, text, error) &&
           check_place(study_of(mode), request, error) &&
           explorer_follow(study_of(mode), &move, error);
}

static bool act_line(void *mode, const ActionRequest *request, Error *error) {
    const char *way = "";
    int ply = 0;
    return field_text(request->fields, "way", &way, error) &&
           field_int(request->fields, "ply", 0, MAX_GAME_PLIES, &ply, error) &&
           study_go(study_of(mode), way, ply, error);
}

static bool act_go(void *mode, const ActionRequest *request, Error *error) {
    StudyTree *tree = &study_of(mode)->tree;
    int ply = tree->ply, by = 0, branch = -1;
    if (!field_int(request->fields, "ply", 0, tree->line.ply_count, &ply, error) ||
        !field_int(request->fields, "by", -MAX_GAME_PLIES, MAX_GAME_PLIES, &by, error))
        return false;
    ply = int_clamp(ply + by, 0, tree->line.ply_count);
    int last_branch = ply ? fork_branch_count(&tree->forks[ply - 1]) - 1 : 0;
    if (!field_int(request->fields, "branch", 0, last_branch, &branch, error))
        return false;
    tree->ply = ply;
    return branch < 0 || ply == 0 || study_tree_take_branch(tree, ply, branch, error);
}

static bool annotate_in(Study *study, const MoveAddress *address, const ActionRequest *request,
                        Error *error) {
    const char *mark_name = NULL, *note = NULL;
    Mark mark = MARK_NONE;
    if (!field_text(request->fields, "mark", &mark_name, error) ||
        !field_text(request->fields, "note", &note, error))
        return false;
    if (mark_name && !mark_parse(mark_name, &mark))
        return error_set(error, "'mark' must be !, !!, ?, ?\?, !?, ?! or empty");
    if (address->game >= study->games.count)
        return error_set(error, "the study has no game %d", address->game + 1);
    return study_annotate(study, address->game, address->way, mark_name ? &mark : NULL, note,
                          error);
}

// A note may arrive after its study has been put away, as when it was typed during a restart.
static bool annotate_kept(const StudyMode *mode, const MoveAddress *address,
                          const ActionRequest *request, Error *error) {
    StudyFile file = {0};
    Study *study = NULL;
    if (mode->game_autosave.length &&
        kept_find_study(mode->game_autosave.data, address->study, &file.path))
        study = study_file_load(&file, error);
    else
        error_set(error, "Its study is neither open nor kept.");
    bool ok = study && annotate_in(study, address, request, error) &&
              study_file_save(&file, study, error);
    study_destroy(study);
    study_file_destroy(&file);
    return ok;
}

static bool act_annotate(void *mode, const ActionRequest *request, Error *error) {
    Study *study = study_of(mode);
    Buffer here = {0};
    study_add_address(study, &here);
    const char *at = here.data;
    MoveAddress address = {0};
    bool ok = buffer_check(&here, error) && field_text(request->fields, "at", &at, error) &&
              parse_address(at, &address, error) &&
              (address.study == study->id ? annotate_in(study, &address, request, error)
                                          : annotate_kept(mode, &address, request, error));
    buffer_destroy(&here);
    return ok;
}

static bool act_details(void *mode, const ActionRequest *request, Error *error) {
    Study *study = study_of(mode);
    const char *values[STUDY_DETAIL_COUNT] = {0}, *result_text = result_name(study->record.result);
    Result result = RESULT_NONE;
    for (int i = 0; i < STUDY_DETAIL_COUNT; i++)
        if (!field_text(request->fields, STUDY_DETAIL_KEYS[i], &values[i], error))
            return false;
    if (!field_text(request->fields, "result", &result_text, error))
        return false;
    if (!result_parse(result_text, &result))
        return error_set(error, "'result' must be white, black, draw or unknown");
    return check_place(study, request, error) && study_set_details(study, values, result, error);
}

static bool act_delete(void *mode, const ActionRequest *request, Error *error) {
    return check_place(study_of(mode), request, error) && study_delete(study_of(mode), error);
}

static bool act_promote(void *mode, const ActionRequest *request, Error *error) {
    return check_place(study_of(mode), request, error) && study_promote(study_of(mode), error);
}

static bool act_undo(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return study_undo(study_of(mode), error);
}

static bool act_redo(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return study_redo(study_of(mode), error);
}

static bool act_start(void *context, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    StudyMode *mode = context;
    mode->engine_on = true;
    live_analysis_reset(&mode->analysis);
    return true;
}

static bool act_stop(void *context, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    StudyMode *mode = context;
    mode->engine_on = false;
    live_analysis_stop(&mode->analysis);
    return true;
}

static Research *research_of(void *mode) {
    return &((StudyMode *)mode)->research;
}

static bool act_review(void *mode, const ActionRequest *request, Error *error) {
    int nodes = 0, movetime_ms = 0;
    if (!field_int(request->fields, "movetime_ms", 1, MAX_REVIEW_MS, &movetime_ms, error) ||
        !field_int(request->fields, "nodes", 1, INT32_MAX, &nodes, error))
        return false;
    SearchLimits limits = {.nodes = (uint64_t)nodes,
                           .movetime_ms = nodes || movetime_ms ? movetime_ms : USUAL_REVIEW_MS};
    return check_place(study_of(mode), request, error) &&
           research_review(research_of(mode), study_of(mode), &limits, error);
}

static bool act_rollout(void *mode, const ActionRequest *request, Error *error) {
    const char *moves = NULL;
    int games = USUAL_ROLLOUT_GAMES;
    return field_text(request->fields, "moves", &moves, error) &&
           field_int(request->fields, "games", 1, MAX_ROLLOUT_GAMES, &games, error) &&
           check_place(study_of(mode), request, error) &&
           research_roll_out(research_of(mode), study_of(mode), moves, games, error);
}

static bool act_conclude(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    research_conclude(research_of(mode), study_of(mode));
    return true;
}

static bool act_forget_rollout(void *mode, const ActionRequest *request, Error *error) {
    int index = 0;
    return field_require(request->fields, "index", error) &&
           field_int(request->fields, "index", 0, MAX_KEPT_ROLLOUTS - 1, &index, error) &&
           check_place(study_of(mode), request, error) &&
           research_forget_rollout(study_of(mode), index, error);
}

const Action STUDY_ACTIONS[] = {
    {"click", act_enter, {"point", "kind", "stamp"}},
    {"move", act_enter, {"text", "candidate", "stamp"}},
    {"cancel", act_cancel, {0}},
    {"new", act_new, {"rules", "fen", "position"}},
    {"reopen", act_reopen, {"file"}},
    {"correct", act_correct, {"line", "text", "at"}},
    {"game", act_game, {"index", "as_left", "ply"}},
    {"book_game", act_book_game, {"index", "at"}},
    {"found_game", act_found_game, {"index", "search", "at"}},
    {"explore", act_explore, {"move", "at"}},
    {"line", act_line, {"way", "ply"}},
    {"go", act_go, {"ply", "by", "branch"}},
    {"annotate", act_annotate, {"mark", "note", "at"}},
    {"details", act_details, {"white", "black", "event", "date", "result", "at"}},
    {"delete", act_delete, {"at"}},
    {"promote", act_promote, {"at"}},
    {"undo", act_undo, {0}},
    {"redo", act_redo, {0}},
    {"start", act_start, {0}},
    {"stop", act_stop, {0}},
    {"review", act_review, {"movetime_ms", "nodes", "at"}},
    {"rollout", act_rollout, {"moves", "games", "at"}},
    {"conclude", act_conclude, {0}},
    {"forget_rollout", act_forget_rollout, {"index", "at"}},
    {0},
};
