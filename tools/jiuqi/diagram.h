// What analyze/diagram.c offers to other commands.
#pragma once

#include "app/wording.h"

// Adds an SVG picture of the game's last position, with its stones numbered.
void diagram_add_game(Buffer *out, const Game *game);
