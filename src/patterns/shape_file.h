// Named shapes: the built-in ones, and users' YAML files.
#pragma once

#include "patterns/shape.h"

enum { SHAPE_FILE_FORMAT = 1, MAX_NAMED_SHAPES = 100 };

// Starts zeroed.
typedef struct {
    DrawnShape *items;
    int count, capacity;
} ShapeSet;

void shapes_destroy(ShapeSet *set);

// Adds the shapes of a file, or on failure none. `encoding` may be NULL.
bool shapes_load(ShapeSet *set, const char *path, const char *encoding, Error *error);

// Initialises `shape` from a name in `set`, a built-in name, or rows.
bool shape_from_text(DrawnShape *shape, const ShapeSet *set, const char *text, Error *error);
