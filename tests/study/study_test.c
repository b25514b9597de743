// A study's games, edits and files.
#include "study/study_file.h"

#include "app/kept.h"
#include "base/file.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static Study *study;
static StudyFile file;
static Error error;

static void close_study(void) {
    study_destroy(study);
    study = NULL;
    study_file_destroy(&file);
}

TestSuite(study, .fini = close_study);

static void open_text(const char *text) {
    Buffer bytes = {0};
    StudyGames games;
    buffer_add_text(&bytes, text);
    cr_assert(study_games_read(&games, "test", &bytes, (RecordOptions){0}, &error), "%s",
              error.message);
    buffer_destroy(&bytes);
    study_destroy(study);
    study = study_create(&games, 0, "test", &error);
    cr_assert_not_null(study, "%s", error.message);
    file.claimed = false;
}

static void load(const char *path) {
    close_study();
    buffer_add_text(&file.path, path);
    study = study_file_load(&file, &error);
    cr_assert_not_null(study, "%s", error.message);
}

static void save(void) {
    if (!file.path.length)
        buffer_add_text(&file.path, temp_path("a.study.yaml"));
    cr_assert(study_file_save(&file, study, &error), "%s", error.message);
}

static const char *whole(void) {
    Buffer text = {0};
    cr_assert(study_games_write(&study->games, FORMAT_YAML, &text, NULL));
    return test_keep(text.data);
}

static void go(const char *way) {
    cr_assert(study_tree_follow(&study->tree, way, false, &error), "%s", error.message);
}

static void note(int game, const char *way, const char *text) {
    cr_assert(study_annotate(study, game, way, NULL, text, &error), "%s", error.message);
}

static void assert_place(int game, const char *way, int ply) {
    cr_assert_eq(study->game, game);
    cr_assert_str_eq(test_moves_text(&study->tree.line, study->tree.line.ply_count), way);
    cr_assert_eq(study->tree.ply, ply);
}

static const char BUSHY[] =
    "result: black\nmoves: [g7 h8, {move: a1, variations: [[b1, {move: b2, "
    "variations: [[c1 c2 c3]]}], [d1]]}, {move: a2, variations: [[e1 e2]]}]";

Test(study, counts_just_the_moves_that_a_deletion_takes) {
    static const struct {
        const char *way;
        int moves;
    } CASES[] = {{"", 0},         {"g7 h8", 11},      {"g7 h8 a1", 4},      {"g7 h8 b1", 5},
                 {"g7 h8 d1", 1}, {"g7 h8 a1 a2", 1}, {"g7 h8 b1 c1 c2", 2}};
    open_text(BUSHY);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        go(CASES[i].way);
        cr_assert_eq(study_tree_count_deleted(&study->tree), CASES[i].moves, "%s", CASES[i].way);
    }
}

Test(study, undoes_and_redoes_every_kind_of_edit_across_games) {
    open_text(test_format("%s\n---\nmoves: h8 g7", BUSHY));
    const char *texts[6] = {whole()};
    go("g7 h8 b1");
    cr_assert(study_promote(study, NULL));
    cr_assert_eq(study->record.result, RESULT_BLACK_WINS);
    texts[1] = whole();
    cr_assert(study_delete(study, NULL));
    texts[2] = whole();
    note(1, "h8", "elsewhere");
    texts[3] = whole();
    Move move = test_move("n14");
    cr_assert(study_play(study, &move, NULL));
    texts[4] = whole();
    cr_assert(study_set_details(study, (const char *[]){"甲", NULL, "Cup", ""}, RESULT_DRAW, NULL));
    texts[5] = whole();
    for (int i = 4; i >= 0; i--) {
        cr_assert(study_undo(study, NULL));
        cr_assert_str_neq(texts[i], texts[i + 1]);
        cr_assert_str_eq(whole(), texts[i]);
    }
    assert_place(0, "g7 h8 b1 b2", 3);
    cr_assert_not(study_undo(study, NULL));
    for (int i = 1; i <= 5; i++) {
        cr_assert(study_redo(study, NULL));
        cr_assert_str_eq(whole(), texts[i]);
    }
    cr_assert(study_undo(study, NULL));
    note(0, "", "a new edit ends the redoing");
    cr_assert_not(study_redo(study, NULL));
}

Test(study, undoes_typing_as_one_edit_but_not_with_a_wiping_out) {
    open_text("g7 h8");
    go("g7");
    note(0, "g7", "a");
    note(0, "g7", "a rather long notw");
    note(0, "g7", "a rather long not");
    note(0, "g7", "");
    cr_assert(study_undo(study, NULL));
    cr_assert_str_eq(study_tree_note(&study->tree), "a rather long not");
    cr_assert(study_undo(study, NULL));
    cr_assert_eq(study->undo_count, 0);
}

