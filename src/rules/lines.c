#include "rules/lines.h"

FullLines lines_filled_at(const Position *position, Colour colour, Point point) {
    FullLines lines = {0};
    for (Axis axis = LINE_ROW; position->rules.line_capture && axis <= LINE_COLUMN; axis++)
        lines.full[axis] = !bitboard_any(line_through(point, axis, position->rules.size) &
                                         ~position->stones[colour]);
    return lines;
}
