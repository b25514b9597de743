#include "record/hex_point.h"

#include "base/ascii.h"

#include <string.h>

static const char DIGITS[] = "0123456789ABCDE";

Point hex_point_scan(const char **cursor, HexRows rows) {
    const unsigned char *text = (const unsigned char *)*cursor;
    int column = ascii_tolower(text[0]) - 'a';
    if (column < 0 || column >= MAX_BOARD_SIZE || !text[1])
        return NO_POINT;
    const char *digit = memchr(DIGITS + rows, ascii_toupper(text[1]), MAX_BOARD_SIZE);
    if (!digit)
        return NO_POINT;
    *cursor += 2;
    return point_at(column, (int)(digit - (DIGITS + rows)));
}

PointText hex_point_text(Point point, Colour colour, HexRows rows) {
    char letter = (char)((colour == BLACK ? 'A' : 'a') + point_column(point));
    return (PointText){{letter, (DIGITS + rows)[point_row(point)]}};
}
