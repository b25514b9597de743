#include "session/played_move.h"

enum { MOST_SEARCH_MS = 3000 }; // so that it ends soon by itself when nobody is looking

bool played_move_init(PlayedMove *played, Engine *engine, Error *error) {
    *played = (PlayedMove){.thinker = thinker_create(engine, error)};
    return played->thinker != NULL;
}

void played_move_destroy(PlayedMove *played) {
    thinker_destroy(played->thinker);
}

static void turn_to(PlayedMove *played, const Position *position, const Move *move) {
    if (position_same(&played->position, position) && move_equal(&played->move, move) &&
        rules_equal(&played->position.rules, &position->rules))
        return;
    thinker_stop(played->thinker);
    *played = (PlayedMove){.thinker = played->thinker, .position = *position, .move = *move};
}

const SearchLine *played_move_follow(PlayedMove *played, const Game *game, const Move *move,
                                     const SearchReport *best) {
    turn_to(played, &game->position, move);
    for (int i = 0; i < best->line_count; i++)
        if (move_equal(&best->lines[i].moves[0], move)) {
            played->line = best->lines[i];
            return &played->line;
        }
    Thought thought = played->searching ? thinker_peek(played->thinker) : (Thought){0};
    if (thought.done && thought.report.line_count)
        played->line = thought.report.lines[0];
    played->searching &= !thought.done;
    if (!played->searching && best->line_count && best->lines[0].depth > played->depth_asked) {
        played->depth_asked = best->lines[0].depth;
        ThinkerTask task = {.limits = {.depth = played->depth_asked,
                                       .movetime_ms = MOST_SEARCH_MS,
                                       .only_moves = &played->move,
                                       .only_move_count = 1}};
        played->searching = thinker_start(played->thinker, game, &task, NULL);
    }
    return played->line.length ? &played->line : NULL;
}
