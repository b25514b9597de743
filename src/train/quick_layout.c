#include "train/quick_layout.h"

#include "eval/evaluate.h"
#include "rules/movegen.h"
#include "search/filling.h"
#include "train/opening.h"

#include <string.h>

enum {
    // How many of the policy's suggestions are evaluated. The first stones settle the middle.
    EARLY_PERCENT = 40,
    EARLY_WIDTH = 5,
    LATE_WIDTH = 2,
    WIDE_WIDTH = 16,
    WIDE_STRIDE = 16,             // one placement in this many is wide
    LATEST_OFFSHOOT_PERCENT = 25, // of the board is filled where the last one starts
    MAX_WHIM = 31 // is added to a rating by chance, so that the policy does not feed on itself
};

// The chance that a placement explores; each game draws one. Opponents lay out in all sorts of
// ways, and a search must judge poor placements too.
static const double EXPLORATION[] = {0.01, 0.02, 0.02, 0.04, 0.04, 0.08, 0.08, 0.2};
static const double WILD_SHARE = 0.25; // of those are wholly random, and the rest plausible

typedef struct {
    const Network *network;
    Random random;
    double exploration;
    Position position;
    Accumulator *now, *best, *tried; // these trade places, which saves making one again
    int32_t keys[POINT_LIMIT];       // a rating, with the point in the lowest byte
} Placer;

static void rate_points(Placer *placer) {
    int16_t ratings[POINT_LIMIT];
    for (Point point = 0; point < POINT_LIMIT; point++)
        ratings[point] = INT16_MIN;
    accumulator_rate_placements(placer->now, placer->network, &placer->position, ratings);
    uint8_t whims[POINT_LIMIT];
    for (Point point = 0; point < POINT_LIMIT; point += 8) {
        uint64_t bits = random_next(&placer->random);
        memcpy(&whims[point], &bits, sizeof bits);
    }
    for (Point point = 0; point < POINT_LIMIT; point++)
        placer->keys[point] = (ratings[point] + (whims[point] & MAX_WHIM)) * POINT_LIMIT + point;
}

static Point take_likeliest(Placer *placer) {
    int32_t highest = INT32_MIN;
    for (Point point = 0; point < POINT_LIMIT; point++)
        highest = int_max(highest, placer->keys[point]);
    Point point = highest & (POINT_LIMIT - 1);
    placer->keys[point] = INT32_MIN;
    return point;
}

static void trade(Accumulator **a, Accumulator **b) {
    Accumulator *first = *a;
    *a = *b;
    *b = first;
}

// Leaves the accumulator after the placement in `tried`, and returns the placement's score.
static int try_point(Placer *placer, Point point) {
    Position next = placer->position;
    choice_place(&next, point);
    accumulator_update(placer->tried, placer->now, placer->network, &next);
    return -accumulator_score(placer->tried, placer->network, &next);
}

static Placed choose(Placer *placer) {
    const Position *position = &placer->position;
    int empty = position_empty_count(position), all = position->rules.size * position->rules.size;
    bool wide = random_below(&placer->random, WIDE_STRIDE) == 0;
    bool early = 100 * (all - empty) < EARLY_PERCENT * all;
    int width = int_min(wide ? WIDE_WIDTH : early ? EARLY_WIDTH : LATE_WIDTH, empty);
    Placed placed = {.flags = PLACED_SCORED | (wide ? PLACED_WIDELY : 0), .score = -SCORE_INFINITE};
    rate_points(placer);
    for (int i = 0; i < width; i++) {
        Point point = take_likeliest(placer);
        int score = try_point(placer, point);
        if (score > placed.score) {
            placed.point = (uint8_t)point;
            placed.score = (int16_t)score;
            trade(&placer->best, &placer->tried);
        }
    }
    if (width == empty || random_unit(&placer->random) >= placer->exploration)
        return placed;

    Point point = random_unit(&placer->random) < WILD_SHARE
                      ? move_random(position, &placer->random).path[0]
                      : take_likeliest(placer);
    try_point(placer, point);
    trade(&placer->best, &placer->tried);
    placed.point = (uint8_t)point;
    placed.flags |= PLACED_EXPLORES;
    return placed;
}

// Black places the last stone and moves first, so the battle's score is that placement's too.
static void judge(QuickLayout *layout, Search *search, const Position *battle, uint64_t nodes) {
    Game game;
    game_init(&game, battle);
    SearchReport report = search_run(search, &(SearchRequest){&game, .limits.nodes = nodes});
    game_destroy(&game);
    layout->size = battle->rules.size;
    Placed *last = &layout->placed[layout->size * layout->size - 1];
    last->flags = PLACED_SCORED;
    last->score = (int16_t)(report.line_count ? report.lines[0].score : -SCORE_WIN);
}

// Fills the board from where the placer stands. A filling keeps no order, so the stones are listed
// row by row, which ends at the edge as real layouts do.
static void branch_off(QuickLayout *offshoot, Placer *placer, Position *battle) {
    Filler filler;
    filler_init(&filler, placer->network, &placer->position, placer->now);
    filler_fill(&filler, &placer->random, battle, placer->tried);
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        Placed *placed = &offshoot->placed[colour];
        *placed = (Placed){.point = (uint8_t)point_centre(battle->rules.size, (int)colour)};
        FOR_EACH_POINT (stone, battle->stones[colour])
            *(placed += 2) = (Placed){.point = (uint8_t)stone};
    }
}

void quick_layouts_play(QuickLayout layouts[QUICK_LAYOUTS_PER_GAME], const Network *network,
                        Search *search, const Rules *rules, uint64_t nodes, Random random) {
    Accumulator accumulators[3];
    Placer placer = {.network = network,
                     .random = random,
                     .now = &accumulators[0],
                     .best = &accumulators[1],
                     .tried = &accumulators[2]};
    placer.exploration = EXPLORATION[random_below(&placer.random, COUNT_OF(EXPLORATION))];
    Position *position = &placer.position, battle;
    position_init(position, rules);
    search_clear(search);
    Placed *placed = layouts[0].placed;
    int ply = 0;
    for (int plies = opening_length(MIN_OPENING_PLIES, &placer.random); ply < plies; ply++) {
        placed[ply] = (Placed){.point = (uint8_t)opening_placement(position, &placer.random)};
        choice_place(position, placed[ply].point);
    }
    accumulator_update(placer.now, NULL, network, position);
    int all = rules->size * rules->size, latest = all * LATEST_OFFSHOOT_PERCENT / 100;
    for (int made = 1; ply < all - 1; ply++) {
        for (; made < QUICK_LAYOUTS_PER_GAME && ply * (QUICK_LAYOUTS_PER_GAME - 1) >= made * latest;
             made++) {
            branch_off(&layouts[made], &placer, &battle);
            judge(&layouts[made], search, &battle, nodes);
        }
        placed[ply] = choose(&placer);
        choice_place(position, placed[ply].point);
        trade(&placer.now, &placer.best);
    }
    placed[ply].point = (uint8_t)bitboard_first(position_empty(position));
    choice_place(position, placed[ply].point);
    judge(&layouts[0], search, position, nodes);
}
