// The weights file.
#include "base/file_write.h"
#include "eval/evaluate.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"

static Weights weights, again;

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

Test(weights, round_trip_in_under_4_mb) {
    cr_assert(weights_load(&weights, NULL, NULL));
    Buffer file = saved();
    cr_assert_lt(file.length, 4000000);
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
    file.data[8] = 2;
    assert_refused(&file, file.length, "format 2");
    buffer_destroy(&file);

    weights.heads[HEAD_BATTLE].output[3] = INT16_MIN;
    file = saved();
    assert_refused(&file, file.length, "out of range");
    buffer_destroy(&file);
}

// The fixture is zero but for one number in each part, so that it packs small and every later
// release must find those numbers where they are.
Test(weights, format_1_still_opens) {
    Run run = run_shell("gzip -dc '" JIUQI_FIXTURES "/weights/format-1.weights.gz' > old");
    cr_assert_eq(run.status, 0, "%s", run.err);
    Error error;
    Network *network = network_load(temp_path("old"), &error);
    cr_assert_not_null(network, "%s", error.message);
    Rules rules = rules_default();
    rules.fly_at = 0;
    // One logit for the lone stone in the corner, a half for having no gate, and two of bias.
    Position position = test_battle(&rules, "a1 e5 g5 i5", "e9 g9 i9 k9", WHITE);
    cr_assert_eq(evaluate(network, &position), 3 * SCORE_PER_LOGIT + SCORE_PER_LOGIT / 2);
    cr_assert_eq(network->policy[WHITE][POLICY_WEIGHTS - 1], 7);
    network_destroy(network);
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
