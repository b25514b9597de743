// The bitboard rules against the naive ones, over whole games and scattered positions.
#include "base/numbers.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/naive.h"
#include "rules/perft.h"
#include "rules/scatter.h"
#include "rules/text_set.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_MOVES_LISTED = 1500, NEAR_MISSES = 4, SCATTERED_POSITIONS = 400 };

// What the test has met, to show that it had something to compare.
typedef struct {
    int chains, flights, double_squares;
    int faults[FAULT_NOT_ENEMY_STONE + 1];
} Seen;

static bool list_motion(const Move *motion, const Position *after, void *set) {
    text_set_add(set, move_text(motion).text, after->turn.owed);
    return true;
}

static void list_move(const Move *move, uint64_t count, void *set) {
    (void)count;
    text_set_add(set, move_text(move).text, 0);
}

static void list_naive(const char *move, const Naive *after, int owed, void *set) {
    (void)after;
    text_set_add(set, move, owed);
}

static void compare_lists(const Position *position, const Naive *naive) {
    FenText fen = fen_text(position);
    TextSet motions = {0}, naive_set = {0};
    motions_visit(position, list_motion, &motions);
    naive_motions(naive, list_naive, &naive_set);
    ASSERT_QUIETLY(position_has_move(position) == (naive_set.count > 0), "%s", fen.text);
    uint64_t total, motion_count = (uint64_t)motions.count;
    text_sets_assert_equal(&motions, &naive_set, fen.text);

    perft_count(position, 1, NULL, &total);
    if (total == motion_count || total > MOST_MOVES_LISTED)
        return;
    TextSet moves = {0}, naive_whole = {0};
    perft_count(position, 1, &(PerftObserver){.on_move = list_move, .context = &moves}, &total);
    naive_moves(naive, list_naive, &naive_whole);
    text_sets_assert_equal(&moves, &naive_whole, fen.text);
}

static Point point_near(Point point, int reach, Random *random) {
    int shift = random_below(random, 2 * reach + 1) - reach, axes = random_below(random, 5);
    int column = point_column(point) + (axes <= 2 ? shift : 0);
    int row = point_row(point) + (axes >= 2 ? shift : 0);
    return point_at(int_clamp(column, 0, MAX_BOARD_SIZE - 1),
                    int_clamp(row, 0, MAX_BOARD_SIZE - 1));
}

// The move with one slip in it, which may leave it legal.
static Move near_miss(Move move, Random *random) {
    int slip = random_below(random, 6);
    if (slip == 0 && move.kind != MOVE_PLACE) {
        move_add_removal(&move, move.removal_count && random_below(random, 2)
                                    ? move.removals[0]
                                    : point_near(move_to(&move), 2, random));
    } else if (slip == 1 && move.removal_count) {
        move.removal_count--;
        if (random_below(random, 2))
            move_add_removal(&move, point_near(move_to(&move), 1, random));
    } else if (slip == 2 && move.path_length > 2) {
        move.path_length = 2;
    } else if (slip == 3) {
        move.path_length = move.kind == MOVE_JUMP ? move.path_length : 1;
        move.kind = MOVE_JUMP;
        move_add_point(&move, point_near(move_to(&move), 2, random));
    } else if (slip == 4 && move.kind != MOVE_PLACE) {
        move = move.kind == MOVE_JUMP ? (Move){MOVE_SLIDE, 2, .path = {move.path[0], move.path[1]}}
                                      : move_placement(move_to(&move));
    } else {
        uint8_t *point = &move.path[random_below(random, move.path_length)];
        *point = (uint8_t)point_near(*point, 2, random);
    }
    return move;
}

// Judges the move both ways, and plays it on `naive` if it is legal.
static MoveFault compare_verdicts(const Position *position, Naive *naive, const Move *move) {
    Position after = *position;
    MoveFault fault = move_judge(position, move, &after).fault;
    bool legal = naive_play(naive, move_text(move).text);
    ASSERT_QUIETLY(legal == (fault == FAULT_NONE), "%s has fault %d in %s", move_text(move).text,
                   fault, fen_text(position).text);
    ASSERT_QUIETLY(strcmp(fen_text(&after).text, naive_fen(naive).text) == 0, "%s in %s gives %s",
                   move_text(move).text, fen_text(position).text, fen_text(&after).text);
    return fault;
}

static void compare_move(const Position *position, Naive *naive, const Move *move, Random *random,
                         Seen *seen) {
    for (int i = 0; i < NEAR_MISSES; i++) {
        Naive scratch = *naive;
        Move miss = near_miss(*move, random);
        seen->faults[compare_verdicts(position, &scratch, &miss)]++;
    }
    ASSERT_QUIETLY(compare_verdicts(position, naive, move) == FAULT_NONE, "%s in %s",
                   move_text(move).text, fen_text(position).text);
    seen->chains += move_hop_count(move) > 2;
    seen->flights += position_flies(position, position->side);
    seen->double_squares += move->removal_count > 1;
}

