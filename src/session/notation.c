#include "session/notation.h"

#include "record/writer.h"

#include <ctype.h>
#include <string.h>

const char *const NOTATION_STYLE_NAMES[] = {"standard", "aba", "amdo", NULL};
const char *const NOTATION_VIEW_NAMES[] = {"normal",        "half-turn",      "diagonal",
                                           "anti-diagonal", "mirror-letters", "mirror-numbers",
                                           "turn-left",     "turn-right",     NULL};

static const char AMDO_ROWS[] = "0123456789ABCD";

static Point turned(Symmetry symmetry, int size, Point point) {
    return point_on_board(point, size) ? symmetry_point(symmetry, size, point) : point;
}

PointText notation_point(Notation notation, int size, Point point, Colour colour) {
    point = turned(notation.view, size, point);
    PointText name = point_text(point);
    if (notation.style == NOTATION_AMDO)
        name = (PointText){{name.text[0], AMDO_ROWS[point_row(point)]}};
    if (notation.style == NOTATION_ABA || (notation.style == NOTATION_AMDO && colour == BLACK))
        name.text[0] = (char)toupper((unsigned char)name.text[0]);
    return name;
}

static Point scan_amdo_point(const char **cursor) {
    const char *text = *cursor;
    int column = tolower((unsigned char)text[0]) - 'a';
    if (column < 0 || column >= MAX_BOARD_SIZE || !text[1])
        return NO_POINT;
    const char *row = strchr(AMDO_ROWS, toupper((unsigned char)text[1]));
    if (!row)
        return NO_POINT;
    *cursor += 2;
    return point_at(column, (int)(row - AMDO_ROWS));
}

Point notation_scan_point(Notation notation, int size, const char **cursor) {
    Point point = notation.style == NOTATION_AMDO ? scan_amdo_point(cursor) : point_scan(cursor);
    return turned(symmetry_inverse(notation.view), size, point);
}

void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move) {
    static const RecordFormat FORMATS[] = {FORMAT_MOVES, FORMAT_ABA, FORMAT_AMDO};
    Move shown = symmetry_move(notation.view, before->rules.size, move);
    record_write_move(out, FORMATS[notation.style], &shown, before->side);
}
