// What the fuzz targets share. Besides not crashing, each checks that what was accepted is usable.
#pragma once

#include "base/buffer.h"
#include "engine/engine.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// The input as a string, for the caller to free.
char *fuzz_text(const uint8_t *data, size_t size);
// Cuts the next line off `*text`; "" at the end.
char *fuzz_next_line(char **text);
// The path of a file in memory that holds these bytes until the next call.
const char *fuzz_file(const void *bytes, size_t count);

// One engine serves all inputs, since making one takes far longer than reading one.
Engine *fuzz_engine(void);
// Searches briefly, and requires a legal move if there is one.
void fuzz_search(const Game *game);
