#include "support/files.h"

#include "base/file.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEST_FILE_BYTES = 256 << 20, OPEN_FOLDERS = 16 };

// Criterion runs each test in a process of its own, so these belong to one test.
static void **kept;
static int kept_count, kept_capacity;
static char root[512], folder[sizeof root + 8];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

__attribute__((destructor)) static void clean_up(void) {
    if (folder[0])
        nftw(root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    while (kept_count)
        free(kept[--kept_count]);
    free((void *)kept);
}

void *test_keep(void *memory) {
    if (!ARRAY_RESERVE(kept, kept_capacity, kept_count + 1, NULL))
        abort();
    kept[kept_count++] = memory;
    return memory;
}

const char *test_format(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    test_keep(text.data);
    return buffer_text(&text);
}

const char *temp_folder(void) {
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/jiuqi-test-XXXXXX", parent && *parent ? parent : "/tmp");
        cr_assert_not_null(mkdtemp(root), "cannot make %s", root);
        setenv("XDG_STATE_HOME", root, true);
        snprintf(folder, sizeof folder, "%s/work", root);
        cr_assert(file_make_folders(folder, NULL), "cannot make %s", folder);
    }
    return folder;
}

const char *temp_path(const char *name) {
    const char *path = test_format("%s/%s", temp_folder(), name);
    const char *parent = test_format("%.*s", (int)(strrchr(path, '/') - path), path);
    Error error;
    cr_assert(file_make_folders(parent, &error), "%s", error.message);
    return path;
}

const char *temp_write_bytes(const char *name, const void *bytes, size_t count) {
    const char *path = temp_path(name);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, count, file) == count;
    written = file && fclose(file) == 0 && written;
    cr_assert(written, "cannot write %s", path);
    return path;
}

const char *temp_write(const char *name, const char *text) {
    return temp_write_bytes(name, text, strlen(text));
}

const char *test_read(const char *path, size_t *count) {
    Buffer contents = {0};
    Error error;
    bool done = file_read(path, MAX_TEST_FILE_BYTES, &contents, &error);
    test_keep(contents.data);
    cr_assert(done, "%s", error.message);
    if (count)
        *count = contents.length;
    return buffer_text(&contents);
}
