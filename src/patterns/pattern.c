#include "patterns/pattern.h"

#include "base/numbers.h"
#include "rules/legality.h"
#include "rules/symmetry.h"

#include <stdlib.h>

Point pattern_jumped(const Pattern *pattern) {
    bool hops = point_is_hop(pattern->from, pattern->to);
    return hops ? point_between(pattern->from, pattern->to) : NO_POINT;
}

const Pattern *pattern_with_id(const PatternSet *set, int id) {
    int index = 0;
    while (pattern_id(set, index) != id)
        index++;
    return &set->items[index];
}

Move pattern_move(const Pattern *pattern) {
    return (Move){.kind = pattern_jumped(pattern) == NO_POINT ? MOVE_SLIDE : MOVE_JUMP,
                  .path_length = 2,
                  .path = {(uint8_t)pattern->from, (uint8_t)pattern->to}};
}

bool patterns_contain(const PatternSet *set, const Pattern *pattern) {
    for (int i = 0; i < set->count; i++) {
        const Pattern *known = &set->items[i];
        if (known->from == pattern->from && known->to == pattern->to &&
            bitboard_equal(known->stones, pattern->stones))
            return true;
    }
    return false;
}

// The built-in patterns are numbered in this order: steps before hops, then by the target, the
// moving stone, and the first of the others.
static int drawing_order(const Pattern *pattern) {
    Bitboard others = pattern->stones & ~bitboard_of(pattern->from);
    Point stones[POINT_LIMIT] = {0};
    points_in_text_order(&others, stones);
    const Point keys[] = {pattern->to, pattern->from, stones[0]};
    int order = pattern_jumped(pattern) != NO_POINT;
    for (int i = 0; i < COUNT_OF(keys); i++)
        order = order * POINT_LIMIT + point_column(keys[i]) * POINT_STRIDE + point_row(keys[i]);
    return order;
}

int pattern_id(const PatternSet *set, int index) {
    if (index >= BUILT_IN_PATTERNS)
        return index + 1;
    int id = 1, order = drawing_order(&set->items[index]);
    for (int i = 0; i < BUILT_IN_PATTERNS; i++)
        id += drawing_order(&set->items[i]) < order;
    return id;
}

static bool check_points(const Pattern *pattern, Error *error) {
    Point low = point_centre(MAX_BOARD_SIZE, 0), high = point_centre(MAX_BOARD_SIZE, 1);
    if (pattern->to != low && pattern->to != high)
        return error_set(error, "the move must end on a centre point, g7 or h8");
    FOR_EACH_POINT (stone, pattern->stones) {
        if (stone == low || stone == high)
            return error_set(error, "%s is a centre point, which is empty when the battle begins",
                             point_text(stone).text);
        if (!point_on_board(pattern_point_on(MIN_BOARD_SIZE, stone), MIN_BOARD_SIZE))
            return error_set(error, "%s is outside e5-j10, the region that every board has",
                             point_text(stone).text);
    }
    return true;
}

// Checks that the move closes a square, by playing it under rules that allow no flight and ban no
// hop.
static bool check_square(const Pattern *pattern, Error *error) {
    Rules rules = {.size = MAX_BOARD_SIZE, .single_jump_ban = BAN_NONE};
    Position position;
    position_init(&position, &rules);
    position_set_turn(&position, WHITE, PHASE_BATTLE);
    position_set_point(&position, point_at(0, 0), BLACK); // for the square to remove
    if (pattern_jumped(pattern) != NO_POINT)
        position_set_point(&position, pattern_jumped(pattern), BLACK);
    FOR_EACH_POINT (stone, pattern->stones)
        position_set_point(&position, stone, WHITE);

    Move move = pattern_move(pattern);
    if (move_judge(&position, &move, NULL).fault == FAULT_REMOVAL_COUNT)
        return true;
    return position_play(&position, &move, error) &&
           error_set(error, "%s closes no square with these stones", move_text(&move).text);
}

static Pattern image_of(const Pattern *pattern, Symmetry symmetry) {
    Pattern image = {.from = symmetry_point(symmetry, MAX_BOARD_SIZE, pattern->from),
                     .to = symmetry_point(symmetry, MAX_BOARD_SIZE, pattern->to)};
    FOR_EACH_POINT (stone, pattern->stones)
        image.stones |= bitboard_of(symmetry_point(symmetry, MAX_BOARD_SIZE, stone));
    return image;
}

bool patterns_add(PatternSet *set, const Pattern *pattern, Error *error) {
    if (!check_points(pattern, error) || !check_square(pattern, error))
        return false;
    PatternSet grown = *set;
    for (int symmetry = 0; symmetry < LAYOUT_SYMMETRY_COUNT; symmetry++) {
        Pattern image = image_of(pattern, (Symmetry)symmetry);
        if (patterns_contain(&grown, &image))
            continue;
        if (grown.count == MAX_PATTERNS)
            return error_set(error, "more than %d patterns, mirror images included", MAX_PATTERNS);
        grown.items[grown.count++] = image;
        grown.region |= image.stones;
        if (pattern_jumped(&image) != NO_POINT)
            grown.region |= bitboard_of(pattern_jumped(&image));
    }
    if (bitboard_count(grown.region) > MAX_REGION_POINTS)
        return error_set(error,
                         "with this pattern and its mirror images the region has %d points; the "
                         "race can be solved for at most %d",
                         bitboard_count(grown.region), MAX_REGION_POINTS);
    *set = grown;
    return true;
}

PatternStatus pattern_status(const Pattern *pattern, const Position *position, Colour side) {
    int size = position->rules.size;
    Pattern placed = {.from = pattern_point_on(size, pattern->from),
                      .to = pattern_point_on(size, pattern->to)};
    FOR_EACH_POINT (stone, pattern->stones)
        placed.stones |= bitboard_of(pattern_point_on(size, stone));
    PatternStatus status = {.state = PATTERN_DEAD,
                            .move = pattern_move(&placed),
                            .stones = placed.stones,
                            .jumped = pattern_jumped(&placed)};

    Colour other = colour_other(side);
    Colour jumped_colour =
        status.jumped == NO_POINT ? other : position_colour_at(position, status.jumped);
    if (jumped_colour == side || bitboard_any(placed.stones & position->stones[other]))
        return status;
    Bitboard needs = placed.stones & ~position->stones[side];
    bool laid = !bitboard_any(needs) && jumped_colour == other;
    if (position->phase == PHASE_BATTLE) {
        bool banned = status.jumped != NO_POINT && position_bans_single_jump(position, side);
        if (laid && !banned && position_colour_at(position, placed.to) == NO_COLOUR)
            status.state = PATTERN_COMPLETE;
        return status;
    }
    status.state = laid ? PATTERN_COMPLETE : PATTERN_ALIVE;
    status.needs = needs;
    status.awaits_opponent = jumped_colour == NO_COLOUR;
    return status;
}

const char *pattern_state_name(PatternState state) {
    static const char *const NAMES[] = {"dead", "alive", "complete"};
    return NAMES[state];
}

int points_in_text_order(const Bitboard *set, Point *points) {
    int count = 0;
    for (int column = 0; column < MAX_BOARD_SIZE; column++)
        for (int row = 0; row < MAX_BOARD_SIZE; row++)
            if (bitboard_has(*set, point_at(column, row)))
                points[count++] = point_at(column, row);
    return count;
}
