// The search plays for line captures and for the win by dalians, and defends against both. Each
// case is decided by force, so it holds with any weights.
#include "search/search.h"
#include "support/check.h"
#include "support/games.h"

static SearchLine best_line(const Position *position, int depth) {
    Search *search = search_create((SearchSetup){0}, NULL);
    Game game = {.position = *position};
    SearchReport report = search_run(search, &(SearchRequest){&game, .limits.depth = depth});
    cr_assert_gt(report.line_count, 0);
    SearchLine line = report.lines[0];
    search_destroy(search);
    return line;
}

static Rules without_flights(int size, int line_capture, int dalians_to_win) {
    Rules rules = test_rules(size);
    rules.fly_at = 0;
    rules.line_capture = line_capture;
    rules.dalians_to_win = dalians_to_win;
    return rules;
}

Test(optional_rules, makes_the_second_dalian) {
    Rules rules = without_flights(14, 0, 2);
    Position position = test_battle(&rules, "a1 b1 c1 d1 a2 b2 d2 h1 i1 j1 k1 h2 i2 k3",
                                    "a14 c14 e14 g14 i14 k14 m14 n13", WHITE);
    SearchLine line = best_line(&position, 2);
    cr_assert_str_eq(move_text(line.moves).text, "k3-k2");
    cr_assert_eq(line.score, SCORE_WIN - 2);
}

Test(optional_rules, spoils_a_dalian_or_knows_that_it_has_lost) {
    Rules rules = without_flights(14, 0, 2);
    const char *white = "a1 b1 c1 d1 a2 b2 d2 h1 i1 j1 k1 h2 i2 k2";
    Position position = test_battle(&rules, white, "a14 c14 e14 g14 i14 k14 j3", BLACK);
    cr_assert_str_eq(move_text(best_line(&position, 1).moves).text, "j3-j2");
    position = test_battle(&rules, white, "a14 c14 e14 g14 i14 k14 j4", BLACK);
    cr_assert_eq(best_line(&position, 1).score, -SCORE_WIN + 1);
}

Test(optional_rules, fills_a_line_and_stops_the_enemy_from_it) {
    Rules rules = without_flights(8, 2, 0);
    const char *white = "a1 b1 c1 e1 f1 g1 h1 d2";
    Position position = test_battle(&rules, white, "a8 c8 e8 g8 h7", WHITE);
    SearchLine line = best_line(&position, 1);
    cr_assert_eq(line.moves[0].removal_count, 2);
    cr_assert_eq(line.score, SCORE_WIN - 1);

    position = test_battle(&rules, white, "a8 c8 e8 g8 h7", BLACK);
    cr_assert_eq(best_line(&position, 2).score, -SCORE_WIN + 2);
    position = test_battle(&rules, white, "a8 c8 e8 g8 d3", BLACK);
    cr_assert_str_eq(move_text(best_line(&position, 2).moves).text, "d3xd1");
}
