// jiuqi convert, and through it the command line that all commands share.
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"
#include "support/run.h"

static const char *game(const char *ending) {
    return test_format(JIUQI_FIXTURES "/records/game%s", ending);
}

Test(convert, prints_games_and_counts_them) {
    temp_write("games/b.txt", "W1: H8\n");
    temp_write("games/a/a.csv", "g7 h8 h8\n");
    temp_write("games/.hidden", "g7\n");
    Run run = JIUQI_WITH_INPUT("0,g6;", "convert", "games", "-", "--to=MOVES");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(run.out, "g7 h8\nh8\ng7\n");
    cr_assert_str_eq(run.err, "games/a/a.csv:1: warning: ply 3, 'h8': h8 is illegal: h8 is not "
                              "empty; the game is kept through ply 2\n"
                              "3 games read, 1 cut short, 0 skipped\n");
}

Test(convert, strict_writes_all_or_nothing) {
    Run run = JIUQI("convert", game(".csv"), "--to", "moves", "--strict");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(run.out, test_read(game(".moves"), NULL));

    run = JIUQI_WITH_INPUT("g7 h8\ng7 g7\n", "convert", "-", "--to", "moves", "--strict");
    cr_assert_eq(run.status, 1);
    cr_assert_str_eq(run.out, "");

    const char *old = temp_write("old.moves", "h8\n");
    run = JIUQI_WITH_INPUT("moves: g7!\n", "convert", "-", "-o", old, "--strict");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "warning: the moves format drops marks (in 1 game)");
    cr_assert_str_eq(run_shell("ls -A; cat old.moves").out, "old.moves\nh8\n");
}

Test(convert, a_file_can_be_converted_onto_itself) {
    const char *path = temp_write("game.yaml", "g7 h8\n");
    cr_assert_eq(JIUQI("convert", path, "-o", path).status, 0);
    ASSERT_CONTAINS(test_read(path, NULL), "moves:\n- g7 h8\n");
}

Test(convert, an_output_among_several_records_is_warned_of) {
    temp_write("games/a.moves", "g7 h8\n");
    ASSERT_LACKS(JIUQI("convert", "games", "-o", "games/all.moves").err, "warning");
    Run run = JIUQI("convert", "games", "-o", "games/all.moves", "--strict");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "warning: the output file is also one of the records");
    cr_assert_str_eq(test_read(temp_path("games/all.moves"), NULL), "g7 h8\n");
}

Test(convert, a_file_with_a_misprint_is_not_converted_onto_itself) {
    const char *const texts[] = {"g7 h8 h8 a1 b1\n", "g7 h8\na1 b1 c1\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const char *path = temp_write("games/all.moves", texts[i]);
        Run run = JIUQI("convert", i ? "games" : path, "-o", path);
        cr_assert_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, "would be lost; nothing was written");
        cr_assert_str_eq(test_read(path, NULL), texts[i]);
    }
}

