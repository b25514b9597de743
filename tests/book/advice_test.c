// Which move the engine takes from a book, if any.
#include "book/advice.h"
#include "book/books.h"
#include "rules/fen.h"

static Advice advice_after(const Book *book, const char *moves, int variety, uint64_t seed) {
    Game game = test_game(NULL, moves);
    Advice advice = book_advise(&(BookStack){{book}}, &game.position,
                                &(AdviceTerms){.variety = variety, .random = &(Random){seed}});
    game_destroy(&game);
    cr_assert_eq(advice.kind == ADVICE_SEARCH, advice.reason[0] == '\0');
    return advice;
}

// What a new book of these records plays after "g7 h8 a2 n5", or "none".
static const char *choice_from(const char *records) {
    static int books;
    const char *name = test_format("%d.book", books++);
    BUILD(records, name);
    Advice advice = advice_after(open_book(name), "g7 h8 a2 n5", 0, 0);
    return advice.kind == ADVICE_PLAY ? test_format("%s", move_text(advice.moves).text) : "none";
}

static const char *played(const char *move, int wins, int losses) {
    const char *moves = test_format("g7 h8 a2 n5 %s", move);
    return test_format("%s%s", wins ? games_with(moves, "white", wins) : "",
                       losses ? games_with(moves, "black", losses) : "");
}

static const char *scored(const char *fields) {
    return test_format("---\nbook: 1\npositions:\n- {after: g7 h8 a2 n5, %s}\n", fields);
}

static const char *both(const char *a, const char *b) {
    return test_format("%s%s", a, b);
}

Test(book_advice, results_count_by_how_many_games_back_them) {
    cr_assert_str_eq(choice_from(played("c3", 1, 0)), "none");
    cr_assert_str_eq(choice_from(both(played("c3", 1, 0), played("d4", 60, 40))), "d4");
    cr_assert_str_eq(choice_from(both(played("c3", 4, 1), played("d4", 60, 40))), "d4");
    cr_assert_str_eq(choice_from(both(played("c3", 18, 2), played("d4", 60, 40))), "c3");
    cr_assert_str_eq(choice_from(played("c3", 10, 30)), "none");
}

Test(book_advice, marks_decide_and_the_more_cautious_one_stands) {
    cr_assert_str_eq(choice_from(both(played("c3!", 0, 1), played("d4", 60, 40))), "c3");
    cr_assert_str_eq(choice_from(both(played("c3!", 9, 0), played("d4!!", 1, 0))), "d4");
    cr_assert_str_eq(choice_from(played("c3?", 50, 0)), "none");
    cr_assert_str_eq(choice_from(both(played("c3??", 50, 0), played("d4", 3, 3))), "d4");
    cr_assert_str_eq(choice_from(both(played("c3?", 1, 0), played("c3!!", 0, 1))), "none");
    cr_assert_str_eq(choice_from(both(played("c3!", 1, 0), played("c3?!", 0, 1))), "none");
    cr_assert_str_eq(choice_from(played("c3!?", 1, 0)), "none");
    cr_assert_str_eq(choice_from(played("c3?!", 9, 0)), "c3");
}

Test(book_advice, scores_are_trusted_only_when_deep_and_not_known_to_be_bad) {
    cr_assert_str_eq(choice_from(scored("depth: 6, scores: {c3: 10, d4: 30}")), "d4");
    cr_assert_str_eq(choice_from(scored("depth: 1, scores: {c3: 10, d4: 30}")), "none");
    cr_assert_str_eq(choice_from(scored("depth: 6, scores: {c3: -3000}")), "none");
    cr_assert_str_eq(choice_from(scored("depth: 6, scores: {c3: 10, d4: 30}, backed-up: {d4: 0}")),
                     "c3");
    cr_assert_str_eq(choice_from(scored(
                         "depth: 6, scores: {c3: 400, d4: 300}, backed-up: {c3: -200, d4: -100}")),
                     "none");
    cr_assert_str_eq(
        choice_from(both(scored("depth: 6, scores: {c3: -2000, d4: 0}"), played("c3", 6, 0))),
        "d4");
}

Test(book_advice, the_side_that_is_behind_in_the_layout_still_plays_a_score_of_known_size) {
    const char *behind = scored("depth: 11, nodes: 500000, scores: {c3: -340}");
    cr_assert_str_eq(choice_from(behind), "c3");
    cr_assert_str_eq(choice_from(both(behind, played("c3", 0, 1))), "c3");
    cr_assert_str_eq(choice_from(both(behind, played("c3", 2, 4))), "c3");
    cr_assert_str_eq(choice_from(both(behind, played("c3", 0, 6))), "none");
    cr_assert_str_eq(choice_from(scored("depth: 11, scores: {c3: -340}")), "none");
    cr_assert_str_eq(choice_from(scored("depth: 11, nodes: 500000, scores: {c3: -900}")), "none");
}

Test(book_advice, a_layout_score_of_known_size_may_fall_further_when_it_is_backed_up) {
    cr_assert_str_eq(
        choice_from(scored("depth: 11, nodes: 500000, scores: {c3: 360}, backed-up: {c3: 230}")),
        "c3");
    cr_assert_str_eq(
        choice_from(scored("depth: 11, nodes: 500000, scores: {c3: 360}, backed-up: {c3: 100}")),
        "none");
    cr_assert_str_eq(choice_from(scored("depth: 11, scores: {c3: 360}, backed-up: {c3: 230}")),
                     "none");
}

