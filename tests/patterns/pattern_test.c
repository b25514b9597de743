// The built-in patterns, their states, and pattern files.
#include "base/numbers.h"
#include "patterns/pattern_file.h"
#include "rules/legality.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static PatternSet built_in(void) {
    PatternSet set = {0};
    Error error;
    cr_assert(patterns_add_built_in(&set, &error), "%s", error.message);
    return set;
}

static const char *points_text(const Bitboard *set) {
    Point points[MAX_BOARD_SIZE * MAX_BOARD_SIZE];
    const char *text = "";
    for (int i = 0, count = points_in_text_order(set, points); i < count; i++)
        text = test_format("%s%s%s", text, i ? " " : "", point_text(points[i]).text);
    return text;
}

static const Pattern *find(const PatternSet *set, const char *move, const char *stones) {
    for (int i = 0; i < set->count; i++) {
        Move own = pattern_move(&set->items[i]);
        if (!strcmp(move_text(&own).text, move) &&
            !strcmp(points_text(&set->items[i].stones), stones))
            return &set->items[i];
    }
    cr_assert_fail("no pattern %s with %s", move, stones);
    return NULL;
}

Test(book_patterns, four_shapes_give_sixteen_patterns_on_twelve_points) {
    static const char *const EXPECTED[][2] = {
        {"g8-g7", "f6 f7 g6 g8"}, {"g9xg7", "f6 f7 g6 g9"}, {"g8-g7", "g6 g8 h6 h7"},
        {"g9xg7", "g6 g9 h6 h7"}, {"h7-g7", "f6 f7 g6 h7"}, {"i7xg7", "f6 f7 g6 i7"},
        {"h7-g7", "f7 f8 g8 h7"}, {"i7xg7", "f7 f8 g8 i7"}, {"g8-h8", "g8 h7 i7 i8"},
        {"f8xh8", "f8 h7 i7 i8"}, {"g8-h8", "g8 h9 i8 i9"}, {"f8xh8", "f8 h9 i8 i9"},
        {"h7-h8", "g8 g9 h7 h9"}, {"h6xh8", "g8 g9 h6 h9"}, {"h7-h8", "h7 h9 i8 i9"},
        {"h6xh8", "h6 h9 i8 i9"}};
    PatternSet set = built_in();
    cr_assert_eq(set.count, COUNT_OF(EXPECTED));
    for (int i = 0; i < COUNT_OF(EXPECTED); i++)
        find(&set, EXPECTED[i][0], EXPECTED[i][1]);
    cr_assert_str_eq(points_text(&set.region), "f6 f7 f8 g6 g8 g9 h6 h7 h9 i7 i8 i9");
}

// Lays out a whole board. Black takes the pattern's points first, and White keeps off them.
static Position lay_out(const Pattern *pattern, const Rules *rules) {
    Position position;
    position_init(&position, rules);
    PatternStatus goal = pattern_status(pattern, &position, BLACK);
    Bitboard jumped = goal.jumped == NO_POINT ? BITBOARD_EMPTY : bitboard_of(goal.jumped);
    while (position.phase == PHASE_LAYOUT) {
        Bitboard open = position_placements(&position);
        Bitboard wanted = open & (position.side == BLACK ? goal.stones : jumped);
        if (!bitboard_any(wanted))
            wanted = open & ~goal.stones & ~jumped;
        Move move = move_placement(bitboard_first(wanted));
        ASSERT_QUIETLY(position_play(&position, &move, NULL), "%s", move_text(&move).text);
    }
    return position;
}

Test(book_patterns, each_is_played_out_to_its_square_on_every_board) {
    PatternSet set = built_in();
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        for (int i = 0; i < set.count; i++) {
            Rules rules = test_rules(size);
            Position position = lay_out(&set.items[i], &rules);
            PatternStatus status = pattern_status(&set.items[i], &position, BLACK);
            cr_assert_eq(status.state, PATTERN_COMPLETE);
            int owed = move_judge(&position, &status.move, NULL).owed;
            cr_assert_geq(owed, 1, "%s closes no square", move_text(&status.move).text);
            int white_before = position.count[WHITE];
            FOR_EACH_POINT (stone, position.stones[WHITE])
                if (stone != status.jumped && status.move.removal_count < owed)
                    move_add_removal(&status.move, stone);
            cr_assert(position_play(&position, &status.move, NULL));
            cr_assert_eq(position.count[WHITE], white_before - owed - (status.jumped != NO_POINT));
        }
    }
}

