// An external merge sort, for more items than memory holds: sorted runs go to a scratch file and
// are merged as they are read back. It is stable.
#pragma once

#include "book/store/bytes.h"

typedef struct Sorter Sorter;

// Items are ordered by their first `key_size` bytes, at least 8. About `run_bytes` stay in memory.
enum { SORTER_RUN_BYTES = 8 << 20 };
Sorter *sorter_create(size_t key_size, size_t run_bytes, Error *error);
void sorter_destroy(Sorter *sorter);

bool sorter_add(Sorter *sorter, const Buffer *item, Error *error);
int64_t sorter_count(const Sorter *sorter);

// Visits every item in order, until `visit` fails. They stay, and more may be added afterwards.
typedef bool ItemVisitor(Bytes item, void *context, Error *error);
bool sorter_visit(Sorter *sorter, ItemVisitor *visit, void *context, Error *error);
