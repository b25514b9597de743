// Tables, in columns for a terminal or as CSV for a spreadsheet.
#pragma once

#include "base/buffer.h"
#include "research/tally.h"

#include <stdio.h>

// Prints rows that end in '\n', with tabs between their cells. The first column is set to the left
// and the others to the right. It empties `rows`.
void table_print(FILE *out, Buffer *rows);

// Adds the cells "\t56.1%\t52.0 to 60.2".
void table_add_estimate(Buffer *rows, ScoreEstimate estimate);
// Adds the games, the side's wins, draws and losses, and then its score in the same way.
void table_add_tally(Buffer *rows, const ResultTally *tally, Colour side);

// The row of headings, after the byte order mark by which Excel knows UTF-8.
void csv_begin(FILE *out, const char *headings);
// A cell of text, which a spreadsheet will not run as a formula. Numbers need only fprintf().
void csv_text(FILE *out, const char *text);
// The cells ",0.5610,0.5200,0.6020".
void csv_estimate(FILE *out, ScoreEstimate estimate);
#define CSV_ROW_END "\r\n"
