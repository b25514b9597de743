// The notations of points and moves, and how each is written. move_scanner.h reads them.
#pragma once

#include "base/buffer.h"
#include "rules/symmetry.h"

// One move in each. The two hexadecimal ones show a stone's colour by its letter's case.
typedef enum {
    NOTATION_STANDARD, // c10xe10/a1
    NOTATION_ABA,      // C10→E10 TC-D10 FC-A1
    NOTATION_AMDO,     // c9-e9,D9,A0: rows count from 0, and jumped stones precede the removals
    NOTATION_HEX,      // cA-eA,a1: GongJiu's, which counts rows from 1 and lists no jumped stone
    NOTATION_STAGE     // W(C,10)-O(E,10),TC:B(D,10),FC:B(A,1): only in records of that format
} NotationStyle;

// Whether a row is one hex digit, and a comma starts the stones that come off.
static inline bool notation_is_hex(NotationStyle style) {
    return style == NOTATION_AMDO || style == NOTATION_HEX;
}

// For those notations: the digit of each row.
static inline const char *notation_row_digits(NotationStyle style) {
    return style == NOTATION_HEX ? "123456789ABCDE" : "0123456789ABCD";
}

static inline char colour_letter(Colour colour) {
    return colour == WHITE ? 'W' : 'B';
}

// How a user types and sees moves. A zeroed value is the project's own move text.
typedef struct {
    NotationStyle style;
    Symmetry view; // takes a point of ours to the point that is typed and shown
} Notation;

// Those that a user can choose, in the order of their enums, and then NULL.
extern const char *const NOTATION_STYLE_NAMES[];
extern const char *const NOTATION_VIEW_NAMES[];

// As symmetry_point(), but a point off the board stays, so that a message can quote it as typed.
Point notation_turn_point(Symmetry symmetry, int size, Point point);

// `colour` is that of the stone on the point.
PointText notation_point(Notation notation, int size, Point point, Colour colour);

// Adds a move without any label. The second adds it as a user sees it, made in `before`.
void notation_write_move(Buffer *out, NotationStyle style, const Move *move, Colour mover);
void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move);

// An annotator's verdict on a move, as in chess.
typedef enum {
    MARK_NONE,
    MARK_GOOD,        // !
    MARK_BRILLIANT,   // !!
    MARK_MISTAKE,     // ?
    MARK_BLUNDER,     // ??
    MARK_INTERESTING, // !?
    MARK_DUBIOUS,     // ?!
} Mark;

// "" for MARK_NONE.
const char *mark_text(Mark mark);
bool mark_parse(const char *text, Mark *mark);
