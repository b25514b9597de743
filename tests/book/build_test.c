// book build, merge, export, info and probe, through the real program.
#include "base/numbers.h"
#include "book/books.h"

static const char ANNOTATED[] = "white: 甲队\n"
                                "black: ཀ་ཁ\n"
                                "result: black\n"
                                "moves:\n"
                                "  - g7 h8 g8! h7\n"
                                "  - move: f6\n"
                                "    note: \"角上成方: \\\"yes\\\", {a} #1\\n\\e[31msecond line\"\n"
                                "    variations:\n"
                                "      - [g6?, {move: g9, variations: [[c3 d4]]}]\n"
                                "  - f7 b2\n";

Test(book_build, marks_notes_and_variations_go_in_and_a_variation_is_no_game) {
    Run run = BUILD(ANNOTATED, "a.book");
    ASSERT_CONTAINS(run.err, "1 game read");
    const Book *book = open_book("a.book");
    cr_assert_eq(book_info(book)->games, 1);
    cr_assert_eq(listed(probe_after(book, "g7 h8"), "g8")->mark, MARK_GOOD);
    cr_assert_eq(listed(probe_after(book, "g7 h8 g8"), "h7")->wins, 1);
    const BookEntry *entry = probe_after(book, "g7 h8 g8 h7");
    cr_assert_eq(listed(entry, "f6")->losses, 1);
    ASSERT_CONTAINS(listed(entry, "f6")->note, "角上成方");
    cr_assert(listed(entry, "g6")->games == 0 && listed(entry, "g6")->mark == MARK_MISTAKE);
    cr_assert_eq(listed(probe_after(book, "g7 h8 g8 h7 g6 c3"), "d4")->games, 0);
}

Test(book_build, probe_and_info_print_text_and_json) {
    BUILD(ANNOTATED, "a.book");
    Run run = BOOK("probe", "--book", "a.book", "--moves", "g7 h8 g8 h7 f6", "--ply", "4");
    ASSERT_CONTAINS(run.out, "角上成方");
    ASSERT_LACKS(run.out, "\033");
    run = succeeded(
        run_shell("\"$JIUQI\" book probe --book a.book --moves 'g7 h8' --json | tr -d ' '"));
    ASSERT_CONTAINS(run.out, "\"moves\":[{\"move\":\"g8\",\"games\":1,\"wins\":0,\"draws\":0,"
                             "\"losses\":1,\"mark\":\"!\",\"note\":\"\",\"source\":\"mark\"");
    run = succeeded(run_shell("\"$JIUQI\" book info --book a.book --json | tr -d ' '"));
    ASSERT_CONTAINS(run.out, "{\"format\":3,\"patterns\":16,\"positions\":9,\"games\":1,");
}

Test(book_build, the_default_book_is_found_in_the_build_and_in_an_installed_tree) {
    ASSERT_CONTAINS(BOOK("info").out, "patterns   16");
    BOOK("verify");
    Run run = run_shell("mkdir -p bin share/jiuqi && cp \"$JIUQI\" bin && bin/jiuqi book info");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "default.book");
    BUILD("g7 h8", "share/jiuqi/default.book");
    ASSERT_CONTAINS(succeeded(run_shell("cd share && ../bin/jiuqi book info")).out, "games      1");
}

Test(book_build, a_game_counts_once_whatever_its_format) {
    Game game = test_random_game(NULL, 5);
    temp_write("games/a.moves", test_moves_text(&game, game.ply_count));
    game_destroy(&game);
    succeeded(run_shell("for f in yaml aba amdo stage; do"
                        "  \"$JIUQI\" convert games/a.moves --to $f > games/$f || exit 1; done"));
    ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "games").err, "(1 new, 4 already there)");
    cr_assert_eq(book_info(open_book("a.book"))->positions, 40);
    BOOK("build", "-o", "a.book", "games", "--ply", "50");
    const Book *book = open_book("a.book");
    cr_assert(book_info(book)->games == 1 && book_info(book)->positions == 50);
    cr_assert_eq(probe_after(book, "")->moves[0].games, 1);
}

Test(book_build, adding_a_file_twice_changes_nothing) {
    const char *records =
        test_format("%s---\nmoves: [g7 h8 g8 h7, {move: f6, note: more}]\n", ANNOTATED);
    BUILD(records, "a.book");
    const char *once = exported("a.book");
    ASSERT_CONTAINS(once, "second line\\nmore");
    BUILD(records, "a.book");
    cr_assert_str_eq(exported("a.book"), once);
}

