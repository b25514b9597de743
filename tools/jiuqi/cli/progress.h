// A progress bar on standard error, drawn only on a terminal and only once the work takes a while.
#pragma once

#include "base/error.h"

#include <stdint.h>

// For one thread at a time.
typedef struct {
    const char *label;
    int64_t total; // 0 when it is not known
    double started_ms;
    double drawn_ms;
    bool enabled;
    bool visible;
} Progress;

void progress_init(Progress *progress, const char *label, int64_t total);
// Cheap enough to call for every item. The text follows the bar, as in "%d games".
void progress_update(Progress *progress, int64_t done, const char *format, ...) PRINTF_LIKE(3);
// Wipes the bar: at the end, or before printing a result. A later update draws it again.
void progress_clear(Progress *progress);
