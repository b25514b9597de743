#include "base/file.h"

#include "base/text.h"
#include "os/disk.h"
#include "os/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A folder being walked, with those that lead to it.
typedef struct WalkedFolder {
    const struct WalkedFolder *parent;
    DiskEntry entry;
} WalkedFolder;

typedef struct {
    FileVisitor visit;
    void *context;
    Error *error;
    bool descends;
    Buffer path;
} FolderWalk;

bool file_error(Error *error, const char *path, const char *action) {
    int cause = errno;
    error_set_kind(error, ERROR_KIND_FILE, "%s: cannot %s: %s", path, tr(action),
                   tr(system_errno_text(cause)));
    errno = cause;
    return false;
}

bool file_flush(FILE *stream) {
    if (fflush(stream) != 0)
        return false;
    if (!ferror(stream))
        return true;
    // An earlier write failed, and errno has served other calls since. Another will fail alike.
    if (fputc('\n', stream) != EOF && fflush(stream) == 0)
        errno = EIO;
    return false;
}

const char *file_base_name(const char *path) {
    if (SYSTEM_IS_WINDOWS && path[0] && path[1] == ':')
        path += 2;
    for (const char *separator; (separator = strpbrk(path, PATH_SEPARATORS));)
        path = separator + 1;
    return path;
}

const char *file_ending(const char *path) {
    const char *name = file_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool file_exists(const char *path) {
    return disk_look(path, &(DiskEntry){0});
}

bool file_is_folder(const char *path) {
    DiskEntry entry;
    return disk_look(path, &entry) && entry.kind == DISK_FOLDER;
}

int64_t file_size(const char *path) {
    DiskEntry entry;
    return disk_look(path, &entry) && entry.kind == DISK_FILE ? entry.size : -1;
}

int64_t file_modified(const char *path) {
    DiskEntry entry;
    return disk_look(path, &entry) ? entry.modified : -1;
}

bool file_same(const char *a, const char *b) {
    DiskEntry first, second;
    return disk_look(a, &first) && disk_look(b, &second) && disk_same(&first, &second);
}

static SystemText folder_of(const char *path) {
    SystemText folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(file_base_name(path) - path), path);
    return folder;
}

bool file_same_place(const char *a, const char *b) {
    const char *first = file_base_name(a), *second = file_base_name(b);
    bool one_name =
        SYSTEM_IS_WINDOWS ? text_equal_any_case(first, second) : strcmp(first, second) == 0;
    return strcmp(a, b) == 0 || (file_size(a) >= 0 && file_same(a, b)) ||
           (one_name && file_same(folder_of(a).text, folder_of(b).text));
}

bool file_remove(const char *path, Error *error) {
    return disk_remove(path) || errno == ENOENT || file_error(error, path, "remove");
}

bool file_make_folders(const char *path, Error *error) {
    if (!*path || file_is_folder(path))
        return true;
    // From the end upwards, since a drive or a server at the start of a path cannot be made.
    size_t above = (size_t)(file_base_name(path) - path);
    Buffer parent = {0};
    buffer_add(&parent, path, above > 0 ? above - 1 : 0);
    bool ok = buffer_check(&parent, error) && file_make_folders(parent.data, error) &&
              (disk_make_folder(path) || (errno == EEXIST && file_is_folder(path)) ||
               file_error(error, path, "make the folder"));
    buffer_destroy(&parent);
    return ok;
}

bool file_check_ordinary(const char *path, Error *error) {
    return (strcmp(path, "-") != 0 && (!file_exists(path) || file_size(path) >= 0)) ||
           error_set(error, "%s: this must be an ordinary file", path);
}

FILE *file_open(const char *path, Error *error) {
    FILE *stream = disk_open(path, DISK_READ);
    if (!stream)
        file_error(error, path, "open");
    return stream;
}

int file_peek(const char *path, char *bytes, size_t count) {
    FILE *stream = file_size(path) >= 0 ? file_open(path, NULL) : NULL;
    if (!stream)
        return -1;
    count = fread(bytes, 1, count, stream);
    fclose(stream);
    return (int)count;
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
    FILE *stream = file_open(path, error);
    if (!stream)
        return false;
    bool ok = read_stream(stream, path, max_bytes, out, error);
    fclose(stream);
    return ok;
}

static bool walk_path(FolderWalk *walk, const WalkedFolder *parent);

static bool walk_folder(FolderWalk *walk, const WalkedFolder *folder) {
    int count;
    char **names = disk_list(walk->path.data, &count);
    if (!names)
        return file_error(walk->error, walk->path.data, "list");
    size_t length = walk->path.length;
    const char *slash = *file_base_name(walk->path.data) ? "/" : "";
    bool ok = true;
    for (int i = 0; i < count; i++) {
        buffer_printf(&walk->path, "%s%s", slash, names[i]);
        ok = ok && walk_path(walk, folder);
        buffer_truncate(&walk->path, length);
        free(names[i]);
    }
    free((void *)names);
    return ok;
}

static bool walk_path(FolderWalk *walk, const WalkedFolder *parent) {
    if (!buffer_check(&walk->path, walk->error))
        return false;
    const char *path = walk->path.data;
    WalkedFolder folder = {.parent = parent};
    // What cannot be looked at is visited too, so that the visitor decides whether that is fatal.
    if (!disk_look(path, &folder.entry) || folder.entry.kind == DISK_FILE)
        return walk->visit(path, walk->context, walk->error);
    if (folder.entry.kind != DISK_FOLDER || (parent && !walk->descends))
        return true;
    int depth = 0;
    for (const WalkedFolder *above = parent; above; above = above->parent, depth++)
        if (disk_same(&above->entry, &folder.entry))
            return true;
    if (depth >= MAX_FOLDER_DEPTH)
        return error_set(walk->error, "%s: more than %d folders deep", path, MAX_FOLDER_DEPTH);
    return walk_folder(walk, &folder);
}

static bool walk_from(const char *folder, FolderWalk walk) {
    buffer_add_text(&walk.path, folder);
    bool ok = walk_path(&walk, NULL);
    buffer_destroy(&walk.path);
    return ok;
}

bool file_walk(const char *path, FileVisitor visit, void *context, Error *error) {
    if (strcmp(path, "-") == 0 || !file_is_folder(path))
        return visit(path, context, error);
    return walk_from(path, (FolderWalk){visit, context, error, .descends = true});
}

bool file_list(const char *folder, FileVisitor visit, void *context, Error *error) {
    return !file_is_folder(folder) ||
           walk_from(folder, (FolderWalk){visit, context, error, .descends = false});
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

void file_add_state_folder(Buffer *out) {
    SystemText state = system_state_folder();
    buffer_printf(out, *state.text ? "%s/jiuqi" : "%s.jiuqi", state.text);
}

bool file_executable(Buffer *out, Error *error) {
    SystemText path = system_program_path();
    buffer_add_text(out, path.text);
    return path.text[0] ? buffer_check(out, error) : error_set(error, "cannot find the program");
}

bool file_module_folder(Buffer *out, Error *error) {
    SystemText path = system_module_path();
    size_t length = (size_t)(file_base_name(path.text) - path.text);
    if (length == 0)
        return error_set(error, "cannot find the program");
    buffer_add(out, path.text, length - 1);
    return buffer_check(out, error);
}

FILE *file_open_scratch(Error *error) {
    SystemText folder = system_temporary_folder();
    FILE *stream = disk_open_scratch(folder.text);
    if (!stream)
        file_error(error, folder.text, "create a scratch file");
    return stream;
}
