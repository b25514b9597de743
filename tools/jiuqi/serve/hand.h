// The person at the board, in either mode: turns clicks and typed text into whole moves, and
// remembers one that is half made, so that reloading the page does not lose it.
#pragma once

#include "jiuqi/serve/action.h"
#include "session/move_draft.h"

typedef struct {
    MoveDraft draft;
    MoveEntry asked; // typed text that fits several moves, while `candidate_count` is not 0
    int64_t stamp;   // changes whenever a click would mean something else, and from run to run
} Hand;

// Drops the half-made move.
void hand_reset(Hand *hand, const Position *position);
// Does so only if the position has changed.
void hand_follow(Hand *hand, const Position *position);

// Takes the action "click" or "move", unless its "stamp" is an old one. Sets `move` to the move
// that is now whole, or to MOVE_NONE.
bool hand_enter(Hand *hand, const ActionRequest *request, Notation notation, Move *move,
                Error *error);

// The board after the game's last move, with the half-made move on it. Unless the person
// `may_move`, it offers no clicks.
json_t *hand_board_json(const Hand *hand, const Game *game, Notation notation, bool may_move);
