// jiuqi.h as a C caller sees it. The tests of the Python package go further through the same calls.
#include "api/jiuqi.h"

#include "base/numbers.h"
#include "base/random.h"
#include "rules/fen.h"
#include "rules/perft.h"
#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>

// Frees the error, for the next failure to use.
static void assert_error(jiuqi_error **error, int code, const char *part) {
    cr_assert_not_null(*error);
    ASSERT_CONTAINS(jiuqi_error_message(*error), part);
    cr_assert_eq(jiuqi_error_code(*error), code, "%s", jiuqi_error_message(*error));
    jiuqi_error_free(*error);
    *error = NULL;
}

static jiuqi_board *small_board(const char *fen) {
    jiuqi_rules *rules = jiuqi_rules_parse("{size: 6, fly_at: 4}", NULL);
    cr_assert_not_null(rules);
    jiuqi_board *board = jiuqi_board_new(rules, fen, NULL);
    jiuqi_rules_free(rules);
    cr_assert_not_null(board);
    return board;
}

Test(api, a_failure_has_a_code_and_changes_nothing) {
    jiuqi_error *error = NULL;
    cr_assert_null(jiuqi_board_new(NULL, "14/14 w layout 0", &error));
    assert_error(&error, JIUQI_ERROR_INPUT, "rows");
    cr_assert_null(jiuqi_rules_parse("size: 7", &error));
    assert_error(&error, JIUQI_ERROR_INPUT, "even");
    cr_assert_null(jiuqi_reader_open(temp_path("none.txt"), NULL, NULL, &error));
    assert_error(&error, JIUQI_ERROR_FILE, "none.txt");
    cr_assert_null(jiuqi_book_open(temp_path("none.book"), &error));
    assert_error(&error, JIUQI_ERROR_FILE, "none.book");

    jiuqi_board *board = jiuqi_board_new(NULL, NULL, &error);
    cr_assert_null(jiuqi_board_pop(board, &error));
    assert_error(&error, JIUQI_ERROR_STATE, "no move");
    cr_assert(jiuqi_board_push(board, "g7", &error));
    cr_assert_null(error);
    cr_assert_not(jiuqi_board_push(board, "g7", &error));
    assert_error(&error, JIUQI_ERROR_ILLEGAL_MOVE, "not empty");
    cr_assert_null(jiuqi_board_push_action(board, -1, &error));
    assert_error(&error, JIUQI_ERROR_ILLEGAL_MOVE, "not -1");
    cr_assert_not(jiuqi_board_push(board, "?", NULL));
    cr_assert_null(jiuqi_board_move(board, 1));
    cr_assert_null(jiuqi_board_fen(board, 2));
    cr_assert_str_eq(jiuqi_board_pop(board, NULL), "g7");
    jiuqi_board_free(board);
}

static uint64_t count_moves(const jiuqi_board *board, int most) {
    jiuqi_moves *moves = jiuqi_moves_new(board, NULL);
    uint64_t count = 0;
    for (const char *batch; (batch = jiuqi_moves_next(moves, most));) {
        int size = count_occurrences(batch, " ") + 1;
        ASSERT_QUIETLY(size <= most, "%s", batch);
        ASSERT_QUIETLY(most > 1 || jiuqi_board_is_legal(board, batch), "%s", batch);
        count += (uint64_t)size;
    }
    ASSERT_QUIETLY(!jiuqi_moves_next(moves, most), "the end did not last");
    jiuqi_moves_free(moves);
    return count;
}

Test(api, lists_as_many_moves_as_perft_counts) {
    Rules rules = rules_default();
    for (uint64_t game = 0; game < 3; game++) {
        jiuqi_board *board = jiuqi_board_new(NULL, NULL, NULL);
        for (uint64_t ply = 0;; ply++) {
            Position position;
            uint64_t expected = 0;
            ASSERT_QUIETLY(fen_parse(&position, &rules, jiuqi_board_fen(board, -1), NULL) &&
                               perft_count(&position, 1, NULL, &expected),
                           "no count");
            ASSERT_QUIETLY(expected > 100000 || count_moves(board, game ? 5000 : 1) == expected,
                           "%s", jiuqi_board_fen(board, -1));
            if (jiuqi_board_result(board))
                break;
            const char *move = jiuqi_board_random_move(board, game << 32 | ply, NULL);
            ASSERT_QUIETLY(jiuqi_board_push(board, move, NULL), "%s", move);
        }
        jiuqi_board_free(board);
    }
}

