// A book's lines as one HTML page to print and hand out, which needs no other file.
#pragma once

#include "jiuqi/book/line_text.h"

enum { MAX_HANDOUT_DIAGRAMS = 3000 };

bool handout_add(Buffer *out, const LineStory *story, const char *title, Error *error);
