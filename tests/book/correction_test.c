// Correcting a book: sync, conflicting marks, copies cut short, and repertoires.
#include "base/file.h"
#include "book/advice.h"
#include "book/books.h"

#define SYNC(...) BOOK("build", "--sync", "--lang", "en", "-o", "a.book", __VA_ARGS__)

// A game of `plies` moves after these tags. With `misprint`, its next move is illegal.
static const char *record(const char *tags, uint64_t seed, int plies, bool misprint) {
    Game game = test_random_game(NULL, seed);
    const char *text = test_format("---\n%s\nmoves: %s%s\n", tags, test_moves_text(&game, plies),
                                   misprint ? " g7" : "");
    game_destroy(&game);
    return text;
}

Test(book_correction, a_sync_follows_its_sources_keeps_scores_and_says_what_changed) {
    temp_write("in/a.yaml", "white: 甲\nresult: white\nmoves: [g7 h8 a2 n5, {move: e5?, note: "
                            "Slow., variations: [c3]}]\n");
    temp_write("in/long.yaml", record("result: black", 1, 200, false));
    temp_write("in/gone.yaml", "white: 丙\nmoves: g7 h8 b3!\n");
    const char *score =
        "book: 2\npositions:\n- {after: g7 h8 a2 n5, depth: 4, nodes: 900, scores: {e5: 12}}\n";
    BUILD(score, "a.book", "in");

    temp_write("in/a.yaml",
               "white: 甲\nresult: draw\nmoves: [g7 h8 a2 n5, {move: e5!, note: Strong.}]\n");
    temp_write("in/long.yaml", record("result: white", 1, 200, false));
    temp_write("in/new.yaml", "white: 丁\nmoves: g7 h8 d1\n");
    file_remove(temp_path("in/gone.yaml"), NULL);
    const char *before = exported("a.book"), *foreseen = SYNC("in", "--dry-run").out;
    cr_assert_str_eq(exported("a.book"), before);
    Run run = SYNC("in", "--strict");
    cr_assert_str_eq(run.out, foreseen);
    ASSERT_CONTAINS(run.err, "3 games (1 new, 2 already there)");
    ASSERT_CONTAINS(run.out, "Games: 1 added, 2 changed, 1 removed");
    ASSERT_CONTAINS(run.out, "~ in/a.yaml:1: 甲 - ?, drawn (was: White won)");
    ASSERT_CONTAINS(run.out, "- in/gone.yaml:1: 丙");
    ASSERT_CONTAINS(run.out, "~ in/a.yaml:1: ply 5, 'e5': ? -> !");
    ASSERT_CONTAINS(run.out, "- in/gone.yaml:1: ply 3, 'b3': !");
    ASSERT_CONTAINS(run.out, "Slow. -> Strong.");
    ASSERT_CONTAINS(run.out, "repertoire: 0 added, 0 changed, 1 removed");

    BUILD(score, "fresh.book", "in");
    cr_assert_str_eq(exported("a.book"), exported("fresh.book"));
    BOOK("verify", "--book", "a.book");
    cr_assert_str_eq(SYNC("in").out, "No game, mark, note or line has changed.\n");
    ASSERT_CONTAINS(BOOK("build", "--sync", "--lang", "zh", "-o", "a.book", "in/a.yaml").out,
                    "对局：新增 0，修改 0，删除 2");
}

Test(book_correction, a_sync_without_its_sources_changes_nothing) {
    BUILD("g7 h8 c3!", "a.book");
    succeeded(run_shell("mkdir empty"));
    cr_assert_eq(JIUQI("book", "build", "--sync", "-o", "a.book").status, 2);
    cr_assert_eq(JIUQI("book", "build", "--sync", "-o", "a.book", "missing").status, 1);
    cr_assert_eq(JIUQI("book", "build", "--sync", "-o", "a.book", "empty").status, 1);
    temp_write("a.yaml", "white: 甲队\nmoves: g7 h8 c3\n");
    Run misspelt = JIUQI("book", "build", "--sync", "-o", "a.book", "--player", "甲", "a.yaml");
    cr_assert_eq(misspelt.status, 1);
    ASSERT_CONTAINS(misspelt.err, "--player or --colour left no game");
    cr_assert_eq(games_in("a.book"), 1);
}

