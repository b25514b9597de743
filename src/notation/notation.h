// Points and moves as the other side of the table names them.
#pragma once

#include "base/buffer.h"
#include "rules/symmetry.h"

// `aba` and `standard` name points alike. `amdo` counts rows from 0 in hexadecimal, so its g6 is
// everyone else's g7. `hex` counts them from 1, as GongJiu does, so its gC is g12.
typedef enum { NOTATION_STANDARD, NOTATION_ABA, NOTATION_AMDO, NOTATION_HEX } NotationStyle;

// Whether a row is one hex digit, and a comma starts the stones that come off.
static inline bool notation_is_hex(NotationStyle style) {
    return style == NOTATION_AMDO || style == NOTATION_HEX;
}

// A zeroed value is the project's own move text.
typedef struct {
    NotationStyle style;
    Symmetry view; // takes a point of ours to the point that is typed and shown
} Notation;

// Both in the order of their enums, and then NULL.
extern const char *const NOTATION_STYLE_NAMES[];
extern const char *const NOTATION_VIEW_NAMES[];

// `colour` is that of the stone, which `amdo` and `hex` show by the letter's case.
PointText notation_point(Notation notation, int size, Point point, Colour colour);

// Reads a point in either case and moves `*cursor` past it, or returns NO_POINT. A point that is
// off this board comes back unturned, and notation_point() shows it as it was typed.
Point notation_scan_point(Notation notation, int size, const char **cursor);

// Adds a move made in `before`: "c6xe6/a1", "C6→E6 TC-D6 FC-A1", "c5-e5,D5,A0" or "c6-e6,a1".
void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move);
