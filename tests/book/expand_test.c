// Growing a book: the tree by itself with made-up scores, and the command with real searches.
#include "base/file.h"
#include "base/numbers.h"
#include "book/books.h"
#include "book/expand/tree.h"
#include "book/store/key.h"
#include "os/clock.h"

#include <signal.h>

static BookMove scored(Move move, int score) {
    return (BookMove){.move = move, .depth = 5, .search_score = score, .score = score};
}

// Claims the next leaf, which must be this position, and gives it these moves.
static void grow_leaf(Tree *tree, const Position *expected, BookMove *moves, int count) {
    Position position;
    int leaf = tree_claim(tree, &position);
    Symmetry symmetry = book_key(expected).symmetry;
    Position image = symmetry_position(symmetry, expected);
    cr_assert(leaf != NO_NODE && position_same(&position, &image), "another leaf came first");
    for (int i = 0; i < count; i++)
        moves[i].move = symmetry_move(symmetry, position.rules.size, &moves[i].move);
    cr_assert(tree_grow(tree, leaf, &(BookEntry){moves, count, count}, NULL));
}

static void grow(Tree *tree, const char *line, const char *first, int first_score,
                 const char *second, int second_score) {
    Game game = test_game(NULL, line);
    BookMove moves[] = {scored(test_move(first), first_score),
                        scored(test_move(second), second_score)};
    grow_leaf(tree, &game.position, moves, 2);
    game_destroy(&game);
}

static const Book *saved(Tree *tree) {
    BookWriter *writer = book_writer_create(temp_path("a.book"), NULL);
    WriteSummary summary;
    cr_assert(tree_save(tree, writer, NULL) && book_writer_commit(writer, NULL, &summary, NULL));
    book_writer_destroy(writer);
    tree_destroy(tree);
    return open_book("a.book");
}

Test(book_expand, the_cheapest_leaf_comes_next_and_scores_are_backed_up) {
    Game game = test_game(NULL, "g7 h8");
    Tree *tree = tree_create(NULL, &game.position, &(TreeTerms){10, 20, .colour = NO_COLOUR}, NULL);
    grow(tree, "g7 h8", "a2", 50, "b3", 0);
    grow(tree, "g7 h8 a2", "c4", -50, "d5", -200);   // its cheaper leaf costs 40, and b3 costs 70
    grow(tree, "g7 h8 a2 c4", "e6", -80, "f9", -90); // now a2 looks worse than b3
    const Book *book = saved(tree);
    const BookMove *refuted = listed(probe_after(book, "g7 h8"), "a2");
    cr_assert(refuted->score == -80 && refuted->search_score == 50);
    cr_assert_eq(listed(probe_after(book, "g7 h8 a2"), "c4")->score, 80);

    tree = tree_create(book, &game.position, &(TreeTerms){10, 20, .colour = NO_COLOUR}, NULL);
    cr_assert_eq(tree_size(tree), 3);
    grow(tree, "g7 h8 b3", "c4", 7, "d5", 5);
    cr_assert_eq(listed(probe_after(saved(tree), "g7 h8"), "b3")->score, -7);
    game_destroy(&game);
}

Test(book_expand, a_move_that_looks_best_is_followed_though_it_is_refuted) {
    Game game = test_game(NULL, "g7 h8");
    Tree *tree = tree_create(NULL, &game.position, &(TreeTerms){10, 20, .colour = NO_COLOUR}, NULL);
    grow(tree, "g7 h8", "a2", 50, "b3", 0);
    grow(tree, "g7 h8 a2", "c4", 500, "d5", 0);
    grow(tree, "g7 h8 b3", "c4", 0, "d5", -100);
    // White's book has given up a2, but Black's must be ready for it. Both leaves cost 40.
    Game after = test_game(NULL, "g7 h8 a2 c4");
    BookKey wanted = book_key(&after.position);
    bool claimed = false;
    for (int leaf = 0; leaf < 2; leaf++) {
        Position position;
        cr_assert_neq(tree_claim(tree, &position), NO_NODE);
        claimed |= memcmp(book_key(&position).bytes, wanted.bytes, KEY_BYTES) == 0;
    }
    cr_assert(claimed);
    tree_destroy(tree);
    game_destroy(&after);
    game_destroy(&game);
}

