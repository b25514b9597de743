// A book's lines in words, for the terminal and the printed page.
#pragma once

#include "app/wording.h"
#include "book/lines.h"

typedef struct {
    const BookLines *lines;
    const Game *game; // up to the root
} LineStory;

// Adds "5. f6!", numbered by ply from the start of the game.
void line_text_add_move(Buffer *out, const LineStory *story, int index);
// Adds the moves from the root up to and with this one.
void line_text_add_path(Buffer *out, const LineStory *story, int index);
// Adds what is known of the move besides its note: mirror images, results and score. May add
// nothing.
void line_text_add_facts(Buffer *out, const LineStory *story, int index);
