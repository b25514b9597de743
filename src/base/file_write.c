#include "base/file_write.h"

#include "base/file.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_DRAFTS = 100, LOCK_POLL_MS = 20 };

// Opens and locks the file at `path`. Fails with EWOULDBLOCK if another holds it, or has just
// renamed or removed it.
static int claim(const char *path) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        return -1;
    struct stat held;
    struct stat named;
    int failure = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (!failure &&
        (fstat(descriptor, &held) != 0 || stat(path, &named) != 0 || held.st_ino != named.st_ino))
        failure = EWOULDBLOCK;
    if (!failure)
        return descriptor;
    close(descriptor);
    errno = failure;
    return -1;
}

// The length of the folder in `path`, with its final slash.
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

// Takes the first draft name that no living writer holds, so that what a killed one left behind is
// used again rather than piling up.
static FILE *open_draft(Replacement *replacement) {
    const char *path = replacement->path;
    int folder = folder_length(path);
    for (int number = 0; number < MAX_DRAFTS; number++) {
        char *name;
        if (asprintf(&name, "%.*s.%s.draft%d", folder, path, path + folder, number) < 0)
            return NULL;
        int descriptor = claim(name);
        if (descriptor >= 0) {
            replacement->draft_path = name;
            FILE *stream = ftruncate(descriptor, 0) == 0 ? fdopen(descriptor, "w+b") : NULL;
            if (!stream)
                close(descriptor);
            return stream;
        }
        free(name);
        if (errno != EWOULDBLOCK && errno != EACCES)
            break;
    }
    return NULL;
}

bool replacement_begin(Replacement *replacement, const char *path, Error *error) {
    char *resolved = realpath(path, NULL);
    *replacement = (Replacement){.path = resolved ? resolved : strdup(path)};
    struct stat old;
    bool existed = stat(path, &old) == 0;
    if (replacement->path && (!existed || access(path, W_OK) == 0))
        replacement->stream =
            existed && !S_ISREG(old.st_mode) ? fopen(path, "wbe") : open_draft(replacement);
    if (!replacement->stream) {
        file_error(error, path, "write");
        replacement_abandon(replacement);
        return false;
    }
    if (existed && replacement->draft_path)
        fchmod(fileno(replacement->stream), old.st_mode & 0777);
    return true;
}

// Makes a rename outlast a power cut, where the file system can.
static void sync_folder(const char *path) {
    char *folder = strndup(path, (size_t)folder_length(path));
    int descriptor = folder ? open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

bool replacement_commit(Replacement *replacement, Error *error) {
    bool ok = fflush(replacement->stream) == 0 && !ferror(replacement->stream);
    if (ok && replacement->draft_path)
        ok = fsync(fileno(replacement->stream)) == 0 &&
             rename(replacement->draft_path, replacement->path) == 0;
    if (!ok) {
        file_error(error, replacement->path, "write");
    } else if (replacement->draft_path) {
        sync_folder(replacement->path);
        free(replacement->draft_path);
        replacement->draft_path = NULL;
    }
    replacement_abandon(replacement);
    return ok;
}

void replacement_abandon(Replacement *replacement) {
    if (replacement->draft_path)
        unlink(replacement->draft_path);
    if (replacement->stream)
        fclose(replacement->stream);
    free(replacement->draft_path);
    free(replacement->path);
    *replacement = (Replacement){0};
}

bool file_replace(const char *path, const void *bytes, size_t count, Error *error) {
    Replacement replacement;
    if (!replacement_begin(&replacement, path, error))
        return false;
    if (count > 0)
        fwrite(bytes, 1, count, replacement.stream);
    return replacement_commit(&replacement, error);
}

bool file_append(const char *path, const void *bytes, size_t count, Error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return file_error(error, path, "write");
    flock(descriptor, LOCK_EX);
    off_t old_size = lseek(descriptor, 0, SEEK_END);
    bool ok = true;
    for (size_t done = 0; ok && done < count;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            ok = file_error(error, path, "write");
    }
    if (!ok && file_size(path) > old_size && ftruncate(descriptor, old_size) != 0)
        file_error(error, path, "take back a failed write");
    close(descriptor);
    return ok;
}

bool file_lock(FileLock *lock, const char *path, bool wait, Error *error) {
    *lock = (FileLock){0};
    char *resolved = realpath(path, NULL); // every name of a file leads to one lock
    char *name;
    int length = asprintf(&name, "%s.lock", resolved ? resolved : path);
    free(resolved);
    if (length < 0)
        return error_set(error, "%s: out of memory", path);
    int descriptor;
    while ((descriptor = claim(name)) < 0 && errno == EWOULDBLOCK && wait && !interrupt_requested())
        clock_sleep_ms(LOCK_POLL_MS);
    if (descriptor >= 0) {
        *lock = (FileLock){descriptor, name};
        return true;
    }
    if (errno == EWOULDBLOCK)
        error_set(error, "%s: in use by another process", path);
    else
        file_error(error, path, "lock");
    free(name);
    return false;
}

void file_unlock(FileLock *lock) {
    if (!lock->path)
        return;
    unlink(lock->path);
    close(lock->descriptor);
    free(lock->path);
    *lock = (FileLock){0};
}

bool file_truncate(const char *path, int64_t count, Error *error) {
    return truncate(path, count) == 0 || file_error(error, path, "shorten");
}
