#include "record/format.h"

#include "base/file_keep.h"
#include "base/text.h"

const char *const RECORD_FORMAT_NAMES[] = {"yaml", "moves", "amdo", "aba", "stage", "pgn", NULL};

static const char *const EXTENSIONS[] = {".yaml", ".moves", ".jiu", ".txt", ".csv", ".pgn", NULL};

const char *record_format_extension(RecordFormat format) {
    return EXTENSIONS[format];
}

RecordFormat record_format_for_path(const char *path) {
    int index = text_find_name(EXTENSIONS, file_ending(path));
    return index < 0 ? FORMAT_YAML : (RecordFormat)index;
}

bool record_format_check_path(const char *path, Error *error) {
    const char *ending = file_ending(path);
    if (!*ending || text_equal_any_case(ending, ".yml") || text_find_name(EXTENSIONS, ending) >= 0)
        return true;
    Buffer names = {0};
    text_add_names(&names, EXTENSIONS);
    error_set(error, "%s: no format of records ends in %s; end the name in %s", path,
              text_excerpt(ending).text, buffer_text(&names));
    buffer_destroy(&names);
    return false;
}
