// Builds the main line and the variations of a game that is written in the project's own move text,
// as `yaml` and `pgn` are, checking each move.
#pragma once

#include "notation/move_word.h"
#include "record/parse/input.h"

typedef struct {
    RecordInput *input;
    Record *record;
    RecordLine *line;
    int *move_count; // of the whole game
    int first_ply;
    int depth;       // 0 for the main line
    Position before; // the last move
    Position position;
} LineBuilder;

// The position at the start of a game with this FEN, which may be in the file's view of the board.
bool line_builder_parse_fen(const RecordInput *input, const Rules *rules, const char *fen,
                            Position *start, Error *error);

// `*move_count` must start at 0.
LineBuilder line_builder_main(RecordInput *input, Record *record, int *move_count);
bool line_builder_add(LineBuilder *builder, const MoveWord *word, Error *error);
// Warns that the line ends at a bad move. Returns false.
bool line_builder_stop(const LineBuilder *builder, int line, const char *move, const char *cause);
// NULL if the line has no move yet.
RecordMove *line_builder_last(const LineBuilder *builder);

// Starts a line to play instead of the last move; or warns, and returns false.
bool line_builder_begin_variation(const LineBuilder *parent, int line, LineBuilder *variation);
// Removes it again if it is empty.
void line_builder_end_variation(const LineBuilder *parent, const LineBuilder *variation);