Test(book_advice, variety_is_seeded_and_keeps_to_near_equal_moves) {
    BUILD(scored("depth: 6, scores: {c3: 10, d4: 8, e5: 9, f5: 0, k3: -400}, marks: {e5: '?'}"),
          "a.book");
    const Book *book = open_book("a.book");
    Bitboard seen = BITBOARD_EMPTY;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Advice advice = advice_after(book, "g7 h8 a2 n5", MAX_BOOK_VARIETY, seed);
        Advice again = advice_after(book, "g7 h8 a2 n5", MAX_BOOK_VARIETY, seed);
        cr_assert(move_equal(advice.moves, again.moves));
        seen |= bitboard_of(move_to(advice.moves));
        cr_assert_eq(advice_after(book, "g7 h8 a2 n5", 0, seed).moves[0].path[0], test_point("c3"));
    }
    cr_assert(bitboard_equal(seen, bitboard_of(test_point("c3")) | bitboard_of(test_point("d4"))));
}

Test(book_advice, a_score_overrules_finishing_a_pattern_only_by_a_clear_margin) {
    const char *line = "g7 h8 f6 a1 f7 a2 g6 h7", *const PLAYED[] = {"g8", "h9"};
    for (int clear = 0; clear < 2; clear++) {
        const char *name = test_format("%d.book", clear);
        BUILD(test_format("book: 2\npositions:\n- {after: %s, depth: 9, nodes: 90000, "
                          "scores: {h9: %d, g8: 0}}\n",
                          line, clear ? 60 : 40),
              name);
        Advice advice = advice_after(open_book(name), line, 0, 0);
        cr_assert_eq(advice.kind, ADVICE_PLAY);
        cr_assert_str_eq(move_text(advice.moves).text, PLAYED[clear]);
    }
}

Test(book_advice, the_race_narrows_the_search_unless_a_stored_move_comes_first) {
    const char *line = "g7 h8 f6 a1 f7 a2 g6 h7";
    BOOK("build", "-o", "a.book");
    const Book *book = open_book("a.book");
    cr_assert_eq(advice_after(book, "g7 h8", 0, 0).kind, ADVICE_SEARCH);
    cr_assert_eq(advice_after(book, "g7 h8 g8", 0, 0).kind, ADVICE_URGENT);
    Advice advice = advice_after(book, line, 0, 0);
    cr_assert_eq(advice.kind, ADVICE_FINISH);
    ASSERT_CONTAINS(advice.reason, "g8 i7");

    BUILD(test_format("moves: %s g8?\n", line), "a.book");
    advice = advice_after(open_book("a.book"), line, 0, 0);
    cr_assert(advice.move_count == 1 && move_to(advice.moves) == test_point("i7"));

    BUILD(test_format("moves: %s b9!\n", line), "a.book");
    advice = advice_after(open_book("a.book"), line, 0, 0);
    cr_assert(advice.kind == ADVICE_PLAY && move_to(advice.moves) == test_point("b9"));
}

// On the small board, with `quiet` plies gone. White has more stones, and both can shuffle.
static const char *shuffle_start(int quiet) {
    return test_format("b1b1b1b1/8/b1b1b1b1/8/8/w1w1w1w1/1w1w1w1w/w1w1w1w1 w battle %d", quiet);
}

static AdviceKind advice_in_shuffle(const Book *book, int quiet, const char *moves) {
    Game game = {0};
    cr_assert(fen_parse(&game.position, &book_info(book)->rules, shuffle_start(quiet), NULL));
    cr_assert(game_play_text(&game, moves, NULL));
    cr_assert_eq(book_advise(&(BookStack){{book}}, &game.position, &(AdviceTerms){0}).kind,
                 ADVICE_PLAY, "%s", moves);
    AdviceKind kind = book_advise_in_game(&(BookStack){{book}}, &game, &(AdviceTerms){0}).kind;
    game_destroy(&game);
    return kind;
}

Test(book_advice, a_move_that_nears_a_draw_is_left_to_the_search) {
    const char *line = "a3-a4! a8-a7! a4-a3! a7-a8!";
    BUILD(test_format("rules: small\nfen: %s\nmoves: %s\n", shuffle_start(0), line), "a.book");
    const Book *book = open_book("a.book");
    cr_assert_eq(advice_in_shuffle(book, 0, ""), ADVICE_PLAY);
    cr_assert_eq(advice_in_shuffle(book, 0, "a3-a4"), ADVICE_PLAY);
    cr_assert_eq(advice_in_shuffle(book, 0, "a3-a4 a8-a7"), ADVICE_SEARCH); // the reply repeats
    cr_assert_eq(advice_in_shuffle(book, 0, "a3-a4 a8-a7 a4-a3"), ADVICE_SEARCH);
    int limit = book_info(book)->rules.quiet_draw;
    cr_assert_eq(advice_in_shuffle(book, limit - 3, ""), ADVICE_PLAY);
    cr_assert_eq(advice_in_shuffle(book, limit - 2, ""), ADVICE_SEARCH);

    const char *script =
        test_format("position fen %s moves a3-a4 a8-a7\ngo depth 2\n", shuffle_start(0));
    Run run = JIUQI_WITH_INPUT(script, "ugi", "--rules", "small", "--book", "a.book");
    ASSERT_CONTAINS(run.out, "info depth 2");
    ASSERT_LACKS(run.out, "info string book");
}