Test(book_expand, a_transposition_is_searched_once_and_backed_up_along_both_lines) {
    Game game = test_game(NULL, "g7 h8");
    Tree *tree = tree_create(NULL, &game.position, &(TreeTerms){10, 10, .colour = WHITE}, NULL);
    grow(tree, "g7 h8", "a2", 5, "b3", 0);
    grow(tree, "g7 h8 a2", "c4", -5, "d5", -500);
    grow(tree, "g7 h8 b3", "c4", 0, "d5", -500);
    grow(tree, "g7 h8 a2 c4", "b3", 5, "e6", -500);
    grow(tree, "g7 h8 b3 c4", "a2", 0, "e6", -500);
    grow(tree, "g7 h8 a2 c4 b3", "f9", -70, "e6", -500);
    const Book *book = saved(tree);
    cr_assert_eq(listed(probe_after(book, "g7 h8"), "a2")->score, 70);
    cr_assert_eq(listed(probe_after(book, "g7 h8"), "b3")->score, 70);
    game_destroy(&game);
}

Test(book_expand, black_keeps_its_sign_across_the_start_of_the_battle) {
    Rules rules = test_rules(6);
    Game game = test_random_game(&rules, 1);
    Tree *tree =
        tree_create(NULL, &game.plies[35].before, &(TreeTerms){2, 20, .colour = NO_COLOUR}, NULL);
    for (int ply = 35; ply <= 36; ply++) {
        BookMove move = scored(game.plies[ply].move, ply == 36 ? 300 : 0);
        grow_leaf(tree, &game.plies[ply].before, &move, 1);
    }
    cr_assert_eq(probe_position(saved(tree), &game.plies[35].before)->moves[0].score, 300);
    game_destroy(&game);
}

#define EXPAND(name, ...) BOOK("expand", "--book", name, "--depth", "2", "--hash", "1", __VA_ARGS__)

Test(book_expand, two_runs_make_the_same_book_as_one) {
    EXPAND("one.book", "--threads", "1", "--positions", "12");
    EXPAND("two.book", "--threads", "1", "--positions", "7");
    EXPAND("two.book", "--threads", "1", "--positions", "5");
    const Book *book = open_book("two.book");
    cr_assert_eq(book_info(book)->positions, 12);
    const BookEntry *entry = probe_after(book, "g7 h8");
    cr_assert(entry->count == 4 && entry->moves[0].depth == 2);
    cr_assert_str_eq(exported("one.book"), exported("two.book"));
}

Test(book_expand, threads_share_the_work_and_the_books_own_moves_get_scores) {
    BUILD("g7 h8 a1! n14", "a.book");
    ASSERT_CONTAINS(
        EXPAND("a.book", "--threads", "3", "--positions", "16", "--ply-cost", "5000").err,
        "16 positions searched");
    const Book *book = open_book("a.book");
    const BookMove *move = listed(probe_after(book, "g7 h8"), "a1");
    cr_assert(move->depth == 2 && move->games == 1 && move->mark == MARK_GOOD);
    cr_assert_gt(probe_after(book, "g7 h8 a1")->count, 1);
    BOOK("verify", "--book", "a.book");
}

Test(book_expand, the_race_does_not_narrow_the_candidates) {
    const char *line = "g7 h8 f6 a1 f7 a2 g6 h7"; // only g8 and i7 finish a pattern
    EXPAND("a.book", "--moves", line, "--positions", "1", "--multipv", "6");
    cr_assert_eq(probe_after(open_book("a.book"), line)->count, 6);
}

