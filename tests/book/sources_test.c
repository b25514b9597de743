// What a book keeps of its sources: their options, their names, and no more than that.
#include "base/file.h"
#include "book/books.h"

#define SYNC(...) BOOK("build", "--sync", "-o", "a.book", __VA_ARGS__)
static const char UNCHANGED[] = "No game, mark, note or line has changed.\n";

static void build_with_options(void) {
    temp_write("ours/lines.yaml", "moves: g7 h8 a2 n5 c13\n");
    temp_write("rival/lines.yaml", "black: 乙队\nmoves: g7 h8 c3 d9 e2 k1\n---\nmoves: g7 h8 k5\n");
    BOOK("build", "-o", "a.book", "ours/lines.yaml", "--repertoire", "--colour", "white");
    BOOK("build", "-o", "a.book", "rival", "--player", "乙队", "--ply", "4");
}

Test(book_sources, each_keeps_its_own_options) {
    build_with_options();
    const char *before = exported("a.book");
    Run run = SYNC("rival/", "./ours/lines.yaml");
    cr_assert_str_eq(run.out, UNCHANGED);
    ASSERT_CONTAINS(run.err, "rival: read with --ply 4 --player '乙队', as the book remembers");
    cr_assert_str_eq(exported("a.book"), before);
    ASSERT_CONTAINS(BOOK("info", "a.book").out, "lines.yaml --repertoire --colour white");

    BOOK("merge", "-o", "merged.book", "a.book");
    BUILD(before, "imported.book");
    for (const char *const *name = ARGUMENTS("merged.book", "imported.book"); *name; name++)
        cr_assert_str_eq(BOOK("build", "--sync", "-o", *name, "rival", "ours/lines.yaml").out,
                         UNCHANGED);

    cr_assert_str_eq(SYNC(".").out, UNCHANGED);
    temp_write("rival/more.yaml", "moves: g7 h8 k6\n");
    BOOK("build", "-o", "a.book", "rival/more.yaml");
    ASSERT_LACKS(exported("a.book"), "k6");
}

Test(book_sources, an_option_given_replaces_only_itself_and_is_remembered) {
    build_with_options();
    BOOK("build", "-o", "a.book", "rival", "--ply", "6");
    ASSERT_CONTAINS(BOOK("info", "a.book").out, "rival --ply 6 --player '乙队'");
    SYNC("rival", "--player", "", "--ply", "40");
    ASSERT_LACKS(BOOK("info", "a.book").out, "source");
    cr_assert_eq(book_info(open_book("a.book"))->games, 2);
}

Test(book_sources, a_moved_one_is_known_and_a_renamed_one_stops_a_sync) {
    build_with_options();
    succeeded(run_shell("mkdir away; mv ours rival away"));
    cr_assert_str_eq(SYNC("away/rival", "away/ours/lines.yaml").out, UNCHANGED);
    succeeded(run_shell("mv away/rival other"));
    Run run = JIUQI("book", "build", "--sync", "-o", "a.book", "other", "away/ours/lines.yaml");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "rival, which was read with --ply 4");
    ASSERT_CONTAINS(SYNC("away/ours/lines.yaml").out, "1 removed");
}

// Release 1.1 built it from long.moves, with --repertoire --colour white --ply 44.
Test(book_sources, a_sync_undoes_no_option_that_an_older_book_was_built_with) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* .; mv format-2-repertoire.book a.book"));
    const char *before = exported("a.book");
#define REFUSAL(...) JIUQI("book", "build", "--sync", "-o", "a.book", __VA_ARGS__).err
    ASSERT_CONTAINS(REFUSAL("long.moves"), "built with --repertoire --ply 44 --colour/--player,");
    ASSERT_CONTAINS(REFUSAL("long.moves", "--ply=44", "--colour=white"), "with --repertoire,");
    ASSERT_CONTAINS(REFUSAL("long.moves", "--repertoire", "--colour=white"), "with --ply 44,");
    cr_assert_str_eq(exported("a.book"), before);
    BOOK("build", "-o", "a.book"); // which makes it format 3, but teaches it nothing
    ASSERT_CONTAINS(REFUSAL("long.moves"), "built with --repertoire");
