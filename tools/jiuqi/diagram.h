// What analyze/diagram.c offers to other commands.
#pragma once

#include "app/wording.h"

// Adds an SVG picture of the game's last position, with its stones numbered.
void diagram_add_game(Buffer *out, const Game *game);

// A rectangle of the board with a shape on it.
typedef struct {
    Point low, high;
    bool is_whole_board;
    char symbols[POINT_LIMIT]; // as in a shape's rows; 0 outside it
    char letters[POINT_LIMIT]; // or 0
} ShapePicture;

// Adds it as SVG, with X black. `rows` are the lines below it, and those with tabs form a table,
// which is cut into its cells in place.
void diagram_add_shape(Buffer *out, const ShapePicture *picture, const char *title, char *rows);
