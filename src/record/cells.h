// The cells of a spreadsheet's row that lie beside the moves. Internal to src/record.
#pragma once

#include "rules/game.h"

#define CELL_SEPARATORS ",;\t"

// Whether the text starts with the '#' of a comment, and not with an error value such as #N/A.
// `in_cell` says that it stands among other cells, where "#2" is text too.
bool cells_is_comment(const char *text, bool in_cell);

// The result that a cell gives as a score, as in "1-0,good game"; or RESULT_NONE if none does, or
// two differ. Takes the text as the file has it.
Result cells_result(const char *raw);