Test(book_expand, it_ends_when_no_leaf_is_left) {
    ASSERT_CONTAINS(EXPAND("a.book", "--threads", "2", "--ply", "3").err, "3 positions searched");
}

Test(book_expand, it_saves_as_it_goes_and_when_interrupted) {
    Process *process = TALK_TO_JIUQI("book", "expand", "--book", "a.book", "--movetime", "50",
                                     "--threads", "1", "--positions", "100000");
    for (int waited = 0; !file_exists(temp_path("a.book")) && waited < PATIENCE_MS; waited += 20)
        clock_sleep_ms(20);
    cr_assert_gt(book_info(open_book("a.book"))->positions, 0);
    clock_sleep_ms(200);
    process_signal(process, SIGINT);
    Run run = talk_finish(process);
    cr_assert_eq(run.status, 130);
    long long positions = book_info(open_book("a.book"))->positions;
    ASSERT_CONTAINS(run.err, test_format(" %lld position", positions));
}

Test(book_expand, scores_come_from_the_weights_given) {
    succeeded(JIUQI("train", "--untrained", "-o", "blank.weights"));
    EXPAND("blank.book", "--positions", "3", "--threads", "1", "--weights", "blank.weights");
    EXPAND("trained.book", "--positions", "3", "--threads", "1");
    cr_assert_neq(probe_after(open_book("blank.book"), "")->moves[0].score,
                  probe_after(open_book("trained.book"), "")->moves[0].score);

    Run run = JIUQI("book", "expand", "--book", "none.book", "--weights", "absent.weights");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "absent.weights: cannot");
    cr_assert(!file_exists(temp_path("none.book")));
}

Test(book_expand, a_score_records_the_size_of_its_search) {
    BOOK("expand", "--book", "a.book", "--nodes", "2000", "--positions", "3", "--threads", "1");
    cr_assert_eq(probe_after(open_book("a.book"), "g7 h8")->moves[0].nodes, 2000);
    ASSERT_CONTAINS(BOOK("probe", "--book", "a.book").out, "that search's 2000 nodes");
}

Test(book_expand, shards_share_only_the_first_plies_and_merge_backs_their_scores_up) {
    // With 3 moves a position, the lines of two shards are dealt out 4 plies after the root.
#define GROW(name, ...)                                                                            \
    EXPAND(name, "--rules", "small", "--moves", "d4 e5", "--ply", "5", "--multipv", "3",           \
           "--threads", "1", __VA_ARGS__)
    GROW("whole.book", "--positions", "1000");
    GROW("1.book", "--shard", "1/2", "--positions", "45");
    GROW("1.book", "--shard", "1/2");
    GROW("2.book", "--shard", "2/2");
    int64_t whole = book_info(open_book("whole.book"))->positions;
    int64_t first = book_info(open_book("1.book"))->positions;
    int64_t second = book_info(open_book("2.book"))->positions;
    cr_assert(first < whole && second < whole);
    cr_assert_leq(first + second - whole, 1 + 3 + 9 + 27);
    BOOK("merge", "-o", "joined.book", "1.book", "2.book", "--moves", "d4 e5", "--ply", "5");
    cr_assert_str_eq(exported("joined.book"), exported("whole.book"));

    static const char *const BAD[] = {"0/2", "3/2", "2", "1/0", "/", "a/b"};
    for (int i = 0; i < COUNT_OF(BAD); i++)
        cr_assert_eq(JIUQI("book", "expand", "--book", "a.book", "--shard", BAD[i]).status, 2);
}

// ---- Against an opponent ----

static void add_games(Opponent *opponent, const Position *root, const char *moves, int count) {
    Game game = test_game(NULL, moves);
    Record record;
    record_init(&record, game_position_at(&game, 0));
    for (int ply = 0; ply < game.ply_count; ply++)
        cr_assert(record_line_add(&record.main, &game.plies[ply].move, NULL));
    while (count-- > 0)
        cr_assert(opponent_add_game(opponent, &record, root, 10, NULL));
    record_destroy(&record);
    game_destroy(&game);
}

