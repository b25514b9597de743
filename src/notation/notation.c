#include "notation/notation.h"

#include "base/ascii.h"
#include "base/text.h"

const char *const NOTATION_STYLE_NAMES[] = {"standard", "aba", "amdo", "hex", NULL};
const char *const NOTATION_VIEW_NAMES[] = {"normal",        "half-turn",      "diagonal",
                                           "anti-diagonal", "mirror-letters", "mirror-numbers",
                                           "turn-left",     "turn-right",     NULL};

static const char *const MARKS[] = {"", "!", "!!", "?", "??", "!?", "?!", NULL};

Point notation_turn_point(Symmetry symmetry, int size, Point point) {
    return point_on_board(point, size) ? symmetry_point(symmetry, size, point) : point;
}

static PointText point_name(NotationStyle style, Point point, Colour colour) {
    PointText name = point_text(point);
    if (notation_is_hex(style))
        name = (PointText){{name.text[0], notation_row_digits(style)[point_row(point)]}};
    if (notation_is_hex(style) ? colour == BLACK : style != NOTATION_STANDARD)
        name.text[0] = (char)ascii_toupper(name.text[0]);
    return name;
}

PointText notation_point(Notation notation, int size, Point point, Colour colour) {
    return point_name(notation.style, notation_turn_point(notation.view, size, point), colour);
}

static void write_point(Buffer *out, NotationStyle style, const char *before, Point point,
                        Colour colour) {
    PointText name = point_name(style, point, colour);
    if (style == NOTATION_STAGE)
        buffer_printf(out, "%s%c(%c,%s)", before, colour == NO_COLOUR ? 'O' : colour_letter(colour),
                      name.text[0], name.text + 1);
    else
        buffer_printf(out, "%s%s", before, name.text);
}

void notation_write_move(Buffer *out, NotationStyle style, const Move *move, Colour mover) {
    static const struct {
        const char *joint, *jumped, *removed, *comma;
    } SIGNS[] = {[NOTATION_ABA] = {"→", " TC-", " FC-", "，"},
                 [NOTATION_AMDO] = {"-", ",", ",", ","},
                 [NOTATION_HEX] = {"-", NULL, ",", ","},
                 [NOTATION_STAGE] = {"-", ",TC:", ",FC:", ","}};
    if (style == NOTATION_STANDARD) {
        buffer_add_text(out, move_text(move).text);
        return;
    }
    Colour captured = style == NOTATION_HEX ? mover : colour_other(mover);
    for (int i = 0; i < move->path_length; i++)
        write_point(out, style, i ? SIGNS[style].joint : "", move->path[i],
                    i && style == NOTATION_STAGE ? NO_COLOUR : mover);
    for (int hop = 0; SIGNS[style].jumped && hop < move_hop_count(move); hop++)
        write_point(out, style, hop ? SIGNS[style].comma : SIGNS[style].jumped,
                    move_jumped(move, hop), captured);
    // In `amdo`, a flight that listed the stone it flew over first could be taken for a jump.
    int first = style == NOTATION_AMDO && move->kind == MOVE_SLIDE &&
                move->removals[0] == move_jumped(move, 0);
    for (int i = 0; i < move->removal_count; i++)
        write_point(out, style, i ? SIGNS[style].comma : SIGNS[style].removed,
                    move->removals[(first + i) % move->removal_count], captured);
}

void notation_add_move(Buffer *out, Notation notation, const Position *before, const Move *move) {
    Move shown = symmetry_move(notation.view, before->rules.size, move);
    notation_write_move(out, notation.style, &shown, before->side);
}

const char *mark_text(Mark mark) {
    return MARKS[mark];
}

bool mark_parse(const char *text, Mark *mark) {
    int index = text_find_name(MARKS, text);
    if (index >= 0)
        *mark = (Mark)index;
    return index >= 0;
}
