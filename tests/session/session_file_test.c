// The autosave, and a session as a record.
#include "base/file.h"
#include "base/numbers.h"
#include "record/reader.h"
#include "session/sessions.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"
#include "support/run.h"

static const char *fixture(void) {
    return test_read(JIUQI_FIXTURES "/session/format-1.yaml", NULL);
}

static TestSession empty_session(void) {
    SessionSettings settings = two_people();
    return test_session_start(&settings, NULL, "");
}

static TestSession resumed(const char *path) {
    TestSession test = empty_session();
    Error error;
    cr_assert(session_resume(test.session, path, &error), "%s", error.message);
    return test;
}

Test(session_file, reads_format_1) {
    TestSession test = resumed(temp_write("game.yaml", fixture()));
    const SessionSettings *settings = session_settings(test.session);
    cr_assert_str_eq(settings->players[WHITE].name, "甲队");
    cr_assert(settings->players[BLACK].engine && settings->players[BLACK].level == 3);
    cr_assert(settings->ponder && settings->seed == 7 && settings->relay_ms == 1500);
    cr_assert(settings->notation.style == NOTATION_ABA &&
              settings->notation.view == SYMMETRY_MIRROR_LETTERS);
    cr_assert_eq(session_game(test.session)->position.rules.single_jump_ban, BAN_BOTH);
    cr_assert_eq(session_clock_ms(test.session, WHITE), 890000);
    cr_assert_eq(session_redo(test.session, 1), 1);
    cr_assert_str_eq(test_moves_text(session_game(test.session), 3), "g7 h8 f6");
    cr_assert_eq(session_clock_ms(test.session, WHITE), 892000);
    test_session_end(&test);
}

Test(session_file, what_is_written_reads_back_the_same) {
    const char *path = temp_write("game.yaml", fixture());
    TestSession test = resumed(path);
    SessionSettings settings = *session_settings(test.session);
    snprintf(settings.players[BLACK].name, MAX_NAME_BYTES, "%s", "}: 'བོད' #\n- x");
    settings.seed = UINT64_MAX;
    session_configure(test.session, &settings);
    Position position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", WHITE);
    cr_assert(session_set_up(test.session, &position, NULL));
    test_session_play(&test, "a1-h9");
    cr_assert(session_declare(test.session, RESULT_DRAW, NULL));
    const char *written = test_read(path, NULL);
    test_session_end(&test);

    test = resumed(path);
    cr_assert_str_eq(session_settings(test.session)->players[BLACK].name,
                     settings.players[BLACK].name);
    cr_assert_eq(session_status(test.session).outcome.result, RESULT_DRAW);
    cr_assert(file_remove(path, NULL));
    test_session_end(&test);
    cr_assert_str_eq(test_read(path, NULL), written);
}

Test(session_file, refuses_a_bad_file_by_line_and_leaves_it_alone) {
    static const char *const CASES[][3] = {
        {"format: 1", "format: 3", "game.yaml:2: "},
        {"move: h8", "move: g7", "game.yaml:25: g7 is illegal"},
        {"level: 3", "level: 9", "game.yaml:4: "},
        {"current: 2", "current: 4", "game.yaml:20: "},
        {"rules: {size: 14", "rules: {size: 16", "game.yaml:15: "},
        {"- {move: f6, white_ms: 892000, black_ms: 898400}", "", "some steps are missing"},
        {"steps:", "moves:", "not the autosave"}};
    TestSession test = empty_session();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = replaced(fixture(), CASES[i][0], CASES[i][1]);
        const char *path = temp_write("game.yaml", text);
        Error error;
        cr_assert(!session_resume(test.session, path, &error), "%s", CASES[i][1]);
        ASSERT_CONTAINS(error.message, CASES[i][2]);
        cr_assert_str_eq(test_read(path, NULL), text);
    }
    cr_assert_null(session_autosave_status(test.session).path);
    test_session_end(&test);
}

Test(session_file, a_new_game_never_overwrites_another) {
    const char *path = temp_write("game.yaml", fixture());
    temp_write("game.1.yaml", "taken");
    cr_assert(session_file_is_unfinished(path));
    TestSession test = empty_session(), rival = empty_session();
    cr_assert(session_autosave(test.session, path, NULL));
    cr_assert_str_eq(test_read(path, NULL), fixture(), "nothing is written before a move");
    cr_assert(!session_autosave(rival.session, path, NULL));
    cr_assert(!session_resume(rival.session, path, NULL));

    test_session_play(&test, "h8");
    cr_assert_str_eq(session_autosave_status(test.session).kept_as, temp_path("game.2.yaml"));
    cr_assert_str_eq(test_read(temp_path("game.2.yaml"), NULL), fixture());
    cr_assert_str_eq(test_read(temp_path("game.1.yaml"), NULL), "taken");
    cr_assert(session_declare(test.session, RESULT_DRAW, NULL));
    cr_assert(!session_file_is_unfinished(path));
    test_session_end(&test);
    test_session_end(&rival);
}

