// Large zeroed blocks straight from the system, for arrays that are read at random.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Aligned to a page, and in huge pages where the system has them. NULL on failure.
void *memory_map(size_t bytes);
// Takes NULL too.
void memory_unmap(void *block, size_t bytes);

// What the machine has, or its container allows.
uint64_t memory_total_bytes(void);