Test(book_build, an_overlong_note_is_cut_between_characters_with_a_warning) {
    Buffer record = {0};
    buffer_add_text(&record, "moves:\n- move: g7\n  note: ");
    while (record.length < (size_t)2 * MAX_NOTE_BYTES)
        buffer_add_text(&record, "方");
    ASSERT_CONTAINS(BUILD(test_keep(record.data), "a.book").err, "were cut");
    cr_assert_eq(strlen(probe_after(open_book("a.book"), "")->moves[0].note),
                 (size_t)MAX_NOTE_BYTES / 3 * 3);
}

Test(book_build, the_engine_plays_from_a_built_book_while_another_process_adds_to_it) {
    const char *ask = "position startpos moves g7 h8 a2 n5\ngo depth 1";
    BUILD("moves: g7 h8 a2 n5 c13!", "a.book");
    Process *engine = TALK_TO_JIUQI("ugi");
    talk_send(engine, "setoption name BookFile value a.book\n%s", ask);
    ASSERT_CONTAINS(talk_until(engine, "bestmove c13"), "info string book move c13: marked !");
    BUILD("moves: g7 h8 a2 n5 k1!!", "a.book");
    talk_send(engine, "%s", ask);
    ASSERT_CONTAINS(talk_expect(engine, "bestmove"), "c13");
    talk_send(engine, "setoption name BookFile value a.book\n%s", ask);
    ASSERT_CONTAINS(talk_expect(engine, "bestmove"), "k1");
    succeeded(talk_finish(engine));
}

Test(book_build, bench_probes_every_position_of_a_small_book) {
    BUILD(ANNOTATED, "a.book");
    ASSERT_CONTAINS(BOOK("bench", "--book", "a.book").out, "in 1 of 9 positions");
}

Test(book_build, options_choose_plies_colour_and_player) {
    BUILD(ANNOTATED, "short.book", "--ply", "4");
    cr_assert_eq(book_info(open_book("short.book"))->positions, 4);

    BUILD(ANNOTATED, "black.book", "--colour", "black");
    const Book *book = open_book("black.book");
    cr_assert_eq(probe_after(book, "g7 h8")->count, 0);
    cr_assert_eq(probe_after(book, "g7 h8 g8")->count, 1);
    BUILD(ANNOTATED, "player.book", "--player", "ཀ་ཁ");
    cr_assert_str_eq(exported("player.book"), exported("black.book"));
    ASSERT_CONTAINS(BUILD(ANNOTATED, "nobody.book", "--player", "乙队").err,
                    "no move by the player");

    BUILD(ANNOTATED, "player.book", "--player", "甲队");
    BUILD(ANNOTATED, "all.book");
    cr_assert_str_eq(exported("player.book"), exported("all.book"));
}

Test(book_build, rare_moves_are_left_out_until_more_games_come) {
    BUILD("g7 h8 c3 d4\ng7 h8 c3 e5\ng7 h8 f6!\ng7 h8 b2\n", "a.book", "--min-games", "2");
    const Book *book = open_book("a.book");
    cr_assert_eq(book_info(book)->positions, 3);
    cr_assert_eq(probe_after(book, "g7 h8")->count, 2);
    BUILD("g7 h8 b2 a1\n", "a.book");
    book = open_book("a.book");
    cr_assert_eq(book_info(book)->positions, 3);
    cr_assert_eq(listed(probe_after(book, "g7 h8"), "b2")->games, 2);
    BOOK("verify", "--book", "a.book");
}

Test(book_build, bad_sources_warn_in_a_folder_and_fail_when_named_or_strict) {
    temp_write("in/2026/good.txt", "g7 h8 c3\n");
    temp_write("in/misprint.txt", "g7 h8 d4 d4 e5\n");
    temp_write("in/notes.txt", "These are our games.\n");
    Run run = BOOK("build", "-o", "in/a.book", "in");
    ASSERT_CONTAINS(run.err, "misprint.txt:1: ");
    ASSERT_CONTAINS(run.err, "notes.txt");
    ASSERT_CONTAINS(run.err, "2 games read from 2 files: 1 cut short");
    ASSERT_LACKS(BOOK("build", "-o", "in/a.book", "in").err, "in/a.book:1");

    cr_assert_eq(JIUQI("book", "build", "-o", "b.book", "in/2026", "in/notes.txt").status, 1);
    cr_assert_eq(JIUQI("book", "build", "-o", "b.book", "in/misprint.txt", "--strict").status, 1);
    cr_assert_eq(JIUQI("book", "build", "-o", "b.book", "missing").status, 1);
    cr_assert_eq(JIUQI("book", "build", "in").status, 2);
    cr_assert_str_eq(run_shell("ls -A | grep book").out, "");
}

