// Pattern files. Patterns that are accepted must be usable on the full board and the smallest.
#include "fuzz.h"

#include "patterns/pattern_file.h"
#include "patterns/race.h"
#include "rules/legality.h"

static void check_on_board(const PatternSet *set, int size) {
    Rules rules = rules_default();
    rules.size = size;
    Position position;
    position_init(&position, &rules);
    for (int i = 0; i < set->count; i++)
        REQUIRE(pattern_status(&set->items[i], &position, WHITE).state != PATTERN_COMPLETE);
}

static void check_race(const PatternSet *set) {
    Rules rules = rules_default();
    Position start;
    position_init(&start, &rules);
    Game game;
    game_init(&game, &start);
    Race *race = race_create(set, NULL);
    REQUIRE(race && game_play_text(&game, "g7 h8 g8 h7 f7 i8 g6 h9", NULL));
    RaceVerdict verdict = race_solve(race, &game.position);
    for (int i = 0; i < verdict.placement_count; i++) {
        Move move = move_placement(verdict.placements[i]);
        REQUIRE(move_is_legal(&game.position, &move));
    }
    race_destroy(race);
    game_destroy(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    PatternSet set = {0};
    if (patterns_add_file(&set, fuzz_file(data, size), NULL, &error)) {
        check_on_board(&set, MAX_BOARD_SIZE);
        check_on_board(&set, MIN_BOARD_SIZE);
        check_race(&set);
    }
    return 0;
}
