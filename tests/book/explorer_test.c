// book tree, book games and the printed page.
#include "base/file.h"
#include "book/books.h"

#include <jansson.h>

#define SEE(command, ...) BOOK(command, "--book", "a.book", "--lang", "en", __VA_ARGS__)

// The second game transposes to the first, and the third is its mirror image.
static void build(void) {
    temp_write("cup/1.yaml",
               "white: 甲\nblack: 乙\nevent: 省赛\ndate: 2026-05-01\nresult: white\n"
               "moves: [g7 h8, {move: a2!, note: \"<b>x</b> & y\\n\\e[31mz\"}, n5 c3 d9 k1]\n"
               "---\nwhite: 丙\nresult: black\nmoves: g7 h8 c3 n5 a2 d9\n");
    temp_write(
        "cup/2.yaml",
        "white: 丁\nresult: draw\nmoves: g7 h8 b1 e14 c3 i4\n---\nwhite: 戊\nmoves: g7 h8 a2 n6\n");
    BOOK("build", "-o", "a.book", "cup");
}

Test(book_explorer, games_are_found_through_mirror_images_and_transpositions) {
    build();
    cr_assert_str_eq(SEE("games", "--moves", "g7 h8 a2 n5 c3").out,
                     "cup/1.yaml:1: 甲 - 乙, 省赛, 2026-05-01, White won; then d9\n"
                     "cup/1.yaml:8: 丙 - ?, Black won; then d9\n"
                     "cup/2.yaml:1: 丁 - ?, drawn; then d9 (mirror image)\n");
    Run run = SEE("games", "--limit", "1", "--json");
    cr_assert_eq(count_occurrences(run.out, "\n"), 1);
    ASSERT_CONTAINS(run.out, "\"date\": \"2026-05-01\"");
    ASSERT_CONTAINS(run.out, "\"source\": \"cup/1.yaml\"");
    cr_assert_str_eq(SEE("games", "--moves", "g7 h8 a2 n6").out,
                     "cup/2.yaml:5: 戊 - ?, result unknown\n");
    ASSERT_CONTAINS(SEE("games", "--moves", "g7 h8 f6").err, "0 of 4");
    ASSERT_CONTAINS(BOOK("games", "--book", "a.book", "--lang", "zh").out, "甲 对 乙，省赛");
}

Test(book_explorer, games_are_found_in_battle) {
    Game game = test_random_game(NULL, 3);
    BUILD(test_moves_text(&game, 215), "a.book", "--ply", "210");
    ASSERT_CONTAINS(SEE("games", "--moves", test_moves_text(&game, 205)).out,
                    test_format("then %s\n", move_text(&game.plies[205].move).text));
    game_destroy(&game);
}

Test(book_explorer, a_tree_in_json_is_probes_within_probes) {
    build();
    json_t *tree =
        json_loads(SEE("tree", "--moves", "g7 h8", "--depth", "2", "--json").out, 0, NULL);
    json_t *probe =
        json_loads(BOOK("probe", "--book", "a.book", "--moves", "g7 h8 a2", "--json").out, 0, NULL);
    json_t *replies = json_object_get(json_array_get(json_object_get(tree, "moves"), 0), "moves");
    cr_assert_eq(json_array_size(replies), 2);
    for (size_t i = 0; i < json_array_size(replies); i++) {
        json_t *deeper = json_object_get(json_array_get(replies, i), "moves");
        cr_assert(json_is_array(deeper) && json_array_size(deeper) == 0);
        json_object_del(json_array_get(replies, i), "moves");
    }
    cr_assert(json_equal(replies, json_object_get(probe, "moves")));
    json_decref(tree);
    json_decref(probe);
}

Test(book_explorer, a_tree_in_text_follows_a_position_once) {
    build();
    const char *text = SEE("tree", "--moves", "g7 h8").out;
    ASSERT_CONTAINS(text, "+- 3. a2! *  same as b1; 3 games, +1 =1 -0, 75%  {<b>x</b> & y ?[31mz}");
    cr_assert_eq(count_occurrences(text, "7. "), 1);
    ASSERT_CONTAINS(text, "-> as after a2 n5 c3");
    ASSERT_LACKS(SEE("tree", "--min-games", "2").out, "n6");
    ASSERT_CONTAINS(BOOK("tree", "--book", "a.book", "--lang", "zh").out, "3 局，1 胜 1 和 0 负");
    ASSERT_CONTAINS(SEE("tree", "--moves", "g7 h8 f6").out, "no moves");
}

