// A book's lines as one HTML page to print and hand out, which needs no other file.
#pragma once

#include "jiuqi/book/book_text.h"

enum { MAX_HANDOUT_DIAGRAMS = 3000 };

bool handout_add(Buffer *out, const RootedLines *rooted, const char *title, Error *error);
