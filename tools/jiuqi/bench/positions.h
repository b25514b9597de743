// The fixed positions of `jiuqi bench`, from games of the engine against itself.
#pragma once

// Ends with NULL.
extern const char *const BENCH_POSITIONS[];