Test(convert, nothing_else_is_lost_in_place_either) {
    const char *cases[][3] = {
        {"moves:\n- h8 g7\n- move: a1\n  variations: [b1 b111 c1]\n", "yaml", "warnings name"},
        {"white: 红队\nmoves: g7 h8!\n", "moves", "format cannot hold"},
        {"moves: g7 h8\n# Ask Drolma about this.\n", "yaml", "game:2: this text"},
        {"g7 h8\n", "positions", "format cannot hold"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *path = temp_write("game", cases[i][0]);
        Run run = JIUQI("convert", "game", "--to", cases[i][1], "-o", "./game");
        cr_assert_eq(run.status, 1, "%s", cases[i][0]);
        ASSERT_CONTAINS(run.err, cases[i][2]);
        cr_assert_str_eq(test_read(path, NULL), cases[i][0]);
    }
}

Test(convert, adds_other_records_to_its_output) {
    const char *path = temp_write("all.moves", "g7 h8\n");
    Run run = JIUQI_WITH_INPUT("white: A\nmoves: h8\n", "convert", path, "-", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(test_read(path, NULL), "g7 h8\nh8\n");
}

Test(convert, positions_give_each_ply_with_its_score) {
    const char *games = "rules: {size: 6}\nresult: black\nscores: . -35? 12\nmoves: c3 d4 a1\n"
                        "---\nrules: {size: 6}\nscores: 1 2\nmoves: d4\n";
    Run run = JIUQI_WITH_INPUT(games, "convert", "-", "--to", "positions");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(replaced(run.out, "\"", "'"),
                     "{'game': 1, 'ply': 0, 'fen': '6/6/6/6/6/6 w layout 0', 'move': 'c3', "
                     "'result': 'black'}\n"
                     "{'game': 1, 'ply': 1, 'fen': '6/6/6/2w3/6/6 b layout 0', 'move': 'd4', "
                     "'result': 'black', 'best_score': -35, 'explores': true}\n"
                     "{'game': 1, 'ply': 2, 'fen': '6/6/3b2/2w3/6/6 w layout 0', 'move': 'a1', "
                     "'result': 'black', 'score': 12}\n"
                     "{'game': 2, 'ply': 0, 'fen': '6/6/6/6/6/6 w layout 0', 'move': 'd4', "
                     "'result': 'unknown'}\n");
    cr_assert_eq(count_occurrences(run.err, "warning: the scores are left out"), 1);
}

Test(cli, every_reader_takes_a_named_encoding) {
    // In GBK the first is also valid UTF-8, and in Big5 the second is also valid GBK.
    const char *cases[][2] = {{"学习", "gbk"}, {"臺北棋院", "big5"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0], *encoding = cases[i][1];
        size_t size;
        const char *text = test_format("moves: [{move: g7, note: %s}]\n", name);
        const char *bytes = encoded(text, encoding, &size);
        temp_write_bytes("game", bytes, size);
        ASSERT_LACKS(JIUQI("convert", "game", "--to", "yaml").out, name);
        const char *option = test_format("--from-encoding=%s", encoding);
        ASSERT_CONTAINS(JIUQI("convert", "game", "--to", "yaml", option).out, name);
        ASSERT_CONTAINS(JIUQI("analyze", "game", "--nodes", "20", "--no-book", option).out, name);
        JIUQI("book", "build", "-o", encoding, "game", option);
        ASSERT_CONTAINS(JIUQI("book", "export", encoding).out, name);
    }
    size_t size;
    const char *rules = encoded("size: 6\nfly_at: 6\n", "IBM037", &size);
    temp_write_bytes("rules", rules, size);
    Run run = JIUQI("perft", "3", "--rules", "rules", "--from-encoding", "IBM037");
    cr_assert_str_eq(run.out, "nodes 68\n", "%s", run.err);
}

Test(convert, a_view_turns_a_record_with_the_other_diagonal) {
    const char *views[][2] = {{"mirror-letters", "h7 g8 m1"},
                              {"mirror-numbers", "g8 h7 b14"},
                              {"turn-left", "h7 g8 n2"},
                              {"turn-right", "g8 h7 a13"}};
    for (int i = 0; i < COUNT_OF(views); i++) {
        cr_assert_eq(JIUQI_WITH_INPUT(views[i][1], "convert", "-", "--to", "moves").status, 1);
        Run run =
            JIUQI_WITH_INPUT(views[i][1], "convert", "-", "--to", "moves", "--view", views[i][0]);
        cr_assert_str_eq(run.out, "g7 h8 b1\n", "%s: %s", views[i][0], run.err);
    }
}

Test(convert, writes_gbk) {
    Run run = JIUQI("convert", game(".txt"), "--to", "aba", "--encoding", "gbk");
    size_t count;
    cr_assert_str_eq(run.out, encoded(test_read(game(".txt"), NULL), "GBK", &count));
    ASSERT_LACKS(run.err, "warning");

    run = JIUQI_WITH_INPUT("white: ཀ\nmoves: g7", "convert", "-", "--to", "yaml", "--encoding",
                           "gbk");
    ASSERT_CONTAINS(run.err, "warning: some characters are not in GBK");
    ASSERT_CONTAINS(
        JIUQI_WITH_INPUT(run.out, "convert", "-", "--to", "yaml", "--from-encoding", "gbk").out,
        "white: ཀ\n");
}

// Each release wrote these with --encoding gbk. They differ in the euro sign.
Test(convert, one_command_turns_the_gbk_of_earlier_releases_into_utf8) {
    const char *releases[] = {"1.0", "1.1"};
    for (int i = 0; i < COUNT_OF(releases); i++) {
        const char *old = test_format(JIUQI_FIXTURES "/release-%s/gbk.yaml", releases[i]);
        Run run = JIUQI("convert", old, "-o", "new.yaml");
        cr_assert_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, "gbk.yaml:3: the text is not UTF-8");
        run = JIUQI("convert", old, "--from-encoding", "gbk", "-o", "new.yaml");
        cr_assert_eq(run.status, 0, "%s", run.err);
        cr_assert_str_eq(test_read(temp_path("new.yaml"), NULL),
                         "---\nformat: 1\nwhite: 扎西\nblack: བཀྲ་ཤིས\nrules: competition\n"
                         "result: white\nmoves:\n- g7 h8\n- move: f6!\n  note: 奖金€5\n");
    }
}

Test(convert, an_ending_that_names_no_format_is_refused) {
    Run run = JIUQI("convert", game(".moves"), "-o", "game.docx");
    cr_assert_eq(run.status, 2);
    ASSERT_CONTAINS(run.err, "no format of records ends in .docx");
    cr_assert_str_eq(run_shell("ls -A").out, "");
    cr_assert_eq(JIUQI("convert", game(".moves"), "-o", "game.YML").status, 0);
    cr_assert_eq(JIUQI("convert", game(".moves"), "-o", "game.jsonl", "--to", "positions").status,
                 0);
}

Test(convert, html_is_one_page_for_all_games_or_nothing) {
    cr_assert_eq(JIUQI("convert", game(".moves"), game(".yaml"), "-o", "two.HTML").status, 0);
    const char *page = test_read(temp_path("two.HTML"), NULL);
    cr_assert_eq(count_occurrences(page, "<!doctype html>"), 1);
    cr_assert_eq(count_occurrences(page, "class=\"game\""), 2);
    cr_assert_eq(JIUQI("convert", game(".moves"), "--to", "html", "--encoding", "gbk").status, 2);

    Buffer games = {0};
    for (int i = 0; i < 1001; i++)
        buffer_add_text(&games, "---\nmoves: g7 h8\n");
    Run run = JIUQI_WITH_INPUT(games.data, "convert", "-", "--to", "html");
    buffer_destroy(&games);
    cr_assert_eq(run.status, 1);
    cr_assert_str_eq(run.out, "");
    ASSERT_CONTAINS(run.err, "at most 1000 games");
}

Test(convert, a_view_says_which_points_a_note_means) {
    Run run = JIUQI_WITH_INPUT("1. h7 {A20 is no point} g8 (1... g8 {走Ｂ２、c3xe3，再b2}) *",
                               "convert", "-", "--to", "pgn", "--view", "mirror-letters");
    ASSERT_CONTAINS(run.out, "g7 {A20 is no point}");
    ASSERT_CONTAINS(run.out,
                    "{走Ｂ２、c3xe3，再b2 (Written for a mirror image: b2 is m2 here, c3 is "
                    "l3, e3 is j3.)}");
}

Test(convert, a_colon_in_a_note_asks_for_quotes) {
    ASSERT_CONTAINS(JIUQI_WITH_INPUT("moves:\n- move: g7\n  note: Idea: centre\n", "convert", "-",
                                     "--to", "yaml")
                        .err,
                    "holds a colon in \"quotes\"");
}

Test(convert, a_bad_file_fails_the_run_but_not_the_other_files) {
    temp_write("empty", "");
    Run run = JIUQI_WITH_INPUT("d4", "convert", "missing", "empty", "-", "--to", "moves", "--rules",
                               "small");
    cr_assert_eq(run.status, 1);
    cr_assert_str_eq(run.out, "d4\n");
    ASSERT_CONTAINS(run.err, "missing: cannot open");
    ASSERT_CONTAINS(run.err, "\nempty:1: no readable game");
}

Test(convert, stops_when_its_output_fails) {
    Run run = run_shell("yes g7 h8 | \"$JIUQI\" convert - --to moves >/dev/full");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "cannot write to standard output: No space left on device");

    run = run_shell("yes g7 h8 2>/dev/null | \"$JIUQI\" convert - --to moves | head -n 1");
    cr_assert_str_eq(run.out, "g7 h8\n");
    cr_assert_str_eq(run.err, "");

    run = run_shell("ulimit -f 1; yes g7 h8 | \"$JIUQI\" convert - -o big.yaml; echo $?; ls -A");
    cr_assert_str_eq(run.out, "1\n");
    ASSERT_CONTAINS(run.err, "big.yaml: cannot write: File too large");
}

