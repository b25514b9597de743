#include "record/amdo_point.h"

#include "base/ascii.h"

#include <string.h>

static const char ROWS[MAX_BOARD_SIZE + 1] = "0123456789ABCD";

Point amdo_point_scan(const char **cursor) {
    const unsigned char *text = (const unsigned char *)*cursor;
    int column = ascii_tolower(text[0]) - 'a';
    if (column < 0 || column >= MAX_BOARD_SIZE || !text[1])
        return NO_POINT;
    const char *row = strchr(ROWS, ascii_toupper(text[1]));
    if (!row)
        return NO_POINT;
    *cursor += 2;
    return point_at(column, (int)(row - ROWS));
}

PointText amdo_point_text(Point point, Colour colour) {
    char letter = (char)((colour == BLACK ? 'A' : 'a') + point_column(point));
    return (PointText){{letter, ROWS[point_row(point)]}};
}
