#include "rules/game.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_GAME_PLIES = 400 };

void game_init(Game *game, const Position *start) {
    *game = (Game){.position = *start};
}

void game_destroy(Game *game) {
    free(game->plies);
    *game = (Game){0};
}

static bool reserve(Game *game, int plies, Error *error) {
    return !plies ||
           ARRAY_RESERVE(game->plies, game->capacity, int_max(plies, USUAL_GAME_PLIES), error);
}

bool game_copy(Game *copy, const Game *original, Error *error) {
    if (!reserve(copy, original->ply_count, error))
        return false;
    for (int ply = 0; ply < original->ply_count; ply++)
        copy->plies[ply] = original->plies[ply];
    copy->ply_count = original->ply_count;
    copy->position = original->position;
    return true;
}

const Position *game_position_at(const Game *game, int ply) {
    return ply < game->ply_count ? &game->plies[ply].before : &game->position;
}

bool game_play(Game *game, const Move *move, Error *error) {
    if (game->ply_count >= MAX_GAME_PLIES)
        return error_set(error, "a game may have at most %d plies", MAX_GAME_PLIES);
    Ply ply = {game->position, *move};
    if (!reserve(game, game->ply_count + 1, error) ||
        !position_play(&game->position, &ply.move, error))
        return false;
    game->plies[game->ply_count++] = ply;
    return true;
}

bool game_play_text(Game *game, const char *moves, Error *error) {
    static const char SPACES[] = " \t\r\n";
    int first = game->ply_count;
    for (moves += strspn(moves, SPACES); *moves; moves += strspn(moves, SPACES)) {
        size_t length = strcspn(moves, SPACES);
        Move move;
        if (!move_parse_word(&move, moves, length, error) || !game_play(game, &move, error)) {
            error_prefix(error, "move %d: ", game->ply_count - first + 1);
            game_rewind(game, first);
            return false;
        }
        moves += length;
    }
    return true;
}

void game_rewind(Game *game, int ply_count) {
    game->position = *game_position_at(game, ply_count);
    game->ply_count = int_min(ply_count, game->ply_count);
}

int game_occurrences(const Game *game) {
    int count = 1;
    // No position from before the last capture can come again.
    int earliest = int_max(0, game->ply_count - game->position.quiet);
    for (int ply = earliest; ply < game->ply_count; ply++)
        count += position_same(&game->plies[ply].before, &game->position);
    return count;
}

Outcome position_outcome(const Position *position, int occurrences) {
    const Rules *rules = &position->rules;
    if (position->phase == PHASE_LAYOUT)
        return (Outcome){RESULT_NONE, ENDING_NONE};
    Colour loser = position_short_of_stones(position);
    if (loser != NO_COLOUR)
        return (Outcome){result_won_by(colour_other(loser)), ENDING_STONES};
    if (dalians_suffice(position, position->side))
        return (Outcome){result_won_by(position->side), ENDING_DALIANS};
    if (!position_has_move(position))
        return (Outcome){result_won_by(colour_other(position->side)), ENDING_BLOCKED};
    if (rules->repetition_draw && occurrences >= rules->repetition_draw)
        return (Outcome){RESULT_DRAW, ENDING_REPETITION};
    if (rules->quiet_draw && position->quiet >= rules->quiet_draw)
        return (Outcome){RESULT_DRAW, ENDING_QUIET};
    return (Outcome){RESULT_NONE, ENDING_NONE};
}

Outcome game_outcome(const Game *game) {
    return position_outcome(&game->position, game_occurrences(game));
}

const char *ending_name(Ending ending) {
    static const char *const NAMES[] = {"none",           N_("stones"), N_("blocked"),
                                        N_("repetition"), N_("quiet"),  N_("dalians")};
    return NAMES[ending];
}