static void compare_outcomes(const Game *game, const Naive *history) {
    static const char *const WINNERS[] = {"", "w ", "b ", ""};
    Outcome outcome = game_outcome(game);
    char text[32];
    snprintf(text, sizeof text, "%s%s", WINNERS[outcome.result],
             outcome.ending ? ending_name(outcome.ending) : "");
    const char *expected = naive_outcome(history, game->ply_count + 1);
    ASSERT_QUIETLY(strcmp(text, expected) == 0, "'%s', not '%s', in %s", text, expected,
                   fen_text(&game->position).text);
}

static void compare_game(const Rules *rules, uint64_t seed, Seen *seen) {
    Game whole = test_random_game(rules, seed), game = test_game(rules, "");
    Naive *history = test_keep(calloc((size_t)whole.ply_count + 1, sizeof *history));
    history[0] = naive_from_fen(rules, fen_text(&game.position).text);
    Random random = {seed};
    for (int ply = 0;; ply++) {
        compare_lists(&game.position, &history[ply]);
        compare_outcomes(&game, history);
        if (ply == whole.ply_count)
            break;
        history[ply + 1] = history[ply];
        compare_move(&game.position, &history[ply + 1], &whole.plies[ply].move, &random, seen);
        ASSERT_QUIETLY(game_play(&game, &whole.plies[ply].move, NULL), "ply %d", ply);
    }
    game_destroy(&game);
    game_destroy(&whole);
}

static void compare_games(SingleJumpBan ban) {
    Seen seen = {0};
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2)
        for (int round = 0; round < (size <= 8 ? 3 : 1); round++) {
            Rules rules = test_rules(size);
            rules.single_jump_ban = ban;
            rules.repetition_draw = round == 1 ? 2 : 3;
            rules.fly_at = round == 1 ? 0 : size;
            rules.quiet_draw = round == 1 ? 100 : 30;
            compare_game(&rules, (uint64_t)size * 100 + (uint64_t)round * 10 + ban, &seen);
        }
    cr_assert(seen.chains && seen.flights && seen.double_squares && seen.faults[FAULT_NONE]);
    for (MoveFault fault = FAULT_OFF_BOARD; fault <= FAULT_NOT_ENEMY_STONE; fault++)
        cr_assert(seen.faults[fault] || fault == FAULT_SINGLE_JUMP, "never met fault %d", fault);
}

Test(generator, agrees_in_games_with_the_ban_against_flyers) {
    compare_games(BAN_AGAINST_FLYER);
}

Test(generator, agrees_in_games_with_the_ban_on_both) {
    compare_games(BAN_BOTH);
}

Test(generator, agrees_in_games_without_a_ban) {
    compare_games(BAN_NONE);
}

Test(generator, agrees_on_scattered_stones_under_any_rules) {
    Random random = {1};
    Seen seen = {0};
    int finished = 0;
    for (int i = 0; i < SCATTERED_POSITIONS; i++) {
        Position position = scatter(&random, MIN_BOARD_SIZE + 2 * (i % 5));
        Naive naive = naive_from_fen(&position.rules, fen_text(&position).text);
        compare_lists(&position, &naive);
        compare_outcomes(&(Game){.position = position}, &naive);
        Move move = move_random(&position, &random);
        finished += move.kind == MOVE_NONE;
        if (move.kind != MOVE_NONE)
            compare_move(&position, &naive, &move, &random, &seen);
    }
    cr_assert(finished && seen.flights);
}

// White holds most of the board, so that lines and overlapping dalians are common.
Test(generator, agrees_on_lines_and_dalians) {
    Random random = {2};
    int wins[MAX_DALIANS_TO_WIN + 1] = {0}, near_wins = 0, line_captures = 0;
    for (int i = 0; i < SCATTERED_POSITIONS; i++) {
        Rules rules = test_rules(i % 10 ? MIN_BOARD_SIZE + 2 * (i % 2) : MAX_BOARD_SIZE);
        rules.lose_below = 1;
        rules.line_capture = 1 + random_below(&random, MAX_LINE_CAPTURE);
        rules.dalians_to_win = random_below(&random, MAX_DALIANS_TO_WIN + 1);
        Position position;
        position_init(&position, &rules);
        FOR_EACH_POINT (point, bitboard_board(rules.size)) {
            int draw = random_below(&random, 10);
            position_set_point(&position, point, draw > 1 ? WHITE : draw ? BLACK : NO_COLOUR);
        }
        position_set_turn(&position, i % 7 ? WHITE : BLACK, PHASE_BATTLE);
        Naive naive = naive_from_fen(&rules, fen_text(&position).text);
        compare_lists(&position, &naive);
        compare_outcomes(&(Game){.position = position}, &naive);
        wins[rules.dalians_to_win] += dalians_suffice(&position, position.side);
        Move move = move_random(&position, &random);
        if (move.kind == MOVE_NONE)
            continue;
        Dalian found[MAX_DALIANS_TO_WIN];
        near_wins += rules.dalians_to_win && dalians_prevail(&position, position.side, 1, found);
        line_captures += move.removal_count > 2;
        compare_move(&position, &naive, &move, &random, &(Seen){0});
    }
    cr_assert(wins[1] && wins[2] && wins[3] && near_wins && line_captures);
}
