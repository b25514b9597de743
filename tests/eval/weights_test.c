// The weights file.
#include "base/file_write.h"
#include "eval/evaluate.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"

static WeightsSet weights, again;

static Buffer saved(void) {
    Buffer file = {0};
    cr_assert(weights_write(&weights, &file, NULL));
    return file;
}

static void assert_refused(const Buffer *file, size_t length, const char *cause) {
    Error error;
    cr_assert_not(weights_parse(&again, file->data, length, &error));
    ASSERT_CONTAINS(error.message, cause);
}

Test(weights, round_trip_in_under_16_mb) {
    cr_assert(weights_load(&weights, NULL, NULL));
    Buffer file = saved();
    cr_assert_lt(file.length, 16000000);
    cr_assert(weights_parse(&again, file.data, file.length, NULL));
    cr_assert_arr_eq(&weights, &again, sizeof weights);
    buffer_destroy(&file);
}

Test(weights, a_cut_damaged_foreign_or_newer_file_is_refused) {
    Buffer file = saved();
    assert_refused(&file, 3, "not a jiuqi weights file");
    assert_refused(&file, file.length - 1, "bytes, not");
    file.data[file.length / 2] ^= 1;
    assert_refused(&file, file.length, "checksum");
    file.data[8] = 3;
    assert_refused(&file, file.length, "format 3");
    buffer_destroy(&file);

    weights.boards[BOARDS_SMALL].heads[HEAD_BATTLE].output[3] = INT16_MIN;
    file = saved();
    assert_refused(&file, file.length, "out of range");
    buffer_destroy(&file);
}

// A fixture is zero but for one number in each part, so that it packs small and every later
// release must find those numbers where they are. Returns the score in halves of a logit.
static int fixture_halves(int format, int size) {
    Run run = run_shell(
        test_format("gzip -dc '" JIUQI_FIXTURES "/weights/format-%d.weights.gz' > old", format));
    cr_assert_eq(run.status, 0, "%s", run.err);
    Error error;
    Network *network = network_load(temp_path("old"), &error);
    cr_assert_not_null(network, "%s", error.message);
    Rules rules = test_rules(size);
    rules.fly_at = 0;
    Position position = test_battle(&rules, "a1 c4 e4 g4", "a7 c7 e7 g7", WHITE);
    int score = evaluate(network, &position);
    cr_assert_eq(network_geometry(network, &position)->layers->policy[WHITE][POLICY_WEIGHTS - 1],
                 7);
    network_destroy(network);
    cr_assert_eq(score % (SCORE_PER_LOGIT / 2), 0);
    return score / (SCORE_PER_LOGIT / 2);
}

// One logit for the lone stone in the corner, a half for having no gate, and two of bias.
Test(weights, format_1_still_opens_and_serves_every_board) {
    cr_assert_eq(fixture_halves(1, 14), 7);
    cr_assert_eq(fixture_halves(1, 8), 7);
}

// The same, but with a logit less of bias on the small boards.
Test(weights, format_2_has_weights_for_each_class_of_board) {
    cr_assert_eq(fixture_halves(2, 14), 7);
    cr_assert_eq(fixture_halves(2, 10), 7);
    cr_assert_eq(fixture_halves(2, 8), 5);
}

Test(weights, eval_file_loads_others_and_a_bad_one_changes_nothing) {
    Buffer file = saved();
    cr_assert(file_replace(temp_path("zero"), file.data, file.length, NULL));
    buffer_destroy(&file);
    temp_write("junk", "junk");
    Run run = JIUQI_WITH_INPUT("setoption name OwnBook value false\n"
                               "setoption name EvalFile value zero\n"
                               "setoption name EvalFile value junk\n"
                               "position startpos moves g7 h8 a1 g8 a14 h7\ngo nodes 500\n",
                               "ugi");
    ASSERT_CONTAINS(run.out, "info string error: junk: not a jiuqi weights file");
    ASSERT_CONTAINS(run.out, "score cp 0 ");
}