Test(book_build, an_export_builds_an_equal_book) {
    Game game = test_random_game(NULL, 9);
    BUILD(test_moves_text(&game, game.ply_count), "a.book", "--ply", "230", "--colour", "white");
    game_destroy(&game);
    BUILD(ANNOTATED, "a.book");
    BUILD("moves: h8 g7 g8!? a1\n---\n"
          "fen: 14/14/14/14/14/14/14/14/14/14/14/bbbbb9/14/wwwww9 w battle 0\n"
          "moves: [{move: a1-a2, note: 'null'}, b3-b4?!]\n---\n"
          "patterns: [{move: f7-g7, stones: g6 h6 h7}]\n---\n"
          "book: 1\npositions:\n"
          "- {after: '', depth: 3, scores: {h8: 1}}\n"
          "- {after: h8 g7, depth: 7, scores: {a2: 5, g8: -20}, backed-up: {a2: -9}}\n"
          "- {after: g7 h8, depth: 4, scores: {b2: 29990}}\n",
          "a.book");
    BUILD(random_openings(1, 400, 30), "a.book"); // more than one document holds
    const char *text = exported("a.book");
    BUILD(text, "b.book");
    cr_assert_str_eq(exported("b.book"), text);
    const Book *a = open_book("a.book"), *b = open_book("b.book");
    cr_assert_eq(book_info(a)->positions, book_info(b)->positions);
    cr_assert_eq(race_patterns(book_race(b))->count, 20);
    cr_assert_eq(listed(probe_after(b, "h8 g7"), "a2")->score, -9);
    cr_assert_str_eq(BOOK("probe", "--book", "a.book", "--json", "--moves", "g7 h8").out,
                     BOOK("probe", "--book", "b.book", "--json", "--moves", "g7 h8").out);
    cr_assert_str_eq(listed(probe_after(a, "g7 h8 g8 h7"), "f6")->note,
                     listed(probe_after(b, "g7 h8 g8 h7"), "f6")->note);
    BOOK("verify", "--book", "b.book");
}

Test(book_build, a_bad_export_is_refused_with_line_and_cause) {
    static const char *const CASES[][2] = {
        {"{after: g7 h8, depth: 3, scores: {g7: 1}}", "illegal"},
        {"{after: g7 g7, marks: {a1: '!'}}", "illegal"},
        {"{after: g7 h8, scores: {a1: 1}}", "depth"},
        {"{after: g7 h8, backed-up: {a1: 1}}", "not among the scores"},
        {"{after: g7 h8, marks: {a1: good}}", "a mark is"},
        {"{after: g7 h8, games: 3}", "games"},
        {"{marks: {g7: '!'}}", "after"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        temp_write("in/e.yaml", test_format("book: 1\npositions:\n- %s\n", CASES[i][0]));
        Run run = JIUQI("book", "build", "-o", "a.book", "in");
        cr_assert_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, "e.yaml:3: ");
        ASSERT_CONTAINS(run.err, CASES[i][1]);
    }
}

Test(book_build, merging_adds_counts_and_takes_a_shared_game_once) {
    const char *shared = random_openings(1, 20, 12);
    const char *first = test_format("%s%s", shared, random_openings(2, 30, 12));
    const char *second = test_format("%s%s", random_openings(3, 10, 12), shared);
    BUILD(first, "a.book");
    BUILD(second, "b.book");
    BOOK("merge", "-o", "merged.book", "a.book", "b.book");
    cr_assert_eq(probe_after(open_book("merged.book"), "")->moves[0].games, 60);
    BUILD(test_format("%s%s", second, first), "direct.book");
    cr_assert_str_eq(exported("merged.book"), exported("direct.book"));
    BOOK("merge", "-o", "a.book", "a.book", "b.book");
    cr_assert_str_eq(exported("a.book"), exported("direct.book"));
}

