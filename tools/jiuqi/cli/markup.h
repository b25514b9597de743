// What the pictures and pages that commands write have in common.
#pragma once

#include "base/buffer.h"

// Adds a user's text so that it stays one line of text between the tags of SVG or HTML.
void markup_add_escaped(Buffer *out, const char *text);

// Opens an SVG picture whose text is centred. "</svg>" ends it.
void markup_begin_svg(Buffer *out, int width, int height, const char *background);
