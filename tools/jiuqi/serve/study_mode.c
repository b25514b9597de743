#include "jiuqi/serve/study_mode.h"

#include "base/file.h"
#include "base/file_write.h"
#include "base/numbers.h"
#include "base/yaml_reader.h"
#include "jiuqi/serve/board_json.h"
#include "os/clock.h"
#include "record/writer.h"

#include "book/entry.h"
#include <string.h>

enum {
    SAVE_DELAY_MS = 500, // so that typing a note is not a write to the disk for every key
    UNSEEN_MS = 3000     // then the engines rest, leaving the processor to a game in play
};

static const Notation PLAIN = {0};

static const Position *current(const StudyMode *study) {
    return game_position_at(&study->tree.way, study->tree.ply);
}

bool study_mode_save(StudyMode *study, Error *error) {
    Record *record = study->unsaved;
    study->unsaved = NULL;
    if (!record || !study->autosave.length)
        return true;
    Buffer text = {0};
    Error *cause = &study->save_error;
    cause->message[0] = '\0';
    bool ok = record_write(&text, record, FORMAT_YAML, cause) &&
              file_replace(study->autosave.data, text.data, text.length, cause);
    buffer_destroy(&text);
    if (!ok) { // to be tried again, a moment later or on leaving
        study->unsaved = record;
        study->edited_at_ms = clock_now_ms();
    }
    return ok || error_set(error, "%s", cause->message);
}

// Takes over the file.
static bool adopt(StudyMode *study, const StudyFile *file, Error *error) {
    study_mode_save(study, NULL);
    study->unsaved = NULL;
    study_file_destroy(&study->file);
    study->file = *file;
    study->edited = false;
    bool ok = study_tree_open(&study->tree, &file->games[0], error);
    hand_reset(&study->hand, current(study));
    return ok;
}

bool study_mode_init(StudyMode *study, Engine *for_position, Engine *for_graph, const Rules *rules,
                     Error *error) {
    Position start;
    StudyFile file;
    position_init(&start, rules);
    study->rules = *rules;
    study->engine_on = true;
    study->seen_at_ms = clock_now_ms() - UNSEEN_MS;
    study->graph = score_graph_create(for_graph, error);
    return study->graph && analyst_init(&study->analyst, for_position, error) &&
           study_file_init(&file, &start, error) && adopt(study, &file, error);
}

void study_mode_destroy(StudyMode *study) {
    score_graph_destroy(study->graph);
    analyst_destroy(&study->analyst);
    study_tree_destroy(&study->tree);
    study_file_destroy(&study->file);
    buffer_destroy(&study->autosave);
}

bool study_mode_open(StudyMode *study, const char *name, const Buffer *bytes, const Rules *rules,
                     Error *error) {
    StudyFile file;
    return study_file_read(&file, name, bytes, rules, error) && adopt(study, &file, error);
}

bool study_mode_autosave(StudyMode *study, const char *path, Error *error) {
    Buffer bytes = {0};
    bool found = file_exists(path);
    bool ok = !found || (file_read(path, MAX_YAML_BYTES, &bytes, error) &&
                         study_mode_open(study, path, &bytes, &study->rules, error));
    buffer_destroy(&bytes);
    if (!ok) {
        study->save_error = *error; // a file that cannot be read is not to be overwritten
        return false;
    }
    study->edited = found;
    buffer_add_text(&study->autosave, path);
    return buffer_check(&study->autosave, error);
}

void study_mode_update(StudyMode *study) {
    double now = clock_now_ms();
    if (study->unsaved && now - study->edited_at_ms >= SAVE_DELAY_MS)
        study_mode_save(study, NULL);
    bool seen = now - study->seen_at_ms < UNSEEN_MS;
    if (!seen && analyst_is_searching(&study->analyst))
        analyst_rest(&study->analyst);
    Game game = study_tree_game(&study->tree);
    hand_follow(&study->hand, &game.position);
    if (seen)
        analyst_follow(&study->analyst, &game, study->engine_on, NULL);
    study->graph_busy =
        seen && study->engine_on && score_graph_update(study->graph, &study->tree.way);
}

static bool note_edit(StudyMode *study) {
    if (study->unsaved != study->tree.record) {
        study_mode_save(study, NULL);
        study->edited_at_ms = clock_now_ms();
    }
    study->unsaved = study->tree.record;
    study->edited = true;
    return true;
}