static PatternStatus status_after(const Pattern *pattern, const char *moves, Colour side) {
    Game game = test_game(NULL, moves);
    PatternStatus status = pattern_status(pattern, &game.position, side);
    game_destroy(&game);
    return status;
}

Test(book_patterns, states_follow_the_stones) {
    PatternSet set = built_in();
    const Pattern *hop = find(&set, "g9xg7", "f6 f7 g6 g9");
    PatternStatus status = status_after(hop, "g7 h8 f6 a1 g9", WHITE);
    cr_assert_eq(status.state, PATTERN_ALIVE);
    cr_assert_str_eq(points_text(&status.needs), "f7 g6");
    cr_assert_eq(status_after(hop, "g7 h8 f6 a1 g9", BLACK).state, PATTERN_DEAD);
    cr_assert_eq(status_after(hop, "g7 h8 g8", WHITE).state, PATTERN_DEAD);

    status = status_after(hop, "g7 h8 f6 a1 g9 a2 f7 a3 g6", WHITE);
    cr_assert(status.state == PATTERN_ALIVE && status.awaits_opponent);
    cr_assert_str_eq(points_text(&status.needs), "");
    cr_assert_eq(status_after(hop, "g7 h8 f6 a1 g9 a2 f7 a3 g6 g8", WHITE).state, PATTERN_COMPLETE);
}

static const char *refusal_of(const char *text) {
    PatternSet set = built_in();
    Error error;
    cr_assert_not(patterns_add_file(&set, temp_write("p.yaml", text), NULL, &error), "took %s",
                  text);
    cr_assert_eq(set.count, 16);
    return test_format("%s", error.message);
}

Test(book_patterns, bad_files_are_refused_with_line_and_cause) {
    static const char *const CASES[][2] = {
        {"{move: g8-g7, stones: f6 f7 h6}", "closes no square"},
        {"{move: g8-f8, stones: e7 e8 f7}", "centre point"},
        {"{move: g9-g7, stones: f6 f7 g6}", "one step or hop"},
        {"{move: f8-g7, stones: f6 f7 g6}", "illegal"},
        {"{move: g8-g7, stones: f6 f7 g6 a1}", "outside"},
        {"{move: g8-g7, stones: f6 f7 g6 h8}", "h8 is a centre point"},
        {"{move: g8-g7, stones: f6 f7 z6}", "z6"},
        {"{move: g8-g7}", "stones"},
        {"{move: g8-g7, stone: f6}", "stone"},
        {"{move: e7xg7, stones: g6 h6 h7}", "16 points"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = refusal_of(test_format("patterns:\n  - %s\n", CASES[i][0]));
        ASSERT_CONTAINS(message, "p.yaml:2: ");
        ASSERT_CONTAINS(message, CASES[i][1]);
    }
    ASSERT_CONTAINS(refusal_of("format: 2\npatterns: []\n"), "format");
}

Test(book_patterns, untidy_files_read_as_the_clean_one) {
    static const char *const TEXTS[] = {
        "patterns:\n  - {move: f7-g7, stones: f7 g6 h6 h7}\n",
        "\xef\xbb\xbf# 棋形\r\npatterns:\r\n  - move: F7-G7\r\n    stones: [G6, H6, H7]",
        "# 棋形\rpatterns:\r  - move: f7-g7\r    stones: g6, h6, h7\r",
        "patterns:\n  - move： ｆ７－ｇ７\n    stones： g6，h6，h7\n"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        PatternSet set = built_in();
        Error error;
        cr_assert(patterns_add_file(&set, temp_write("p.yaml", TEXTS[i]), NULL, &error), "%s",
                  error.message);
        cr_assert_eq(set.count, 20);
        find(&set, "f7-g7", "f7 g6 h6 h7");
    }
}
