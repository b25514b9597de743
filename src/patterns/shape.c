#include "patterns/shape.h"

#include "base/text.h"

#include <string.h>

// The next character, with full-width forms as ASCII. Line ends stay.
static uint32_t next_character(const char **cursor) {
    uint32_t character;
    do
        character = text_next_character(cursor);
    while (text_is_invisible(character));
    return character == '\n' ? character : text_fold_character(character);
}

// 0 for a character that is no point of a shape.
static char point_symbol(uint32_t character) {
    if (character == 'x' || character == 'o')
        return (char)(character - 'a' + 'A');
    return character < 0x80 && strchr("XO.?", (int)character) ? (char)character : 0;
}

// Reads a row, which may be blank, and gives the character that ends it.
static bool read_row(char row[MAX_BOARD_SIZE + 1], int number, const char **cursor, uint32_t *end,
                     Error *error) {
    int width = 0, words = 0;
    for (bool after_space = true;; after_space = *end == ' ') {
        const char *start = *cursor;
        *end = next_character(cursor);
        if (!*end || *end == '/' || *end == '|' || *end == '\n')
            break;
        if (*end == ' ')
            continue;
        if (!point_symbol(*end))
            return error_set(error, "row %d has '%s', where a point is X, O, . or ?", number,
                             text_excerpt_of(start, (size_t)(*cursor - start)).text);
        if (width == MAX_BOARD_SIZE)
            return error_set(error, "row %d has more than %d points", number, MAX_BOARD_SIZE);
        row[width++] = point_symbol(*end);
        words += after_space;
    }
    row[width] = '\0';
    // "X X O" is one row, but "XX XO" may be meant as two.
    return words <= 1 || words == width ||
           error_set(error, "row %d has a space inside; put / between rows", number);
}

static bool add_row(ShapeForm *form, const char *row, Error *error) {
    int width = (int)strlen(row);
    if (form->height == MAX_BOARD_SIZE)
        return error_set(error, "a shape may have at most %d rows", MAX_BOARD_SIZE);
    if (!width)
        return error_set(error, "row %d is empty", form->height + 1);
    if (form->height && width != form->width)
        return error_set(error, "row %d has a width of %d, but row 1 of %d; fill up with ?",
                         form->height + 1, width, form->width);
    form->width = width;
    memcpy(form->rows[form->height++], row, (size_t)width + 1);
    return true;
}

static bool read_form(ShapeForm *form, const char **cursor, uint32_t *end, Error *error) {
    bool asks_something = false;
    uint32_t before = '\n';
    do {
        char row[MAX_BOARD_SIZE + 1];
        if (!read_row(row, form->height + 1, cursor, end, error))
            return false;
        bool is_blank_line = !*row && (*end == '\n' || (before == '\n' && *end != '/'));
        if (!is_blank_line && !add_row(form, row, error))
            return false;
        asks_something |= row[strspn(row, "?")] != '\0';
        before = *end;
    } while (*end && *end != '|');
    return asks_something || error_set(error, "a shape needs a point that is X, O or .");
}

bool shape_parse(DrawnShape *shape, const char *text, Error *error) {
    *shape = (DrawnShape){.at = NO_POINT};
    for (uint32_t end = '|'; end;) {
        if (shape->form_count == MAX_SHAPE_FORMS)
            return error_set(error, "a shape may have at most %d forms", MAX_SHAPE_FORMS);
        if (!read_form(&shape->forms[shape->form_count++], &text, &end, error))
            return shape->form_count > 1 && error_prefix(error, "form %d: ", shape->form_count);
    }
    return true;
}

void shape_add_text(Buffer *out, const DrawnShape *shape) {
    for (int i = 0; i < shape->form_count; i++)
        for (int row = 0; row < shape->forms[i].height; row++)
            buffer_printf(out, "%s%s", row ? "/" : i ? "|" : "", shape->forms[i].rows[row]);
}

bool shape_form_fits(const ShapeForm *form, Point corner, int size) {
    if (corner == NO_POINT)
        corner = point_at(0, size - 1);
    return point_on_board(corner, size) && point_column(corner) + form->width <= size &&
           point_row(corner) + 1 >= form->height;
}

bool shape_parse_corner(const DrawnShape *shape, const char *text, Point *corner, Error *error) {
    Buffer folded = {0};
    text_add_folded(&folded, text);
    const char *cursor = folded.data ? text_trim(folded.data) : "";
    Point point = point_scan(&cursor);
    bool is_point = point != NO_POINT && !*cursor;
    buffer_destroy(&folded);
    if (!is_point)
        return error_set(error, "expected a point such as f8, not '%s'", text_excerpt(text).text);
    for (const ShapeForm *form = shape->forms; form < shape->forms + shape->form_count; form++)
        if (!shape_form_fits(form, point, MAX_BOARD_SIZE))
            return error_set(error, "with its top left point on %s, a %dx%d shape leaves the board",
                             point_text(point).text, form->width, form->height);
    *corner = point;
    return true;
}
