// jiuqi analyze, through the real program.
#include "base/file.h"
#include "base/numbers.h"
#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"

#include <jansson.h>
#include <signal.h>

#define ANALYZE "analyze", "--lang", "en", "--no-book"

// Whoever closes a square first wins, and both can. White fails to.
#define DUEL "bb12/b13/14/14/14/7b6/14/14/14/4w9/14/14/w13/ww12 w battle 0"
static const char BLUNDERED[] =
    "fen: " DUEL "\nmoves:\n- {move: e5-e6, note: Quiet.}\n- h9-b13/a1\n";

static Run checked(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run;
}

static json_t *parsed(const char *line) {
    json_t *object = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
    cr_assert_not_null(object, "%s", line);
    return object;
}

Test(analyze, json_has_lines_patterns_race_shapes_and_heat) {
    json_t *root = parsed(checked(JIUQI(ANALYZE, "--moves", "g7 h8 f6 a1 f7 a3 g6 a5", "--depth",
                                        "1", "--multipv", "2", "--heat", "--json"))
                              .out);
    int ply = 0, score = 0, depth = 0, value = 0;
    double win = 0;
    const char *fen = "", *move = "", *first = "", *advice = "";
    json_t *book = NULL, *patterns = NULL, *placements = NULL, *shapes = NULL, *heat = NULL;
    cr_assert_eq(json_unpack(root, "{si ss s[{ss si sf si s[s]} {} !] so so s{si ss so} so so}",
                             "ply", &ply, "fen", &fen, "lines", "move", &move, "score", &score,
                             "win", &win, "depth", &depth, "pv", &first, "book", &book, "patterns",
                             &patterns, "race", "value", &value, "advice", &advice, "placements",
                             &placements, "shapes", &shapes, "heat", &heat),
                 0);
    cr_assert(ply == 8 && depth == 1 && win > 0 && win < 1);
    cr_assert_str_eq(move, first);
    cr_assert_str_eq(advice, "finish");
    cr_assert_eq(json_array_size(patterns), 32);
    cr_assert_gt(json_array_size(shapes), 0);
    cr_assert_eq(json_array_size(heat), 196 - 8);
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(heat, 0), "point")), move);
    json_decref(root);
}

Test(analyze, the_report_shows_the_book_and_what_patterns_need) {
    temp_write("lines.yaml", "moves: [g7 h8 f6 a1 f7 a3 g6 a5, {move: g8!, note: 成型}]\n");
    checked(JIUQI("book", "build", "-o", "my.book", "lines.yaml"));
    Run run = checked(JIUQI("analyze", "lines.yaml", "--ply", "8", "--book", "my.book", "--depth",
                            "1", "--lang", "en"));
    ASSERT_CONTAINS(run.out, "White to move");
    ASSERT_CONTAINS(run.out, "成型");
    ASSERT_CONTAINS(run.out, "g8-g7 needs g8");
    ASSERT_CONTAINS(run.out, "Finish: White");
    run = checked(JIUQI("analyze", "--no-book", "--fen", DUEL, "--depth", "2", "--lang", "zh"));
    ASSERT_CONTAINS(run.out, "1 步内胜");
    ASSERT_CONTAINS(run.out, "单棋门        b2");
    run = checked(JIUQI(ANALYZE, "--fen", DUEL, "--moves", "e5-b2/h9"));
    ASSERT_CONTAINS(run.out, "White wins: Black has fewer than 4 stones");
}

Test(analyze, a_review_marks_a_blunder_for_the_book_and_is_stable) {
    temp_write("game.yaml", BLUNDERED);
    checked(JIUQI(ANALYZE, "game.yaml", "--depth", "3", "-o", "review.yaml"));
    const char *review = test_read(temp_path("review.yaml"), NULL);
    ASSERT_CONTAINS(review, "e5-e6?\?");
    ASSERT_CONTAINS(review, "Quiet.");
    ASSERT_CONTAINS(review, "[e5-b2/");
    cr_assert_eq(count_occurrences(review, "[jiuqi]"), 1);
    cr_assert_str_eq(checked(JIUQI(ANALYZE, "review.yaml", "--depth", "3")).out, review);

    checked(JIUQI("book", "build", "--strict", "-o", "my.book", "review.yaml"));
    Run probe = checked(JIUQI("book", "probe", "--book", "my.book", "--fen", DUEL, "--json"));
    ASSERT_CONTAINS(probe.out, "\"mark\": \"?\?\"");
    ASSERT_CONTAINS(probe.out, "e5-b2/");
}

