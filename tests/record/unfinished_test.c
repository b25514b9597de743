// A file of appended games that is torn at any byte gives its whole games, and no other.
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

static const char GAME[] = "white: 甲队\nscores: . . 5 -5 5 -5 5 -5 5 -5\nresult: white\n"
                           "moves: h8 g7 a1 b1 c1 d1 e1 f1 g1 a14\n";

static void try_cuts(RecordFormat format, const char *end_mark) {
    ReadBack source = read_back(GAME);
    const char *game = test_format("%s%s", record_text(&source.games[0], format), end_mark);
    const char *text = test_format("%s%s", game, game);
    size_t last_move_end = strlen(game) + (size_t)(strstr(game, "a14") - game) + strlen("a14");
    int64_t unfinished = 0;
    for (size_t length = strlen(game); length <= strlen(text); length++) {
        ReadBack read = read_back_bytes(text, length, NULL);
        cr_assert(read.ok, "at %zu: %s", length, read.error.message);
        cr_assert(read.count == 1 || (read.count == 2 && length > last_move_end), "at %zu", length);
        cr_assert(read.count == 2 || length < strlen(text));
        for (int i = 0; i < read.count; i++)
            cr_assert_str_eq(record_text(&read.games[i], format),
                             record_text(&source.games[0], format));
        unfinished += read.counts.unfinished;
        read_back_destroy(&read);
    }
    cr_assert_gt(unfinished, 30);
    read_back_destroy(&source);
}

Test(record_unfinished, yaml) {
    try_cuts(FORMAT_YAML, "");
    try_cuts(FORMAT_YAML, "...\n");
}

Test(record_unfinished, pgn) {
    try_cuts(FORMAT_PGN, "");
}

Test(record_unfinished, a_last_move_that_ends_the_game_may_be_torn_too) {
    const char *head = "scores: 5\nrules: {single_jump_ban: none}\n"
                       "fen: wwww10/14/14/14/14/14/14/14/14/14/14/14/";
    // Each move takes Black below four stones. The first two are how longer ones begin.
    const char *games[][2] = {{"14/wb1b6b1b1 w battle 0\nmoves: a1xc1", "unfinished"},
                              {"wb1b6b1b1/14 w battle 0\nmoves: a2xc2", "unfinished"},
                              {"wb1b6b1b1/14 w battle 0\nmoves: a2xc2xe2", "a2xc2xe2 (white)"}};
    for (int i = 0; i < COUNT_OF(games); i++) {
        ASSERT_CONTAINS(read_summary(test_format("moves: g7\n---\n%s%s", head, games[i][0])),
                        games[i][1]);
        ASSERT_CONTAINS(read_summary(test_format("%s%s\n", head, games[i][0])), "(white)");
    }
}

Test(record_unfinished, a_match_of_release_1_0) {
    const char *text = test_read(JIUQI_FIXTURES "/release-1.0/match.yaml", NULL);
    size_t size = strlen(text), second = (size_t)(strstr(text + 1, "---") - text);
    for (size_t length = second; length <= size; length++) {
        ReadBack read = read_back_bytes(text, length, NULL);
        cr_assert_eq(read.count, length < size - 1 ? 1 : 2, "at %zu", length);
        read_back_destroy(&read);
    }
}

Test(record_unfinished, is_named_and_can_still_be_looked_at) {
    const char *text = "moves: g7\n---\nscores: 1 2 3\nresult: black\nmoves: h8 g7\n---\nmoves: h8";
    ASSERT_CONTAINS(read_summary(text), "g7 | h8 ! f:3: the game is unfinished");
    ReadBack read = read_back_with(text, strlen(text), (RecordOptions){.keeps_unfinished = true});
    cr_assert_eq(read.count, 3);
    cr_assert(read.games[1].unfinished);
    ASSERT_CONTAINS(read.warnings, "f:3: the game is unfinished");
    read_back_destroy(&read);
}

Test(record_unfinished, a_typed_game_needs_no_end_mark) {
    cr_assert_str_eq(read_summary("[Result \"1-0\"]\n[Rules \"competition\"]\n1. h8 g7"),
                     "h8 g7 (white)");
    cr_assert_str_eq(read_summary("result: white\nmoves: h8 g7"), "h8 g7 (white)");
}
