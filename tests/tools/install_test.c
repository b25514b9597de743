// The man page and the bash completion, which both follow the program's --help.
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

// What Tab offers after `jiuqi WORDS`, each followed by a space.
static const char *completions(const char *words) {
    const char *script =
        test_format("source '%s'; COMP_WORDS=('%s' %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                    "_jiuqi \"${COMP_WORDS[0]}\"; for word in \"${COMPREPLY[@]}\"; do printf '%%s "
                    "' $word; done",
                    JIUQI_SOURCE "/tools/install/jiuqi.bash", JIUQI_BINARY, words);
    Run run = run_program(ARGUMENTS("bash", "-c", script), ARGUMENTS("LC_ALL=C"), "");
    cr_assert_str_empty(run.err, "%s", run.err);
    return run.out;
}

Test(install, completion_offers_commands_options_and_values) {
    cr_assert_str_eq(completions("p"), "perft play ");
    cr_assert_str_eq(completions("book e"), "expand export ");
    cr_assert_str_eq(completions("book build a.yaml --p"), "--patterns --player --ply ");
    cr_assert_str_eq(completions("convert --o"), "--output ");
    cr_assert_str_eq(completions("convert --to ''"),
                     "aba amdo html moves pgn positions stage yaml ");
    cr_assert_str_eq(completions("convert --to = a"), "aba amdo ");
    cr_assert_str_eq(completions("play --rules s"), "small strict-jumps ");
    cr_assert_str_eq(completions("play --engine b"), "black both ");
    cr_assert_str_eq(completions("play --ponder --res"), "--resume ");
}

Test(install, completion_leaves_file_names_to_bash) {
    cr_assert_str_empty(completions("convert ''"));
    cr_assert_str_empty(completions("convert -o ''"));
    cr_assert_str_empty(completions("book probe --book ''"));
}

Test(install, the_man_page_and_completion_cover_every_command) {
    Run manual = run_shell("gzip -dc \"$JIUQI.1.gz\"");
    cr_assert_eq(manual.status, 0, "%s", manual.err);
    const char *offered = test_format(" %s", completions("''"));
    const char *line = strstr(JIUQI("--help").out, "Commands:");
    int count = 0;
    for (; (line = strstr(line, "\n  ")) != NULL; count++) {
        line += strlen("\n  ");
        const char *name = test_format(" %.*s ", (int)strcspn(line, " "), line);
        ASSERT_CONTAINS(manual.out, test_format(".SS \"jiuqi%s", name));
        ASSERT_CONTAINS(offered, name);
    }
    cr_assert_geq(count, 9);
    ASSERT_CONTAINS(manual.out, ".SS \"jiuqi book expand ");
    ASSERT_CONTAINS(manual.out, ".TP\n\\fB\\-\\-ply\\-cost SCORE\\fR\n");
    ASSERT_CONTAINS(manual.out, "\"jiuqi " JIUQI_VERSION "\"");
}
