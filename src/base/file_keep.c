#include "base/file_keep.h"

#include "base/file.h"
#include "base/file_write.h"

#include <string.h>

enum { MAX_KEPT_COPIES = 1000000 };

const char *file_ending(const char *path) {
    const char *name = file_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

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
