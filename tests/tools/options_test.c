// Flags that are given more than once.
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

Test(options, every_rules_flag_counts) {
    temp_write("ours.yaml", "quiet_draw: 40\n");
    Run run = JIUQI_WITH_INPUT("d4 e5", "convert", "-", "--to", "yaml", "--rules", "small",
                               "--rules=ours.yaml", "--rules", "line_capture=1");
    ASSERT_CONTAINS(run.out, "size: 8\n");
    ASSERT_CONTAINS(run.out, "quiet_draw: 40\n");
    ASSERT_CONTAINS(run.out, "line_capture: 1\n");

    run = JIUQI("match", "--rules", "size=6", "--rules", "ours.yaml", "--no-book", "--nodes", "20",
                "--games", "1");
    ASSERT_CONTAINS(run.out, "Faults   none");

    run = JIUQI("rollout", "--rules", "small", "--rules", "ours.yaml", "-o", "ours.yaml");
    ASSERT_CONTAINS(run.err, "the output would replace this input");
}

Test(options, a_match_passes_on_rules_from_a_file_in_another_encoding) {
    temp_write("gbk.yaml", "size: 6 # \xd0\xa1\n");
    Run run = JIUQI("match", "--rules", "gbk.yaml", "--from-encoding", "gbk", "--no-book",
                    "--nodes", "20", "--games", "1");
    ASSERT_CONTAINS(run.out, "Faults   none");
}

Test(options, a_second_value_is_refused_and_the_same_one_is_not) {
    const char *const *commands[] = {
        ARGUMENTS(JIUQI_BINARY, "analyze", "--moves", "g7", "--moves", "h8"),
        ARGUMENTS(JIUQI_BINARY, "convert", "-", "-oa.yaml", "--output=b.yaml"),
        ARGUMENTS(JIUQI_BINARY, "play", "--engine", "white", "--engine", "black"),
        ARGUMENTS(JIUQI_BINARY, "--lang", "en", "perft", "1", "--lang", "zh"),
        ARGUMENTS(JIUQI_BINARY, "match", "--option", "Level=1", "--option", "level=2"),
        ARGUMENTS(JIUQI_BINARY, "match", "--hash", "1", "--option", "Hash=2")};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Run run = run_program(commands[i], NULL, "");
        cr_assert_eq(run.status, 2, "command %d", i);
        ASSERT_CONTAINS(run.err, "is given twice");
    }
    cr_assert_eq(JIUQI("perft", "1", "--moves", "g7", "--moves", "g7").status, 0);
}

Test(options, every_command_refuses_a_book_together_with_no_book) {
    const char *commands[] = {"ugi", "play", "serve", "analyze", "match"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Run run = i % 2 ? JIUQI(commands[i], "--book", "a.book", "--no-book")
                        : JIUQI(commands[i], "--no-book", "--book=a.book");
        cr_assert_eq(run.status, 2, "%s", commands[i]);
        ASSERT_CONTAINS(run.err, "--book cannot go with --no-book");
    }
}
