// What people write around the moves, in Chinese and English: results, headings, quoted moves and
// a spreadsheet's other cells. Text is folded unless it is called raw.
#pragma once

#include "rules/game.h"

typedef struct {
    Result result; // RESULT_NONE unless the text leaves no doubt
    Result sole;   // the one result that it speaks of, clearly or not; or RESULT_NONE
    bool hinted;   // it speaks of a result, whether or not that is clear
    bool bare;     // it says no more than the result and how that came about
} StatedResult;

// Finds "白胜", "黑方认输", "Result: white", "1-0" and the like.
StatedResult prose_result(const char *text);
// Whether a spreadsheet's cell only names a colour, which may be the winner's or a team's.
bool prose_has_colour_cell(const char *text);

// Where the text from `start` to `end` numbers a game, as in "第二局" or "Game 2"; or NULL.
const char *prose_find_heading(const char *start, const char *end);
// Whether it only names a part of a game, as in "中盘：" or "Battle".
bool prose_is_section(const char *start, const char *end);
// Whether it tells of what was not played: "如果", "应走", "instead".
bool prose_supposes(const char *start, const char *end);

typedef enum {
    HOLDS_NO_POINT,
    HOLDS_POINT,       // among words, where it need not be a move: "A1 league"
    HOLDS_MANY_POINTS, // among words, more than two teams' names would give
    HOLDS_MOVES,       // among words: a numbered move, a path, a run of points or a cell with one
    HOLDS_ONLY_MOVES,  // and no word but such as label a move
} MoveContent;

// Looks for the moves of every format, misprinted ones too.
MoveContent prose_moves(const char *start, const char *end);

#define CELL_SEPARATORS ",;\t"

// Whether the text starts with the '#' of a comment, and not with an error value such as #N/A.
// `in_cell` says that it stands among other cells, where "#2" is text too.
bool prose_is_comment(const char *text, bool in_cell);

// The result that a cell gives as a score, as in "1-0,good game"; or RESULT_NONE if none does, or
// two differ. Takes the text as the file has it.
Result prose_cell_result(const char *raw);
