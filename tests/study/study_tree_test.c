// Walking and editing a record's variations.
#include "record/reader.h"
#include "rules/movegen.h"
#include "study/study_tree.h"
#include "support/check.h"
#include "support/games.h"

static Record record;
static StudyTree tree;

static void open_yaml(const char *text) {
    Error error;
    RecordReader *reader = record_reader_open_memory("test", text, strlen(text), NULL, &error);
    cr_assert(record_reader_next(reader, &record));
    record_reader_close(reader);
    cr_assert(study_tree_open(&tree, &record, &error), "%s", error.message);
}

static void close_tree(void) {
    study_tree_destroy(&tree);
    record_destroy(&record);
}

TestSuite(study_tree, .fini = close_tree);

static void assert_way(const char *moves, int ply) {
    cr_assert_str_eq(test_moves_text(&tree.line, tree.line.ply_count), moves);
    cr_assert_eq(tree.ply, ply);
}

static bool play(const char *text) {
    Move move = test_move(text);
    bool added = false;
    cr_assert(study_tree_play(&tree, &move, &added, NULL));
    return added;
}

Test(study_tree, follows_known_moves_and_adds_new_ones) {
    open_yaml("moves: g7 h8 a1 a2\nresult: black");
    cr_assert_not(play("g7"));
    cr_assert_not(play("h8"));
    cr_assert(play("b1"));
    cr_assert(play("b2"));
    assert_way("g7 h8 b1 b2", 4);
    cr_assert(study_tree_take_branch(&tree, 3, 0, NULL));
    assert_way("g7 h8 a1 a2", 3);
    tree.ply = 2;
    cr_assert_not(play("b1"));
    assert_way("g7 h8 b1 b2", 3);
    cr_assert_eq(record.result, RESULT_BLACK_WINS);
}

Test(study_tree, promoting_and_deleting_keep_the_other_lines) {
    open_yaml("result: black\nmoves: [g7 h8, {move: a1, variations: [[b1 b2], [c1]]}, a2]");
    cr_assert(study_tree_take_branch(&tree, 3, 1, NULL));
    cr_assert(study_tree_promote(&tree, NULL));
    cr_assert_not(study_tree_promote(&tree, NULL));
    assert_way("g7 h8 b1 b2", 3);
    cr_assert(study_tree_delete(&tree, NULL));
    cr_assert_eq(record.result, RESULT_BLACK_WINS);
    assert_way("g7 h8 a1 a2", 2);
    cr_assert(study_tree_take_branch(&tree, 3, 1, NULL));
    assert_way("g7 h8 c1", 3);
}

Test(study_tree, reaches_a_variation_of_a_variations_first_move) {
    open_yaml("moves: [g7 h8, {move: a1, variations: [[{move: b1, variations: [[c1 c2]]}]]}]");
    cr_assert_eq(fork_branch_count(&tree.forks[2]), 3);
    cr_assert(study_tree_take_branch(&tree, 3, 2, NULL));
    assert_way("g7 h8 c1 c2", 3);
}

Test(study_tree, refuses_nesting_past_the_limit) {
    open_yaml("moves: g7 h8");
    tree.ply = 2;
    Error error = {0};
    bool added = false, ok = true;
    int depth = 0;
    for (; ok; depth++) {
        Game game = study_tree_game(&tree);
        Move line = move_placement(point_at(depth % 14, depth / 14 + 8));
        Move other = move_placement(point_at(depth % 14, depth / 14));
        cr_assert(study_tree_play(&tree, &line, &added, NULL));
        tree.ply = game.ply_count;
        ok = study_tree_play(&tree, &other, &added, &error);
    }
    cr_assert_eq(depth, MAX_VARIATION_DEPTH + 1);
    ASSERT_CONTAINS(error.message, "nested at most");
}

Test(study_tree, stays_a_legal_way_through_random_edits) {
    open_yaml("rules: {size: 6}\nmoves: c3");
    Random random = random_stream(3, 0);
    for (int round = 0; round < 3000; round++) {
        int dice = random_below(&random, 20);
        Game game = study_tree_game(&tree);
        Move move = move_random(&game.position, &random);
        bool added = false;
        if (dice == 0 && tree.ply) {
            ASSERT_QUIETLY(study_tree_delete(&tree, NULL), "delete");
        } else if (dice == 1) {
            study_tree_promote(&tree, NULL);
        } else if (dice < 4 && tree.ply) {
            int ply = 1 + random_below(&random, tree.ply);
            int branch = random_below(&random, fork_branch_count(&tree.forks[ply - 1]));
            ASSERT_QUIETLY(study_tree_take_branch(&tree, ply, branch, NULL), "branch");
        } else if (move.kind != MOVE_NONE) {
            ASSERT_QUIETLY(study_tree_play(&tree, &move, &added, NULL), "play");
        }
        for (int ply = 0; ply < tree.line.ply_count; ply++) {
            const Fork *fork = &tree.forks[ply];
            ASSERT_QUIETLY(
                move_equal(&fork_move(fork, fork->branch)->move, &tree.line.plies[ply].move),
                "round %d, ply %d", round, ply);
        }
    }
}
