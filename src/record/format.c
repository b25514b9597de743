#include "record/format.h"

#include "base/text.h"

#include <string.h>

const char *const RECORD_FORMAT_NAMES[] = {"yaml", "moves", "amdo", "aba", "stage", "pgn", NULL};

static const char *const EXTENSIONS[] = {".yaml", ".moves", ".jiu", ".txt", ".csv", ".pgn", NULL};

const char *record_format_extension(RecordFormat format) {
    return EXTENSIONS[format];
}

RecordFormat record_format_for_path(const char *path) {
    const char *dot = strrchr(path, '.');
    int index = dot ? text_find_name(EXTENSIONS, dot) : -1;
    return index < 0 ? FORMAT_YAML : (RecordFormat)index;
}
