#include "support/games.h"

#include "base/buffer.h"
#include "rules/fen.h"
#include "rules/movegen.h"
#include "support/check.h"
#include "support/files.h"

// A battle move is the greediest of up to this many random ones.
enum { MAX_TRIES = 6 };

Rules test_rules(int size) {
    Rules rules = rules_default();
    rules.size = rules.fly_at = size;
    return rules;
}

static Position empty_board(const Rules *rules) {
    Rules usual = rules_default();
    Position position;
    position_init(&position, rules ? rules : &usual);
    return position;
}

Position test_position(const Rules *rules, const char *fen) {
    Position position = empty_board(rules);
    Rules chosen = position.rules;
    Error error;
    ASSERT_QUIETLY(fen_parse(&position, &chosen, fen, &error), "%s: %s", fen, error.message);
    return position;
}

static void put_stones(Position *position, const char *points, Colour colour) {
    for (; *points; points += strspn(points, " ")) {
        Point point = point_scan(&points);
        ASSERT_QUIETLY(point_on_board(point, position->rules.size), "bad point at '%s'", points);
        position_set_point(position, point, colour);
    }
}

Position test_battle(const Rules *rules, const char *white, const char *black, Colour side) {
    Position position = empty_board(rules);
    put_stones(&position, white, WHITE);
    put_stones(&position, black, BLACK);
    position_set_turn(&position, side, PHASE_BATTLE);
    return position;
}

Position test_lattice(void) {
    Position position = test_battle(NULL, "a1 b14 f14 j14 n14", "", WHITE);
    for (int row = 0; row < MAX_BOARD_SIZE - 1; row++)
        for (int column = 1 - row % 2; column < MAX_BOARD_SIZE - 1; column += 2)
            position_set_point(&position, point_at(column, row), BLACK);
    return position;
}

Point test_point(const char *text) {
    Move move = test_move(text);
    return move_to(&move);
}

Move test_move(const char *text) {
    Move move = {0};
    Error error;
    ASSERT_QUIETLY(move_parse(&move, text, &error), "%s", error.message);
    return move;
}

Game test_game(const Rules *rules, const char *moves) {
    Position start = empty_board(rules);
    Game game;
    game_init(&game, &start);
    Error error;
    ASSERT_QUIETLY(game_play_text(&game, moves, &error), "%s", error.message);
    return game;
}

static int greed(const Move *move) {
    return move_hop_count(move) + 2 * move->removal_count;
}

Game test_random_game(const Rules *rules, uint64_t seed) {
    Game game = test_game(rules, "");
    Random random = {seed};
    while (game_outcome(&game).result == RESULT_NONE && game.ply_count < MAX_GAME_PLIES) {
        Move best = move_random(&game.position, &random);
        for (int tries = random_below(&random, MAX_TRIES); tries > 0; tries--) {
            Move move = move_random(&game.position, &random);
            if (greed(&move) > greed(&best))
                best = move;
        }
        Error error;
        ASSERT_QUIETLY(game_play(&game, &best, &error), "%s", error.message);
    }
    return game;
}

const char *test_moves_text(const Game *game, int ply_count) {
    Buffer text = {0};
    for (int ply = 0; ply < ply_count; ply++)
        buffer_printf(&text, "%s%s", ply ? " " : "", move_text(&game->plies[ply].move).text);
    test_keep(text.data);
    return buffer_text(&text);
}

const char *test_whole_layout(const char *start) {
    Game game = test_game(NULL, start);
    while (game.position.phase == PHASE_LAYOUT) {
        Move move = move_placement(bitboard_first(position_placements(&game.position)));
        cr_assert(game_play(&game, &move, NULL));
    }
    const char *moves = test_moves_text(&game, game.ply_count);
    game_destroy(&game);
    return moves;
}