Test(study, forgets_only_the_oldest_edits) {
    open_text("g7 h8");
    for (int i = 0; i < MAX_STUDY_UNDOS + 5; i++)
        note(0, i % 2 ? "g7" : "", test_format("%d", i));
    while (study->undo_count)
        ASSERT_QUIETLY(study_undo(study, NULL), "undo");
    cr_assert_str_eq(study_tree_note(&study->tree), "3");
}

Test(study, a_note_finds_its_move_and_leaves_the_board_alone) {
    open_text("moves: [g7, {move: h8, variations: [[h8 a1]]}]\n---\nmoves: h8 g7");
    cr_assert(study_open_game(study, 1, NULL));
    go("h8");
    note(0, "g7 1:h8", "the twin");
    note(0, "g7 h8 b5", "a move that was lost");
    const char *before = whole();
    cr_assert_not(study_annotate(study, 0, "g7 h8 c5 g7", NULL, "illegal", NULL));
    cr_assert_str_eq(whole(), before);
    assert_place(1, "h8 g7", 1);
    cr_assert(study_open_game(study, 0, NULL));
    assert_place(0, "g7 h8 b5", 0);
    go("g7 h8");
    cr_assert_str_eq(study_tree_note(&study->tree), "");
    go("g7 1:h8");
    cr_assert_str_eq(study_tree_note(&study->tree), "the twin");
}

Test(study, keeps_a_note_exactly_as_typed) {
    static const char *const NOTES[] = {
        " a ", "\n",        "a\n\n",  "白：好棋，　#1\n　黑：", "\t- x: [", "null",
        "~",   "a\n---\nb", "a\r\nb", "\x01\x7f\u2028\ufeff",   "“引” 😀"};
    open_text("g7 h8");
    for (size_t i = 0; i < sizeof NOTES / sizeof *NOTES; i++) {
        note(0, "", NOTES[i]);
        note(0, "g7", NOTES[i]);
        save();
        load(temp_path("a.study.yaml"));
        go("");
        cr_assert_str_eq(study_tree_note(&study->tree), NOTES[i]);
        go("g7");
        cr_assert_str_eq(study_tree_note(&study->tree), NOTES[i]);
    }
}

Test(study, opens_the_file_of_release_1_0_whole) {
    const char *path = JIUQI_FIXTURES "/study/release-1.0.study.yaml";
    load(path);
    cr_assert(study->edited && file.claimed);
    cr_assert_str_eq(whole(), test_read(path, NULL));
    go("d4 e5 b1");
    cr_assert_str_eq(study_tree_note(&study->tree), "抢角\nsecond line");
}

Test(study, opens_each_format_of_places) {
    static const char *const CHINESE[] = {"lesson.yaml:9: a misprint", "lesson.yaml:9: 错字"};
    for (int format = 1; format <= STUDY_PLACE_VERSION; format++) {
        temp_write(
            "a.study.place",
            test_read(test_format(JIUQI_FIXTURES "/study/format-%d.study.place", format), NULL));
        load(temp_write("a.study.yaml",
                        test_read(JIUQI_FIXTURES "/study/format-1.study.yaml", NULL)));
        cr_assert_eq(study->id, 0xc0ffee12345678);
        cr_assert_str_eq(study->name.data, "lesson.yaml");
        cr_assert_not(study->edited);
        cr_assert_eq(json_array_size(study_games_warnings(&study->games)), 1);
        const json_t *chinese = json_object_get(study->games.warnings, "zh");
        cr_assert_str_eq(json_string_value(json_array_get(chinese, 0)), CHINESE[format - 1]);
        assert_place(1, "h8 g7 c3", 3);
        cr_assert(study_open_game(study, 0, NULL));
        assert_place(0, "g7 h8 b1 b2", 1);
    }
}

static void correct(int line, const char *text) {
    cr_assert(study_correct(study, line, text, &error), "%s", error.message);
}

static void assert_note(const char *way, const char *text) {
    go(way);
    cr_assert_str_eq(study_tree_note(&study->tree), text);
}