Test(book_build, other_sizes_are_refused_and_other_rules_give_their_layout) {
    Game game = test_random_game(NULL, 2);
    BUILD("g7 h8", "a.book");
    BUILD("d4 e5", "small.book", "--rules", "small");
    ASSERT_CONTAINS(BOOK("probe", "--book", "small.book", "--moves", "d4").out, "  e5 ");
    Run run = JIUQI("book", "merge", "-o", "a.book", "small.book");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "8x8");
    ASSERT_CONTAINS(BUILD("moves: g7\n---\nrules: small\nmoves: d4\n", "a.book").err, "1 skipped");

    BUILD(test_moves_text(&game, 200), "strict.book", "--rules", "strict-jumps", "--ply", "200");
    cr_assert_eq(book_info(open_book("strict.book"))->positions, 200);
    ASSERT_CONTAINS(BOOK("merge", "-o", "a.book", "strict.book").err, "only its layout");
    cr_assert_eq(book_info(open_book("a.book"))->positions, 196);
    game_destroy(&game);
}

Test(book_build, annotations_beyond_the_last_ply_get_a_warning) {
    const char *cases[][2] = {
        {"moves: g7 h8 a1 a2 a3! a4", "ply 5, 'a3!': the mark lies beyond --ply 4 and is left out; "
                                      "--ply 5 would take it"},
        {"moves: [g7 h8 a1 a2 a3, {move: a4, note: Slow.}]", "ply 6, 'a4': the note lies"},
        {"moves: [g7 h8, {move: a1, variations: [b1 b2 b3 b4 b5]}]",
         "ply 5, 'b3': the variation lies beyond --ply 4 and is left out, with 2 more; --ply 7"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        temp_write("a.yaml", test_format("# One game.\n%s\n", cases[i][0]));
        ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "a.yaml", "--ply", "4").err,
                        test_format("a.yaml:2: warning: %s", cases[i][1]));
        cr_assert_eq(
            JIUQI("book", "build", "-o", "a.book", "a.yaml", "--ply", "4", "--strict").status, 1);
        BOOK("build", "-o", "a.book", "a.yaml", "--ply", "7", "--strict");
    }
    BUILD("moves: g7 h8 a1 a2! a3 a4", "a.book", "--ply", "4", "--strict");
    BUILD(cases[0][0], "a.book", "--ply", "4", "--colour", "black", "--strict");
}

Test(book_build, adding_in_steps_gives_the_book_that_one_build_gives) {
    const char *layout = random_openings(5, 1, 196), *start = test_format("%.150s", layout);
    start = test_format("%.*s", (int)(strrchr(start, ' ') - start), start);
    const char *steps[] = {
        random_openings(1, 30, 6),
        test_format("white: A\nmoves: %s zz9\n---\nblack: B\nmoves: %s zz9\n", start, start),
        test_format("moves: %s", layout),                // the whole of both
        test_format("result: white\nmoves: %s", layout), // and now with a result
        "moves: g7 h8 a2! n5",
        random_openings(1, 60, 6)};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        const char *name = test_format("%d.txt", i);
        temp_write(name, steps[i]);
        BOOK("build", "-o", "steps.book", name);
        BOOK("verify", "--book", "steps.book");
    }
    BOOK("build", "-o", "once.book", "0.txt", "1.txt", "2.txt", "3.txt", "4.txt", "5.txt");
    cr_assert_eq(games_in("steps.book"), 62);
    cr_assert_str_eq(BOOK("tree", "--book", "steps.book", "--depth", "50").out,
                     BOOK("tree", "--book", "once.book", "--depth", "50").out);
    cr_assert_eq(book_info(open_book("steps.book"))->positions,
                 book_info(open_book("once.book"))->positions);
}

Test(book_build, records_without_rules_are_read_the_second_time_as_they_were_the_first) {
    const char *own = JIUQI_FIXTURES "/records/annotated.yaml",
               *named = JIUQI_FIXTURES "/records/game.yaml",
               *bare = JIUQI_FIXTURES "/records/game.txt";
    BOOK("build", "-o", "a.book", own, named, bare);
    const char *first = exported("a.book");
    BOOK("build", "-o", "a.book", "--strict", own, named, bare);
    cr_assert_str_eq(exported("a.book"), first);
    BOOK("build", "-o", "a.book", "--strict", bare);
    cr_assert_eq(games_in("a.book"), 2);
}
