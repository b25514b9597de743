// Tells the program's own reports from records, among which they often lie. They name moves, and
// would otherwise be read as games. Internal to src/record.
#pragma once

#include <stdbool.h>

// Whether the line begins a table or the JSON of results.
bool starts_report(const char *line);
