#include "session/notation.h"

#include "base/ascii.h"

#include "record/amdo_point.h"
#include "record/writer.h"

const char *const NOTATION_STYLE_NAMES[] = {"standard", "aba", "amdo", NULL};
const char *const NOTATION_VIEW_NAMES[] = {"normal",        "half-turn",      "diagonal",
                                           "anti-diagonal", "mirror-letters", "mirror-numbers",
                                           "turn-left",     "turn-right",     NULL};

static Point turned(Symmetry symmetry, int size, Point point) {
    return point_on_board(point, size) ? symmetry_point(symmetry, size, point) : point;
}

PointText notation_point(Notation notation, int size, Point point, Colour colour) {
    point = turned(notation.view, size, point);
    if (notation.style == NOTATION_AMDO)
        return amdo_point_text(point, colour);
    PointText name = point_text(point);
    if (notation.style == NOTATION_ABA)
        name.text[0] = (char)ascii_toupper(name.text[0]);
    return name;
}

Point notation_scan_point(Notation notation, int size, const char **cursor) {
    Point point = notation.style == NOTATION_AMDO ? amdo_point_scan(cursor) : point_scan(cursor);
    return turned(symmetry_inverse(notation.view), size, point);
}

void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move) {
    static const RecordFormat FORMATS[] = {FORMAT_MOVES, FORMAT_ABA, FORMAT_AMDO};
    Move shown = symmetry_move(notation.view, before->rules.size, move);
    record_write_move(out, FORMATS[notation.style], &shown, before->side);
}
