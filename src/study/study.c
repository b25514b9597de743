#include "study/study.h"

#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "book/store/entry.h"
#include "os/clock.h"
#include "record/writer.h"
#include "study/correction.h"
#include "study/study_results.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// Erasing more of a note than this at once is an edit of its own, so that it can be undone.
enum { MAX_BYTES_ERASED = 8 };

static StudyGame *open_game(Study *study) {
    return &study->games.items[study->game];
}

// The way runs past the ply to the line's last variation, so that the whole line comes back.
static void get_place(const StudyTree *tree, StudyPlace *place) {
    int plies = tree->line.ply_count;
    while (plies > tree->ply && !tree->forks[plies - 1].branch)
        plies--;
    buffer_clear(&place->way);
    study_tree_add_way(tree, plies, &place->way);
    place->ply = tree->ply;
}

void study_remember_place(Study *study) {
    get_place(&study->tree, &open_game(study)->place);
}

// Puts a game on the board as its text has it, at `place` or as near as the game allows.
static bool load(Study *study, int game, const StudyPlace *place, Error *error) {
    Record record;
    if (!study_game_parse(&study->games.items[game].text, &record, error))
        return false;
    record_destroy(&study->record);
    study->record = record;
    study->game = game;
    if (!study_tree_open(&study->tree, &study->record, error))
        return false;
    study_tree_follow(&study->tree, buffer_text(&place->way), false, NULL);
    study->tree.ply =
        int_min(place->ply, place->way.length ? study->tree.ply : study->tree.line.ply_count);
    return true;
}

bool study_open_game(Study *study, int game, Error *error) {
    study_remember_place(study);
    return load(study, game, &study->games.items[game].place, error);
}

bool study_go(Study *study, const char *way, int ply, Error *error) {
    StudyTree *tree = &study->tree;
    study_remember_place(study);
    bool ok = study_tree_open(tree, &study->record, error) &&
              study_tree_follow(tree, way, false, error) &&
              (ply <= tree->line.ply_count || error_set(error, "that line has no move %d", ply));
    if (ok)
        tree->ply = ply;
    else
        load(study, study->game, &open_game(study)->place, NULL);
    return ok;
}

Study *study_create(StudyGames *games, int game, const char *name, Error *error) {
    Study *study = calloc(1, sizeof *study);
    if (!study) {
        study_games_destroy(games);
        error_out_of_memory(error);
        return NULL;
    }
    study->id = random_stream((uint64_t)time(NULL), (uint64_t)(clock_now_ms() * 1e6)).state;
    study->text_version = study->book_version = study->summary_version = study->id;
    text_add_printable(&study->name, name);
    study->games = *games;
    if (load(study, game, &games->items[game].place, error))
        return study;
    study_destroy(study);
    return NULL;
}

static void edit_destroy(StudyEdit *edit) {
    study_games_destroy(&edit->games);
    buffer_destroy(&edit->text);
    buffer_destroy(&edit->place.way);
    buffer_destroy(&edit->other_place.way);
}

void study_destroy(Study *study) {
    if (!study)
        return;
    for (int i = 0; i < study->edit_count; i++)
        edit_destroy(&study->edits[i]);
    study_tree_destroy(&study->tree);
    record_destroy(&study->record);
    study_games_destroy(&study->games);
    buffer_destroy(&study->name);
    free(study);
}

bool study_is_blank(const Study *study) {
    const Record *record = &study->record;
    return study->games.count == 1 && !record->main.count && !record->tag_count &&
           record->result == RESULT_NONE && !record_is_set_up(record);
}

// ---- Edits are made in the record, and then written to the game's text.

// Brings the open game's summary and index, and the versions, up to date after an edit.
static void record_change(Study *study, bool of_all_games) {
    StudyGame *game = open_game(study);
    json_t *old_summary = json_incref(game->summary);
    uint64_t old_hash = game->index.hash;
    study_game_describe(game, &study->record);
    bool new_summary = of_all_games || !json_equal(old_summary, game->summary);
    json_decref(old_summary);
    study->summary_version += new_summary;
    study->book_version += new_summary || game->index.hash != old_hash;
    study->text_version++;
    study->edited = true;
    study->typing = false;
}

