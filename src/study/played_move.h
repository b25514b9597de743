// Scores the move that a game went on with, to the same depth as the best, so that the two compare.
#pragma once

#include "engine/background_search.h"

// A zeroed value may be destroyed.
typedef struct {
    BackgroundSearch *thinker;
    Position position;
    Move move;
    bool searching;
    int depth_asked; // of the latest search
    SearchLine line; // empty until it is known
} PlayedMove;

// The engine must outlive it.
bool played_move_init(PlayedMove *played, Engine *engine, Error *error);
void played_move_destroy(PlayedMove *played);

// The line that starts with `move` in the game's last position, or NULL while none is known. It is
// taken from `best`, a search of that position, or else found by a search in the background. Call
// it again as `best` deepens.
const SearchLine *played_move_follow(PlayedMove *played, const Game *game, const Move *move,
                                     const SearchReport *best);
