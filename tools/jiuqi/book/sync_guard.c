#include "jiuqi/book/sync_guard.h"

#include "base/file.h"
#include "base/text.h"
#include "book/sources.h"

#include <string.h>

void sync_guard_destroy(SyncGuard *guard) {
    buffer_destroy(&guard->names);
}

// Folders do not count, since the same file may have been given by way of another.
void sync_guard_doubt(SyncGuard *guard, const char *path, bool gave_games) {
    text_add_printable(&guard->names, file_base_name(path));
    buffer_add(&guard->names, "", 1);
    guard->any_with_games |= gave_games;
}

static bool is_file_of(const char *name, const char *place) {
    size_t start = source_folders_length(place), length = source_path_length(place) - start;
    return strlen(name) == length && strncmp(name, place + start, length) == 0;
}

void sync_guard_hear_loss(SyncGuard *guard, const char *place, bool is_game) {
    const Buffer *names = &guard->names;
    bool has_place = place && *place;
    // A file that gave no game has lost those too, which is noticed by their source.
    if (!has_place && !is_game && !guard->any_with_games)
        return;
    for (size_t at = 0; !guard->is_set_off && at < names->length;
         at += strlen(names->data + at) + 1) {
        if (has_place && !is_file_of(names->data + at, place))
            continue;
        guard->is_set_off = true;
        error_set(&guard->cause,
                  "nothing was written: %s could not be read in full, and the sync would remove "
                  "what may have come from it; mend the file, or add --force",
                  names->data + at);
    }
}

bool sync_guard_check(const SyncGuard *guard, Error *error) {
    return buffer_check(&guard->names, error) &&
           (!guard->is_set_off || error_copy(error, &guard->cause));
}
