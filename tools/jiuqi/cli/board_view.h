// The board in a terminal.
#pragma once

#include "notation/notation.h"

#include <stdio.h>

// All but `position` may be left zeroed.
typedef struct {
    const Position *position;
    const Move *last_move; // marked, with the points that it emptied
    Notation notation;
    const char *const *marks; // by point, POINT_LIMIT of them: one or two columns for an empty one
    const char *panel;        // lines to print beside the board, or under it if there is no room
} BoardView;

// X is Black and O is White; on a colour terminal they are stones on wood.
void board_view_print(FILE *stream, const BoardView *view);