Test(study, a_correction_takes_notes_and_variations_along) {
    open_text("moves:\n- g7 h8 a1\n- {move: a2, note: typo}\n- a3 a4 zz a6");
    note(0, "g7 h8 a1", "on a wrong move");
    note(0, "g7 h8 a1 a2 a3", "shifted");
    note(0, "g7 h8 a1 a2 a3 c1 c2", "a variation");
    note(0, "g7 h8 a1 a2 a3 b2", "now illegal");
    cr_assert(
        study_set_details(study, (const char *[]){"甲", NULL, NULL, NULL}, RESULT_DRAW, NULL));
    const char *before = whole();
    correct(2, "- g7 h8 b1 b2 b3");
    correct(3, "- {move: a2, note: mended}");
    correct(4, "- a3 a4 a5 a6");
    assert_place(0, "g7 h8 b1 b2 b3 a2 a3 a4 a5 a6", 9);
    assert_note("g7 h8 b1 b2 b3 a2", "mended");
    assert_note("g7 h8 b1 b2 b3 a2 a3", "shifted");
    assert_note("g7 h8 b1 b2 b3 a2 a3 c1 c2", "a variation");
    assert_note("", "3. a1: on a wrong move\n6. b2: now illegal");
    cr_assert_str_eq(record_tag(&study->record, "white"), "甲");
    cr_assert_eq(study->record.result, RESULT_DRAW);
    for (int i = 0; i < 3; i++)
        cr_assert(study_undo(study, NULL));
    cr_assert_str_eq(whole(), before);
}

Test(study, a_correction_that_adds_a_game_undoes_among_other_edits) {
    open_text("g7 h8 a1 h8 g7 b1\nh8 g7 c1\n");
    const char *texts[4] = {whole()};
    note(1, "h8", "before");
    texts[1] = whole();
    cr_assert_not(study_correct(study, 2, "", &error));
    ASSERT_CONTAINS(error.message, "remove game 2");
    correct(1, "g7 h8 a1\nh8 g7 b1");
    texts[2] = whole();
    note(2, "h8 g7", "after");
    texts[3] = whole();
    for (int i = 2; i >= 0; i--) {
        cr_assert(study_undo(study, NULL));
        cr_assert_str_eq(whole(), texts[i]);
    }
    for (int i = 1; i <= 3; i++) {
        cr_assert(study_redo(study, NULL));
        cr_assert_str_eq(whole(), texts[i]);
    }
    assert_note("h8", "before");
}

Test(study, keeps_its_name_on_a_copy_that_another_program_changed) {
    open_text("g7 h8");
    save();
    temp_write("a.study.yaml", "moves: g7 h8 a1\n");
    note(0, "g7", "mine");
    save();
    json_t *summary = study_file_summary(temp_path("a.study.1.yaml"));
    cr_assert_str_eq(json_string_value(json_object_get(summary, "name")), "test");
    cr_assert_str_eq(json_string_value(json_object_get(summary, "opening")), "g7 h8 a1");
    json_decref(summary);
}

Test(study, a_damaged_place_costs_no_game) {
    static const char *const PLACES[] = {"",
                                         "[",
                                         "- 1",
                                         "format: 99",
                                         "game: 7\nplaces: [3, [], {game: 9}]",
                                         "places: [{ply: 9, way: 'a1 zz 9:'}]\nwarnings: {a: []}"};
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        temp_write("a.study.place", PLACES[i]);
        load(temp_write("a.study.yaml", "moves: g7 h8"));
        assert_place(0, "g7 h8", 0);
    }
}

Test(study, keeps_each_earlier_study_once) {
    const char *const games[] = {"g7 h8", "h8 g7", "g7 h8", "h8 g7", "h8 g7", "g7 h8 a1"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        open_text(games[i]);
        save();
    }
    ASSERT_CONTAINS(test_read(temp_path("a.study.1.yaml"), NULL), "g7 h8");
    ASSERT_CONTAINS(test_read(temp_path("a.study.2.yaml"), NULL), "h8 g7");
    cr_assert_not(file_exists(temp_path("a.study.3.yaml")));
}

Test(study, keeps_a_file_that_it_could_read_only_in_part) {
    static const char DAMAGED[] = "moves: g7 h8 zz a1\n";
    load(temp_write("a.study.yaml", DAMAGED));
    save();
    cr_assert_str_eq(test_read(temp_path("a.study.1.yaml"), NULL), DAMAGED);
}

Test(study, lists_and_finds_only_what_is_kept_beside_the_autosave) {
    const char *game = test_read(JIUQI_FIXTURES "/session/format-1.yaml", NULL);
    const char *autosave = temp_write("a.yaml", game);
    temp_write("a.7.yaml", game);
    temp_write("a-2.study.yaml", "moves: g7");
    temp_write("a.2.yaml", "no game");
    temp_write("ab.1.yaml", game);
    temp_write("a.d/a.1.yaml", game);
    json_t *list = kept_list(autosave, (const char *[]){autosave, NULL}, &error);
    cr_assert_eq(json_array_size(list), 2);
    json_decref(list);
    const char *const names[] = {"a.7.yaml", "ab.1.yaml", "a.d/a.1.yaml", "a.9.yaml", ""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Buffer path = {0};
        cr_assert_eq(kept_path(autosave, names[i], &path, NULL), i == 0, "%s", names[i]);
        buffer_destroy(&path);
    }
}
