// FEN and move text. The input's lines are the name of a rule set, a FEN, and moves.
#include "fuzz.h"

#include "rules/fen.h"
#include "rules/rules_file.h"

#include <stdlib.h>

static void check_fen(const Position *position) {
    Position again;
    REQUIRE(fen_parse(&again, &position->rules, fen_text(position).text, NULL));
    REQUIRE(position_same(position, &again));
}

static void try_move(Game *game, const char *text) {
    Error error;
    Move move, again;
    if (move_parse(&move, text, &error))
        REQUIRE(move_parse(&again, move_text(&move).text, NULL) && move_equal(&move, &again));
    if (game_play_text(game, text, &error))
        check_fen(&game->position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size), *rest = text;
    Error error;
    Rules rules = rules_default();
    rules_load_built_in(&rules, fuzz_next_line(&rest), &error);
    Position start;
    position_init(&start, &rules);
    bool set_up = fen_parse(&start, &rules, fuzz_next_line(&rest), &error);
    check_fen(&start);

    Game game;
    game_init(&game, &start);
    while (*rest)
        try_move(&game, fuzz_next_line(&rest));
    if (set_up)
        fuzz_search(&game);
    game_destroy(&game);
    free(text);
    return 0;
}
