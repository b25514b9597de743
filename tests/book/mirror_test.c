// Mirror images in a book: a game seen from another side, and the points that a note names.
#include "book/books.h"
#include "rules/fen.h"

// The first plies of one random game.
static const char *image(Symmetry symmetry, int plies) {
    Game game = test_random_game(NULL, 1);
    Buffer text = {0};
    for (int ply = 0; ply < plies; ply++) {
        Move move = symmetry_move(symmetry, MAX_BOARD_SIZE, &game.plies[ply].move);
        buffer_printf(&text, "%s ", move_text(&move).text);
    }
    game_destroy(&game);
    return test_keep(text.data);
}

Test(book_mirror, a_game_and_its_images_count_once_from_40_plies_on) {
    static const int PLIES[] = {39, 40, 220};
    for (int i = 0; i < COUNT_OF(PLIES); i++) {
        const char *name = test_format("%d.book", i);
        for (int symmetry = 0; symmetry < LAYOUT_SYMMETRY_COUNT; symmetry++)
            BUILD(image((Symmetry)symmetry, PLIES[i]), name);
        cr_assert_eq(games_in(name), PLIES[i] < 40 ? 4 : 1);
        BOOK("verify", name);
    }
}

Test(book_mirror, so_does_an_image_that_a_misprint_cut_short) {
    BUILD(test_format("%s g7", image(SYMMETRY_DIAGONAL, 60)), "a.book");
    BUILD(image(SYMMETRY_HALF_TURN, 220), "a.book");
    cr_assert_eq(games_in("a.book"), 1);
    BUILD(test_format("%s g7", image(SYMMETRY_DIAGONAL, 30)), "a.book");
    cr_assert_eq(games_in("a.book"), 2);
}

Test(book_mirror, the_next_write_joins_the_images_that_format_2_kept_apart) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* .; mv format-2-mirrored.book a.book"));
    cr_assert_eq(games_in("a.book"), 3);
    ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "long.moves").err, "2 games (0 new, 1 already");
}

// Release 1.0 took long.moves with a misprint at ply 26, and again with one at ply 46.
Test(book_mirror, a_mended_game_replaces_what_format_1_kept_of_it) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* .; cp format-1-cut.book a.book"));
    cr_assert_eq(games_in("a.book"), 2);
    BUILD(test_format("white: 丙\nmoves: %s", test_read(temp_path("long.moves"), NULL)), "a.book");
    cr_assert_eq(games_in("a.book"), 3);
    BOOK("build", "-o", "format-1-cut.book", "long.moves");
    cr_assert_eq(games_in("format-1-cut.book"), 1);
    BOOK("verify", "format-1-cut.book");
}

static const char *note_after(const char *name, const char *moves) {
    const BookMove *move = probe_after(open_book(name), moves)->moves;
    return test_format("%s: %s", move_text(&move->move).text, move->note);
}

Test(book_mirror, a_note_says_which_points_it_means) {
    BUILD("moves: [g7 h8 a2 n5, {move: c3, note: Then d9.}]", "a.book");
    BUILD(exported("a.book"), "b.book");
    for (const char *const *name = ARGUMENTS("a.book", "b.book"); *name; name++) {
        cr_assert_str_eq(note_after(*name, "g7 h8 a2 n5"), "c3: Then d9.");
        cr_assert_str_eq(note_after(*name, "h8 g7 n13 a10"),
                         "l12: Then d9. (Written for a mirror image: c3 is l12 here, d9 is k6.)");
        cr_assert_str_eq(note_after(*name, "g7 h8 b1 e14"),
                         "c3: Then d9. (Written for a mirror image: d9 is i4 here.)");
    }
    for (const char *const *command = ARGUMENTS("probe", "tree"); *command; command++) {
        ASSERT_CONTAINS(BOOK(*command, "--book", "a.book", "--moves", "g7 h8 b1 e14").out,
                        "d9 is i4");
        ASSERT_CONTAINS(BOOK(*command, "--book", "a.book", "--moves", "g7 h8 b1 e14", "--json").out,
                        "d9 is i4");
    }
    ASSERT_LACKS(BOOK("tree", "--book", "a.book").out, "mirror");
}

Test(book_mirror, so_it_does_in_all_eight_images_of_a_battle) {
    Position start = test_battle(NULL, "a2 b5 c9 k7 e3", "a14 c14 e14 g14 f9", WHITE);
    for (int i = 0; i < SYMMETRY_COUNT; i++) {
        Position written = symmetry_position((Symmetry)i, &start);
        PointText from = point_text(symmetry_point((Symmetry)i, MAX_BOARD_SIZE, point_at(0, 1)));
        PointText to = point_text(symmetry_point((Symmetry)i, MAX_BOARD_SIZE, point_at(0, 2)));
        const char *name = test_format("%d.book", i), *copy = test_format("copy%d.book", i);
        BUILD(test_format("fen: %s\nmoves: [{move: %s-%s, note: Stay on %s.}]",
                          fen_text(&written).text, from.text, to.text, to.text),
              name);
        BUILD(exported(name), copy);
        const Book *book = open_book(copy);
        for (int k = 0; k < SYMMETRY_COUNT; k++) {
            Position shown = symmetry_position((Symmetry)k, &start);
            const BookMove *move = probe_position(book, &shown)->moves;
            if (k == i)
                ASSERT_LACKS(move->note, "mirror");
            else
                ASSERT_CONTAINS(move->note, test_format("%s is %s.)", to.text,
                                                        point_text(move_to(&move->move)).text));
        }
    }
}

Test(book_mirror, notes_from_two_sides_each_keep_their_own) {
    const char *first = "moves: [g7 h8, {move: g8, note: Then f7.}]\n",
               *second = "moves: [g7 h8, {move: h7, note: Then h6.}]\n";
    BUILD(second, "a.book");
    cr_assert_str_eq(note_after("a.book", "g7 h8"), "h7: Then h6.");
    BUILD(first, "a.book");
    BUILD(test_format("%s---\n%s---\n%s", first, second, first), "b.book");
    cr_assert_str_eq(note_after("a.book", "g7 h8"), note_after("b.book", "g7 h8"));
    cr_assert_str_eq(
        note_after("a.book", "g7 h8"),
        "h7: Then h6.\nThen f7. (Written for a mirror image: g8 is h7 here, f7 is g6.)");
}

Test(book_mirror, a_note_of_format_2_says_what_is_known_until_its_record_comes_again) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/format-2-mirrored.book a.book"));
    cr_assert_str_eq(listed(probe_after(open_book("a.book"), "g7 h8"), "f6")->note, "再占 f7");
    cr_assert_str_eq(note_after("a.book", "h8 g7"),
                     "i9: 再占 f7 (Written for f6 in a mirror image.)");
    BUILD("moves: [g7 h8, {move: f6!, note: 再占 f7}]", "a.book");
    cr_assert_str_eq(note_after("a.book", "h8 g7"),
                     "i9: 再占 f7 (Written for a mirror image: f6 is i9 here, f7 is i8.)");
    BUILD("book: 1\npositions:\n- {after: g7 h8 a2, notes: {c3: Then d9.}}", "b.book");
    ASSERT_CONTAINS(note_after("b.book", "g7 h8 a2"), "may have been written for a mirror image");
}
