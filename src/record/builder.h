// Makes a Record of the moves that a format's reader finds: checks each one, stops at the first bad
// one, and keeps track of an irregular layout that may still fill the board. Internal to
// src/record.
#pragma once

#include "record/reading.h"
#include "record/written.h"

typedef struct {
    Reading *reading;
    Record *record;
    Record *target;    // `record`, or its `battle`
    Position position; // at the end of the target's line
    Position layout;   // every stone placed so far, in the colour written, legal or not
    bool layout_spoilt;
    int last_index; // in the battle; 0 before it
    Bitboard lifted;
} Builder;

// Initialises `record` as a game that starts on the current line.
void builder_begin(Builder *builder, Reading *reading, Record *record, const Rules *rules);
// As reading_accept(). A game without moves is skipped.
bool builder_finish(Builder *builder);

// `text` is the move as the file has it, for the warning.
void builder_add(Builder *builder, const WrittenMove *written, Mark mark, const char *text);
void builder_add_move(Builder *builder, const Move *move, Mark mark, const char *text);
// For a move that could not be read.
void builder_refuse(Builder *builder, int line, const char *text, const char *cause);

// The index of the last move, counted from the start of its phase.
int builder_last_index(const Builder *builder);
// Whether the next move may carry this index.
bool builder_expects(const Builder *builder, int index);
