// The PGN standard's import format, and what the Cute Games match runner writes.
#include "base/numbers.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

Test(record_pgn, holds_all_that_yaml_does) {
    const char *files[] = {
        test_read(JIUQI_FIXTURES "/records/annotated.yaml", NULL),
        "rules: small\nfen: 8/8/8/8/8/8/wwww4/bbbb4 b battle 7\nscores: 12 . -3\nmoves: a1-h8",
        "date: 2026-03-04\nplace: 拉萨\nnote: 'a } b'\nmoves: []"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        ReadBack read = read_back(files[i]);
        cr_assert_eq(record_losses(&read.games[0], FORMAT_PGN), 0);
        cr_assert_str_eq(read_as_yaml(record_text(&read.games[0], FORMAT_PGN)),
                         read_as_yaml(files[i]));
        read_back_destroy(&read);
    }
}

Test(record_pgn, writes_the_roster_and_numbers_of_the_standard) {
    ReadBack read = read_back("white: 'a \"b\"'\ndate: 2026-03-04\n裁判: c\nresult: draw\n"
                              "moves: [h8, {move: g7!, note: Forced., variations: [g7]}, a1]");
    cr_assert_str_eq(record_text(&read.games[0], FORMAT_PGN),
                     "[Event \"?\"]\n[Site \"?\"]\n[Date \"2026.03.04\"]\n[Round \"?\"]\n"
                     "[White \"a \\\"b\\\"\"]\n[Black \"?\"]\n[Result \"1/2-1/2\"]\n"
                     "[Rules \"competition\"]\n\n1. h8 g7! {Forced.} (1... g7) 2. a1 1/2-1/2\n\n");
    cr_assert_eq(record_losses(&read.games[0], FORMAT_PGN), LOSS_DETAILS);
    read_back_destroy(&read);
}

Test(record_pgn, reads_what_cute_games_writes) {
    cr_assert_str_eq(
        read_as_yaml(
            "[Event \"*\"]\n[Site \"CuteGames\"]\n[Date \"??\"]\n[white \"the \"new\" one\"]\n"
            "[black \"C:\\old\"]\n[Result \"1-0\"]\n[FEN \"startpos\"]\n"
            "[Adjudicated \"Out of time\"]\n[PlyCount \"3\"]\n\n1. h8 g7 2. a1 1-0\n\n\n"),
        read_as_yaml("place: CuteGames\nwhite: the \"new\" one\nblack: C:\\old\n"
                     "Adjudicated: Out of time\nresult: white\nmoves: h8 g7 a1"));
}

Test(record_pgn, reads_glyphs_comments_and_nested_variations) {
    cr_assert_str_eq(
        read_as_yaml(
            "[Round \"2\"] [Result \"*\"]\n%skipped\n{Start} 1.h8 $1 g7$6 $14 ; rest (of) line\n"
            "2 a1{two\nlines}({Or} 2.a2 b2(2...b3 {deep})3.c2)(2. a3?!) {after} 2...b1*"),
        read_as_yaml(
            "round: 2\nnote: Start\nmoves:\n- h8!\n- {move: g7?!, note: \"$14\\nrest (of) line\"}\n"
            "- move: a1\n  note: \"two\\nlines\\nafter\"\n  variations:\n"
            "  - [{move: a2, note: Or}, {move: b2, variations: [{move: b3, note: deep}]}, c2]\n"
            "  - a3?!\n- b1"));
}

Test(record_pgn, a_fault_costs_no_more_than_it_must) {
    const char *games[][2] = {
        {"1. h8 g7 2. g7 (2. a1) {x} b1 0-1", "h8 g7 (black) | g7 ! f:2: ply 3, 'g7'"},
        {"1. h8 g7 (1... z9 (1... g7)) 2. a1", "h8 g7 a1 | g7 ! f:2: ply 2, 'z9'"},
        {"1. h8 {open\ng7", "h8 | g7 ! f:2: the comment has no closing"},
        {"1. h8 (1. g7", "h8 | g7 ! f:2: the variation has no closing"},
        {"1. h8 ) g7", "h8 | g7 ! f:2: ply 2, ')'"},
        {"(1. g7) 1. h8", "h8 | g7 ! f:2: a variation must follow"},
        {"1. h8 * g7 a1 a2", "h8 | "},
        {"[Result \"1-0\"] h8 0-1", "h8 (white) | g7 ! f:2: the result is given as 'black'"},
        {"[PlyCount \"2\"] h8", "h8 | g7 ! f:1: PlyCount is 2"},
        {"[Round \"3\"] h8", "h8 | g7 ! f:2: the tag Round cannot be '3'"},
        {"[FEN \"8/8 w\"] h8", "g7 ! f:2: bad FEN"},
        {"[Rules \"./x\"] h8", "g7 ! f:2: './x' is not a built-in"}};
    for (int i = 0; i < COUNT_OF(games); i++) {
        const char *summary =
            read_summary(test_format("[Round \"1\"]\n%s\n\n[Round \"2\"]\n1. g7 *", games[i][0]));
        cr_expect(strstr(summary, games[i][1]) == summary, "%s gave %s", games[i][0], summary);
    }
    const char *nested = replaced(test_format("%*s", 100000, ""), " ", "(g7");
    ASSERT_CONTAINS(read_summary(test_format("[Round \"1\"] h8 %s", nested)), "at most 64 deep");
}

Test(record_pgn, a_stray_bracket_that_hides_the_moves_skips_the_game) {
    const char *summary = read_summary("[Rules \"competition\"]\n(\n1. g7 h8 *\n[Round \"2\"]\nh8");
    cr_assert(strncmp(summary, "h8 ! ", 5) == 0, "%s", summary);
    ASSERT_CONTAINS(summary,
                    "f:2: ply 1, '(': the variation has no closing ); the game is skipped");
}
