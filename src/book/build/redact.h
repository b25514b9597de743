// What is left out of a game or a move on its way into a book or an export. The folders of a full
// path, which format 2 kept, always are. With `strip`, so are tags, sources, notes, and the moves
// of a game beyond those that count.
#pragma once

#include "book/store/book_game.h"
#include "book/store/entry.h"

void book_game_redact(BookGame *game, bool strip);
// The copy shares the texts of `move`.
BookMove book_move_redacted(const BookMove *move, bool strip);
