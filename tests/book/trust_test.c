// What the engine does with a book: blunders, levels, and the size of a score's search.
#include "book/advice.h"
#include "book/books.h"
#include "engine/level.h"
#include "engine/pace.h"
#include "rules/fen.h"
#include "rules/perft.h"

// With a new engine, and the book `name` or else none.
static Decision choose(const char *name, const Game *game, SearchLimits limits, int level) {
    Engine *engine = engine_create(NULL, NULL, NULL);
    engine_use_default_book(engine, !name);
    cr_assert(!name || engine_open_books(engine, temp_path(name), NULL));
    engine_use_book(engine, name);
    Decision decision =
        level_choose(engine, &(SearchRequest){.game = game, .limits = limits}, level, &(Random){1});
    engine_destroy(engine);
    return decision;
}

static uint64_t move_count(const Position *position) {
    uint64_t count = 0;
    perft_count(position, 1, NULL, &count);
    return count;
}

static void mark_blunder(const Position *position, const Move *move, const char *mark) {
    BUILD(test_format("book: 1\npositions:\n- {fen: %s, marks: {%s: '%s'}}\n",
                      fen_text(position).text, move_text(move).text, mark),
          "a.book");
}

// Marks the search's choice again and again, and sees that no marked move comes back.
static void assert_blunders_stay_out(const Position *position) {
    Game game;
    game_init(&game, position);
    SearchLimits limits = {.nodes = 3000};
    Move move = choose(NULL, &game, limits, LEVEL_FULL).move;
    for (int round = 0; round < 3; round++) {
        mark_blunder(position, &move, round % 2 ? "?\?" : "?");
        Decision decision = choose("a.book", &game, limits, LEVEL_FULL);
        Exclusions exclusions;
        exclusions_find(&exclusions, &(BookStack){{open_book("a.book")}}, position);
        cr_assert_eq(exclusions.entry.count, round + 1);
        cr_assert(!exclusions_include(&exclusions, &decision.move), "%s",
                  move_text(&decision.move).text);
        ASSERT_CONTAINS(decision.book_reason, "leaves out");
        exclusions_destroy(&exclusions);
        move = decision.move;
    }
    game_destroy(&game);
}

Test(book_trust, a_blunder_and_its_mirror_image_are_not_searched_in_the_layout) {
    Game game = test_game(NULL, "g7 h8");
    assert_blunders_stay_out(&game.position);
    game_destroy(&game);
    ASSERT_CONTAINS(BOOK("probe", "--book", "a.book", "--no-default-book", "--moves", "g7 h8").out,
                    "but leaves out");
}

Test(book_trust, nor_in_battle) {
    Position position =
        test_battle(NULL, "a1 b1 a2 c2 n1 m1 l1 k1 j1 i1 h1 g1 f1 e1 n3",
                    "a14 b14 c14 d14 e14 f14 g14 h14 i14 j14 k14 l14 m14 n14 f9 a9", WHITE);
    Exclusions none;
    exclusions_find(&none, &(BookStack){{NULL}}, &position);
    Move moves[MAX_ONLY_MOVES];
    cr_assert_eq((uint64_t)exclusions_list_others(&none, moves, MAX_ONLY_MOVES),
                 move_count(&position));
    exclusions_destroy(&none);
    assert_blunders_stay_out(&position);
}

Test(book_trust, nor_among_too_many_moves_to_list) {
    Position flying = test_battle(NULL, "a1 b1 a2 k7 e3 m2", "a14 c14 e14 g14 i14 f9", WHITE);
    cr_assert_gt(move_count(&flying), MAX_ONLY_MOVES);
    assert_blunders_stay_out(&flying);
}

Test(book_trust, a_blunder_is_played_when_there_is_no_other_move) {
    BUILD("g7 h8?\?", "a.book");
    Game game = test_game(NULL, "g7");
    Decision decision = choose("a.book", &game, (SearchLimits){.depth = 1}, LEVEL_FULL);
    cr_assert_str_eq(move_text(&decision.move).text, "h8");
    cr_assert_str_eq(decision.book_reason, "");
    game_destroy(&game);
}

Test(book_trust, a_named_book_is_used_at_every_level_and_the_default_one_only_at_the_top) {
    BUILD("g7 h8 a2!", "a.book");
    Game game = test_game(NULL, "g7 h8");
    Engine *engine = engine_create(NULL, NULL, NULL);
    SearchRequest request = {.game = &game, .limits.nodes = 200};
    for (int level = LEVEL_BEGINNER; level <= LEVEL_FULL; level++) {
        ASSERT_CONTAINS(choose("a.book", &game, request.limits, level).book_reason, "marked !");
        if (level < LEVEL_FULL)
            cr_assert_str_eq(level_choose(engine, &request, level, &(Random){1}).book_reason, "");
    }
    engine_destroy(engine);
    game_destroy(&game);
    ASSERT_CONTAINS(succeeded(JIUQI_WITH_INPUT("position startpos moves g7 h8\ngo nodes 100\n",
                                               "ugi", "--level", "5", "--book", "a.book"))
                        .out,
                    "info string book move a2");
}

