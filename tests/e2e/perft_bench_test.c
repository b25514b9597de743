// The commands `perft` and `bench`.
#include "base/numbers.h"
#include "e2e/ugi_talk.h"
#include "support/check.h"
#include "support/files.h"

Test(perft_command, counts_from_any_position) {
    cr_assert_str_eq(JIUQI("perft", "4").out, "nodes 74884\n");
    cr_assert_str_eq(JIUQI("perft", "0").out, "nodes 1\n");
    cr_assert_str_eq(JIUQI("perft", "2", "--rules", "small", "--moves", "d4 e5").out,
                     "nodes 3782\n"); // 62 * 61
    Run run =
        JIUQI("perft", "1", "--rules", "small", "--fen", "bbbb4/8/8/8/8/8/8/wwww4 w battle 0");
    cr_assert_str_eq(run.out, "nodes 224\n"); // 4 flyers and 56 empty points
    cr_assert(run.status == 0 && !*run.err);
}

Test(perft_command, divides_as_text_or_json) {
    cr_assert_str_eq(JIUQI("perft", "3", "--divide").out, "g7: 194\nh8: 194\nnodes 388\n");
    cr_assert_str_eq(JIUQI("perft", "2", "--divide", "--json", "--moves", "g7").out,
                     "{\"move\": \"h8\", \"nodes\": 194}\n{\"depth\": 2, \"nodes\": 194}\n");
}

Test(perft_command, tells_bad_usage_from_bad_input) {
    const struct {
        Run run;
        int status;
        const char *message;
    } cases[] = {
        {JIUQI("perft"), 2, "--help"},
        {JIUQI("perft", "deep"), 2, "'deep'"},
        {JIUQI("perft", "33"), 2, "0 to 32"},
        {JIUQI("perft", "1", "--fen", "14 w layout 0"), 1, "bad FEN"},
        {JIUQI("perft", "1", "--moves", "g7 g7"), 1, "move 2: g7 is illegal"},
        {JIUQI("perft", "1", "--rules", "missing.yaml"), 1, "missing.yaml"},
        {JIUQI("bench", "--depth", "0"), 2, "--depth"},
        {JIUQI("bench", "--fen", "nonsense"), 1, "bad FEN"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(cases[i].run.err, cases[i].message);
        cr_assert_eq(cases[i].run.status, cases[i].status, "%s", cases[i].message);
        cr_assert_str_empty(cases[i].run.out);
    }
}

Test(perft_command, fails_on_a_full_disk) {
    Run run = run_shell("\"$JIUQI\" perft 4 --divide > /dev/full");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "No space left");
}

static long long nodes_of(const char *output, const char *phase) {
    ASSERT_CONTAINS(output, phase);
    const char *line = strstr(output, phase);
    return number_after(test_format("%.*s", (int)strcspn(line, "\n"), line), "nodes");
}

Test(bench_command, covers_every_phase_with_a_count_that_repeats) {
    Run run = JIUQI("bench", "--depth", "2");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *phases[] = {"layout", "battle", "flying"};
    long long sum = 0;
    for (int i = 0; i < COUNT_OF(phases); i++) {
        cr_assert_gt(nodes_of(run.out, phases[i]), 0);
        sum += nodes_of(run.out, phases[i]);
    }
    cr_assert_eq(nodes_of(run.out, "total"), sum);
    ASSERT_CONTAINS(JIUQI("bench", "--depth", "2", "--json").out,
                    test_format("\"phase\": \"total\", \"nodes\": %lld,", sum));
}

// Any change to the search or the evaluation changes this count. It then needs a match to support
// it, and the new count goes here and into the commit message.
Test(bench_command, counts_the_nodes_of_this_version, .disabled = JIUQI_SANITIZED) {
    cr_assert_eq(nodes_of(JIUQI("bench").out, "total"), 683852);
}

Test(bench_command, searches_a_given_position_as_the_engine_does) {
    Run bench = JIUQI("bench", "--depth", "3", "--moves", "g7 h8 a1");
    Run engine =
        JIUQI_WITH_INPUT("position startpos moves g7 h8 a1\ngo depth 3\n", "ugi", "--no-book");
    cr_assert_eq(nodes_of(bench.out, "total"), number_after(engine.out, " nodes"));
    ASSERT_LACKS(bench.out, "battle");
}
