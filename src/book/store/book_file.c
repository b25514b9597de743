#include "book/store/book_file.h"

#include "base/file.h"
#include "book/store/seal.h"
#include "os/disk.h"
#include "os/interrupt.h"
#include "os/system.h"

#include <errno.h>

enum {
    BATCH_BYTES = 2 << 20, // LMDB holds a transaction's pages on the heap
    RECORD_OVERHEAD = 16,
    MAP_HEADROOM = 4 // times a batch, for half-empty pages and the tree above them
};

// A draft is flushed once, when it is published. Emscripten's maps are copies, which would miss
// what is written past them.
#ifdef __EMSCRIPTEN__
enum { DRAFT_FLAGS = MDB_NOSYNC | MDB_WRITEMAP };
#else
enum { DRAFT_FLAGS = MDB_NOSYNC };
#endif

static const char *const DATABASE_NAMES[DATABASE_COUNT] = {"meta", "patterns", "positions",
                                                           "games"};

// LMDB's own statuses are negative, and the system's positive.
static const char *status_text(int status) {
    return tr(status < 0 ? mdb_strerror(status) : system_failure_text(status));
}

// Nobody changes a published book or shares a draft, so neither needs LMDB's lock file. A book's
// folder may thus be read-only.
static int open_environment(MDB_env **environment, const char *path, unsigned flags) {
    int status = mdb_env_create(environment);
    status = status ? status : mdb_env_set_maxdbs(*environment, DATABASE_COUNT);
    // LMDB raises this to what the file needs, rather than take the writer's larger map.
    if (!status && flags & MDB_RDONLY)
        status = mdb_env_set_mapsize(*environment, 1);
    return status ? status
                  : mdb_env_open(*environment, path, MDB_NOSUBDIR | MDB_NOLOCK | flags, 0666);
}

static MDB_val value_of(Bytes bytes) {
    return (MDB_val){bytes.size, (void *)bytes.data};
}

// ---- Reading ----

static bool check_read(const BookFile *file, int status, Error *error) {
    return status == MDB_SUCCESS ||
           error_set(error, "%s: cannot read the book: %s", file->path, status_text(status));
}

static int open_databases(BookFile *file) {
    MDB_txn *transaction;
    int status = mdb_txn_begin(file->environment, NULL, MDB_RDONLY, &transaction);
    if (status)
        return status;
    for (int i = 0; !status && i < DATABASE_COUNT; i++) {
        MDB_stat statistics = {0};
        status = mdb_dbi_open(transaction, DATABASE_NAMES[i], 0, &file->databases[i]);
        status = status ? status : mdb_stat(transaction, file->databases[i], &statistics);
        file->record_counts[i] = (int64_t)statistics.ms_entries;
    }
    if (!status)
        return mdb_txn_commit(transaction); // keeps the handles open
    mdb_txn_abort(transaction);
    return status;
}

bool book_file_open(BookFile *file, const char *path, Error *error) {
    *file = (BookFile){.path = path};
    if (!seal_check(path, error))
        return false;
    int status = open_environment(&file->environment, path, MDB_RDONLY | MDB_NOTLS);
    return check_read(file, status ? status : open_databases(file), error);
}

void book_file_close(BookFile *file) {
    if (file->environment)
        mdb_env_close(file->environment);
}

// A transaction for each look-up costs little, and lets threads share the book.
bool book_file_get(const BookFile *file, BookDatabase database, Bytes key, Bytes *value) {
    MDB_txn *transaction;
    if (mdb_txn_begin(file->environment, NULL, MDB_RDONLY, &transaction) != MDB_SUCCESS)
        return false;
    MDB_val wanted = value_of(key), found = {0};
    int status = mdb_get(transaction, file->databases[database], &wanted, &found);
    mdb_txn_abort(transaction);
    *value = bytes_at(found.mv_data, found.mv_size);
    return status == MDB_SUCCESS || status == MDB_NOTFOUND;
}

