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

bool setup_amend_session(const Setup *setup, Session *session, Error *error) {
    const Rules *saved = &session_game(session)->position.rules;
    Rules rules = *saved;
    if (setup->rules && !rules_amend(&rules, setup->rules, setup->encoding, error))
        return false;
    if (setup->fen || setup->moves) {
        Game opening;
        if (!setup_game(&(Setup){.fen = setup->fen, .moves = setup->moves, .fallback = &rules},
                        &opening, error))
            return false;
        bool same = session_began_with(session, &opening);
        game_destroy(&opening);
        if (!same)
            return error_set(error, "the saved game did not begin with this --fen or --moves");
    }
    return rules_equal(&rules, saved) || session_set_rules(session, &rules, error) ||
           error_prefix(error, "--rules: ");
}
