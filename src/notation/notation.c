#include "notation/notation.h"

#include "base/ascii.h"
#include "record/hex_point.h"
#include "record/writer.h"

const char *const NOTATION_STYLE_NAMES[] = {"standard", "aba", "amdo", "hex", NULL};
const char *const NOTATION_VIEW_NAMES[] = {"normal",        "half-turn",      "diagonal",
                                           "anti-diagonal", "mirror-letters", "mirror-numbers",
                                           "turn-left",     "turn-right",     NULL};

static Point turned(Symmetry symmetry, int size, Point point) {
    return point_on_board(point, size) ? symmetry_point(symmetry, size, point) : point;
}

static HexRows rows_of(Notation notation) {
    return notation.style == NOTATION_HEX ? ROWS_FROM_1 : ROWS_FROM_0;
}

PointText notation_point(Notation notation, int size, Point point, Colour colour) {
    point = turned(notation.view, size, point);
    if (notation_is_hex(notation.style))
        return hex_point_text(point, colour, rows_of(notation));
    PointText name = point_text(point);
    if (notation.style == NOTATION_ABA)
        name.text[0] = (char)ascii_toupper(name.text[0]);
    return name;
}

Point notation_scan_point(Notation notation, int size, const char **cursor) {
    Point point = notation_is_hex(notation.style) ? hex_point_scan(cursor, rows_of(notation))
                                                  : point_scan(cursor);
    return turned(symmetry_inverse(notation.view), size, point);
}

// As GongJiu writes it: without the jumped stones, and all in the mover's case.
static void add_hex_move(Buffer *out, const Move *move, Colour mover) {
    for (int i = 0; i < move->path_length; i++)
        buffer_printf(out, "%s%s", i ? "-" : "",
                      hex_point_text(move->path[i], mover, ROWS_FROM_1).text);
    for (int i = 0; i < move->removal_count; i++)
        buffer_printf(out, ",%s", hex_point_text(move->removals[i], mover, ROWS_FROM_1).text);
}

void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move) {
    static const RecordFormat FORMATS[] = {FORMAT_MOVES, FORMAT_ABA, FORMAT_AMDO};
    Move shown = symmetry_move(notation.view, before->rules.size, move);
    if (notation.style == NOTATION_HEX)
        add_hex_move(out, &shown, before->side);
    else
        record_write_move(out, FORMATS[notation.style], &shown, before->side);
}