Test(book_explorer, a_tree_that_runs_in_circles_is_refused_in_json_and_ends_in_text) {
    const char *start = "14/14/14/14/14/14/14/14/14/14/14/bbbbb9/14/wwwww9 w battle 0";
    BUILD(
        test_format("fen: %s\nmoves: a1-k9 a3-k12 k9-a1 k12-a3 b1-k9 a3-k12 k9-b1 k12-a3\n", start),
        "a.book");
    Run run = JIUQI("book", "tree", "--book", "a.book", "--fen", start, "--depth", "400", "--json");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "more than 100000 moves");
    ASSERT_CONTAINS(SEE("tree", "--fen", start, "--depth", "400").out, "-> as after");
}

Test(book_explorer, the_page_stands_alone_with_diagrams_and_notes_as_text) {
    build();
    SEE("tree", "--html", "a.html", "--title", "<i>白方</i>");
    const char *page = test_read(temp_path("a.html"), NULL);
    ASSERT_CONTAINS(page, "&#60;b&#62;x&#60;/b&#62; &#38; y<br>?[31mz");
    ASSERT_LACKS(page, "<i>");
    ASSERT_LACKS(page, "src=");
    ASSERT_CONTAINS(page, "Line 1.2");
    ASSERT_CONTAINS(page, "7. k1");
    cr_assert_eq(count_occurrences(page, "<svg"), 5);
    cr_assert_eq(count_occurrences(page, "<div"), count_occurrences(page, "</div>"));
    ASSERT_CONTAINS(BOOK("tree", "--book", "a.book", "--html", "-", "--lang", "zh").out,
                    "变化 1.2");
    cr_assert_eq(JIUQI("book", "tree", "--book", "a.book", "--html", "a.book").status, 1);
    cr_assert_eq(
        JIUQI("book", "tree", "--book", "a.book", "--html", "b.html", "--moves", "g7 h8 f6").status,
        1);
    cr_assert(!file_exists(temp_path("b.html")));
}

Test(book_explorer, lines_are_shown_on_the_side_where_they_were_written) {
    BUILD("moves: [g7 h8 a2 n5, {move: c9, note: Then d9.}]\n---\nmoves: g7 h8 f6 g6 "
          "k2!\n---\nmoves: g7 h8 e5 f7 k2!\n",
          "a.book");
    const char *text = SEE("tree", "--depth", "5").out;
    static const char *const WRITTEN[] = {"1. g7", "3. a2", "4. n5", "5. c9", "4. g6", "4. f7"};
    for (size_t i = 0; i < sizeof WRITTEN / sizeof *WRITTEN; i++)
        ASSERT_CONTAINS(text, WRITTEN[i]);
    cr_assert_eq(count_occurrences(text, "5. k2!"), 2);
}

Test(book_explorer, the_tree_of_one_players_book_goes_through_the_moves_that_were_faced) {
    BUILD("black: Rival\nresult: black\nmoves: g7 h8 a2 n5 b9\n---\n"
          "black: Rival\nmoves: h8 g7 n13 a10\n---\nblack: Rival\nmoves: g7 h8 c2 d4\n---\n"
          "black: Other\nmoves: g7 h8 e3 f5\n",
          "a.book", "--player", "Rival");
    const char *text = BOOK("tree", "--book", "a.book", "--moves", "g7 h8", "--min-games", "2").out;
    ASSERT_CONTAINS(text, "faced in 2 games\n4. ");
    ASSERT_CONTAINS(text, "2 games, +1 =0 -0");
    cr_assert(!strstr(text, "5. ") && !strstr(text, "1 game"), "%s", text);
    ASSERT_CONTAINS(BOOK("tree", "--book", "a.book").out, "faced in 3 games");
    const char *json =
        BOOK("tree", "--book", "a.book", "--moves", "g7 h8 c2", "--ply", "2", "--json").out;
    ASSERT_CONTAINS(json, "\"faced\": 1, \"moves\": [{");
    cr_assert_eq(probe_after(open_book("a.book"), "g7 h8")->count, 0);
}
