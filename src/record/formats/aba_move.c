#include "record/formats/aba_move.h"
#include "base/ascii.h"
#include "base/text.h"
#include "notation/text_scan.h"

bool aba_at_point(const char *text) {
    const unsigned char *signs = (const unsigned char *)text;
    if (!ascii_isdigit(signs[0]))
        return ascii_isalpha(signs[0]) && ascii_isdigit(signs[1]);
    signs += 1 + (ascii_isdigit(signs[1]) != 0);
    return ascii_isalpha(signs[0]) && !ascii_isalpha(signs[1]);
}

// Reads "G7" or "7G".
static Point scan_either_point(const char **cursor) {
    if (!ascii_isdigit(**cursor) || !aba_at_point(*cursor))
        return point_scan(cursor);
    const char *next = *cursor;
    int row = scan_number(&next) - 1;
    int column = ascii_tolower(*next) - 'a';
    if (row < 0 || row >= MAX_BOARD_SIZE || column >= MAX_BOARD_SIZE)
        return NO_POINT;
    *cursor = next + 1;
    return point_at(column, row);
}

Colour aba_scan_side(const char **cursor) {
    if (scan_one_of(cursor, "w|白方|白棋|白|white"))
        return WHITE;
    return scan_one_of(cursor, "b|黑方|黑棋|黑|black") ? BLACK : NO_COLOUR;
}

static bool scan_side(const char **cursor, AbaLabel *label) {
    const char *start = skip_any(*cursor, " ");
    label->colour = aba_scan_side(cursor);
    label->in_words = *cursor - start > 1;
    return label->colour != NO_COLOUR;
}

// "一手" is as likely "a move" as "move 1", so numerals count only after "第" or right after a
// side.
static bool scan_index(const char **cursor, AbaLabel *label, bool after_side) {
    const char *next = *cursor;
    bool ordinal = scan_word(&next, "第");
    label->index = scan_number(&next);
    bool in_digits = label->index >= 0;
    if (!in_digits && (ordinal || after_side))
        label->index = scan_chinese_number(&next);
    if (label->index < 0)
        return false;
    if (in_digits || ordinal)
        scan_one_of(&next, "手|步");
    *cursor = next;
    return true;
}

bool aba_scan_label(const char **cursor, AbaLabel *label) {
    const char *next = *cursor;
    bool index_first = scan_index(&next, label, false);
    if (index_first)
        next = skip_any(next, " .,");
    if (!scan_side(&next, label) || (!index_first && !scan_index(&next, label, true)))
        return false;
    label->colon = scan_word(&next, ":");
    if (!label->colon) {
        const char *point = skip_any(next, " .,");
        if (point == next && !label->in_words)
            return false;
        next = point;
        if (scan_either_point(&point) == NO_POINT)
            return false;
    }
    *cursor = skip_any(next, " ");
    return true;
}

// "B2:" after a comma is the next move, not one more point.
static bool at_label(const char *cursor) {
    AbaLabel label;
    return aba_scan_label(&cursor, &label) && label.colon;
}

static bool at_point(const char *cursor) {
    cursor = skip_any(cursor, " ");
    return aba_at_point(cursor) && !at_label(cursor);
}

static bool scan_point(const char **cursor, WrittenPoints *list, Colour colour, Error *error) {
    const char *start = skip_any(*cursor, " ");
    const char *end = start;
    Point point = scan_either_point(&end);
    if (point != NO_POINT && !ascii_isdigit(*end)) {
        *cursor = end;
        return written_add(list, point, colour, error);
    }
    if (!*start)
        return error_set(error, "a point is missing at the end");
    return error_set(error, "'%s' is not a point from A1 to N14",
                     text_excerpt_of(start, 1 + strcspn(start + 1, " ,-;")).text);
}

// Takes a comma only if a point follows it.
static bool scan_comma(const char **cursor) {
    const char *next = *cursor;
    if (!scan_word(&next, ",") || !at_point(next))
        return false;
    *cursor = next;
    return true;
}

static bool scan_joint(const char **cursor) {
    const char *next = skip_any(*cursor, " ");
    if (*next != '-')
        return scan_comma(cursor);
    *cursor = skip_any(next, "-");
    scan_word(cursor, ">");
    return true;
}

// Reads "TC-D6,E5" if `name` is next. `*found` says whether it was.
static bool scan_list(const char **cursor, const char *name, WrittenPoints *list, bool *found,
                      Error *error) {
    const char *next = skip_any(*cursor, " ,");
    if (!scan_word(&next, name))
        return true;
    *found = true;
    *cursor = skip_any(next, " -:");
    do {
        if (!scan_point(cursor, list, NO_COLOUR, error))
            return false;
    } while (scan_comma(cursor));
    return true;
}

bool aba_scan_body(const char **cursor, Colour mover, WrittenMove *written, Error *error) {
    written_init(written);
    do {
        if (!scan_point(cursor, &written->path, mover, error))
            return false;
    } while (scan_joint(cursor));
    for (bool more = true; more;) {
        more = false;
        if (!scan_list(cursor, "TC", &written->jumped, &more, error) ||
            !scan_list(cursor, "FC", &written->removed, &more, error))
            return false;
    }
    return true;
}

bool aba_scan_move(const char **cursor, WrittenMove *written, Error *error) {
    AbaLabel label;
    if (!aba_scan_label(cursor, &label))
        label = (AbaLabel){.colour = NO_COLOUR, .index = NO_INDEX};
    bool ok = aba_scan_body(cursor, label.colour, written, error);
    written->index = label.index;
    return ok;
}

bool aba_check_move_end(const char *cursor, Error *error) {
    const char *next = skip_any(cursor, ABA_PUNCTUATION);
    AbaLabel label;
    if (aba_scan_label(&(const char *){next}, &label))
        return true;
    bool attached = next == cursor && ascii_isalnum(*next);
    bool point = ascii_isalpha(*next) && aba_at_point(next);
    if (!attached && !point && !is_one_of(*next, "->/"))
        return true;
    return error_set(error, "unexpected '%s' after the move", text_excerpt(next).text);
}

Mark aba_scan_mark(const char **cursor) {
    const char *start = skip_any(*cursor, " ");
    size_t length = strspn(start, "!?");
    Mark mark = MARK_NONE;
    if (length > 0 && mark_parse(text_excerpt_of(start, length).text, &mark))
        *cursor = start + length;
    return mark;
}

static void write_point(Buffer *out, const char *before, Point point) {
    buffer_printf(out, "%s%c%d", before, 'A' + point_column(point), point_row(point) + 1);
}

void aba_write_move(Buffer *out, const Move *move) {
    for (int i = 0; i < move->path_length; i++)
        write_point(out, i ? "→" : "", move->path[i]);
    for (int hop = 0; hop < move_hop_count(move); hop++)
        write_point(out, hop ? "，" : " TC-", move_jumped(move, hop));
    for (int i = 0; i < move->removal_count; i++)
        write_point(out, i ? "，" : " FC-", move->removals[i]);
}