Test(api, a_half_made_move_is_copied_and_blocks_others) {
    jiuqi_board *board = small_board("bbbbb1/6/6/3b2/wwb3/w1www1 w battle 0");
    jiuqi_error *error = NULL;
    cr_assert_str_eq(jiuqi_board_push_action(board, (JIUQI_ACTION_STEP + 1) * 196 + 2, NULL), "");
    cr_assert_eq(jiuqi_board_removals_due(board), 1);
    cr_assert_not(jiuqi_board_push(board, "e1-f1", &error));
    assert_error(&error, JIUQI_ERROR_STATE, "half made");

    jiuqi_board *copy = jiuqi_board_copy(board, NULL);
    uint8_t mask[JIUQI_ACTION_COUNT];
    cr_assert_eq(jiuqi_board_action_mask(copy, mask), 7);
    cr_assert_str_eq(jiuqi_board_push_action(copy, JIUQI_ACTION_REMOVE * 196 + 14 + 2, NULL),
                     "c1-b1/c2");
    jiuqi_board_cancel_actions(board);
    cr_assert(jiuqi_board_push(board, "e1-f1", NULL));
    jiuqi_board_free(copy);
    jiuqi_board_free(board);
}

Test(api, writes_a_record_and_reads_it_back) {
    jiuqi_board *board = small_board(NULL);
    cr_assert(jiuqi_board_push(board, "c3", NULL) && jiuqi_board_push(board, "d4", NULL));
    jiuqi_record *record = jiuqi_record_new(board, NULL);
    jiuqi_board_free(board);
    cr_assert(jiuqi_record_set_header(record, "white", "扎西", NULL));
    cr_assert_not(jiuqi_record_set_header(record, "moves", "a1", NULL));
    cr_assert(jiuqi_record_set_result(record, JIUQI_DRAW, NULL));
    cr_assert_not(jiuqi_record_set_result(record, 4, NULL));
    cr_assert_null(jiuqi_record_text(record, "docx", NULL));
    const char *path = temp_write("game.yaml", jiuqi_record_text(record, "yaml", NULL));
    jiuqi_record_free(record);

    jiuqi_reader *reader = jiuqi_reader_open(path, NULL, "UTF-8", NULL);
    cr_assert(jiuqi_reader_next(reader, &record, NULL) && record);
    cr_assert_str_eq(jiuqi_record_header(record, jiuqi_record_key(record, 0)), "扎西");
    cr_assert_null(jiuqi_record_key(record, 1));
    cr_assert_eq(jiuqi_record_result(record), JIUQI_DRAW);
    board = jiuqi_record_board(record, NULL);
    cr_assert_str_eq(jiuqi_board_fen(board, -1), "6/6/3b2/2w3/6/6 w layout 0");
    jiuqi_board_free(board);
    jiuqi_record_free(record);
    cr_assert(jiuqi_reader_next(reader, &record, NULL) && !record);
    jiuqi_reader_free(reader);
}

Test(api, sets_a_records_moves_whole_or_not_at_all) {
    jiuqi_board *board = small_board(NULL);
    jiuqi_record *record = jiuqi_record_new(board, NULL);
    cr_assert(jiuqi_record_set_moves(
        record, "[{\"move\": \"C3\", \"variations\": [[\"d4\"]]}, {\"move\": \"d4\"}]", NULL));
    static const char *const BAD[][2] = {
        {"[", "not JSON"},
        {"{}", "must be a list"},
        {"[7]", "ply 1: a move"},
        {"[{\"move\": \"c3\", \"note\": 7}]", "must be text"},
        {"[{\"move\": \"c3\", \"variations\": 7}]", "must be a list"},
        {"[{\"move\": \"c3\", \"variations\": [\"d4\"]}]", "must be a list"}};
    jiuqi_error *error = NULL;
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        cr_assert_not(jiuqi_record_set_moves(record, BAD[i][0], &error));
        assert_error(&error, JIUQI_ERROR_INPUT, BAD[i][1]);
    }
    cr_assert_not(jiuqi_record_set_moves(record, "[\"c3\", \"c3\"]", &error));
    assert_error(&error, JIUQI_ERROR_ILLEGAL_MOVE, "ply 2: c3 is illegal");
    cr_assert_str_eq(jiuqi_record_moves(record, NULL),
                     "[{\"move\": \"c3\", \"mark\": \"\", \"note\": \"\", "
                     "\"variations\": [[\"d4\"]]}, \"d4\"]");
    jiuqi_record_free(record);
    jiuqi_board_free(board);
}

static int64_t random_action(const uint8_t *mask, Random *random) {
    int action = random_below(random, JIUQI_ACTION_COUNT);
    while (!mask[action])
        action = (action + 1) % JIUQI_ACTION_COUNT;
    return action;
}

