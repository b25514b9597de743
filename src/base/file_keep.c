#include "base/file_keep.h"

#include "base/file_write.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KEPT_COPIES = 1000000 };

bool file_numbered_name(const char *path, int number, Buffer *name, Error *error) {
    if (number > MAX_KEPT_COPIES)
        return error_set(error, "%s: %d earlier files are kept beside it; delete some", path,
                         MAX_KEPT_COPIES);
    const char *ending = file_ending(path);
    buffer_clear(name);
    buffer_printf(name, "%.*s.%d%s", (int)(ending - path), path, number, ending);
    return buffer_check(name, error);
}

bool file_keep_copy(const char *path, Buffer *name, Error *error) {
    for (int number = 1; file_numbered_name(path, number, name, error); number++)
        if (!file_exists(name->data))
            return file_copy(path, name->data, error);
    return false;
}

// Enough of a name to know it by, and room in a file's name for the number and a draft's ending.
enum { MAX_NAME_BYTES = 200 };

typedef struct {
    long long number;
    char *path;
} Version;

typedef struct {
    Version *items;
    int count, capacity;
    long long newest;
    int64_t bytes;
} Versions;

static bool note_version(const char *path, void *context, Error *error) {
    Versions *versions = context;
    char *end;
    long long number = strtoll(file_base_name(path), &end, 10);
    if (number <= 0 || number > INT64_MAX / 2 || *end != '-')
        return true; // someone else's file
    if (!ARRAY_RESERVE(versions->items, versions->capacity, versions->count + 1, error))
        return false;
    char *copy = strdup(path);
    if (!copy)
        return error_out_of_memory(error);
    versions->items[versions->count++] = (Version){number, copy};
    versions->newest = number > versions->newest ? number : versions->newest;
    versions->bytes += file_size(path);
    return true;
}

static int compare_ages(const void *left, const void *right) {
    const Version *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

// Leaves room for one more of this size.
static void delete_oldest(Versions *versions, int64_t new_bytes) {
    if (versions->count)
        qsort(versions->items, (size_t)versions->count, sizeof *versions->items, compare_ages);
    int64_t excess = versions->bytes + new_bytes - ((int64_t)MAX_VERSIONS_MB << 20);
    for (int i = 0; i < versions->count && (excess > 0 || versions->count - i >= MAX_VERSIONS);
         i++) {
        excess -= file_size(versions->items[i].path);
        file_remove(versions->items[i].path, NULL);
    }
}

static bool name_version(const char *folder, long long number, const char *path, Buffer *name,
                         Error *error) {
    const char *base = file_base_name(path);
    while (strlen(base) > MAX_NAME_BYTES || (*base & 0xC0) == 0x80) // by whole characters
        base++;
    buffer_clear(name);
    buffer_printf(name, "%s/%06lld-%s", folder, number, base);
    return buffer_check(name, error);
}

bool file_keep_version(const char *path, Buffer *name, Error *error) {
    Buffer folder = {0}, list = {0};
    file_add_state_folder(&folder);
    buffer_add_text(&folder, "/replaced");
    buffer_printf(&list, "%s/versions", buffer_text(&folder)); // only a name for the folder's lock
    FileLock lock = {0};
    Versions versions = {0};
    bool ok = buffer_check(&folder, error) && buffer_check(&list, error) &&
              file_make_folders(folder.data, error) &&
              file_lock(&lock, list.data, LOCK_TO_REPLACE, error) &&
              file_list(folder.data, note_version, &versions, error) &&
              name_version(folder.data, versions.newest + 1, path, name, error) &&
              file_copy_privately(path, name->data, error);
    if (ok)
        delete_oldest(&versions, file_size(name->data));
    file_unlock(&lock);
    for (int i = 0; i < versions.count; i++)
        free(versions.items[i].path);
    free(versions.items);
    buffer_destroy(&list);
    buffer_destroy(&folder);
    return ok;
}
