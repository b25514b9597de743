// A book's games, moves and lines in words, for the terminal and the printed page.
#pragma once

#include "app/wording.h"
#include "book/lines.h"
#include "book/store/book_game.h"
#include "book/store/entry.h"

#include <stdio.h>

// Lines, and the game that leads to their root.
typedef struct {
    const BookLines *lines;
    const Game *game;
} RootedLines;

// Adds "5. f6!", numbered by ply from the start of the game.
void line_text_add_move(Buffer *out, const RootedLines *rooted, int index);
// Adds the moves from the root up to and with this one.
void line_text_add_path(Buffer *out, const RootedLines *rooted, int index);
// Adds what is known of the move besides its note: mirror images, results and score. May add
// nothing.
void line_text_add_facts(Buffer *out, const RootedLines *rooted, int index);

const char *game_text_result(Result result);
// Adds one line's worth, without its end: the source, the players, the event and the result.
void game_text_add(Buffer *out, const BookGame *game);

// Prints a position's moves as a table, or nothing if there are none.
void move_table_print(FILE *stream, const BookEntry *entry);