// Roughly. The games of a correction take about as much again as their source.
static size_t edit_bytes(const StudyEdit *edit) {
    return edit->text.length + 2 * edit->games.source.text.length;
}

// Takes over `edit`. The oldest edits make room for it.
static void push_edit(Study *study, const StudyEdit *edit) {
    while (study->edit_count > study->undo_count)
        edit_destroy(&study->edits[--study->edit_count]);
    size_t bytes = edit_bytes(edit);
    int kept = 0;
    while (kept < int_min(study->edit_count, MAX_STUDY_UNDOS - 1) &&
           (bytes += edit_bytes(&study->edits[study->edit_count - 1 - kept])) <=
               MAX_STUDY_UNDO_BYTES)
        kept++;
    int dropped = study->edit_count - kept;
    for (int i = 0; i < dropped; i++)
        edit_destroy(&study->edits[i]);
    memmove(study->edits, study->edits + dropped, (size_t)kept * sizeof *edit);
    study->edits[kept] = *edit;
    study->edit_count = study->undo_count = kept + 1;
}

static StudyEdit begin_edit(const Study *study) {
    StudyEdit edit = {.game = study->game};
    get_place(&study->tree, &edit.place);
    return edit;
}

// Fails unless the text reads back, so that no edit can leave a study that does not open.
static bool write_checked(Record *record, Buffer *text, Error *error) {
    Record again = {0};
    bool ok =
        record_write(text, record, FORMAT_YAML, error) && study_game_parse(text, &again, error);
    if (ok) // where none is stated, the rules may give one
        record->result = again.result;
    record_destroy(&again);
    return ok;
}

// Keeps what was done to the record since begin_edit() or, unless it is `ok`, takes it back. An
// edit that `joins` the one before it is undone with that one.
static bool end_edit(Study *study, StudyEdit *edit, bool ok, bool joins, Error *error) {
    ok = ok && write_checked(&study->record, &edit->text, error);
    bool changed = ok && strcmp(edit->text.data, open_game(study)->text.data) != 0;
    if (changed) {
        buffer_swap(&edit->text, &open_game(study)->text);
        get_place(&study->tree, &edit->other_place);
        record_change(study, false);
    } else if (!ok) {
        load(study, edit->game, &edit->place, NULL);
    }
    if (changed && !joins)
        push_edit(study, edit);
    else
        edit_destroy(edit);
    return ok;
}

bool study_play(Study *study, const Move *move, Error *error) {
    StudyEdit edit = begin_edit(study);
    bool added = false, ok = study_tree_play(&study->tree, move, &added, error);
    if (added || !ok)
        return end_edit(study, &edit, ok, false, error);
    edit_destroy(&edit);
    return true;
}

// Makes an edit that takes moves out of a line, which is the main one if `in_main_line`.
static bool cut_line(Study *study, bool (*cut)(StudyTree *tree, Error *error), bool in_main_line,
                     Error *error) {
    StudyEdit edit = begin_edit(study);
    if (in_main_line)
        study_results_before_main_line_change(&study->record);
    return end_edit(study, &edit, cut(&study->tree, error), false, error);
}

bool study_delete(Study *study, Error *error) {
    return cut_line(study, study_tree_delete, study_tree_depth(&study->tree) == 0, error);
}

bool study_promote(Study *study, Error *error) {
    return cut_line(study, study_tree_promote, study_tree_depth(&study->tree) == 1, error);
}

// Whether this note is more typing in the note of the last edit.
static bool continues_note(const Study *study, const StudyEdit *edit, const char *note) {
    const StudyEdit *last = study->typing ? &study->edits[study->undo_count - 1] : NULL;
    return last && last->game == edit->game && last->place.ply == edit->place.ply &&
           strcmp(buffer_text(&last->place.way), buffer_text(&edit->place.way)) == 0 &&
           strlen(note) + MAX_BYTES_ERASED >= strlen(study_tree_note(&study->tree));
}

