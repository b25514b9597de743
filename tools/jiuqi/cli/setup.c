#include "jiuqi/cli/setup.h"

#include "rules/fen.h"
#include "rules/rules_file.h"

bool setup_game(const Setup *setup, Game *game, Error *error) {
    *game = (Game){0};
    Rules rules;
    if (!setup->rules && setup->fallback)
        rules = *setup->fallback;
    else if (!rules_load_encoded(&rules, setup->rules, setup->encoding, error))
        return false;
    Position start;
    position_init(&start, &rules);
    if (setup->fen && !fen_parse(&start, &rules, setup->fen, error))
        return error_prefix(error, "--fen: ");
    game_init(game, &start);
    if (!setup->moves || game_play_text(game, setup->moves, error))
        return true;
    game_destroy(game);
    return error_prefix(error, "--moves: ");
}
