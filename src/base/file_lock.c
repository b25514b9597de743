#include "base/file_lock.h"

#include "base/file.h"
#include "os/clock.h"
#include "os/disk.h"
#include "os/interrupt.h"

#include <errno.h>
#include <stdlib.h>

enum { POLL_MS = 20 };

typedef enum { ATTEMPT_DONE, ATTEMPT_WAIT, ATTEMPT_FAILED } Attempt;

// The size of the lock file tells others what it is held for. A new one, still empty, is waited
// for.
static const int64_t SIZE_FOR[] = {[LOCK_TO_REPLACE] = 0, [LOCK_TO_OWN] = 1, [LOCK_TO_ADD] = 2};

static bool name_lock(const char *path, Buffer *name, Error *error) {
    char *resolved = disk_resolve(path); // every name of a file leads to one lock
    if (!resolved)
        return error_out_of_memory(error);
    const char *base = file_base_name(resolved);
    buffer_printf(name, "%.*s.%s.lock", (int)(base - resolved), resolved, base);
    free(resolved);
    return buffer_check(name, error);
}

// Why the lock file `name` could not be had, from errno.
static Attempt classify_failure(const char *path, const char *name, LockUse use, Error *error) {
    if (errno != EWOULDBLOCK) {
        if (use == LOCK_TO_ADD && (errno == EACCES || errno == EROFS))
            return ATTEMPT_DONE;
        file_error(error, path, "write");
        return ATTEMPT_FAILED;
    }
    int64_t size = file_size(name);
    if (use == LOCK_TO_ADD && size == SIZE_FOR[LOCK_TO_ADD])
        return ATTEMPT_DONE;
    error_set(error, "%s: in use by another process", path);
    return size > SIZE_FOR[LOCK_TO_REPLACE] ? ATTEMPT_FAILED : ATTEMPT_WAIT;
}

static Attempt try_lock(FileLock *lock, const char *path, LockUse use, Error *error) {
    *lock = (FileLock){0};
    if (file_exists(path) && file_size(path) < 0)
        return ATTEMPT_DONE;
    Buffer name = {0};
    bool named = name_lock(path, &name, error);
    FILE *file = named ? disk_claim(name.data) : NULL;
    if (file) {
        *lock = (FileLock){file, name.data};
        disk_resize(file, SIZE_FOR[use]); // if that fails, others wait instead of giving up
        return ATTEMPT_DONE;
    }
    Attempt attempt = named ? classify_failure(path, name.data, use, error) : ATTEMPT_FAILED;
    buffer_destroy(&name);
    return attempt;
}

bool file_lock(FileLock *lock, const char *path, LockUse use, Error *error) {
    Attempt attempt;
    while ((attempt = try_lock(lock, path, use, error)) == ATTEMPT_WAIT && !interrupt_requested())
        clock_sleep_ms(POLL_MS);
    return attempt == ATTEMPT_DONE;
}

void file_unlock(FileLock *lock) {
    if (!lock->path)
        return;
    disk_remove(lock->path);
    fclose(lock->file);
    free(lock->path);
    *lock = (FileLock){0};
}

bool file_lock_foresee(const char *path, bool *waits, Error *error) {
    FileLock lock;
    Attempt attempt = try_lock(&lock, path, LOCK_TO_REPLACE, error);
    file_unlock(&lock);
    *waits = attempt == ATTEMPT_WAIT;
    return attempt != ATTEMPT_FAILED;
}