Test(session_file, play_goes_on_when_saving_fails_and_saves_again_when_it_can) {
    const char *path = temp_path("game.yaml");
    TestSession test = empty_session();
    cr_assert(session_autosave(test.session, path, NULL));
    cr_assert(file_make_folders(path, NULL));
    test_session_play(&test, "g7");
    ASSERT_CONTAINS(session_autosave_status(test.session).failure, "game.yaml");
    cr_assert_eq(remove(path), 0);
    test_session_play(&test, "h8");
    cr_assert_null(session_autosave_status(test.session).failure);
    ASSERT_CONTAINS(test_read(path, NULL), "move: g7");
    test_session_end(&test);
}

// Reads the session's record back, and lists how many plies each of its games has.
static const char *recorded_lengths(const TestSession *test) {
    Buffer text = {0}, lengths = {0};
    Error error;
    cr_assert(session_write_record(test->session, FORMAT_YAML, &text, NULL, &error), "%s",
              error.message);
    RecordReader *reader = record_reader_open_memory("text", text.data, text.length, NULL, NULL);
    for (Record record; record_reader_next(reader, &record); record_destroy(&record))
        buffer_printf(&lengths, "%d ", record.main.count);
    cr_assert_eq(record_reader_counts(reader).warnings, 0);
    record_reader_close(reader);
    buffer_destroy(&text);
    return test_keep(lengths.data);
}

Test(session_file, a_record_stays_legal_across_rulings_and_set_ups) {
    SessionSettings settings = two_people();
    TestSession test = test_session_start(
        &settings, "wwww10/14/14/14/14/14/14/14/14/14/14/b13/w13/bbbb10 w battle 0", "b14-h9");
    Rules rules = rules_default();
    rules.fly_at = 0; // which forbids that flight, and allows the single jump below
    cr_assert(session_set_rules(test.session, &rules, NULL));
    test_session_play(&test, "d1-e1");
    cr_assert_str_eq(recorded_lengths(&test), "2 ");
    test_session_play(&test, "a2xa4");
    cr_assert_str_eq(recorded_lengths(&test), "2 1 ");
    Position position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", WHITE);
    cr_assert(session_set_up(test.session, &position, NULL));
    test_session_play(&test, "a1-a2");
    cr_assert_str_eq(recorded_lengths(&test), "2 1 1 ");
    test_session_end(&test);
}

Test(session_file, a_set_up_keeps_the_result_of_the_game_before) {
    SessionSettings settings = two_people();
    TestSession test = test_session_start(&settings, NULL, "g7 h8");
    cr_assert(session_autosave(test.session, temp_path("game.yaml"), NULL));
    Position position = test_battle(NULL, "a1 b1 c1 d1 e1", "a2 b5 c5 d5", WHITE);
    Rules rules = rules_default();
    rules.fly_at = 0;
    cr_assert(session_declare(test.session, RESULT_BLACK_WINS, NULL));
    cr_assert(session_set_rules(test.session, &rules, NULL));
    cr_assert(session_set_up(test.session, &position, NULL));
    test_session_play(&test, "a1xa3"); // which wins by the rules
    cr_assert(session_set_up(test.session, &position, NULL));
    cr_assert(session_declare(test.session, RESULT_DRAW, NULL));
    cr_assert(session_set_up(test.session, &position, NULL));

    Buffer text = {0}, results = {0};
    cr_assert(session_write_record(test.session, FORMAT_YAML, &text, NULL, NULL));
    for (const char *at = text.data; (at = strstr(at, "result: ")); at++)
        buffer_add(&results, at + strlen("result:"), strcspn(at, "\n") - strlen("result:"));
    cr_assert_str_eq(results.data, " black white draw unknown");
    // The autosave itself reads as the same records.
    Run converted = JIUQI("convert", "game.yaml", "--to", "yaml");
    cr_assert_str_eq(converted.out, text.data, "%s", converted.err);
    buffer_destroy(&results);
    buffer_destroy(&text);
    test_session_end(&test);
}

Test(session_file, a_saved_game_of_format_1_is_a_record_to_every_command) {
    temp_write("serve.1.yaml", fixture());
    const Run runs[] = {JIUQI("convert", "serve.1.yaml", "--to", "yaml", "--strict"),
                        JIUQI("analyze", "serve.1.yaml", "--nodes", "100"),
                        JIUQI("book", "build", "-o", "a.book", "serve.1.yaml")};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        cr_assert_eq(runs[i].status, 0, "%s", runs[i].err);
        cr_assert_null(strstr(runs[i].err, "warning"), "%s", runs[i].err);
    }
}

Test(session_file, an_edit_during_the_game_is_kept_beside_the_autosave) {
    SessionSettings settings = two_people();
    TestSession test = test_session_start(&settings, NULL, "g7");
    cr_assert(session_autosave(test.session, temp_path("game.yaml"), NULL));
    test_session_play(&test, "h8");
    temp_write("game.yaml", "edited");
    test_session_play(&test, "a1");
    test_session_end(&test);
    cr_assert_str_eq(test_read(temp_path("game.1.yaml"), NULL), "edited");
    ASSERT_CONTAINS(test_read(temp_path("game.yaml"), NULL), "move: a1");
}
