// The pattern race, against known values and against a plain table of every state.
#include "base/numbers.h"
#include "base/random.h"
#include "patterns/race.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static const struct {
    const char *white, *black;
    Colour side;
    int value;
    RaceAdvice advice;
    const char *placements;
} KNOWN[] = {
    {"", "", WHITE, 0, RACE_FREE, ""},
    {"", "g8", WHITE, 0, RACE_URGENT, "f6 f7 f8 g6 g9 h6 h7 h9 i7 i8 i9"},
    {"h7", "", WHITE, 2, RACE_URGENT, "g8"},
    {"i8", "", WHITE, 0, RACE_FREE, ""},
    {"i7", "f6", WHITE, 0, RACE_FREE, ""},
    {"g6", "f8 i8", WHITE, 0, RACE_URGENT, "f7 g8 g9 h7 h9 i7 i9"},
    {"g9", "f6 f7", BLACK, 3, RACE_URGENT, "g6"},
    {"h7 i7", "f6", WHITE, 2, RACE_URGENT, "i8"},
    {"h9 i7", "f8 g9", WHITE, 0, RACE_FREE, ""},
    {"h9 i7", "g6 h7", BLACK, 3, RACE_URGENT, "f7 g8 h6"},
    {"f6 h6", "h9 i7 i8", WHITE, -1, RACE_URGENT, "g6 h7"},
    {"f7 i9", "h7 i7 i8", WHITE, -3, RACE_FREE, ""},
    {"h7 i7", "h6 h9 i8", WHITE, 0, RACE_URGENT, "i9"},
    {"h9 i8 i9", "g9 h7", BLACK, -2, RACE_FREE, ""},
    {"f6 g6 g9", "i7 i8 i9", WHITE, -1, RACE_FREE, ""},
    {"f7 g6 h7", "h6 h9 i9", WHITE, 0, RACE_URGENT, "i8"},
    {"f7 g8 h7", "g6 i8 i9", WHITE, 2, RACE_FINISH, "f8"},
    {"f7 g9 i9", "g8 h7 i8", BLACK, 3, RACE_FINISH, "i7"},
    {"f8 g8 i7", "f7 g9 h6", BLACK, 1, RACE_URGENT, "g6"},
    {"g8 i7 i8", "f7 h6 h9", WHITE, 2, RACE_FINISH, "h7"},
    {"h6 h7 i9", "f6 f7 g6", WHITE, -1, RACE_URGENT, "g8 i8"},
    {"h6 h9 i9", "f7 g6 h7", BLACK, 1, RACE_FINISH, "f6"},
    {"f6 f8 h7", "h6 h9 i8 i9", WHITE, -1, RACE_URGENT, "f7"},
    {"f6 h6 h7 i7", "f7 f8 h9", WHITE, 2, RACE_URGENT, "g6"},
    {"f6 h6 i7 i8", "f7 g8 g9", BLACK, 1, RACE_URGENT, "h7"},
    {"f7 f8 i9", "g8 g9 h7 h9", WHITE, -3, RACE_FREE, ""},
    {"f7 g8 h9 i9", "f6 g6 i7", BLACK, -2, RACE_FREE, ""},
    {"f7 i7 i8", "g6 g9 h6 h9", WHITE, -1, RACE_URGENT, "f8 g8 h7"},
    {"h6 h9 i9", "f6 f7 h7 i7", WHITE, -1, RACE_FINISH, "i8"},
    {"h6 i7 i8 i9", "f6 f7 h9", BLACK, 3, RACE_URGENT, "h7"},
    {"h7 h9 i9", "f7 f8 g6 g8", WHITE, -1, RACE_FINISH, "i8"},
    {"f6 f7 g6 h6", "g8 h7 h9 i8", WHITE, -1, RACE_FINISH, "g9 i7"},
    {"f6 f7 g6 i8", "f8 g9 h6 h9", BLACK, 1, RACE_URGENT, "g8"},
    {"f6 f8 g8 h7", "g6 g9 h6 i9", WHITE, 2, RACE_FINISH, "f7"},
    {"f6 g6 g8 h7", "h6 h9 i7 i8", BLACK, 1, RACE_FINISH, "i9"},
    {"f7 f8 h6 h9", "f6 g8 i7 i8", BLACK, 3, RACE_FINISH, "h7"},
    {"f7 g8 h7 i7", "f6 h6 i8 i9", BLACK, 1, RACE_FINISH, "h9"},
    {"f8 g6 h7 i7", "g8 g9 h6 i9", BLACK, 1, RACE_FINISH, "h9"},
    {"g9 h6 h9 i9", "g6 g8 h7 i8", WHITE, -3, RACE_FREE, ""},
    {"h9 i7 i8 i9", "f7 f8 g8 h6", BLACK, 3, RACE_FINISH, "h7"},
};

