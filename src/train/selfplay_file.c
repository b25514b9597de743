#include "train/selfplay_file.h"

#include "base/file.h"
#include "base/file_write.h"
#include "record/writer.h"

#include <string.h>

// A comment that names the run begins each game, and YAML's end of a document ends it.
static const char END_LINE[] = "...\n";

bool selfplay_file_add(const char *path, const char *run, Record *record, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, "# %s\n", run);
    bool ok = record_set_tag(record, "event", "Self-play (engine-generated)", error) &&
              record_write(&text, record, FORMAT_YAML, error);
    buffer_add_text(&text, END_LINE);
    ok = ok && buffer_check(&text, error) && file_append(path, text.data, text.length, error);
    buffer_destroy(&text);
    return ok;
}

bool selfplay_file_resume(const char *path, const char *run, int64_t *games, Error *error) {
    *games = 0;
    if (file_size(path) <= 0)
        return true;
    FILE *file = file_open(path, error);
    if (!file)
        return false;
    char heading[512], line[sizeof heading];
    snprintf(heading, sizeof heading, "# %s\n", run);
    int64_t offset = 0, whole_bytes = 0;
    bool ours = true;
    for (bool starts_line = true; ours && fgets(line, sizeof line, file);) {
        size_t length = strlen(line);
        ours = length > 0 && (offset > whole_bytes || strncmp(line, heading, length) == 0);
        offset += (int64_t)length;
        if (ours && starts_line && strcmp(line, END_LINE) == 0) {
            whole_bytes = offset;
            ++*games;
        }
        starts_line = ours && line[length - 1] == '\n';
    }
    bool read = !ferror(file) || file_error(error, path, "read");
    fclose(file);
    if (read && !ours)
        return error_set(error, "%s: holds something other than '%s'; name a new file", path, run);
    return read && (offset == whole_bytes || file_truncate(path, whole_bytes, error));
}
