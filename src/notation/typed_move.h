// The spelling of a move as an operator types it. move_entry.h finds the move that it means.
#pragma once

#include "notation/notation.h"

typedef struct {
    NotationStyle style;
    bool labelled; // as in a record, which gives every landing point: "B9:" or "25,"
    Colour side;   // that the label names, or NO_COLOUR
    Move path;     // the points given, of no kind yet
    bool crossed;  // some are joined by x, so it is a chain
    bool dashed;   // some are joined by a dash or an arrow
    Bitboard jumped;
    Bitboard removals; // `amdo` lists the jumped stones among these
} TypedMove;

// These return false if the text holds anything else, or no point.
bool typed_move_scan(TypedMove *typed, Notation notation, int size, const char *text);
bool typed_points_scan(Bitboard *points, Notation notation, int size, const char *text);
