// Files for one test. Any failure fails the test, and all is cleaned up when the test ends.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Frees `memory` when the test ends, and returns it.
void *test_keep(void *memory);
// printf into a string that lasts until the test ends.
const char *test_format(const char *format, ...) PRINTF_LIKE(1);

// This test's own folder, made on first use. Its state folder is ../jiuqi.
const char *temp_folder(void);
// A path in that folder. The folders above it are made; the file is not.
const char *temp_path(const char *name);
// These write a file there and return its path.
const char *temp_write(const char *name, const char *text);
const char *temp_write_bytes(const char *name, const void *bytes, size_t count);

// The whole of a file, followed by a NUL. `count` may be NULL.
const char *test_read(const char *path, size_t *count);
