#include "base/file_write.h"

#include "base/file.h"
#include "os/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DRAFTS = 100 };

static int folder_length(const char *path) {
    return (int)(file_base_name(path) - path);
}

// Takes the first draft name that no living writer holds, so that what a killed one left behind is
// used again rather than piling up.
static FILE *open_draft(Replacement *replacement) {
    const char *path = replacement->path;
    int folder = folder_length(path);
    Buffer name = {0};
    FILE *stream = NULL;
    for (int number = 0; number < MAX_DRAFTS; number++) {
        buffer_clear(&name);
        buffer_printf(&name, "%.*s.%s.draft%d", folder, path, path + folder, number);
        if (name.failed || (stream = disk_claim(name.data)) ||
            (errno != EWOULDBLOCK && errno != EACCES))
            break;
    }
    if (stream)
        replacement->draft_path = name.data;
    else
        buffer_destroy(&name);
    return stream;
}

bool replacement_begin(Replacement *replacement, const char *path, Error *error) {
    *replacement = (Replacement){.path = disk_resolve(path)};
    DiskEntry old;
    bool existed = disk_look(path, &old);
    if (replacement->path && (!existed || disk_can_write(path)))
        replacement->stream = existed && old.kind != DISK_FILE ? disk_open(path, DISK_OVERWRITE)
                                                               : open_draft(replacement);
    if (!replacement->stream || (replacement->draft_path && !disk_resize(replacement->stream, 0))) {
        file_error(error, path, "write");
        replacement_abandon(replacement);
        return false;
    }
    if (existed && replacement->draft_path)
        disk_set_permissions(replacement->stream, old.permissions);
    return true;
}

static void sync_folder(const char *path) {
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", folder_length(path), path);
    disk_sync_folder(buffer_text(&folder));
    buffer_destroy(&folder);
}

bool replacement_commit(Replacement *replacement, Error *error) {
    bool ok = file_flush(replacement->stream);
    if (ok && replacement->draft_path)
        ok = disk_sync(replacement->stream) &&
             disk_replace(replacement->draft_path, replacement->path);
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
        disk_remove(replacement->draft_path);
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

bool file_check_unchanged(const char *path, const Fingerprint *seen, Error *error) {
    Fingerprint now;
    return fingerprint_if_there(path, &now, error) &&
           (!now.text[0] || fingerprint_equal(&now, seen) ||
            error_set(error, "%s: another program has changed it meanwhile, so it is not replaced",
                      path));
}

bool file_replace_unchanged(const char *path, Fingerprint *seen, const void *bytes, size_t count,
                            Error *error) {
    if (!file_check_unchanged(path, seen, error) || !file_replace(path, bytes, count, error))
        return false;
    *seen = fingerprint_of_bytes(bytes, count);
    return true;
}

static bool copy_stream(FILE *source, const char *from, FILE *copy, Error *error) {
    char block[16384];
    for (size_t count; !ferror(copy) && (count = fread(block, 1, sizeof block, source)) > 0;)
        fwrite(block, 1, count, copy);
    return !ferror(source) || file_error(error, from, "read");
}

static bool copy_file(const char *from, const char *to, int most_permissions, Error *error) {
    FILE *source = file_open(from, error);
    if (!source)
        return false;
    Replacement copy;
    bool ok = replacement_begin(&copy, to, error);
    DiskEntry original;
    if (ok && copy.draft_path && disk_look(from, &original))
        disk_set_permissions(copy.stream, original.permissions & most_permissions);
    ok = ok && copy_stream(source, from, copy.stream, error) && replacement_commit(&copy, error);
    replacement_abandon(&copy);
    fclose(source);
    return ok;
}

bool file_copy(const char *from, const char *to, Error *error) {
    return copy_file(from, to, 0777, error);
}

bool file_copy_privately(const char *from, const char *to, Error *error) {
    return copy_file(from, to, 0700, error);
}

bool file_append(const char *path, const void *bytes, size_t count, Error *error) {
    FILE *file = disk_open(path, DISK_APPEND);
    if (!file)
        return file_error(error, path, "write");
    setvbuf(file, NULL, _IONBF, 0); // so that nothing is left to write after a failure
    disk_await_lock(file);
    int64_t old_size = file_size(path);
    bool ok =
        count == 0 || fwrite(bytes, 1, count, file) == count || file_error(error, path, "write");
    if (!ok && file_size(path) > old_size && !file_truncate(path, old_size, NULL))
        file_error(error, path, "take back a failed write");
    fclose(file);
    return ok;
}

bool file_truncate(const char *path, int64_t count, Error *error) {
    FILE *file = disk_open(path, DISK_CHANGE);
    bool ok = (file && disk_resize(file, count)) || file_error(error, path, "shorten");
    if (file)
        fclose(file);
    return ok;
}
