// Plays a move that has been judged before, which is several times quicker than judging it again.
#pragma once

#include "rules/choice.h"
#include "rules/move.h"

static inline void position_replay(Position *position, const Move *move) {
    if (move->kind == MOVE_PLACE) {
        choice_place(position, move_to(move));
        return;
    }
    choice_move_stone(position, move_from(move), move_to(move));
    for (int hop = 0; hop < move_hop_count(move); hop++)
        choice_capture(position, move_jumped(move, hop));
    for (int i = 0; i < move->removal_count; i++)
        choice_capture(position, move->removals[i]);
    position_pass_turn(position);
}