static bool annotate_way(Study *study, const char *way, const Mark *mark, const char *note,
                         Error *error) {
    bool ok = study_tree_follow(&study->tree, way, true, error);
    StudyEdit edit = begin_edit(study);
    bool only_note = note && !mark, joins = ok && only_note && continues_note(study, &edit, note);
    uint64_t version = study->text_version;
    ok = ok && study_tree_annotate(&study->tree, mark, note, error);
    ok = end_edit(study, &edit, ok, joins, error);
    if (study->text_version != version)
        study->typing = only_note;
    return ok;
}

bool study_annotate(Study *study, int game, const char *way, const Mark *mark, const char *note,
                    Error *error) {
    if (note && strlen(note) > MAX_NOTE_BYTES)
        return error_set(error, "a note may hold at most %d KB", MAX_NOTE_BYTES >> 10);
    int home = study->game;
    study_remember_place(study);
    bool ok = (game == home || load(study, game, &(StudyPlace){0}, error)) &&
              annotate_way(study, way, mark, note, error);
    return load(study, home, &study->games.items[home].place, ok ? error : NULL) && ok;
}

bool study_edit_game(Study *study, int game, RecordChange *change, void *context, Error *error) {
    if (game >= study->games.count) // a correction was undone meanwhile
        return error_set(error, "the study has no game %d", game + 1);
    int home = study->game;
    bool ok = study_open_game(study, game, error);
    if (ok) {
        StudyEdit edit = begin_edit(study);
        ok = end_edit(study, &edit, change(&study->record, context, error), false, error);
    }
    return load(study, home, &study->games.items[home].place, ok ? error : NULL) && ok;
}

bool study_set_details(Study *study, const char *const *values, Result result, Error *error) {
    StudyEdit edit = begin_edit(study);
    bool ok = true;
    for (int i = 0; ok && i < STUDY_DETAIL_COUNT; i++) {
        const char *key = STUDY_DETAIL_KEYS[i], *value = values[i];
        if (!value || strcmp(value, record_tag(&study->record, key)) == 0)
            continue;
        ok = strlen(value) > MAX_DETAIL_BYTES
                 ? error_set(error, "'%s' may hold at most %d bytes", key, MAX_DETAIL_BYTES)
                 : record_set_tag(&study->record, key, value, error);
    }
    study->record.result = result;
    return end_edit(study, &edit, ok, false, error);
}

static bool swap_games(Study *study, StudyEdit *edit, Error *error) {
    study_remember_place(study);
    StudyGames held = study->games;
    int held_game = study->game;
    study->games = edit->games;
    if (!load(study, edit->game, &edit->games.items[edit->game].place, error)) {
        study->games = held;
        load(study, held_game, &held.items[held_game].place, NULL);
        return false;
    }
    edit->games = held;
    edit->game = held_game;
    record_change(study, true);
    return true;
}

bool study_correct(Study *study, int line, const char *text, Error *error) {
    StudyEdit edit = {0};
    study_remember_place(study);
    bool ok = correction_apply(&study->games, line, text, &edit.games, error);
    edit.game = edit.games.first_shown;
    if (!ok || !swap_games(study, &edit, error)) {
        edit_destroy(&edit);
        return false;
    }
    push_edit(study, &edit);
    return true;
}

// Undoes the edit, or redoes it.
static bool swap_edit(Study *study, StudyEdit *edit, Error *error) {
    if (edit->games.count)
        return swap_games(study, edit, error);
    Buffer *text = &study->games.items[edit->game].text;
    study_remember_place(study);
    buffer_swap(text, &edit->text);
    if (!load(study, edit->game, &edit->place, error)) {
        buffer_swap(text, &edit->text);
        return false;
    }
    StudyPlace place = edit->place;
    edit->place = edit->other_place;
    edit->other_place = place;
    record_change(study, false);
    return true;
}

bool study_undo(Study *study, Error *error) {
    if (!study->undo_count)
        return error_set(error, "there is nothing to undo");
    bool ok = swap_edit(study, &study->edits[study->undo_count - 1], error);
    study->undo_count -= ok;
    return ok;
}

bool study_redo(Study *study, Error *error) {
    if (study->undo_count == study->edit_count)
        return error_set(error, "there is nothing to redo");
    bool ok = swap_edit(study, &study->edits[study->undo_count], error);
    study->undo_count += ok;
    return ok;
}
