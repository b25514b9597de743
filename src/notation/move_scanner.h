// The one scanner of moves, for records and for what operators type. All text that it takes has
// been through text_add_folded(), except where it says otherwise.
//
//     move = point {joint point} {heading point {point}}       as in C6-E6-E4 TC-D6,E5 FC-L1
//
// A record must keep to the signs of its notation, since commentary may follow a move. A typed line
// holds nothing else, so there any signs will do, and none are needed.
#pragma once

#include "notation/scanned_move.h"

enum { MAX_TYPED_BYTES = 4096 };

// What stands before a move: "B9:", "黑9：" or "9. B".
typedef struct {
    Colour colour;
    int index;
    bool colon;
    bool in_words; // "白3" or "White 3", as commentary too may call a move
} MoveLabel;

// The colon may be missing if a point follows, so "B9" alone is a point, not a label.
bool move_scan_label(const char **cursor, MoveLabel *label);
// Reads "B", "黑方" or the like; NO_COLOUR if there is none.
Colour move_scan_side(const char **cursor);

// Whether the text starts like "G7" or "7G", be it on the board or not.
bool move_at_point(const char *text);
// Reads two characters in either case, such as "HA"; or returns NO_POINT.
Point move_scan_hex_point(const char **cursor, NotationStyle style);

// Says why the text starts with no point of this notation. Returns false.
bool move_refuse_point(const char *text, NotationStyle style, Error *error);

// These read a record's move, or only its first point, and leave `*cursor` alone on failure. Except
// in `aba`, a move must reach to a semicolon or to the end of its row.
bool move_scan(const char **cursor, NotationStyle style, ScannedMove *move, Error *error);
bool move_scan_point(const char **cursor, NotationStyle style, ScannedMove *move, Error *error);
// Whether only a spreadsheet's further columns are left of a row in the `stage` notation.
bool move_at_row_end(const char *cursor);

// These take a line as it was typed, and turn its points into ours. They fail if it holds anything
// else, or no point. `*labelled` says that it starts as in a record, with "B9:" or "25,", which
// then settles the notation. A side that is named there becomes the path's colour.
bool move_scan_typed(const char *line, Notation notation, int size, ScannedMove *move,
                     bool *labelled);
bool move_scan_typed_points(const char *line, Notation notation, int size, Bitboard *points);