bool book_cursor_open(BookCursor *cursor, const BookFile *file, BookDatabase database,
                      Error *error) {
    *cursor = (BookCursor){.file = file};
    int status = mdb_txn_begin(file->environment, NULL, MDB_RDONLY, &cursor->transaction);
    status = status
                 ? status
                 : mdb_cursor_open(cursor->transaction, file->databases[database], &cursor->cursor);
    return check_read(file, status, error) && book_cursor_next(cursor, error);
}

bool book_cursor_next(BookCursor *cursor, Error *error) {
    MDB_val key = {0}, value = {0};
    int status = mdb_cursor_get(cursor->cursor, &key, &value, MDB_NEXT);
    cursor->key = bytes_at(status ? NULL : key.mv_data, key.mv_size);
    cursor->value = bytes_at(value.mv_data, value.mv_size);
    return status == MDB_NOTFOUND || check_read(cursor->file, status, error);
}

void book_cursor_close(BookCursor *cursor) {
    if (cursor->cursor)
        mdb_cursor_close(cursor->cursor);
    if (cursor->transaction)
        mdb_txn_abort(cursor->transaction);
    *cursor = (BookCursor){0};
}

bool book_file_scan(const BookFile *file, BookDatabase database, RecordVisitor *visit,
                    void *context, Error *error) {
    BookCursor cursor;
    bool ok = book_cursor_open(&cursor, file, database, error);
    while (ok && cursor.key.data)
        ok = (!interrupt_requested() || error_set(error, "interrupted")) &&
             visit(cursor.key, cursor.value, context, error) && book_cursor_next(&cursor, error);
    book_cursor_close(&cursor);
    return ok;
}

bool book_file_damaged(const BookFile *file, BookDatabase database, Error *error) {
    return error_set(error, "%s: the book is damaged: a record in '%s' makes no sense", file->path,
                     DATABASE_NAMES[database]);
}

// ---- Writing ----

static bool check_write(const BookDraft *draft, int status, Error *error) {
    // LMDB reports a write that stops short, as on a disk that fills up, as EIO.
    return status == MDB_SUCCESS ||
           error_set(error, "%s: cannot write the book: %s%s", draft->file.path,
                     status_text(status), status == EIO ? tr(" (is the disk full?)") : "");
}

static int end_batch(BookDraft *draft) {
    int status = draft->batch ? mdb_txn_commit(draft->batch) : MDB_SUCCESS;
    draft->batch = NULL;
    memset(draft->ends, 0, sizeof draft->ends); // they go with their transaction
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
    int status = open_environment(&draft->environment, draft->file.draft_path, DRAFT_FLAGS);
    status = status ? status : begin_batch(draft, 0);
    for (int i = 0; !status && i < DATABASE_COUNT; i++)
        status = mdb_dbi_open(draft->batch, DATABASE_NAMES[i], MDB_CREATE, &draft->databases[i]);
    return check_write(draft, status, error);
}

bool draft_append(BookDraft *draft, BookDatabase database, Bytes key, Bytes value, Error *error) {
    if (interrupt_requested())
        return error_set(error, "interrupted");
    if (value.failed)
        return error_out_of_memory(error);
    size_t bytes = key.size + value.size + RECORD_OVERHEAD;
    int status = MDB_SUCCESS;
    if (draft->batch_bytes + bytes > BATCH_BYTES) {
        status = end_batch(draft);
        status = status ? status : begin_batch(draft, bytes);
    }
    draft->batch_bytes += bytes;
    MDB_val name = value_of(key), data = value_of(value);
    MDB_cursor **end = &draft->ends[database];
    if (!status && !*end)
        status = mdb_cursor_open(draft->batch, draft->databases[database], end);
    status = status ? status : mdb_cursor_put(*end, &name, &data, MDB_APPEND);
    return check_write(draft, status, error);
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
    if (!check_write(draft, status ? status : measure(draft, &info, &statistics), error))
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
