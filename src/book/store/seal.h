// The trailer that vouches for a book file, against accidents and not forgery. LMDB trusts its
// pages and can crash on a damaged one, so no file is handed to it before its seal has been
// checked.
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { BOOK_FORMAT = 3 };

// Adds the seal to the end of a finished file, open for reading and writing.
bool seal_append(FILE *file, const char *path, Error *error);

// Tells apart a missing, foreign, cut, newer and damaged file.
bool seal_check(const char *path, Error *error);
