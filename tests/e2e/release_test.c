// What earlier releases promised. Their own programs wrote the fixtures; their books, saved games,
// studies and weights are opened by the tests of those formats.
#include "book/books.h"
#include "support/records.h"

static const char *const RELEASES[] = {"1.0", "1.1"};

static const char *fixture(const char *release, const char *name) {
    return test_format("%s/release-%s/%s", JIUQI_FIXTURES, release, name);
}

// Each line of the fixture is "COMMAND: OPTION...".
Test(release, every_command_keeps_its_options) {
    for (int i = 0; i < COUNT_OF(RELEASES); i++) {
        Run run = succeeded(run_shell(test_format(
            "while IFS=: read -r command options; do"
            "    help=$(\"$JIUQI\" $command --help) || exit;"
            "    for option in $options; do"
            "        echo \"$help\" | grep -qE -e \"^  (-., )?(--[a-z-]+, )?$option[ ,]\" ||"
            "            echo \"$command lacks $option\";"
            "    done;"
            "done <'%s'",
            fixture(RELEASES[i], "options.txt"))));
        cr_assert_str_empty(run.out, "%s", run.out);
    }
}

Test(release, the_games_of_a_match_open_whole) {
    for (int i = 0; i < COUNT_OF(RELEASES); i++) {
        const char *path = fixture(RELEASES[i], "match.yaml");
        Run run = succeeded(JIUQI("convert", path, "--to", "yaml", "--strict"));
        cr_assert_str_eq(run.out, test_read(path, NULL));
    }
}

Test(release, a_match_of_1_1_resumes_with_the_same_engines_only) {
#define RESUME_MATCH                                                                               \
    "match", "--games", "4", "--nodes", "100", "--rules", "small", "--save", path, "--resume"
    const char *before = test_read(fixture("1.1", "match.yaml"), NULL);
    const char *path = temp_write("match.yaml", before);
    Run refused = JIUQI(RESUME_MATCH);
    cr_assert_eq(refused.status, 1);
    ASSERT_CONTAINS(refused.err, "first: jiuqi 1.1.0 (this program)");
    cr_assert_str_eq(test_read(path, NULL), before);

    before = replaced(before, "jiuqi 1.1.0", "jiuqi " JIUQI_VERSION);
    temp_write("match.yaml", before);
    succeeded(JIUQI(RESUME_MATCH));
#undef RESUME_MATCH
    const char *after = test_read(path, NULL);
    cr_assert_eq(strncmp(after, before, strlen(before)), 0);
    cr_assert_eq(count_occurrences(after, "\nresult: "), 4);
}

// It wrote notes after ";", and custom rules without the keys that were off.
Test(release, the_pgn_of_1_1_gives_the_games_of_its_yaml) {
    Run pgn = succeeded(JIUQI("convert", fixture("1.1", "notes.pgn"), "--to", "yaml", "--strict"));
    Run yaml =
        succeeded(JIUQI("convert", fixture("1.1", "notes.yaml"), "--to", "yaml", "--strict"));
    cr_assert_str_eq(pgn.out, yaml.out);
    ASSERT_CONTAINS(pgn.out, "Heads for f7; {braces} (x) 1-0 角");
    ASSERT_CONTAINS(pgn.out, "size: 12");
}

// Other weights played those games, so none may be added to them.
Test(release, self_play_leaves_its_file_whole_and_training_reads_it) {
    for (int i = 0; i < COUNT_OF(RELEASES); i++) {
        const char *before = test_read(fixture(RELEASES[i], "selfplay.yaml"), NULL);
        const char *path = temp_write("games.yaml", before);
        Run run =
            JIUQI("selfplay", "-o", path, "--games", "3", "--rules", "small", "--nodes", "200",
                  "--layout-nodes", "50", "--seed", "1", "--battle-plies", "30", "--finish", "0");
        ASSERT_CONTAINS(run.err, "name a new file");
        cr_assert_str_eq(test_read(path, NULL), before);
        run = JIUQI("train", "-o", test_format("%d.weights", i), "--only", "battle", "--epochs",
                    "1", path);
        succeeded(run);
        ASSERT_CONTAINS(run.out, "battle epoch 1: ");
    }
}
