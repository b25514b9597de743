// Finds out, by trying it in memory, whether games can be added to the end of a file of records.
#pragma once

#include "base/error.h"
#include "record/format.h"
#include "rules/rules.h"

// Passes if the file is UTF-8, its games are in `format`, and with one more game all read back.
// `*joint` is then what must come before that game: a line end, or "".
bool appending_check(const char *path, RecordFormat format, const Rules *rules, const char **joint,
                     Error *error);
