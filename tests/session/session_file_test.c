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

static Sitting empty_sitting(void) {
    SessionSettings settings = two_people();
    return sitting_start(&settings, NULL, "");
}

static Sitting resumed(const char *path) {
    Sitting sitting = empty_sitting();
    Error error;
    cr_assert(session_resume(sitting.session, path, &error), "%s", error.message);
    return sitting;
}

Test(session_file, reads_format_1) {
    Sitting sitting = resumed(temp_write("game.yaml", fixture()));
    const SessionSettings *settings = session_settings(sitting.session);
    cr_assert_str_eq(settings->players[WHITE].name, "甲队");
    cr_assert(settings->players[BLACK].engine && settings->players[BLACK].level == 3);
    cr_assert(settings->ponder && settings->seed == 7 && settings->relay_ms == 1500);
    cr_assert(settings->notation.style == NOTATION_ABA &&
              settings->notation.view == SYMMETRY_MIRROR_LETTERS);
    cr_assert_eq(session_game(sitting.session)->position.rules.single_jump_ban, BAN_BOTH);
    cr_assert_eq(session_clock_ms(sitting.session, WHITE), 890000);
    cr_assert_eq(session_redo(sitting.session, 1), 1);
    cr_assert_str_eq(test_moves_text(session_game(sitting.session), 3), "g7 h8 f6");
    cr_assert_eq(session_clock_ms(sitting.session, WHITE), 892000);
    sitting_end(&sitting);
}

Test(session_file, what_is_written_reads_back_the_same) {
    const char *path = temp_write("game.yaml", fixture());
    Sitting sitting = resumed(path);
    SessionSettings settings = *session_settings(sitting.session);
    snprintf(settings.players[BLACK].name, MAX_NAME_BYTES, "%s", "}: 'བོད' #\n- x");
    settings.seed = UINT64_MAX;
    session_configure(sitting.session, &settings);
    Position position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", WHITE);
    cr_assert(session_set_up(sitting.session, &position, NULL));
    sitting_play(&sitting, "a1-h9");
    cr_assert(session_declare(sitting.session, RESULT_DRAW, NULL));
    const char *written = test_read(path, NULL);
    sitting_end(&sitting);

    sitting = resumed(path);
    cr_assert_str_eq(session_settings(sitting.session)->players[BLACK].name,
                     settings.players[BLACK].name);
    cr_assert_eq(session_status(sitting.session).outcome.result, RESULT_DRAW);
    cr_assert(file_remove(path, NULL));
    sitting_end(&sitting);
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
    Sitting sitting = empty_sitting();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = replaced(fixture(), CASES[i][0], CASES[i][1]);
        const char *path = temp_write("game.yaml", text);
        Error error;
        cr_assert(!session_resume(sitting.session, path, &error), "%s", CASES[i][1]);
        ASSERT_CONTAINS(error.message, CASES[i][2]);
        cr_assert_str_eq(test_read(path, NULL), text);
    }
    cr_assert_null(session_autosave_status(sitting.session).path);
    sitting_end(&sitting);
}

Test(session_file, a_new_game_never_overwrites_another) {
    const char *path = temp_write("game.yaml", fixture());
    temp_write("game.1.yaml", "taken");
    cr_assert(session_file_is_unfinished(path));
    Sitting sitting = empty_sitting(), rival = empty_sitting();
    cr_assert(session_autosave(sitting.session, path, NULL));
    cr_assert_str_eq(test_read(path, NULL), fixture(), "nothing is written before a move");
    cr_assert(!session_autosave(rival.session, path, NULL));
    cr_assert(!session_resume(rival.session, path, NULL));

    sitting_play(&sitting, "h8");
    cr_assert_str_eq(session_autosave_status(sitting.session).kept_as, temp_path("game.2.yaml"));
    cr_assert_str_eq(test_read(temp_path("game.2.yaml"), NULL), fixture());
    cr_assert_str_eq(test_read(temp_path("game.1.yaml"), NULL), "taken");
    cr_assert(session_declare(sitting.session, RESULT_DRAW, NULL));
    cr_assert(!session_file_is_unfinished(path));
    sitting_end(&sitting);
    sitting_end(&rival);
}

