// A book file in the making: filled in the order of its keys beside the old one, then sealed and
// renamed over it. So a write lands whole or not at all.
#pragma once

#include "base/file_write.h"
#include "book/store/schema.h"

#include <lmdb.h>

typedef struct {
    Replacement file;
    MDB_env *environment;
    MDB_txn *batch;
    MDB_dbi tables[DATABASE_COUNT];
    size_t batch_bytes;
} BookDraft;

bool draft_begin(BookDraft *draft, const char *path, Error *error);
// Within a database, each key must be greater than the last.
bool draft_append(BookDraft *draft, BookDatabase table, const void *key, size_t key_size,
                  const Buffer *value, Error *error);
bool draft_publish(BookDraft *draft, Error *error);
// Call this in every case. Unless the draft was published, the old file stays as it was.
void draft_destroy(BookDraft *draft);