Test(book_trust, a_larger_search_does_not_play_a_placement_that_later_positions_refute) {
    Game game = test_game(NULL, "g7 h8 a2 n5");
    SearchLimits limits = {.nodes = 5000};
    Move liked = choose(NULL, &game, limits, LEVEL_FULL).move;
    const struct {
        int searched, backed_up;
        bool refuted;
    } CASES[] = {{60, -11, true}, {60, -10, false}, {-100, -100, false}, {-100, -151, true}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const char *name = test_format("%zu.book", i);
        BUILD(test_format("book: 2\npositions:\n- {after: g7 h8 a2 n5, depth: 3, nodes: 2000, "
                          "scores: {c13: 40, %s: %d}, backed-up: {%s: %d}}",
                          move_text(&liked).text, CASES[i].searched, move_text(&liked).text,
                          CASES[i].backed_up),
              name);
        Decision decision = choose(name, &game, limits, LEVEL_FULL);
        cr_assert_eq(move_equal(&decision.move, &liked), !CASES[i].refuted, "case %zu", i);
        cr_assert_gt(decision.report.line_count, 0);
        cr_assert_str_eq(
            decision.book_reason,
            CASES[i].refuted ? test_format("leaves out %s (refuted)", move_text(&liked).text) : "");
    }
    game_destroy(&game);
}

Test(book_trust, a_score_decides_only_if_its_search_was_as_large) {
    BUILD("book: 2\npositions:\n- {after: g7 h8 a2 n5, depth: 3, nodes: 2000, scores: {c13: 40}}",
          "sized.book");
    BUILD("book: 1\npositions:\n- {after: g7 h8 a2 n5, depth: 3, scores: {c13: 40}}",
          "unsized.book");
    Game game = test_game(NULL, "g7 h8 a2 n5");
    const struct {
        SearchLimits limits;
        bool decides;
    } CASES[] = {{{.nodes = 2000}, true},
                 {{.nodes = 2001}, false},
                 {{.depth = 3}, true},
                 {{.depth = 4}, false},
                 {{.depth = 3, .nodes = 9000}, true},
                 {{.movetime_ms = 1}, true},
                 {{.movetime_ms = 30}, false},
                 {{.clock = {true, 20, 0, 0}}, true},
                 {{.clock = {true, 5000, 0, 0}}, false}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Decision decision = choose("sized.book", &game, CASES[i].limits, LEVEL_FULL);
        cr_assert_eq(decision.report.line_count == 0, CASES[i].decides, "case %zu", i);
        cr_assert_eq(decision.book_reason[0] != '\0', CASES[i].decides);
        ASSERT_CONTAINS(choose("unsized.book", &game, CASES[i].limits, LEVEL_FULL).book_reason,
                        "c13");
    }
    Advice advice = book_advise(&(BookStack){{open_book("sized.book")}}, &game.position,
                                &(AdviceTerms){.size = &(SearchSize){0}});
    cr_assert_str_eq(move_text(&advice.first).text, "c13");

    BUILD(games_with("g7 h8 a2 n5 c13", "white", 5), "sized.book");
    ASSERT_CONTAINS(
        choose("sized.book", &game, (SearchLimits){.nodes = 9000}, LEVEL_FULL).book_reason,
        "5 games");
    game_destroy(&game);
}

Test(book_trust, time_buys_nodes_at_the_speed_last_seen) {
    Game game = test_game(NULL, "g7 h8");
    SearchLimits limits = {.movetime_ms = 100};
    Pace pace = {.threads = 4};
    cr_assert_eq(pace_size_bought(&pace, &limits, &game.position).nodes / 1000, 400);
    pace_observe(&pace, PHASE_LAYOUT, &(SearchReport){.nodes = 5000, .elapsed_ms = 100});
    pace_observe(&pace, PHASE_LAYOUT, &(SearchReport){.nodes = 5000, .elapsed_ms = 1});
    cr_assert_eq(pace_size_bought(&pace, &limits, &game.position).nodes / 1000, 5);
    game_destroy(&game);
}

static bool is_advised(const Advice *advice, const Move *move) {
    bool advised = false;
    for (int i = 0; i < advice->move_count; i++)
        advised |= move_equal(move, &advice->moves[i]);
    return advised;
}

Test(book_trust, trials_overrule_an_urgent_race_only_for_a_clear_gain) {
    BOOK("build", "-o", "a.book");
    const Book *book = open_book("a.book");
    const SearchLimits TRIALS = {.nodes = 4000}, TREE = {.nodes = 500};
    int kept = 0, overruled = 0;
    Random random = {1};
    for (int round = 0; round < 200 && !(kept && overruled); round++) {
        Game game = test_game(NULL, "g7 h8");
        while (game.ply_count < 9) {
            Move move = move_placement(
                point_at(4 + random_below(&random, 6), 4 + random_below(&random, 6)));
            (void)game_play(&game, &move, NULL); // a point that is taken is drawn again
        }
        Advice advice = book_advise(&(BookStack){{book}}, &game.position, &(AdviceTerms){0});
        Move alone = choose(NULL, &game, TRIALS, LEVEL_FULL).move;
        if (advice.kind != ADVICE_SEARCH && !is_advised(&advice, &alone)) {
            Decision decision = choose("a.book", &game, TRIALS, LEVEL_FULL);
            bool follows = is_advised(&advice, &decision.move);
            cr_assert(follows || advice.kind == ADVICE_URGENT);
            cr_assert_eq(decision.book_reason[0] != '\0', follows);
            kept += follows && advice.kind == ADVICE_URGENT;
            overruled += !follows;
            decision = choose("a.book", &game, TREE, LEVEL_FULL);
            cr_assert(is_advised(&advice, &decision.move));
        }
        game_destroy(&game);
    }
    cr_assert(kept && overruled, "%d kept, %d overruled", kept, overruled);
}