Test(convert, ctrl_c_leaves_no_file) {
    // The signal comes from inside the pipeline, since a shell's background jobs ignore it.
    Run run =
        run_shell("{ until [ -e .out.yaml.draft0 ]; do sleep 0.02; done; echo g7; "
                  "kill -INT $(cat pid); } | "
                  "sh -c 'echo $$ >pid; exec \"$JIUQI\" convert - -o out.yaml'; echo $?; ls -A");
    cr_assert_str_eq(run.out, "130\npid\n", "%s", run.err);
}

Test(cli, bad_usage_is_status_2_and_says_why) {
    const char *cases[][2] = {
        {"nonsense", "unknown command 'nonsense'"},
        {"convert", "too few arguments"},
        {"convert x", "--to FORMAT is needed"},
        {"convert x --to", "--to needs a value"},
        {"convert x --to sgf", "or positions, not 'sgf'"},
        {"convert x --from-encoding martian", "--from-encoding takes the name of an encoding"},
        {"convert x --t yaml", "unknown option '--t'"},
        {"convert x --strict=1", "--strict takes no value"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_shell(test_format("\"$JIUQI\" %s", cases[i][0]));
        cr_assert_eq(run.status, 2, "%s", cases[i][0]);
        cr_assert_str_eq(run.out, "");
        ASSERT_CONTAINS(run.err, cases[i][1]);
    }
}

Test(cli, help_and_version_go_to_standard_output) {
    ASSERT_CONTAINS(JIUQI("--help").out, "\n  convert ");
    ASSERT_CONTAINS(JIUQI("help", "convert").out, "\n  --strict ");
    ASSERT_CONTAINS(JIUQI("convert", "--version").out, "jiuqi " JIUQI_VERSION " (");
    cr_assert_eq(run_shell("\"$JIUQI\" --help >/dev/full").status, 1);
}

Test(cli, messages_carry_no_control_characters) {
    Run run = JIUQI("convert", "-oout.txt", "--", "-\033[2J\xFF");
    ASSERT_CONTAINS(run.err, "-?[2J?: cannot open");
    ASSERT_LACKS(run.err, "\033");
}
