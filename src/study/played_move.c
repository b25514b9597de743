#include "study/played_move.h"

enum { MOST_SEARCH_MS = 3000 }; // so that it ends soon by itself when nobody is looking

bool played_move_init(PlayedMove *played, Engine *engine, Error *error) {
    *played = (PlayedMove){.thinker = background_search_create(engine, error)};
    return played->thinker != NULL;
}

void played_move_destroy(PlayedMove *played) {
    background_search_destroy(played->thinker);
}

static void turn_to(PlayedMove *played, const Position *position, const Move *move) {
    if (position_same(&played->position, position) && move_equal(&played->move, move) &&
        rules_equal(&played->position.rules, &position->rules))
        return;
    background_search_stop(played->thinker);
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
    Snapshot thought = played->searching ? background_search_peek(played->thinker) : (Snapshot){0};
    if (thought.done && thought.report.line_count)
        played->line = thought.report.lines[0];
    played->searching &= !thought.done;
    if (!played->searching && best->line_count && best->lines[0].depth > played->depth_asked) {
        played->depth_asked = best->lines[0].depth;
        SearchTask task = {.limits = {.depth = played->depth_asked,
                                      .movetime_ms = MOST_SEARCH_MS,
                                      .only_moves = &played->move,
                                      .only_move_count = 1}};
        played->searching = background_search_start(played->thinker, game, &task, NULL);
    }
    return played->line.length ? &played->line : NULL;
}
