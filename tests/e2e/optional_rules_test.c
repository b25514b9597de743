// Line captures and the win by dalians in each command and file, through the real program.
#include "base/numbers.h"
#include "book/books.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

#define PEOPLE "play", "--no-book", "--autosave", "auto.yaml", "--engine", "none"

static const char BOTH_OPTIONS[] = JIUQI_FIXTURES "/rules/both-options.yaml";

// k3-k2 gives White a second dalian.
static const char ONE_DALIAN[] =
    "b1b1b1b1b5/14/14/14/14/14/14/14/14/14/14/10w3/ww1w3ww5/wwww3wwww3 w battle 0";
// c2-c1 fills the first row.
static const char OPEN_ROW[] =
    "b1b1b1b1b1b1b1/14/14/14/14/14/14/14/14/14/14/14/w1w11/ww1wwwwwwwwwww w battle 0";

Test(rule_options, the_terminal_shows_the_threat_and_the_win_and_can_play_on) {
    Run run = succeeded(JIUQI_WITH_INPUT("k3-k2\na14-a13\nb2-c2/c14\n", PEOPLE, "--fen", ONE_DALIAN,
                                         "--rules", "two-dalians"));
    ASSERT_CONTAINS(run.out, "White wins by dalians (b2-c2, i2-j2) unless this move stops it.");
    ASSERT_CONTAINS(
        run.out,
        "White wins by dalians, as Black has none.\nThe dalians that counted: b2-c2, i2-j2");
    ASSERT_CONTAINS(run.out, " 1 <O><O><O><O> .  .  . <O><O><O><O> . ");

    run = succeeded(JIUQI_WITH_INPUT("rules dalians_to_win=4\nrules dalians_to_win=0\nb2-c2/c14\n",
                                     PEOPLE, "--resume"));
    ASSERT_CONTAINS(run.out, "White wins by dalians, as Black has none.");
    ASSERT_CONTAINS(run.out, "'dalians_to_win' must be a whole number from 0 to 3, not '4'");
    ASSERT_CONTAINS(run.out, "White has two dalians (c2-b2, i2-j2): a referee may stop the game.");
}

Test(rule_options, the_terminal_turns_on_line_captures_and_names_the_line) {
    Run run = succeeded(
        JIUQI_WITH_INPUT("rules line_capture=2\nc2-c1\na14\nc14\n", PEOPLE, "--fen", OPEN_ROW));
    ASSERT_CONTAINS(run.out, "Rules: line-captures");
    ASSERT_CONTAINS(run.out, "It fills a line. Which 2 black stones come off?");
    ASSERT_CONTAINS(run.out, "It fills a line. Which black stone comes off?");
    ASSERT_CONTAINS(run.out, "fills a1-n1 and removes: a14 c14");
    ASSERT_CONTAINS(run.out, " 1 <O><O>[O]<O>");
}

Test(rule_options, analysis_mentions_two_dalians_under_the_default_rules) {
#define ANALYZE "analyze", "--depth", "1", "--fen", ONE_DALIAN
    ASSERT_CONTAINS(JIUQI(ANALYZE, "--json").out, "\"dalians\": null");
    ASSERT_CONTAINS(
        JIUQI(ANALYZE, "--moves", "k3-k2", "--json").out,
        "\"dalians\": {\"side\": \"white\", \"state\": \"referee\", \"points\": [\"a1\"");
    ASSERT_CONTAINS(JIUQI(ANALYZE, "--moves", "k3-k2").out, "White has two dalians (b2-c2, i2-j2)");
    ASSERT_CONTAINS(JIUQI(ANALYZE, "--moves", "k3-k2", "--lang", "zh").out, "白方已有双褡裢");
    Run run = JIUQI(ANALYZE, "--rules", "two-dalians", "--moves", "k3-k2 a14-a13 b2-c2/c14");
    cr_assert_neq(run.status, 0);
    ASSERT_CONTAINS(run.err, "the game is over: white has won by dalians");
}

// Random games, until one has both a line capture and the ending.
static Game game_with_both(const Rules *rules) {
    for (uint64_t seed = 0;; seed++) {
        Game game = test_random_game(rules, seed), plain;
        Position start = *game_position_at(&game, 0);
        start.rules.line_capture = 0;
        game_init(&plain, &start);
        bool needs_lines = !game_play_text(&plain, test_moves_text(&game, game.ply_count), NULL);
        game_destroy(&plain);
        if (needs_lines && game_outcome(&game).ending == ENDING_DALIANS)
            return game;
        game_destroy(&game);
        cr_assert_lt(seed, 20000);
    }
}

Test(rule_options, every_record_format_and_the_book_keep_such_a_game) {
    static const char *const FORMATS[] = {"yaml", "pgn", "moves", "amdo", "aba", "stage"};
    enum { FORMATS_WITH_RULES = 2 };
    Rules rules;
    cr_assert(rules_load(&rules, BOTH_OPTIONS, NULL));
    Game game = game_with_both(&rules);
    const char *moves = test_moves_text(&game, game.ply_count);
    const char *yaml =
        succeeded(JIUQI_WITH_INPUT(moves, "convert", "-", "--rules", BOTH_OPTIONS, "--to", "yaml"))
            .out;
    ASSERT_CONTAINS(yaml, "line_capture: 2\n  dalians_to_win: 1\n");
    ASSERT_CONTAINS(yaml, test_format("result: %s", colour_name(game.position.side)));
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *text =
            succeeded(JIUQI_WITH_INPUT(yaml, "convert", "-", "--to", FORMATS[i])).out;
        Run back = JIUQI_WITH_INPUT(text, "convert", "-", "--to", "yaml", "--rules",
                                    i < FORMATS_WITH_RULES ? "competition" : BOTH_OPTIONS);
        cr_assert_str_eq(succeeded(back).out, yaml, "by way of %s: %s", FORMATS[i], back.out);
    }

    BUILD(yaml, "a.book", "--ply", test_format("%d", game.ply_count));
    BUILD(exported("a.book"), "b.book");
    const Book *book = open_book("b.book");
    cr_assert(rules_equal(&book_info(book)->rules, &rules));
    for (int ply = 0; ply < game.ply_count; ply++)
        cr_assert_gt(probe_position(book, game_position_at(&game, ply))->count, 0, "ply %d", ply);
    game_destroy(&game);
}

Test(rule_options, a_match_ends_games_by_dalians_and_resumes_after_them) {
    const char *rules = temp_write("r.yaml", "{fly_at: 0, lose_below: 1, dalians_to_win: 2}");
#define MATCH                                                                                      \
    "match", "--rules", rules, "--fen", ONE_DALIAN, "--opening-plies", "0", "--depth", "2",        \
        "--jobs", "1", "--save", "m.yaml"
    ASSERT_CONTAINS(succeeded(JIUQI(MATCH, "--games", "2")).out, "dalians 2");
    ASSERT_CONTAINS(succeeded(JIUQI(MATCH, "--games", "4", "--resume")).out, "dalians 4");
}
