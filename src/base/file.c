#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

// A folder being walked, with those that lead to it.
typedef struct Folder {
    const struct Folder *parent;
    struct stat status;
} Folder;

typedef struct {
    FileVisitor visit;
    void *context;
    Error *error;
    Buffer path;
} Walk;

bool file_error(Error *error, const char *path, const char *action) {
    return error_set(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

static bool same_status(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_status(&first, &second);
}

bool file_remove(const char *path, Error *error) {
    return unlink(path) == 0 || errno == ENOENT || file_error(error, path, "remove");
}

bool file_make_folders(const char *path, Error *error) {
    Buffer part = {0};
    bool ok = true;
    for (size_t end = 0; ok && path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        buffer_clear(&part);
        buffer_add(&part, path, end);
        ok = buffer_check(&part, error) &&
             (mkdir(part.data, 0777) == 0 || file_is_folder(part.data) ||
              file_error(error, part.data, "make the folder"));
    }
    buffer_destroy(&part);
    return ok;
}

static bool read_stream(FILE *stream, const char *path, size_t max_bytes, Buffer *out,
                        Error *error) {
    char block[16384];
    size_t total = 0;
    do {
        size_t count = fread(block, 1, sizeof block, stream);
        if (ferror(stream))
            return file_error(error, path, "read");
        total += count;
        if (total > max_bytes)
            return error_set(error, "%s: larger than the limit of %zu bytes", path, max_bytes);
        buffer_add(out, block, count);
    } while (!feof(stream));
    return buffer_check(out, error) || error_prefix(error, "%s: ", path);
}

bool file_read(const char *path, size_t max_bytes, Buffer *out, Error *error) {
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, path, max_bytes, out, error);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return file_error(error, path, "open");
    bool ok = read_stream(stream, path, max_bytes, out, error);
    fclose(stream);
    return ok;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

// By bytes, so that the order is the same in every locale.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_path(Walk *walk, const Folder *parent);

static bool walk_folder(Walk *walk, const Folder *folder) {
    struct dirent **entries;
    int count = scandir(walk->path.data, &entries, is_shown, compare_names);
    if (count < 0)
        return file_error(walk->error, walk->path.data, "list");
    size_t length = walk->path.length;
    const char *slash = walk->path.data[length - 1] == '/' ? "" : "/";
    bool ok = true;
    for (int i = 0; i < count; i++) {
        buffer_printf(&walk->path, "%s%s", slash, entries[i]->d_name);
        ok = ok && walk_path(walk, folder);
        buffer_truncate(&walk->path, length);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool walk_path(Walk *walk, const Folder *parent) {
    if (!buffer_check(&walk->path, walk->error))
        return false;
    const char *path = walk->path.data;
    Folder folder = {.parent = parent};
    // What cannot be looked at is visited too, so that the visitor decides whether that is fatal.
    if (stat(path, &folder.status) != 0 || S_ISREG(folder.status.st_mode))
        return walk->visit(path, walk->context, walk->error);
    if (!S_ISDIR(folder.status.st_mode))
        return true;
    int depth = 0;
    for (const Folder *above = parent; above; above = above->parent, depth++)
        if (same_status(&above->status, &folder.status))
            return true;
    if (depth >= MAX_FOLDER_DEPTH)
        return error_set(walk->error, "%s: more than %d folders deep", path, MAX_FOLDER_DEPTH);
    return walk_folder(walk, &folder);
}

bool file_walk(const char *path, FileVisitor visit, void *context, Error *error) {
    if (strcmp(path, "-") == 0 || !file_is_folder(path))
        return visit(path, context, error);
    Walk walk = {.visit = visit, .context = context, .error = error};
    buffer_add_text(&walk.path, path);
    bool ok = walk_path(&walk, NULL);
    buffer_destroy(&walk.path);
    return ok;
}

static bool add_size(const char *path, void *context, Error *error) {
    (void)error;
    int64_t *total = context, size = file_size(path);
    *total += size > 0 ? size : 0;
    return true;
}

int64_t file_total_size(char *const *paths, int count) {
    int64_t total = 0;
    for (int i = 0; i < count; i++)
        file_walk(paths[i], add_size, &total, NULL);
    return total;
}

bool file_executable(Buffer *out, Error *error) {
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char path[PATH_MAX];
    if (!realpath(link, path))
        return file_error(error, link, "find the program");
    buffer_add_text(out, path);
    return buffer_check(out, error);
}

bool file_executable_folder(Buffer *out, Error *error) {
    if (!file_executable(out, error))
        return false;
    buffer_truncate(out, (size_t)(strrchr(out->data, '/') - out->data));
    return true;
}

FILE *file_open_scratch(Error *error) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/jiuqi-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!stream)
        file_error(error, path, "create");
    if (descriptor >= 0)
        unlink(path);
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}
