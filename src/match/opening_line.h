// One line of a list of openings: [LABEL] FEN|startpos [[moves] MOVE...] [REMARK] [# COMMENT]
#pragma once

#include "base/buffer.h"
#include "rules/game.h"

// The line without its comment, or the quotes and separators that a spreadsheet adds. It lasts
// until `scratch` is next used.
const char *opening_line_tidy(Buffer *scratch, const char *line);

// The rest take a tidy line.

// Where its FEN or `startpos` begins, or NULL.
const char *opening_line_start(const char *line);
// Whether it has a start, a move or the remains of a FEN, and so is more than a title or a remark.
bool opening_line_has_content(const char *line);
// Initialises `game`, even on failure. A line of moves alone starts on the empty board.
bool opening_line_parse(const char *line, const Rules *rules, Game *game, Error *error);