Test(book_expand, the_opponents_likeliest_moves_come_first_and_its_mistakes_are_expected) {
    Game game = test_game(NULL, "g7 h8 a2");
    Opponent opponent = {0};
    add_games(&opponent, &game.position, "g7 h8 a2 d5", 6);
    add_games(&opponent, &game.position, "g7 h8 a2 c4", 2);
    Tree *tree = tree_create(NULL, &game.position, &(TreeTerms){2, 10, WHITE, &opponent}, NULL);
    grow(tree, "g7 h8 a2", "c4", 0, "d5", -400);
    grow(tree, "g7 h8 a2 d5", "e6", 400, "f9", 0); // though a search would never play d5
    grow(tree, "g7 h8 a2 c4", "e6", 0, "f9", -50);
    tree_destroy(tree);

    // So White prefers a2 to a move that is better against best play.
    game_rewind(&game, 2);
    tree = tree_create(NULL, &game.position, &(TreeTerms){2, 10, WHITE, &opponent}, NULL);
    grow(tree, "g7 h8", "a2", 0, "b3", 100);
    grow(tree, "g7 h8 a2", "c4", 0, "d5", -400);
    const BookEntry *entry = probe_after(saved(tree), "g7 h8");
    cr_assert_str_eq(move_text(&entry->moves->move).text, "a2");
    cr_assert_eq(entry->moves->score, 295); // 400 * 6 / (8 + 1/7), as 1 of 14 repeats was new
    opponent_destroy(&opponent);
    game_destroy(&game);
}

Test(book_expand, against_scores_our_replies_along_the_games_of_that_player) {
    temp_write("cup.yaml", "black: Rival\nmoves: g7 h8 a2 n5 b9 m1\n---\n"
                           "black: rival\nmoves: h8 g7 n13 a10 m6 b14\n---\n" // the same, turned
                           "white: Rival\nmoves: g7 h8 a2 c13\n");
#define PREPARE(...)                                                                               \
    JIUQI("book", "expand", "--book", "a.book", "--threads", "1", "--nodes", "300", "--multipv",   \
          "1", "--moves", "g7 h8 a2", __VA_ARGS__)
    Run run = succeeded(PREPARE("--colour", "white", "--against", "cup.yaml", "--player", "RIVAL",
                                "--positions", "8"));
    ASSERT_CONTAINS(run.err, "in 2 of 3 games");
    const Book *book = open_book("a.book");
    cr_assert_gt(listed(probe_after(book, "g7 h8 a2"), "n5")->depth, 0);
    cr_assert_gt(probe_after(book, "g7 h8 a2 n5 b9 m1")->count, 0);
    cr_assert_eq(probe_after(book, "g7 h8 a2 c13")->count, 0);

    cr_assert_eq(PREPARE("--against", "cup.yaml").status, 2);
    run = PREPARE("--colour", "white", "--against", "cup.yaml", "--player", "Nobody");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "'Nobody' has black in no game");
}

Test(book_expand, a_preparation_keeps_the_larger_searches_of_the_default_book) {
    temp_write("cup.txt", "g7 h8 a2 n5\n");
    BOOK("expand", "--book", "a.book", "--colour", "white", "--against", "cup.txt", "--moves",
         "g7 h8", "--nodes", "300", "--positions", "1");
    const char *program = JIUQI_BINARY;
    int folder_length = (int)(file_base_name(program) - program);
    Book *usual = book_open(test_format("%.*sdefault.book", folder_length, program), NULL);
    cr_assert_not_null(usual);
    const BookMove *best = probe_after(usual, "g7 h8")->moves;
    const BookMove *kept =
        listed(probe_after(open_book("a.book"), "g7 h8"), move_text(&best->move).text);
    cr_assert(kept->nodes == best->nodes && kept->score == best->score);
    book_close(usual);
}
