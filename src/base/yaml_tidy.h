// Mends what hand-typed YAML gets wrong without leaving any doubt of its meaning: a full-width
// colon or no space after a key, tabs or wide spaces in the indent, a stray space before a key,
// the fence of a Markdown block. The inside of a value is never touched.
#pragma once

#include "base/buffer.h"

// Starts zeroed for each document.
typedef struct {
    bool started;
    int margin;       // the indent of the document's first line
    int value_column; // lines indented beyond this continue a value, if `value` is not VALUE_NONE
    enum { VALUE_NONE, VALUE_PLAIN, VALUE_OTHER } value;
} YamlTidier;

// Adds the line, with a line end.
void yaml_tidy_line(YamlTidier *tidier, const char *line, Buffer *out);