Test(session_file, play_goes_on_when_saving_fails_and_saves_again_when_it_can) {
    const char *path = temp_path("game.yaml");
    Sitting sitting = empty_sitting();
    cr_assert(session_autosave(sitting.session, path, NULL));
    cr_assert(file_make_folders(path, NULL));
    sitting_play(&sitting, "g7");
    ASSERT_CONTAINS(session_autosave_status(sitting.session).failure, "game.yaml");
    cr_assert_eq(remove(path), 0);
    sitting_play(&sitting, "h8");
    cr_assert_null(session_autosave_status(sitting.session).failure);
    ASSERT_CONTAINS(test_read(path, NULL), "move: g7");
    sitting_end(&sitting);
}

// Reads the session's record back, and lists how many plies each of its games has.
static const char *recorded_lengths(const Sitting *sitting) {
    Buffer text = {0}, lengths = {0};
    Error error;
    cr_assert(session_write_record(sitting->session, "yaml", &text, &error), "%s", error.message);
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
    Sitting sitting = sitting_start(
        &settings, "wwww10/14/14/14/14/14/14/14/14/14/14/b13/w13/bbbb10 w battle 0", "b14-h9");
    Rules rules = rules_default();
    rules.fly_at = 0; // which forbids that flight, and allows the single jump below
    cr_assert(session_set_rules(sitting.session, &rules, NULL));
    sitting_play(&sitting, "d1-e1");
    cr_assert_str_eq(recorded_lengths(&sitting), "2 ");
    sitting_play(&sitting, "a2xa4");
    cr_assert_str_eq(recorded_lengths(&sitting), "2 1 ");
    Position position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", WHITE);
    cr_assert(session_set_up(sitting.session, &position, NULL));
    sitting_play(&sitting, "a1-a2");
    cr_assert_str_eq(recorded_lengths(&sitting), "2 1 1 ");
    sitting_end(&sitting);
}

Test(session_file, a_set_up_keeps_the_result_of_the_game_before) {
    SessionSettings settings = two_people();
    Sitting sitting = sitting_start(&settings, NULL, "g7 h8");
    cr_assert(session_autosave(sitting.session, temp_path("game.yaml"), NULL));
    Position position = test_battle(NULL, "a1 b1 c1 d1 e1", "a2 b5 c5 d5", WHITE);
    Rules rules = rules_default();
    rules.fly_at = 0;
    cr_assert(session_declare(sitting.session, RESULT_BLACK_WINS, NULL));
    cr_assert(session_set_rules(sitting.session, &rules, NULL));
    cr_assert(session_set_up(sitting.session, &position, NULL));
    sitting_play(&sitting, "a1xa3"); // which wins by the rules
    cr_assert(session_set_up(sitting.session, &position, NULL));
    cr_assert(session_declare(sitting.session, RESULT_DRAW, NULL));
    cr_assert(session_set_up(sitting.session, &position, NULL));

    Buffer text = {0}, results = {0};
    cr_assert(session_write_record(sitting.session, "yaml", &text, NULL));
    for (const char *at = text.data; (at = strstr(at, "result: ")); at++)
        buffer_add(&results, at + strlen("result:"), strcspn(at, "\n") - strlen("result:"));
    cr_assert_str_eq(results.data, " black white draw unknown");
    // The autosave itself reads as the same records.
    Run converted = JIUQI("convert", "game.yaml", "--to", "yaml");
    cr_assert_str_eq(converted.out, text.data, "%s", converted.err);
    buffer_destroy(&results);
    buffer_destroy(&text);
    sitting_end(&sitting);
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
    Sitting sitting = sitting_start(&settings, NULL, "g7");
    cr_assert(session_autosave(sitting.session, temp_path("game.yaml"), NULL));
    sitting_play(&sitting, "h8");
    temp_write("game.yaml", "edited");
    sitting_play(&sitting, "a1");
    sitting_end(&sitting);
    cr_assert_str_eq(test_read(temp_path("game.1.yaml"), NULL), "edited");
    ASSERT_CONTAINS(test_read(temp_path("game.yaml"), NULL), "move: a1");
}
