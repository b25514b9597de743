// A point as its letter and one hex digit, as the Amdo commentary and GongJiu write it.
#pragma once

#include "rules/position.h"

// The digit of the first row: g12 is gB in `amdo`, and gC in GongJiu's record.
typedef enum { ROWS_FROM_0, ROWS_FROM_1 } HexRows;

// Reads two characters in either case, such as "HA", and moves past them; or returns NO_POINT.
Point hex_point_scan(const char **cursor, HexRows rows);
// The letter is upper case for a Black stone.
PointText hex_point_text(Point point, Colour colour, HexRows rows);