Test(book_correction, conflicting_marks_are_named_with_both_places) {
    temp_write("a.yaml", "moves: g7 h8 g8!\n");
    temp_write("b.yaml", "moves: g7\n---\nmoves: g7 h8 h7?\n");
    const char *warning = "b.yaml:3: warning: ply 3, 'h7': the mark ? conflicts with the ! from "
                          "a.yaml:1: ply 3, 'g8'";
    ASSERT_CONTAINS(BOOK("build", "-o", "both.book", "a.yaml", "b.yaml").err, warning);
    ASSERT_LACKS(BOOK("build", "-o", "a.book", "a.yaml", "a.yaml").err, "conflicts");
    BOOK("build", "-o", "b.book", "b.yaml");
    ASSERT_CONTAINS(BOOK("merge", "-o", "merged.book", "a.book", "b.book").err, warning);

    cr_assert_eq(JIUQI("book", "build", "-o", "a.book", "b.yaml", "--strict").status, 1);
    cr_assert_eq(games_in("a.book"), 1);
    ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "b.yaml").err, warning);
    cr_assert_eq(probe_after(open_book("a.book"), "g7 h8")->moves[0].mark, MARK_MISTAKE);
}

Test(book_correction, conflicting_results_are_named_with_both_places_and_the_first_stands) {
    temp_write("a.yaml", record("white: 甲\nresult: white", 1, 200, false));
    temp_write("b.yaml", record("white: 甲\nresult: black", 1, 200, false));
    temp_write("unknown.yaml", record("white: 甲", 1, 200, false));
    const char *warning = "b.yaml:2: warning: 甲 - ?, Black won; but the same game has another "
                          "result, which stands: a.yaml:2: 甲 - ?, White won";
    ASSERT_CONTAINS(BOOK("build", "-o", "both.book", "a.yaml", "b.yaml").err, warning);
    BOOK("build", "--strict", "-o", "a.book", "a.yaml", "unknown.yaml", "a.yaml");
    BOOK("build", "-o", "b.book", "b.yaml");
    ASSERT_CONTAINS(BOOK("merge", "-o", "merged.book", "a.book", "b.book").err, warning);

    cr_assert_eq(JIUQI("book", "build", "-o", "a.book", "b.yaml", "--strict").status, 1);
    ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "b.yaml").err, warning);
    ASSERT_CONTAINS(BOOK("games", "--book", "a.book").out, "a.yaml:2: 甲 - ?, White won");
    SYNC("b.yaml", "--strict");
    ASSERT_CONTAINS(BOOK("games", "--book", "a.book").out, "b.yaml:2: 甲 - ?, Black won");
}

Test(book_correction, a_copy_cut_short_counts_once_whichever_comes_first) {
    const char *tags = "white: 甲\nresult: black", *whole = record(tags, 1, 220, false);
    BUILD(whole, "whole.book");
    static const int CUTS[] = {6, 30, 120, 210};
    for (size_t i = 0; i < sizeof CUTS / sizeof *CUTS; i++) {
        const char *truncated = record(tags, 1, CUTS[i], true);
        succeeded(run_shell("rm -f ?.book"));
        BUILD(test_format("%s%s%s", truncated, record(tags, 1, 4, true), whole), "a.book");
        BUILD(truncated, "b.book");
        BUILD(exported("b.book"), "c.book");
        BUILD(whole, "c.book");
        BOOK("merge", "-o", "d.book", "whole.book", "b.book");
        for (const char *name = "acd"; *name; name++)
            cr_assert_str_eq(exported(test_format("%c.book", *name)), exported("whole.book"));
    }
    BUILD(record("", 1, 60, true), "whole.book");
    cr_assert_eq(games_in("whole.book"), 1);
}

Test(book_correction, another_game_that_begins_alike_still_counts) {
    BUILD(record("white: 甲\nresult: black", 1, 220, false), "a.book");
    BUILD(record("white: 乙\nresult: black", 1, 60, true), "a.book");
    BUILD(record("white: 甲\nresult: white", 1, 70, true), "a.book");
    BUILD(record("white: 甲\nresult: black", 1, 50, false), "a.book");
    BUILD(record("", 1, 6, true), "a.book");
    cr_assert_eq(games_in("a.book"), 5);
    BOOK("verify", "--book", "a.book");
}

Test(book_correction, a_sync_keeps_the_copy_when_the_whole_game_goes) {
    temp_write("whole.yaml", record("", 1, 220, false));
    temp_write("truncated.yaml", record("", 1, 30, true));
    SYNC("whole.yaml", "truncated.yaml");
    ASSERT_CONTAINS(SYNC("truncated.yaml", "whole.yaml").out, "No game");
    SYNC("truncated.yaml");
    cr_assert(games_in("a.book") == 1 && book_info(open_book("a.book"))->positions == 30);
}

// The sync must fail with this cause, and leave the book as it is.
static void assert_sync_refused(const char *cause) {
    const char *before = exported("a.book");
    Run run = JIUQI("book", "build", "--sync", "-o", "a.book", "in");
    cr_assert_eq(run.status, 1, "%s", run.err);
    ASSERT_CONTAINS(run.err, cause);
    cr_assert_str_eq(exported("a.book"), before);
}