static bool enter(StudyMode *study, HandInput *input, const ActionRequest *request, Error *error) {
    if (!position_has_move(current(study)))
        return error_set(error, WORDING(request->language, "The game is over.", "对局已结束。"));
    Move move = {0};
    if (!input(&study->hand, request, PLAIN, &move, error))
        return false;
    if (move.kind == MOVE_NONE)
        return true;
    bool added = false, ok = study_tree_play(&study->tree, &move, &added, error);
    hand_reset(&study->hand, current(study));
    if (added)
        note_edit(study);
    return ok;
}

static bool act_click(void *mode, const ActionRequest *request, Error *error) {
    return enter(mode, hand_click, request, error);
}

static bool act_move(void *mode, const ActionRequest *request, Error *error) {
    return enter(mode, hand_type, request, error);
}

static bool act_cancel(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    StudyMode *study = mode;
    hand_reset(&study->hand, current(study));
    return true;
}

static bool act_new(void *mode, const ActionRequest *request, Error *error) {
    StudyMode *study = mode;
    Rules rules = current(study)->rules;
    Position start;
    StudyFile file;
    return field_rules(request->fields, &rules, error) &&
           field_position(request->fields, PLAIN, &rules, &start, error) &&
           study_file_init(&file, &start, error) && adopt(study, &file, error);
}

static bool act_game(void *mode, const ActionRequest *request, Error *error) {
    StudyMode *study = mode;
    int index = 0;
    return field_require(request->fields, "index", error) &&
           field_int(request->fields, "index", 0, study->file.count - 1, &index, error) &&
           study_tree_open(&study->tree, &study->file.games[index], error);
}

static bool act_go(void *mode, const ActionRequest *request, Error *error) {
    StudyTree *tree = &((StudyMode *)mode)->tree;
    int ply = tree->ply, by = 0, branch = -1;
    if (!field_int(request->fields, "ply", 0, tree->way.ply_count, &ply, error) ||
        !field_int(request->fields, "by", -MAX_GAME_PLIES, MAX_GAME_PLIES, &by, error))
        return false;
    ply = int_clamp(ply + by, 0, tree->way.ply_count);
    int last_branch = ply ? fork_branch_count(&tree->forks[ply - 1]) - 1 : 0;
    if (!field_int(request->fields, "branch", 0, last_branch, &branch, error))
        return false;
    tree->ply = ply;
    return branch < 0 || ply == 0 || study_tree_take_branch(tree, ply, branch, error);
}

static bool act_annotate(void *mode, const ActionRequest *request, Error *error) {
    StudyMode *study = mode;
    StudyTree *tree = &study->tree;
    const char *mark_name = NULL, *note = NULL;
    Mark mark = MARK_NONE;
    if (!field_text(request->fields, "mark", &mark_name, error) ||
        !field_text(request->fields, "note", &note, error))
        return false;
    if (mark_name && !mark_parse(mark_name, &mark))
        return error_set(error, "'mark' must be !, !!, ?, ?\?, !?, ?! or empty");
    if (note && strlen(note) > MAX_NOTE_BYTES)
        return error_set(error, "a note may hold at most %d KB", MAX_NOTE_BYTES >> 10);
    if (tree->ply == 0 && mark != MARK_NONE)
        return error_set(error, "there is no move to mark");
    if (tree->ply == 0)
        return !note || (record_set_tag(tree->record, "note", note, error) && note_edit(study));

    const Fork *fork = &tree->forks[tree->ply - 1];
    RecordMove *move = fork_move(fork, fork->branch);
    if (note && !record_move_set_note(move, note, error))
        return false;
    if (mark_name)
        move->mark = mark;
    return note_edit(study);
}

static bool act_delete(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return study_tree_delete(&((StudyMode *)mode)->tree, error) && note_edit(mode);
}

static bool act_promote(void *mode, const ActionRequest *request, Error *error) {
    (void)request;
    return study_tree_promote(&((StudyMode *)mode)->tree, error) && note_edit(mode);
}

static bool act_start(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    StudyMode *study = mode;
    study->engine_on = true;
    analyst_rest(&study->analyst);
    return true;
}

static bool act_stop(void *mode, const ActionRequest *request, Error *error) {
    (void)request, (void)error;
    StudyMode *study = mode;
    study->engine_on = false;
    analyst_stop(&study->analyst);
    return true;
}

const Action STUDY_ACTIONS[] = {
    {"click", act_click, {"point", "kind"}},
    {"move", act_move, {"text", "candidate"}},
    {"cancel", act_cancel, {0}},
    {"new", act_new, {"rules", "fen", "position"}},
    {"game", act_game, {"index"}},
    {"go", act_go, {"ply", "by", "branch"}},
    {"annotate", act_annotate, {"mark", "note"}},
    {"delete", act_delete, {0}},
    {"promote", act_promote, {0}},
    {"start", act_start, {0}},
    {"stop", act_stop, {0}},
    {0},
};
