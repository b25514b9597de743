// Move input, for Play and Study: turns clicks and typed text into whole moves. The server holds a
// half-made move, so that reloading the page does not lose it.
#pragma once

#include "app/action.h"
#include "notation/move_draft.h"

typedef struct {
    MoveDraft draft;
    MoveEntry ambiguous; // typed text that fits several moves, while `candidate_count` is not 0
    int64_t stamp;       // changes whenever a click would mean something else, and from run to run
} MoveInput;

// Drops the half-made move.
void move_input_reset(MoveInput *input, const Position *position);
// Does so only if the position has changed.
void move_input_follow(MoveInput *input, const Position *position);

// Takes the action "click" or "move", unless its "stamp" is an old one. Sets `move` to the move
// that is now whole, or to MOVE_NONE.
bool move_input_enter(MoveInput *input, const ActionRequest *request, Notation notation, Move *move,
                      Error *error);

// The board after the game's last move, with the half-made move on it. Unless the person
// `may_move`, it offers no clicks.
json_t *move_input_board_json(const MoveInput *input, const Game *game, Notation notation,
                              bool may_move);
