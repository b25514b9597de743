// Random fillings of a layout.
#include "search/filling.h"
#include "support/check.h"
#include "support/games.h"

static Network *network;

static void set_up(void) {
    network = network_load(NULL, NULL);
}

static void tear_down(void) {
    network_destroy(network);
}

TestSuite(filling, .init = set_up, .fini = tear_down);

typedef struct {
    Position battle;
    int layout_score, battle_score;
} Filled;

static Filled fill(const Position *start, uint64_t seed) {
    Accumulator before, after;
    accumulator_update(&before, NULL, network, start);
    Filler filler;
    filler_init(&filler, network, start, &before);
    Filled filled;
    filled.layout_score = filler_fill(&filler, &(Random){seed}, &filled.battle, &after);
    filled.battle_score = accumulator_score(&after, network, &filled.battle);
    return filled;
}

// Whether some black stone of the battle, if placed last, gives the layout this score.
static bool is_score_before_last_stone(const Filled *filled) {
    Position layout = filled->battle;
    position_set_turn(&layout, BLACK, PHASE_LAYOUT);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        position_set_point(&layout, point_centre(layout.rules.size, (int)colour), colour);
    bool found = false;
    FOR_EACH_POINT (last, filled->battle.stones[BLACK]) {
        position_set_point(&layout, last, NO_COLOUR);
        found |= evaluate(network, &layout) == filled->layout_score;
        position_set_point(&layout, last, BLACK);
    }
    return found;
}

Test(filling, ends_in_a_battle_that_the_layout_could_reach_and_scores_it_rightly) {
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, (uint64_t)size);
        for (int ply = 2; ply < size * size; ply += 3) {
            const Position *start = game_position_at(&game, ply);
            Filled filled = fill(start, (uint64_t)ply);
            const Position *battle = &filled.battle;
            cr_assert(battle->phase == PHASE_BATTLE && battle->side == BLACK);
            cr_assert_not(bitboard_any(position_empty(battle) ^ position_centres(battle)));
            cr_assert(zobrist_equal(battle->hash, position_compute_hash(battle)));
            for (Colour colour = WHITE; colour <= BLACK; colour++) {
                cr_assert_eq(bitboard_count(battle->stones[colour]), size * size / 2 - 1);
                cr_assert_not(
                    bitboard_any(windows_stones(start, colour) & ~battle->stones[colour]));
            }
            cr_assert_eq(filled.battle_score, evaluate(network, battle));
            cr_assert(is_score_before_last_stone(&filled), "size %d, ply %d", size, ply);
        }
        game_destroy(&game);
    }
}

static int count_squares(const Position *battle) {
    int squares = 0;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, battle->stones[colour])
            squares += shapes_squares_at(battle->stones[colour], stone);
    return squares / 4;
}

Test(filling, varies_and_concedes_fewer_squares_than_random_play) {
    Position last = {0};
    int squares = 0, random_squares = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Game game = test_random_game(NULL, seed);
        Position battle = fill(game_position_at(&game, 2), seed).battle;
        cr_assert_not(position_same(&battle, &last));
        squares += count_squares(&battle);
        random_squares += count_squares(game_position_at(&game, 196));
        last = battle;
        game_destroy(&game);
    }
    cr_assert_lt(10 * squares, 9 * random_squares);
}