// The stones of a full board's region, on a board of any size, with the centre stones.
static Position layout_with(const Position *stones, int size) {
    Rules rules = test_rules(size);
    Position position;
    position_init(&position, &rules);
    position_set_turn(&position, stones->side, PHASE_LAYOUT);
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        position_set_point(&position, point_centre(size, (int)colour), colour);
        FOR_EACH_POINT (stone, stones->stones[colour])
            position_set_point(&position, pattern_point_on(size, stone), colour);
    }
    return position;
}

Test(book_race, known_values_hold_on_every_board) {
    Race *race = race_create(NULL, NULL);
    for (int i = 0; i < COUNT_OF(KNOWN); i++) {
        Position stones = test_battle(NULL, KNOWN[i].white, KNOWN[i].black, KNOWN[i].side);
        for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 4) {
            Position position = layout_with(&stones, size);
            RaceVerdict verdict = race_solve(race, &position);
            const char *placements = "";
            for (int p = 0; p < verdict.placement_count; p++) {
                Point point = verdict.placements[p] - pattern_point_on(size, 0);
                placements =
                    test_format("%s%s%s", placements, p ? " " : "", point_text(point).text);
            }
            cr_assert_eq(verdict.value, KNOWN[i].value, "case %d", i);
            cr_assert_eq(verdict.advice, KNOWN[i].advice, "case %d", i);
            cr_assert_str_eq(placements, KNOWN[i].placements);
        }
    }
    race_destroy(race);
}

// White's lead if the race ended now.
static int final_lead(const PatternSet *set, const Position *position) {
    bool has[2] = {false, false};
    for (Colour side = WHITE; side <= BLACK; side++)
        for (int i = 0; i < set->count; i++)
            has[side] |= pattern_status(&set->items[i], position, side).state == PATTERN_COMPLETE;
    return 2 * has[WHITE] - 3 * has[BLACK];
}

enum { OPEN_POINTS = 6, STATES = 729 };

// White's lead with best play, with each side to place, by a table of all that can follow.
static void solve_plainly(const PatternSet *set, const Position *start, const Point *open,
                          int leads[2]) {
    static int table[STATES][2];
    for (int state = STATES - 1; state >= 0; state--) {
        Position position = *start;
        int by_white = -9, by_black = 9; // the best placement of each
        for (int i = 0, power = 1; i < OPEN_POINTS; i++, power *= 3) {
            if (state / power % 3) {
                position_set_point(&position, open[i], state / power % 3 == 1 ? WHITE : BLACK);
                continue;
            }
            by_white = int_max(by_white, table[state + power][BLACK]);
            by_black = int_min(by_black, table[state + 2 * power][WHITE]);
        }
        int ending = final_lead(set, &position);
        table[state][WHITE] = int_max(by_white, int_min(by_black, ending));
        table[state][BLACK] = int_min(by_black, int_max(by_white, ending));
    }
    leads[WHITE] = table[0][WHITE];
    leads[BLACK] = table[0][BLACK];
}

Test(book_race, solving_on_demand_equals_the_plain_table) {
    Race *race = race_create(NULL, NULL);
    const PatternSet *set = race_patterns(race);
    Point points[MAX_REGION_POINTS];
    int count = points_in_text_order(&set->region, points);
    Random random = {7};
    for (int trial = 0; trial < 60; trial++) {
        Position stones = test_battle(NULL, "", "", WHITE);
        for (int i = count - 1; i >= OPEN_POINTS; i--) {
            int pick = random_below(&random, i + 1);
            Point point = points[pick];
            points[pick] = points[i];
            points[i] = point;
            position_set_point(&stones, point, (Colour)random_below(&random, 2));
        }
        Position position = layout_with(&stones, MAX_BOARD_SIZE);
        int leads[2];
        solve_plainly(set, &position, points, leads);
        cr_assert_eq(race_solve(race, &position).value, leads[WHITE], "trial %d", trial);
        position_pass_turn(&position);
        cr_assert_eq(race_solve(race, &position).value, -leads[BLACK], "trial %d", trial);
    }
    race_destroy(race);
}

Test(book_race, there_is_no_advice_in_battle) {
    Race *race = race_create(NULL, NULL);
    Position position = test_battle(NULL, "f6 f7 g8", "a1 a2 a3", WHITE);
    RaceVerdict verdict = race_solve(race, &position);
    cr_assert(verdict.advice == RACE_FREE && verdict.placement_count == 0);
    race_destroy(race);
}
