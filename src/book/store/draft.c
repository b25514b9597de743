#include "book/store/draft.h"

#include "base/file.h"
#include "book/store/seal.h"
#include "book/store/storage.h"
#include "os/disk.h"
#include "os/interrupt.h"

#include <errno.h>

enum {
    BATCH_BYTES = 2 << 20, // LMDB holds a transaction's pages on the heap
    RECORD_OVERHEAD = 16,
    MAP_HEADROOM = 4 // times a batch, for half-empty pages and the tree above them
};

static bool check_status(const BookDraft *draft, int status, Error *error) {
    // LMDB reports a write that stops short, as on a disk that fills up, as EIO.
    return status == MDB_SUCCESS ||
           error_set(error, "%s: cannot write the book: %s%s", draft->file.path,
                     book_failure_text(status), status == EIO ? tr(" (is the disk full?)") : "");
}

static int end_batch(BookDraft *draft) {
    int status = draft->batch ? mdb_txn_commit(draft->batch) : MDB_SUCCESS;
    draft->batch = NULL;
    draft->batch_bytes = 0;
    return status;
}

static int measure(const BookDraft *draft, MDB_envinfo *info, MDB_stat *statistics) {
    int status = mdb_env_info(draft->environment, info);
    return status ? status : mdb_env_stat(draft->environment, statistics);
}

// A full map would ruin the transaction, so the map grows beforehand by more than it can need.
static int begin_batch(BookDraft *draft, size_t first_record_bytes) {
    MDB_envinfo info = {0};
    MDB_stat statistics = {0};
    int status = measure(draft, &info, &statistics);
    if (status)
        return status;
    size_t more_pages = MAP_HEADROOM * (BATCH_BYTES + first_record_bytes) / statistics.ms_psize;
    status = mdb_env_set_mapsize(draft->environment,
                                 (info.me_last_pgno + more_pages) * statistics.ms_psize);
    return status ? status : mdb_txn_begin(draft->environment, NULL, 0, &draft->batch);
}

bool draft_begin(BookDraft *draft, const char *path, Error *error) {
    *draft = (BookDraft){0};
    if (!replacement_begin(&draft->file, path, error))
        return false;
    if (!draft->file.draft_path)
        return error_set(error, "%s: a book must be an ordinary file", path);
    // Nobody else uses the draft, and it is flushed once, when it is published.
    unsigned flags = MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC;
    int status = mdb_env_create(&draft->environment);
    status = status ? status : mdb_env_set_maxdbs(draft->environment, DATABASE_COUNT);
    status =
        status ? status : mdb_env_open(draft->environment, draft->file.draft_path, flags, 0666);
    status = status ? status : begin_batch(draft, 0);
    for (int table = 0; !status && table < DATABASE_COUNT; table++)
        status = mdb_dbi_open(draft->batch, database_name((BookDatabase)table), MDB_CREATE,
                              &draft->tables[table]);
    return check_status(draft, status, error);
}

bool draft_append(BookDraft *draft, BookDatabase table, const void *key, size_t key_size,
                  const Buffer *value, Error *error) {
    if (interrupt_requested())
        return error_set(error, "interrupted");
    if (!buffer_check(value, error))
        return false;
    size_t bytes = key_size + value->length + RECORD_OVERHEAD;
    int status = MDB_SUCCESS;
    if (draft->batch_bytes + bytes > BATCH_BYTES) {
        status = end_batch(draft);
        status = status ? status : begin_batch(draft, bytes);
    }
    draft->batch_bytes += bytes;
    MDB_val name = {key_size, (void *)key}, data = {value->length, (void *)buffer_text(value)};
    status =
        status ? status : mdb_put(draft->batch, draft->tables[table], &name, &data, MDB_APPEND);
    return check_status(draft, status, error);
}

static void close_environment(BookDraft *draft) {
    if (draft->batch)
        mdb_txn_abort(draft->batch);
    if (draft->environment)
        mdb_env_close(draft->environment);
    draft->batch = NULL;
    draft->environment = NULL;
}

bool draft_publish(BookDraft *draft, Error *error) {
    MDB_envinfo info = {0};
    MDB_stat statistics = {0};
    int status = end_batch(draft);
    if (!check_status(draft, status ? status : measure(draft, &info, &statistics), error))
        return false;
    close_environment(draft);
    // On Windows LMDB pads the file to the size of its map.
    if (!disk_resize(draft->file.stream, (int64_t)(info.me_last_pgno + 1) * statistics.ms_psize))
        return file_error(error, draft->file.path, "write");
    return seal_append(draft->file.stream, draft->file.path, error) &&
           replacement_commit(&draft->file, error);
}

void draft_destroy(BookDraft *draft) {
    close_environment(draft);
    replacement_abandon(&draft->file);
}
