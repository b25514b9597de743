#include "search/filling.h"

#include "search/tuning.h"

#include <string.h>

// A bid is how much one colour wants a point, with the point itself in the lowest byte.
enum { BID_PER_RATING = 16 * POINT_LIMIT, NO_BID = -(1 << 28) };

typedef struct {
    int32_t bids[POINT_LIMIT];
    int32_t fixed[POINT_LIMIT]; // the part of each bid that its window does not change
    const int8_t *window_ratings;
} Bidder;

void filler_init(Filler *filler, const Network *network, const Position *start,
                 const Accumulator *accumulator) {
    *filler = (Filler){.network = network, .start = start, .accumulator = accumulator};
    Position position = *start;
    for (int turn = 0; turn < 2; turn++, position_pass_turn(&position)) {
        Traits traits;
        policy_find_traits(&traits, &accumulator->survey, &position);
        const int8_t *policy = network->policy[position.side];
        FOR_EACH_POINT (point, position_empty(start))
            filler->trait_ratings[position.side][point] =
                policy[policy_trait_weight(&traits, ROLE_PLACE, point)];
    }
}

ALWAYS_INLINE void update_bid(Bidder *bidder, Point point, const uint16_t *rows) {
    bidder->bids[point] =
        bidder->fixed[point] + bidder->window_ratings[rows[point]] * BID_PER_RATING;
}

// Chance enters once for each point, as a whim that lasts for the whole filling.
static void bidder_init(Bidder *bidder, const Filler *filler, Colour colour, Random *random) {
    bidder->window_ratings = &filler->network->policy[colour][KIND_REST * AROUND_ROWS];
    for (Point point = 0; point < POINT_LIMIT; point++)
        bidder->bids[point] = bidder->fixed[point] = NO_BID;
    FOR_EACH_POINT (point, position_empty(filler->start)) {
        uint64_t bits = random_next(random);
        int whim = (int)((bits & 0xff) + (bits >> 56)) * FILLING_WHIM;
        bidder->fixed[point] =
            filler->trait_ratings[colour][point] * BID_PER_RATING + whim * POINT_LIMIT + point;
        update_bid(bidder, point, filler->accumulator->rows);
    }
}

static Point most_wanted(const Bidder *bidder) {
    int32_t highest = INT32_MIN;
    for (Point point = 0; point < MAX_BOARD_SIZE * POINT_STRIDE; point++)
        highest = int_max(highest, bidder->bids[point]);
    return highest & (POINT_LIMIT - 1);
}

static void place(Position *position, Point point, Bidder bidders[2], uint16_t *rows,
                  const WindowLinks *windows) {
    const WindowLink *links = windows->links[point];
    for (int i = 0, count = windows->link_count[point]; i < count; i++)
        rows[links[i].window] += (uint16_t)(links[i].power << position->side);
    bidders[WHITE].fixed[point] = bidders[BLACK].fixed[point] = NO_BID;
    // The windows around points come first, and bear the numbers of their points.
    for (int i = 0; i < AROUND_LINKS && links[i].window < POINT_LIMIT; i++) {
        update_bid(&bidders[WHITE], links[i].window, rows);
        update_bid(&bidders[BLACK], links[i].window, rows);
    }
    choice_place(position, point);
}

int filler_fill(const Filler *filler, Random *random, Position *battle, Accumulator *accumulator) {
    const WindowLinks *windows = &filler->accumulator->geometry->windows;
    Bidder bidders[2];
    bidder_init(&bidders[WHITE], filler, WHITE, random);
    bidder_init(&bidders[BLACK], filler, BLACK, random);
    *battle = *filler->start;
    memcpy(accumulator->rows, filler->accumulator->rows, sizeof accumulator->rows);
    while (position_empty_count(battle) > 1)
        place(battle, most_wanted(&bidders[battle->side]), bidders, accumulator->rows, windows);

    accumulator_refresh(accumulator, filler->network, battle);
    int score = accumulator_score(accumulator, filler->network, battle);
    // The layout's windows never saw the centre stones, so they are right for the battle too.
    place(battle, most_wanted(&bidders[BLACK]), bidders, accumulator->rows, windows);
    accumulator_refresh(accumulator, filler->network, battle);
    return score;
}
