// The weights file.
#include "base/file_write.h"
#include "eval/evaluate.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"
#include "support/weights.h"

#include <pthread.h>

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
    file.data[8] = WEIGHTS_FORMAT + 1;
    assert_refused(&file, file.length, "format 4");
    buffer_destroy(&file);
}

// Of the scores along a random game on every board.
static uint32_t hash_of_noisy_scores(int format) {
    const Network *network = network_load(test_noisy_weights(format), NULL);
    cr_assert_not_null(network);
    uint32_t hash = 0;
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, 3);
        for (int ply = 0; ply < game.ply_count; ply++)
            hash = hash * 31 + (uint32_t)evaluate(network, game_position_at(&game, ply));
        game_destroy(&game);
    }
    network_release(network);
    return hash;
}

// These two numbers come from the code of release 1.1.
Test(weights, formats_1_and_2_evaluate_as_they_did) {
    cr_assert_eq(hash_of_noisy_scores(1), 1964898242U, "%u", hash_of_noisy_scores(1));
    cr_assert_eq(hash_of_noisy_scores(2), 2028392722U, "%u", hash_of_noisy_scores(2));
}

Test(weights, format_3_evaluates_alike_in_every_release_and_on_every_processor) {
    cr_assert_eq(hash_of_noisy_scores(3), 1669416190U, "%u", hash_of_noisy_scores(3));
}

Test(weights, equal_files_share_one_network_until_it_is_released) {
    const Network *first = network_load(test_noisy_weights(2), NULL),
                  *built_in = network_load(NULL, NULL);
    cr_assert_eq(run_shell("cp noisy.weights copy").status, 0);
    const Network *copy = network_load(temp_path("copy"), NULL);
    const Network *changed = network_load(test_noisy_weights(1), NULL),
                  *again_built_in = network_load(NULL, NULL);
    cr_assert(first == copy && built_in == again_built_in && first != built_in && changed != first);
    Position position = test_lattice();
    int score = evaluate(first, &position);
    network_release(first);
    cr_assert_eq(evaluate(copy, &position), score);
    network_release(copy);
    network_release(changed);
    network_release(built_in);
    network_release(again_built_in);
}

static void *load_built_in(void *network) {
    *(const Network **)network = network_load(NULL, NULL);
    return NULL;
}

Test(weights, load_on_a_thread_with_a_small_stack, .disabled = JIUQI_SANITIZED) {
    pthread_attr_t attributes;
    pthread_t thread;
    const Network *network = NULL;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10); // where the system allows so little
    pthread_attr_setguardsize(&attributes, 1 << 20);
    cr_assert_eq(pthread_create(&thread, &attributes, load_built_in, &network), 0);
    pthread_join(thread, NULL);
    cr_assert_not_null(network);
    network_release(network);
}

// A fixture is zero but for one number in each part, so that it packs small and every later
// release must find those numbers where they are. Returns the score in halves of a logit.
static int fixture_halves(int format, int size) {
    Run run = run_shell(
        test_format("gzip -dc '" JIUQI_FIXTURES "/weights/format-%d.weights.gz' > old", format));
    cr_assert_eq(run.status, 0, "%s", run.err);
    Error error;
    const Network *network = network_load(temp_path("old"), &error);
    cr_assert_not_null(network, "%s", error.message);
    Rules rules = test_rules(size);
    rules.fly_at = 0;
    Position position = test_battle(&rules, "a1 c4 e4 g4", "a7 c7 e7 g7", WHITE);
    int score = evaluate(network, &position);
    cr_assert_eq(network_geometry(network, &position)->layers->policy[WHITE][POLICY_WEIGHTS - 1],
                 7);
    network_release(network);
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

// That of format 2, with a number in each new part, which is one more on the small boards.
Test(weights, format_3_has_wider_heads_and_a_kernel) {
    cr_assert_eq(fixture_halves(3, 14), 7);
    cr_assert_eq(fixture_halves(3, 8), 5);
    cr_assert(weights_load(&weights, temp_path("old"), NULL));
    for (int boards = 0; boards < BOARD_CLASS_COUNT; boards++) {
        const Weights *read = &weights.boards[boards];
        cr_assert_eq(read->heads[HEAD_ENEMY_FLIES].hidden[47][31][1], 11 + boards);
        cr_assert_eq(read->kernel.rows[TAPS_NEIGHBOUR][1][2], 21 + boards);
        cr_assert_eq(read->kernel.locations[3][2][1], 31 + boards);
        cr_assert_eq(read->pool_bias[1], 41 + boards);
        cr_assert_eq(read->readouts[1][2], 51 + boards);
    }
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
