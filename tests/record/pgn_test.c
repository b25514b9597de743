// The PGN standard's import format, and what the Cute Games match runner writes.
#include "base/numbers.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

Test(record_pgn, holds_all_that_yaml_does) {
    const char *files[] = {
        test_read(JIUQI_FIXTURES "/records/annotated.yaml", NULL),
        "rules: small\nfen: 8/8/8/8/8/8/wwww4/bbbb4 b battle 7\nscores: 12 . -3\nmoves: a1-h8\n...",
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
        {"[PlyCount \"2\"] h8 *", "h8 | g7 ! f:1: PlyCount is 2"},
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

Test(record_pgn, reads_what_annotators_and_other_programs_write) {
    const char *games[][2] = {
        {"[Round \"1\"]\n1. h8 g7 1-0 {Time.}\n; Really.\n\n{Still.}\n\n[Round \"2\"]\nh8 *\n\n"
         "{Ahead.}\n[Round \"3\"]\ng7 *",
         "round: 1\nnote: \"Time.\\nReally.\\nStill.\"\nresult: white\nmoves: h8 g7\n---\n"
         "round: 2\nmoves: h8\n---\nround: 3\nnote: Ahead.\nmoves: g7"},
        {"; Top\n\n[White \"A\"]\n{Mid}\n[Note \"Tag\"]\n; Low\n[Black \"B\"]\n\nh8 *",
         "white: A\nblack: B\nnote: \"Tag\\nTop\\nMid\\nLow\"\nmoves: h8"},
        {"[Long \"one\n  two\"] [Next\n\"x\"]\n[Dots \"..\"]\n[Ask \"?\"\n]\n[White \"...\"]\nh8 *",
         "Long: one two\nNext: x\nDots: ..\nAsk: '?'\nwhite: '...'\nmoves: h8"},
        {"[Round \"1\"]\n1. h8 -/+ g7+- 2. a1!± b1 ∞ c1 += ½-½",
         "round: 1\nresult: draw\nmoves: [{move: h8, note: -/+}, {move: g7, note: +-},\n"
         "  {move: a1!, note: ±}, {move: b1, note: ∞}, {move: c1, note: +=}]"},
        {"h8 g7 {Why?} a1\nb1\ng7 h8 $2 c3 0-1",
         "moves: [h8, {move: g7, note: Why?}, a1 b1]\n---\nresult: black\nmoves: g7 h8? c3"},
        {"[Black \"B\"]\n\n{No show.} 1-0\n[Result \"0-1\"]\n\n0-1",
         "black: B\nnote: No show.\nresult: white\nmoves: []\n---\nresult: black\nmoves: []"}};
    for (int i = 0; i < COUNT_OF(games); i++)
        cr_expect_str_eq(read_as_yaml(games[i][0]), read_as_yaml(games[i][1]), "%s gave %s",
                         games[i][0], read_as_yaml(games[i][0]));
    ASSERT_CONTAINS(read_summary("[Round \"1\"]\n1. h8 zz/ g7 *"), "ply 2, 'zz/':");
    ASSERT_CONTAINS(read_summary("[Round \"1\"]\n1. h8 1-0 after a long think"),
                    "f:2: 'after a long think' is in no game");
}

Test(record_pgn, tags_without_moves_are_not_given_to_the_next_game) {
    ASSERT_CONTAINS(read_summary("[White \"A\"]\n[Result \"1-0\"]\n\n[White \"B\"]\n\n1. h8 g7 *"),
                    "h8 g7 ! f:1: ");
    cr_assert_str_eq(read_summary("[White \"A\"]\n\n[Result \"1-0\"]\n\n1. h8 g7 *"),
                     "h8 g7 (white)");
}

Test(record_pgn, writes_glyphs_as_glyphs_and_every_note_in_braces) {
    const char *notes[][2] = {{"$14", "h8 $14 *"},
                              {"$14\\nSo.\\n$146", "h8 $14 {So.} $146 *"},
                              {"$1", "h8 {$1} *"},
                              {"$5 prize", "h8 {$5 prize} *"},
                              {"a } b &#125; ; c", "h8 {a &#125; b &#38;#125; ; c} *"},
                              {"a\\n[White \\\"x\\\"]\\n\\n%b", "{a\n&#91;White \"x\"]\n\n%b} *"}};
    for (int i = 0; i < COUNT_OF(notes); i++) {
        const char *yaml = test_format("moves: [{move: h8, note: \"%s\"}]", notes[i][0]);
        ReadBack read = read_back(yaml);
        const char *pgn = record_text(&read.games[0], FORMAT_PGN);
        ASSERT_CONTAINS(pgn, notes[i][1]);
        cr_expect_str_eq(read_as_yaml(pgn), read_as_yaml(yaml));
        read_back_destroy(&read);
    }
}

static const char *long_comment(int megabytes) {
    return replaced(test_format("%*s", megabytes << 10, ""), " ", test_format("%01023d\n", 0));
}

Test(record_pgn, an_open_comment_ends_the_reading_at_its_limit) {
    const char *text = test_format("[Round \"1\"]\nh8 *\n[Round \"2\"]\nh8 {%s", long_comment(20));
    RecordReader *reader = record_reader_open_memory("f", text, strlen(text), NULL, NULL);
    Record record;
    cr_assert(record_reader_next(reader, &record));
    record_destroy(&record);
    cr_assert_not(record_reader_next(reader, &record));
    Error error;
    cr_assert_not(record_reader_check(reader, &error));
    cr_assert_str_eq(error.message, "f:4: the comment has no closing } within the limit of 8 MB");
    cr_assert_lt(record_reader_offset(reader), 9 << 20);
    record_reader_close(reader);
}

Test(record_pgn, a_note_that_yaml_could_not_give_back_is_not_written) {
    for (int megabytes = 3; megabytes <= 5; megabytes += 2) {
        ReadBack read =
            read_back(test_format("[Round \"1\"]\nh8 {%s} g7 *", long_comment(megabytes)));
        Buffer text = {0};
        Error error;
        cr_assert_eq(record_write(&text, &read.games[0], FORMAT_YAML, &error), megabytes == 3);
        if (megabytes == 5)
            ASSERT_CONTAINS(error.message, "could not be read back");
        cr_assert_eq(text.length > 0, megabytes == 3);
        cr_assert(record_write(&text, &read.games[0], FORMAT_PGN, NULL));
        buffer_destroy(&text);
        read_back_destroy(&read);
    }
}
