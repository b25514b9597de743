// A shape as users draw it, in rows from the top: "XX?/XO.". See docs/find.md.
#pragma once

#include "base/buffer.h"
#include "rules/point.h"
#include "rules/rules.h"

enum { MAX_SHAPE_FORMS = 4, MAX_SHAPE_NAME_BYTES = 63 };

// What a shape asks of a point. The holder is the side that has the shape.
enum { SHAPE_HOLDER = 'X', SHAPE_OTHER = 'O', SHAPE_EMPTY = '.', SHAPE_ANY = '?' };

typedef struct {
    int width, height;
    char rows[MAX_BOARD_SIZE][MAX_BOARD_SIZE + 1];
} ShapeForm;

typedef struct {
    char name[MAX_SHAPE_NAME_BYTES + 1]; // may be empty
    ShapeForm forms[MAX_SHAPE_FORMS];    // any one will do; they share their top left point
    int form_count;
    Point at;            // of that point, or NO_POINT for anywhere
    bool is_single_gate; // so its empty point must not be a double gate
} DrawnShape;

// Initialises `shape`, without a name or a place. '/' or a line end splits rows, and '|' forms.
bool shape_parse(DrawnShape *shape, const char *text, Error *error);
// Adds the text that shape_parse() reads.
void shape_add_text(Buffer *out, const DrawnShape *shape);

// Reads a point as people type it. It must leave room for the shape below and to the right.
bool shape_parse_corner(const DrawnShape *shape, const char *text, Point *corner, Error *error);

// Whether a board has room for the form with its top left point at `corner`, or anywhere if that
// is NO_POINT.
bool shape_form_fits(const ShapeForm *form, Point corner, int size);
