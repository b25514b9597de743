// A book's game in words.
#pragma once

#include "app/wording.h"
#include "book/store/book_game.h"

const char *game_text_result(Result result);
// Adds one line's worth, without its end: the source, the players, the event and the result.
void game_text_add(Buffer *out, const Opening *game);
