// Large zeroed blocks straight from the system, for tables that are read at random.
#pragma once

#include <stddef.h>

// Aligned to a page, and in huge pages where the system has them. NULL on failure.
void *memory_map(size_t bytes);
// Takes NULL too.
void memory_unmap(void *block, size_t bytes);