#undef REFUSAL
    ASSERT_CONTAINS(SYNC("long.moves", "--force", "--dry-run").out, "removed");
    cr_assert_str_eq(SYNC("long.moves", "--repertoire", "--ply=44", "--colour=white").out,
                     UNCHANGED);
    cr_assert_str_eq(SYNC("long.moves").out, UNCHANGED);
}

Test(book_sources, a_record_that_grows_or_shrinks_is_no_lost_option) {
    const char *game = test_read(JIUQI_FIXTURES "/book/long.moves", NULL);
    const char *texts[] = {"g7 h8 a2", game, "g7 h8 a2 n5", "g7 h8"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        temp_write("a.moves", texts[i]);
        SYNC("a.moves");
        cr_assert_eq(book_info(open_book("a.book"))->games, 1);
    }
}

Test(book_sources, a_forfeit_is_not_blamed_on_a_filter) {
    Run run = BOOK("build", "-o", "a.book", temp_write("a.pgn", "[Result \"1-0\"]\n\n1-0\n"));
    ASSERT_CONTAINS(run.err, "1 of them had no moves, as after a forfeit");
    ASSERT_LACKS(run.err, "player or colour");
}

static bool file_holds(const char *name, const char *text) {
    return run_shell(test_format("grep -qa '%s' %s", text, name)).status == 0;
}

Test(book_sources, only_the_path_from_the_given_folder_down_is_kept) {
    temp_write("private/cup/2026/a.yaml", "moves: g7 h8 c3!\n");
    temp_write("private/b.yaml", "moves: g7 h8 d4!\n");
    BOOK("build", "-o", "a.book", temp_path("private/cup/"), "private/b.yaml");
    const char *games = BOOK("games", "--book", "a.book").out;
    cr_assert_eq(strstr(games, "b.yaml:1: "), games);
    ASSERT_CONTAINS(games, "\ncup/2026/a.yaml:1: ");
    cr_assert(file_holds("a.book", "2026") && !file_holds("a.book", "private"));
}

Test(book_sources, the_full_paths_of_format_2_go_with_the_next_write) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/format-2-mirrored.book a.book"));
    cr_assert(file_holds("a.book", "private"));
    ASSERT_LACKS(exported("a.book"), "private");
    BOOK("build", "-o", "a.book");
    cr_assert_not(file_holds("a.book", "private"));
    ASSERT_CONTAINS(exported("a.book"), "source: noted.yaml");
    ASSERT_CONTAINS(exported("a.book"), "'noted.yaml:1: ply 3");
}

Test(book_sources, a_stripped_copy_has_only_moves_marks_and_results) {
    temp_write("secret.yaml",
               "white: secret\nresult: white\nmoves: [g7 h8, {move: c3!, note: secret}, "
               "{move: d9, note: secret}, k13]\n---\nevent: secret\nresult: white\nmoves: g7 h8 c3 "
               "d9 k13\n");
    ASSERT_CONTAINS(BOOK("build", "-o", "a.book", "--ply", "4", "secret.yaml").err, "--strip");
    ASSERT_LACKS(BOOK("merge", "--strip", "-o", "b.book", "a.book").err, "--strip");
    const char *stripped = BOOK("export", "--strip", "a.book").out;
    cr_assert_str_eq(exported("b.book"), stripped);
    ASSERT_LACKS(stripped, "secret");
    ASSERT_LACKS(stripped, "k13");
    cr_assert_not(file_holds("b.book", "secret"));
    BUILD(stripped, "c.book");
    const BookMove *move = listed(probe_after(open_book("c.book"), "g7 h8"), "c3");
    cr_assert(move->mark == MARK_GOOD && move->games == 2 && move->wins == 2 && !move->note);

    const char *whole = exported("a.book");
    cr_assert_eq(JIUQI("book", "merge", "--strip", "-o", "a.book", "b.book").status, 1);
    BOOK("merge", "-o", "a.book", "b.book");
    cr_assert_str_eq(exported("a.book"), whole);
}

Test(book_sources, an_export_under_another_formats_name_gets_a_warning) {
    BUILD("g7 h8", "a.book");
    ASSERT_CONTAINS(BOOK("export", "a.book", "-o", "a.pgn").err, "a.pgn: an export is YAML");
    cr_assert_str_empty(BOOK("export", "a.book", "-o", "a.yaml").err);
}
