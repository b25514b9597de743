// A point as the Amdo commentary writes it: its letter, then its number less one as a hex digit.
#pragma once

#include "rules/position.h"

// Reads two characters in either case, such as "HA", and moves past them; or returns NO_POINT.
Point amdo_point_scan(const char **cursor);
// The letter is upper case for a Black stone.
PointText amdo_point_text(Point point, Colour colour);
