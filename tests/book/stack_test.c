// Books that lie over one another, through each front end, and the variety of their moves.
#include "book/books.h"

#include <stdlib.h>

#define AWAY "g7 h8 a2 n5" // a position that the default book lacks

// The engine's answer to `go`, after these options.
static const char *answer(const char *options, const char *moves) {
    const char *input = test_format("%sposition startpos moves %s\ngo nodes 300\n", options, moves);
    return succeeded(JIUQI_WITH_INPUT(input, "ugi")).out;
}

static const char *with_books(const char *books, const char *moves) {
    return answer(test_format("setoption name BookFile value %s\n", books), moves);
}

static const char *best_move(const char *output) {
    const char *move = strstr(output, "bestmove ") + strlen("bestmove ");
    return test_format("%.*s", (int)strcspn(move, "\n"), move);
}

Test(book_stack, the_first_book_with_a_move_to_play_decides) {
    BUILD("moves: " AWAY " c3!", "a.book");
    BUILD("moves: " AWAY " d4!! e5!", "b.book");
    ASSERT_CONTAINS(with_books("a.book;b.book", AWAY), "move c3: marked !\nbestmove c3");
    ASSERT_CONTAINS(with_books("b.book ; a.book;", AWAY), "bestmove d4");
    ASSERT_CONTAINS(with_books("a.book;b.book", AWAY " d4"), "marked ! (b.book)\nbestmove e5");
    const char *below = with_books("a.book;b.book", "g7 h8");
    ASSERT_CONTAINS(below, "(default.book)");
    cr_assert_str_eq(best_move(below), best_move(answer("", "g7 h8")));
    const char *further = AWAY " d4";
    ASSERT_CONTAINS(BOOK("probe", "--book", "a.book", "--book", "b.book", "--moves", further).out,
                    "plays the book move e5");
    ASSERT_CONTAINS(succeeded(JIUQI("analyze", "--book", "a.book", "--book", "b.book", "--moves",
                                    further, "--nodes", "100", "--json"))
                        .out,
                    "\"book\": [{\"move\": \"e5\"");
}

Test(book_stack, a_book_can_be_used_alone_and_its_name_may_hold_a_semicolon) {
    BUILD("moves: " AWAY " c3!", "a;b.book");
    const char *alone =
        "setoption name BookFile value a;b.book\nsetoption name DefaultBook value false\n";
    ASSERT_CONTAINS(answer(alone, AWAY), "bestmove c3");
    cr_assert_null(strstr(answer(alone, "g7 h8"), "info string book"));
    ASSERT_CONTAINS(
        BOOK("probe", "--book", "a;b.book", "--no-default-book", "--moves", "g7 h8").out,
        "searches every move");
}

Test(book_stack, a_move_that_an_earlier_book_forbids_is_not_played_from_a_later_one) {
    BUILD("moves: " AWAY " d4?", "warn.book");
    BUILD("moves: " AWAY " d4!!", "one.book");
    BUILD("moves: " AWAY " d4!!\n---\nmoves: " AWAY " c3!", "two.book");
    ASSERT_CONTAINS(with_books("warn.book;two.book", AWAY), "bestmove c3");
    ASSERT_CONTAINS(with_books("warn.book;one.book", AWAY), "leaves out d4?");
    ASSERT_CONTAINS(with_books("one.book;warn.book", AWAY), "bestmove d4");
    BUILD("moves: " AWAY " e5?", "other.book");
    ASSERT_CONTAINS(with_books("warn.book;other.book", AWAY), "leaves out d4? e5?");

    const char *usual = best_move(answer("", "g7 h8"));
    BUILD(test_format("moves: g7 h8 %s?", usual), "team.book");
    cr_assert_str_neq(best_move(with_books("team.book", "g7 h8")), usual);
}

Test(book_stack, a_lower_level_plays_from_the_named_books_alone) {
    BUILD("moves: " AWAY " c3!", "a.book");
    const char *options = "setoption name BookFile value a.book\nsetoption name Level value 2\n";
    ASSERT_CONTAINS(answer(options, AWAY), "bestmove c3");
    cr_assert_null(strstr(answer(options, "g7 h8"), "default.book"));
}

Test(book_stack, a_resumed_game_keeps_its_books) {
    BUILD("moves: " AWAY " c3 m2!", "a.book");
    BUILD("moves: " AWAY " d4 l3!", "b.book");
    succeeded(JIUQI("play", "--book", "a.book", "--book", "b.book", "--no-default-book", "--moves",
                    AWAY, "--nodes", "100", "--autosave", "game.yaml"));
    Run run = succeeded(
        JIUQI_WITH_INPUT("d4\n", "play", "--resume", "--autosave", "game.yaml", "--no-board"));
    ASSERT_CONTAINS(run.out, "l3");
    ASSERT_CONTAINS(test_read(temp_path("game.yaml"), NULL), "no_default_book");
}

Test(book_stack, too_many_books_are_refused) {
    BUILD("moves: g7", "a.book");
    Run run = run_shell("\"$JIUQI\" book probe $(yes -- --book=a.book | head -n 17)");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "at most 16 books");
}

// Eight replies are equal, so sixteen games begin alike less than once in 10^13 runs.
Test(book_stack, play_varies_its_book_moves_unless_it_has_a_seed) {
    for (int row = 1; row <= 8; row++)
        BUILD(test_format("moves: " AWAY " d4 l%d!", row), "a.book");
    const char *script =
        "for i in $(seq %d); do echo d4 | \"$JIUQI\" play --book a.book --moves '" AWAY
        "' --nodes 100 --no-autosave --no-board %s | grep -o -m 1 -w 'l[1-8]'; "
        "done | sort -u | wc -l";
    cr_assert_str_eq(run_shell(test_format(script, 4, "--seed $i")).out, "1\n");
    cr_assert_gt(strtol(run_shell(test_format(script, 16, "")).out, NULL, 10), 1);
}
