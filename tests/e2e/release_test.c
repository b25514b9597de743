// What release 1.0 promised. Its own program wrote the fixtures; its books, saved games, studies
// and weights are opened by the tests of those formats.
#include "book/books.h"

#define RELEASE JIUQI_FIXTURES "/release-1.0/"

// Each line of the fixture is "COMMAND: OPTION...".
Test(release, every_command_keeps_its_options) {
    Run run = succeeded(
        run_shell("while IFS=: read -r command options; do"
                  "    help=$(\"$JIUQI\" $command --help) || exit;"
                  "    for option in $options; do"
                  "        echo \"$help\" | grep -qE -e \"^  (-., )?(--[a-z-]+, )?$option[ ,]\" ||"
                  "            echo \"$command lacks $option\";"
                  "    done;"
                  "done <'" RELEASE "options.txt'"));
    cr_assert_str_empty(run.out, "%s", run.out);
}

Test(release, the_games_of_a_match_open_whole) {
    const char *path = RELEASE "match.yaml";
    Run run = succeeded(JIUQI("convert", path, "--to", "yaml", "--strict"));
    cr_assert_str_eq(run.out, test_read(path, NULL));
}

// Other weights played those games, so none may be added to them.
Test(release, self_play_leaves_its_file_whole_and_training_reads_it) {
    const char *before = test_read(RELEASE "selfplay.yaml", NULL);
    const char *path = temp_write("games.yaml", before);
    Run run = JIUQI("selfplay", "-o", path, "--games", "3", "--rules", "small", "--nodes", "200",
                    "--layout-nodes", "50", "--seed", "1", "--battle-plies", "30", "--finish", "0");
    ASSERT_CONTAINS(run.err, "name a new file");
    cr_assert_str_eq(test_read(path, NULL), before);
    run = JIUQI("train", "-o", "new.weights", "--only", "battle", "--epochs", "1", path);
    succeeded(run);
    ASSERT_CONTAINS(run.out, "battle epoch 1: ");
}
