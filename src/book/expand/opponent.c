#include "book/expand/opponent.h"

#include "book/store/key.h"
#include "rules/legality.h"

#include <limits.h>

void opponent_destroy(Opponent *opponent) {
    move_tally_destroy(&opponent->moves[WHITE]);
    move_tally_destroy(&opponent->moves[BLACK]);
}

bool opponent_add_game(Opponent *opponent, const Record *record, const Position *root, int plies,
                       Error *error) {
    Position position = record->start;
    if (position.rules.size != root->rules.size || record->main.count == 0)
        return true;
    opponent->games++;
    int end = root->phase == PHASE_LAYOUT
                  ? position_empty_count(&position) - position_empty_count(root) + plies
                  : INT_MAX;
    for (int ply = 0; ply < end && ply < record->main.count; ply++) {
        const Move *move = &record->main.moves[ply].move;
        if (!book_rules_serve(&root->rules, &position))
            break;
        if (!move_tally_add(&opponent->moves[position.side], &position, move, error) ||
            !position_play(&position, move, error))
            return false;
    }
    return true;
}

// As in the Chinese restaurant process, where it is called the concentration.
double opponent_surprise(const Opponent *opponent, Colour colour) {
    double novelty = move_tally_novelty(&opponent->moves[colour]);
    return novelty / (1 - novelty);
}
