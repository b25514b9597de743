// What follows the language, and what must not.
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#include <string.h>

#define TRANSLATIONS JIUQI_SOURCE "/tools/translations.sh"

Test(language, every_message_is_translated) {
    Run run = run_program(ARGUMENTS(TRANSLATIONS), NULL, "");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
}

Test(language, the_check_finds_each_kind_of_gap) {
    temp_write("tools/jiuqi/a.c",
               "error_set(e, \"lacks one\"); tr(\"%d games\"); puts(\"not marked\");\n"
               "tr(\"%s of %d\");\n");
    temp_write("src/foreign.zh.po",
               "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n");
    temp_write("src/zh.po", "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                            "msgid \"%d games\"\nmsgstr \"%s 局\"\n"
                            "msgid \"%s of %d\"\nmsgstr \"%2$d 的 %1$s\"\n"
                            "msgid \"long gone\"\nmsgstr \"无\"\n");
    Run run = run_program(ARGUMENTS(TRANSLATIONS, temp_folder()), NULL, "");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "lacks one");
    ASSERT_CONTAINS(run.out, "not marked");
    ASSERT_CONTAINS(run.out, "long gone");
    ASSERT_CONTAINS(run.out, "%2$d");
    ASSERT_CONTAINS(run.out, "%s 局");
}

Test(language, causes_are_chinese_with_the_same_place_and_status) {
    temp_write("game.txt", "g7 h8 a1 a1\n");
    temp_write("rules.yaml", "size: [\n");
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } CASES[] = {
        {"convert game.txt --to moves --strict --lang zh", 1,
         "game.txt:1: 警告：第 4 手“a1”：a1 不合规则：a1 上已经有子"},
        {"--lang=zh convert absent --to yaml", 1, "absent: 无法打开：文件或文件夹不存在"},
        {"perft 1 --fen 14 --lang zh", 1, "FEN 有误：棋盘应有 14 行"},
        {"perft 1 --rules rules.yaml --lang zh", 1, "YAML 格式有误：缺少内容"},
        {"book --lang zh probe --ply x", 2, "--ply 应为 0 到"},
        {"perft --lang fr", 2, "--lang takes en or zh"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Run run = run_shell(test_format("LC_ALL=C \"$JIUQI\" %s", CASES[i].arguments));
        cr_assert_eq(run.status, CASES[i].status, "%s", run.err);
        ASSERT_CONTAINS(run.err, CASES[i].message);
    }
}

Test(language, help_follows_a_locale_that_is_not_installed_unless_told) {
    ASSERT_CONTAINS(run_shell("LC_ALL=zh_XX.none \"$JIUQI\" book build --help").out,
                    "每局取前 N 手");
    ASSERT_CONTAINS(run_shell("LC_ALL=zh_CN \"$JIUQI\" --help --lang en").out, "Commands:");
}

Test(language, what_programs_read_is_the_same_in_both) {
    temp_write("game.txt", "g7 h8 a1 a1\n");
    static const char *const COMMANDS[] = {
        "printf 'position startpos moves a1\\nnonsense\\n' | \"$JIUQI\"",
        "\"$JIUQI\" convert game.txt --to yaml",
        "\"$JIUQI\" book probe --json",
        "\"$JIUQI\" analyze --moves 'g7 h8' --depth 1 --json",
        ("rm -f m.yaml; \"$JIUQI\" match --rules small --depth 1 --games 2 --seed 1 --jobs 1 "
         "--save m.yaml >&2; cat m.yaml"),
    };
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        Run english = run_shell(test_format("export LC_ALL=C; %s", COMMANDS[i]));
        Run chinese = run_shell(test_format("export LC_ALL=zh_CN; %s", COMMANDS[i]));
        cr_assert_gt(strlen(english.out), 20, "%s", english.err);
        cr_assert_str_eq(chinese.out, english.out);
    }
}

Test(language, the_terminal_explains_amdo_rows_and_takes_a_stage_point) {
    Run run = JIUQI_WITH_INPUT("g6\nB10\nB(H,8)\n", "play", "--lang", "zh", "--notation", "amdo",
                               "--engine", "none", "--no-autosave");
    ASSERT_CONTAINS(run.out, "行号从 0 到 D");
    ASSERT_CONTAINS(run.out, "2. 黑方布子  H7");
}