Test(analyze, reviews_a_range_across_the_end_of_the_layout) {
    Game game = test_random_game(NULL, 6);
    temp_write("game.moves", test_moves_text(&game, game.ply_count));
    Run run =
        checked(JIUQI(ANALYZE, "game.moves", "--plies", "195-198", "--nodes", "300", "--json"));
    cr_assert_eq(count_occurrences(run.out, "\n"), 4);
    cr_assert_eq(count_occurrences(run.out, "\"side\": \"black\", \"phase\""), 2);
    ASSERT_CONTAINS(run.out, fen_text(game_position_at(&game, 196)).text);
    ASSERT_CONTAINS(run.err, "Black: 2 reviewed");
    game_destroy(&game);
}

Test(analyze, offers_the_battle_after_an_irregular_layout) {
    Game game = test_random_game(NULL, 6);
    temp_write("game.moves", test_moves_text(&game, 200));
    const char *aba = checked(JIUQI("convert", "game.moves", "--to", "aba")).out;
    // White's third stone and Black's change places in the list, which leaves the same board.
    const char *third = strstr(aba, "W5"), *fourth = strstr(aba, "B6"), *fifth = strstr(aba, "W7");
    cr_assert(third && fourth && fifth);
    temp_write("game.txt",
               test_format("%.*sB5%.*sW6%.*s%s", (int)(third - aba), aba, (int)(fifth - fourth - 2),
                           fourth + 2, (int)(fourth - third - 2), third + 2, fifth));
    Run run = checked(JIUQI(ANALYZE, "game.txt", "--nodes", "100"));
    ASSERT_CONTAINS(run.err, "--battle");
    ASSERT_CONTAINS(run.out, fen_text(game_position_at(&game, 196)).text);
    run = checked(JIUQI(ANALYZE, "game.txt", "--battle", "--ply", "4", "--nodes", "100"));
    ASSERT_CONTAINS(run.out, fen_text(game_position_at(&game, 200)).text);

    const char *text = test_read(temp_path("game.txt"), NULL);
    temp_write("game.txt",
               test_format("%.*sB7: A1→N14\n", (int)(strrchr(text, '\n') + 1 - text), text));
    run = checked(JIUQI(ANALYZE, "game.txt", "--battle", "--nodes", "100"));
    ASSERT_CONTAINS(run.err, "'B7: A1");
    cr_assert_eq(count_occurrences(run.err, "warning: "), 2, "%s", run.err);
    game_destroy(&game);
}

Test(analyze, a_diagram_numbers_the_stones_and_keeps_names_as_text) {
    temp_write("game.yaml", "white: \"<script>&\\e\"\nmoves: g7 h8 f6\n");
    checked(JIUQI(ANALYZE, "game.yaml", "--ply", "3", "--depth", "1", "--svg", "a.svg"));
    const char *svg = test_read(temp_path("a.svg"), NULL);
    ASSERT_CONTAINS(svg, "&#60;script&#62;&#38;?");
    ASSERT_CONTAINS(svg, "fill='#fff'>2</text>");
    ASSERT_CONTAINS(svg, "fill='#111'>3</text>");
    cr_assert_eq(count_occurrences(svg, "class='heat'"), 196 - 3);
}

Test(analyze, refuses_what_makes_no_sense) {
    static const struct {
        int status;
        const char *option, *value, *message;
    } CASES[] = {{1, "--ply", "3", "the game has 2 plies"},
                 {1, "--plies", "3-", "no ply 3"},
                 {1, "--game", "2", "no game 2"},
                 {1, "-o", "no/such/folder", "no/such/folder"},
                 {2, "--plies", "2-1", "--plies"},
                 {2, "-o", "./game.yaml", "would replace this input"},
                 {2, "--fen", DUEL, "not both"}};
    temp_write("game.yaml", BLUNDERED);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Run run = JIUQI(ANALYZE, "game.yaml", CASES[i].option, CASES[i].value);
        cr_assert_eq(run.status, CASES[i].status, "%s", run.err);
        ASSERT_CONTAINS(run.err, CASES[i].message);
        cr_assert_str_empty(run.out);
    }
}

Test(analyze, ctrl_c_stops_a_long_review_and_keeps_the_old_file) {
    temp_write("game.moves", "g7 h8 f6 a1 a1\n");
    temp_write("out.yaml", "earlier");
    Process *analyze = talk_start(
        ARGUMENTS("sh", "-c", "exec \"$0\" analyze game.moves --movetime 3600000 -o out.yaml 2>&1",
                  JIUQI_BINARY),
        NULL);
    talk_expect(analyze, "warning"); // of the misprint, and so the review is about to begin
    process_signal(analyze, SIGINT);
    cr_assert_eq(talk_finish(analyze).status, 130);
    cr_assert_str_eq(test_read(temp_path("out.yaml"), NULL), "earlier");
    cr_assert(!file_exists(temp_path(".out.yaml.draft0")));
}
