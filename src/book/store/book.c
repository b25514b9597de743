#include "book/store/book.h"

#include "base/file.h"
#include "book/store/seal.h"
#include "book/store/storage.h"
#include "os/interrupt.h"
#include "os/system.h"

#include <lmdb.h>
#include <stdlib.h>
#include <string.h>

// From the folder of the program or library: in the build tree, and in an installed one.
static const char *const DEFAULT_PLACES[] = {"/default.book", "/../share/jiuqi/default.book", NULL};

struct Book {
    Buffer path;
    MDB_env *environment;
    MDB_dbi tables[DATABASE_COUNT];
    BookInfo info;
    Race *race;
};

static bool book_default_path(Buffer *path, Error *error) {
    size_t start = path->length;
    if (!file_module_folder(path, error))
        return false;
    size_t folder_end = path->length;
    for (const char *const *place = DEFAULT_PLACES; *place; place++) {
        buffer_add_text(path, *place);
        if (!buffer_check(path, error))
            return false;
        if (file_exists(path->data + start))
            return true;
        buffer_truncate(path, folder_end);
    }
    return error_set_kind(
        error, ERROR_KIND_FILE,
        "the default book, default.book, is not in %s or ../share/jiuqi from there",
        path->data + start);
}

const char *book_failure_text(int status) {
    return tr(status < 0 ? mdb_strerror(status) : system_failure_text(status));
}

static bool check_status(const Book *book, int status, Error *error) {
    return status == MDB_SUCCESS || error_set(error, "%s: cannot read the book: %s",
                                              book_path(book), book_failure_text(status));
}

static int open_tables(Book *book) {
    MDB_txn *transaction;
    int status = mdb_txn_begin(book->environment, NULL, MDB_RDONLY, &transaction);
    if (status)
        return status;
    MDB_stat counts[DATABASE_COUNT] = {0};
    for (int table = 0; !status && table < DATABASE_COUNT; table++) {
        status =
            mdb_dbi_open(transaction, database_name((BookDatabase)table), 0, &book->tables[table]);
        status = status ? status : mdb_stat(transaction, book->tables[table], &counts[table]);
    }
    if (status) {
        mdb_txn_abort(transaction);
        return status;
    }
    book->info.positions = (int64_t)counts[DATABASE_POSITIONS].ms_entries;
    book->info.games = (int64_t)counts[DATABASE_GAMES].ms_entries;
    return mdb_txn_commit(transaction); // keeps the handles open
}

// A published book never changes, so it needs no lock file, and its folder may be read-only.
static int open_environment(Book *book) {
    int status = mdb_env_create(&book->environment);
    status = status ? status : mdb_env_set_maxdbs(book->environment, DATABASE_COUNT);
    // LMDB raises this to what the file needs, rather than take the writer's larger map.
    status = status ? status : mdb_env_set_mapsize(book->environment, 1);
    status = status ? status
                    : mdb_env_open(book->environment, book_path(book),
                                   MDB_NOSUBDIR | MDB_RDONLY | MDB_NOLOCK | MDB_NOTLS, 0);
    return status ? status : open_tables(book);
}

static bool fetch_only_record(const Book *book, BookDatabase table, Bytes *value) {
    return book_fetch(book, table, database_name(table), strlen(database_name(table)), value) &&
           value->data;
}

static bool read_small_tables(Book *book, Error *error) {
    Bytes value;
    if (!fetch_only_record(book, DATABASE_META, &value) || !meta_decode(&book->info, value))
        return book_damaged(book, DATABASE_META, error);
    PatternSet patterns = {0};
    if (!fetch_only_record(book, DATABASE_PATTERNS, &value) || !patterns_decode(&patterns, value))
        return book_damaged(book, DATABASE_PATTERNS, error);
    book->race = race_create(&patterns, error);
    return book->race != NULL;
}

Book *book_open(const char *path, Error *error) {
    Book *book = calloc(1, sizeof *book);
    if (!book) {
        error_out_of_memory(error);
        return NULL;
    }
    if (path)
        buffer_add_text(&book->path, path);
    if ((path || book_default_path(&book->path, error)) && buffer_check(&book->path, error) &&
        seal_check(book_path(book), error) && check_status(book, open_environment(book), error) &&
        read_small_tables(book, error))
        return book;
    book_close(book);
    return NULL;
}

bool book_open_if_there(const char *path, Book **book, Error *error) {
    bool exists = file_exists(path) && file_size(path) != 0;
    *book = exists ? book_open(path, error) : NULL;
    return !exists || *book;
}

void book_close(Book *book) {
    if (!book)
        return;
    if (book->environment)
        mdb_env_close(book->environment);
    race_destroy(book->race);
    buffer_destroy(&book->path);
    free(book);
}

const char *book_path(const Book *book) {
    return buffer_text(&book->path);
}

const BookInfo *book_info(const Book *book) {
    return &book->info;
}

const Race *book_race(const Book *book) {
    return book->race;
}

static Bytes bytes_in(MDB_val value) {
    return (Bytes){value.mv_data, value.mv_size, false};
}

// A transaction for each look-up costs little, and lets threads share the book.
bool book_fetch(const Book *book, BookDatabase table, const void *key, size_t key_size,
                Bytes *value) {
    MDB_txn *transaction;
    if (mdb_txn_begin(book->environment, NULL, MDB_RDONLY, &transaction) != MDB_SUCCESS)
        return false;
    MDB_val wanted = {key_size, (void *)key}, found = {0};
    int status = mdb_get(transaction, book->tables[table], &wanted, &found);
    mdb_txn_abort(transaction);
    *value = bytes_in(found);
    return status == MDB_SUCCESS || status == MDB_NOTFOUND;
}

bool book_scan(const Book *book, BookDatabase table, RecordVisitor *visit, void *context,
               Error *error) {
    MDB_txn *transaction;
    if (!check_status(book, mdb_txn_begin(book->environment, NULL, MDB_RDONLY, &transaction),
                      error))
        return false;
    MDB_cursor *cursor = NULL;
    bool ok = check_status(book, mdb_cursor_open(transaction, book->tables[table], &cursor), error);
    while (ok) {
        MDB_val key, value;
        int status = mdb_cursor_get(cursor, &key, &value, MDB_NEXT);
        if (status == MDB_NOTFOUND)
            break;
        ok = check_status(book, status, error) &&
             (!interrupt_requested() || error_set(error, "interrupted")) &&
             visit(bytes_in(key), bytes_in(value), context, error);
    }
    if (cursor)
        mdb_cursor_close(cursor);
    mdb_txn_abort(transaction);
    return ok;
}

bool book_damaged(const Book *book, BookDatabase table, Error *error) {
    return error_set(error, "%s: the book is damaged: a record in '%s' makes no sense",
                     book_path(book), database_name(table));
}