Test(book_correction, a_sync_does_not_take_what_it_cannot_read_for_deleted) {
    const char *game =
        "white: 甲\n%s:\n- g7 h8\n- move: c3!\n  note: %s\n  variations: [%s]\n- %s\n";
    temp_write("in/a.yaml", test_format(game, "moves", "Plan", "d4 d5?", "e5 e6"));
    temp_write("in/b.moves", "g7 h8 a1\n");
    SYNC("in");
    temp_write("in/new.moves", "g7 h8 a2\n");
    temp_write("in/a.yaml", test_format(game, "moves", "Plan: a square", "d4 d5?", "e5 e6"));
    assert_sync_refused("a sync needs every game");
    const char *const spoilt[] = {test_format(game, "mvoes", "Plan", "d4 d5?", "e5 e6"),
                                  test_format(game, "moves", "Plan", "d4 d55?", "e5 e6"),
                                  test_format(game, "moves", "Plan", "d4 d5?", "e5 e66"), "",
                                  "Not saved."};
    for (int i = 0; i < COUNT_OF(spoilt); i++) {
        temp_write("in/a.yaml", spoilt[i]);
        assert_sync_refused("a.yaml could not be read in full");
    }
    ASSERT_CONTAINS(SYNC("in", "--force").out, "Games: 1 added, 0 changed, 1 removed");
}

Test(book_correction, other_files_in_the_folder_do_not_hold_a_sync_up) {
    temp_write("in/readme.txt", "Games of the club.\n");
    temp_write("in/rules.yaml", "size: 14\n");
    temp_write("in/misprint.moves", "g7 h8 c3 c3\n");
    temp_write("in/gone.yaml", "moves: g7 h8 a1!\n");
    SYNC("in");
    file_remove(temp_path("in/gone.yaml"), NULL);
    ASSERT_CONTAINS(SYNC("in").out, "Games: 0 added, 0 changed, 1 removed");
}

Test(book_correction, an_export_inside_the_folder_gives_only_its_scores) {
    temp_write("in/kept.moves", "g7 h8 a1\n");
    temp_write("in/gone.yaml", "moves: [g7 h8, {move: c3!, note: Secret.}]\n");
    BUILD("book: 3\npositions:\n- {after: g7 h8, depth: 4, scores: {e5: 12}}\n", "a.book", "in");
    BOOK("export", "a.book", "-o", "in/backup.yaml");
    file_remove(temp_path("in/gone.yaml"), NULL);
    ASSERT_CONTAINS(SYNC("in").err, "backup.yaml: an export inside a folder");
    BOOK("build", "-o", "b.book", "in");
    cr_assert_str_eq(exported("b.book"), exported("a.book"));
    ASSERT_CONTAINS(exported("b.book"), "e5: 12");
    ASSERT_LACKS(exported("b.book"), "c3");
    BOOK("build", "-o", "b.book", "in/backup.yaml");
    ASSERT_CONTAINS(exported("b.book"), "Secret.");
}

static const char *reason_after(const char *moves) {
    Game game = test_game(NULL, moves);
    Advice advice =
        book_advise(&(BookStack){{open_book("a.book")}}, &game.position, &(AdviceTerms){0});
    game_destroy(&game);
    return test_format("%s", advice.reason);
}

Test(book_correction, a_repertoire_is_played_without_marks) {
    temp_write("white.yaml", "moves: [g7 h8 a2, {move: n5, variations: [n6! b9, n7 b10?]}, {move: "
                             "c13, variations: [c12]}]\n");
    BUILD(games_with("g7 h8 a2 n5 k1", "white", 30), "a.book");
    BOOK("build", "-o", "a.book", "white.yaml", "--repertoire", "--colour", "white");
    cr_assert_str_eq(reason_after("g7 h8 a2 n5"), "move c13: in the repertoire");
    cr_assert_str_eq(reason_after("g7 h8 a2 n6"), "move b9: in the repertoire");
    cr_assert_str_eq(reason_after("g7 h8 a2 n7"), "");
    cr_assert_str_eq(reason_after("g7 h8 a2"), "");
    cr_assert_eq(probe_after(open_book("a.book"), "g7 h8 a2")->count, 3);
    BUILD(exported("a.book"), "b.book");
    cr_assert_str_eq(exported("b.book"), exported("a.book"));
    SYNC("white.yaml", "--no-repertoire");
    cr_assert_str_eq(reason_after("g7 h8 a2 n5"), "");
}