// With buffers of just the promised size, so that the sanitizers see a store past them.
Test(api, a_mirrored_batch_plays_the_mirrored_games) {
    enum { GAMES = 2 };
    static uint8_t observations[2][GAMES * JIUQI_OBSERVATION_SIZE];
    static uint8_t masks[2][GAMES * JIUQI_ACTION_COUNT], image[GAMES * JIUQI_ACTION_COUNT];
    const int64_t symmetries[GAMES] = {JIUQI_SYMMETRY_HALF_TURN, JIUQI_SYMMETRY_ANTI_DIAGONAL};
    jiuqi_batch *batch = jiuqi_batch_new(NULL, NULL, GAMES, NULL);
    jiuqi_batch *mirrored = jiuqi_batch_new(NULL, NULL, GAMES, NULL);
    jiuqi_batch_observe(batch, observations[0], masks[0], NULL);
    Random random = {1};
    for (int8_t results[GAMES] = {0}; !results[1];) {
        int64_t actions[GAMES], images[GAMES];
        for (int i = 0; i < GAMES; i++)
            actions[i] = random_action(masks[0] + i * JIUQI_ACTION_COUNT, &random);
        ASSERT_QUIETLY(
            jiuqi_mirror_actions(observations[0], symmetries, GAMES, actions, images, NULL) &&
                jiuqi_batch_step(batch, actions, observations[0], masks[0], NULL, results, NULL) &&
                jiuqi_batch_step(mirrored, images, observations[1], masks[1], NULL, NULL, NULL),
            "an action was refused");
        ASSERT_QUIETLY(jiuqi_mirror_observations(observations[0], symmetries, GAMES, image, NULL) &&
                           !memcmp(image, observations[1], sizeof observations[1]),
                       "the observations differ");
        ASSERT_QUIETLY(
            jiuqi_mirror_masks(observations[0], symmetries, GAMES, masks[0], 1, image, NULL) &&
                !memcmp(image, masks[1], sizeof masks[1]),
            "the masks differ");
    }
    jiuqi_board *ended = jiuqi_batch_board(batch, 1, true, NULL);
    jiuqi_board *other = jiuqi_batch_board(mirrored, 1, true, NULL);
    jiuqi_board *back = jiuqi_board_mirrored(other, JIUQI_SYMMETRY_ANTI_DIAGONAL, NULL);
    cr_assert(jiuqi_board_result(ended) && jiuqi_board_equal(ended, back));
    int action;
    while (jiuqi_board_pop_action(back, &action, NULL))
        ASSERT_QUIETLY(action >= 0, "no action");
    cr_assert_eq(jiuqi_board_zobrist_key(back), 0);
    cr_assert_null(jiuqi_batch_board(batch, GAMES, false, NULL));
    jiuqi_board_free(ended);
    jiuqi_board_free(other);
    jiuqi_board_free(back);
    jiuqi_batch_free(batch);
    jiuqi_batch_free(mirrored);
}

static void stop_at_depth_two(const char *json, void *search) {
    if (strstr(json, "\"depth\": 2"))
        jiuqi_search_stop(search);
}

Test(api, an_endless_search_ends_when_stopped, .timeout = 120) {
    jiuqi_board *board = small_board("bbbbb1/6/6/3b2/wwb3/w1www1 w battle 0");
    jiuqi_engine *engine = jiuqi_engine_new(NULL);
    jiuqi_search *search = jiuqi_search_new(NULL);
    cr_assert(jiuqi_engine_set(engine, "use_book", "false", NULL));
    jiuqi_search_on_progress(search, stop_at_depth_two, search);
    ASSERT_CONTAINS(jiuqi_engine_analyze(engine, board, search, NULL), "\"pv\": [\"");

    jiuqi_search_on_progress(search, NULL, NULL); // it stays stopped, so a stop is never too early
    cr_assert(jiuqi_board_is_legal(board, jiuqi_engine_play(engine, board, search, NULL)));
    jiuqi_search_free(search);
    jiuqi_engine_free(engine);
    jiuqi_board_free(board);
}

Test(api, refuses_unknown_and_wrong_settings) {
    jiuqi_engine *engine = jiuqi_engine_new(NULL);
    jiuqi_search *search = jiuqi_search_new(NULL);
    jiuqi_error *error = NULL;
    const char *const names[] = {"threads", "hash", "use_book", "variety", "level", "seed", "hue"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        cr_assert_not(jiuqi_engine_set(engine, names[i], "-1", &error));
        assert_error(&error, JIUQI_ERROR_INPUT, names[i]);
    }
    cr_assert_not(jiuqi_search_set(search, "depth", 1000, &error));
    assert_error(&error, JIUQI_ERROR_INPUT, "depth must be from 0 to");
    cr_assert_not(jiuqi_search_set(search, "width", 1, &error));
    assert_error(&error, JIUQI_ERROR_INPUT, "width");
    jiuqi_search_free(search);
    jiuqi_engine_free(engine);
}
