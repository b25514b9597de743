#include "jiuqi/book/sync_guard.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/text.h"
#include "book/store/sources.h"

#include <string.h>

void sync_guard_destroy(SyncGuard *guard) {
    buffer_destroy(&guard->names);
}

// Folders do not count, since the same file may have been given by way of another.
void sync_guard_note_bad_file(SyncGuard *guard, const char *path, bool gave_games) {
    text_add_printable(&guard->names, file_base_name(path));
    buffer_add(&guard->names, "", 1);
    guard->any_with_games |= gave_games;
}

static bool is_file_of(const char *name, const char *origin) {
    size_t start = source_folders_length(origin), length = source_path_length(origin) - start;
    return strlen(name) == length && strncmp(name, origin + start, length) == 0;
}

void sync_guard_note_loss(SyncGuard *guard, const char *origin, bool is_game) {
    const Buffer *names = &guard->names;
    bool has_origin = origin && *origin;
    // A file that gave no game has lost those too, which is noticed by their source.
    if (!has_origin && !is_game && !guard->any_with_games)
        return;
    for (size_t at = 0; !guard->has_tripped && at < names->length;
         at += strlen(names->data + at) + 1) {
        if (has_origin && !is_file_of(names->data + at, origin))
            continue;
        guard->has_tripped = true;
        error_set(&guard->cause,
                  "nothing was written: %s could not be read in full, and the sync would remove "
                  "what may have come from it; mend the file, or add --force",
                  names->data + at);
    }
}

void sync_guard_note_game(SyncGuard *guard, const BookGame *before, const BookGame *after) {
    int earlier = book_game_counted_plies(before);
    int later = book_game_counted_plies(after);
    // The count also changes when a short record grows or shrinks, but then it is the whole record.
    const BookGame *fewer = later < earlier ? after : before;
    if (guard->watched.plies && later != earlier &&
        int_min(earlier, later) < book_game_length(fewer)) {
        guard->undone.plies = true;
        guard->plies = int_max(guard->plies, earlier);
    }
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        guard->undone.side |= guard->watched.side && !before->plies[colour] && after->plies[colour];
}

void sync_guard_note_move(SyncGuard *guard, const BookMove *before, const BookMove *after) {
    guard->undone.repertoire |=
        guard->watched.repertoire && before->repertoire && !after->repertoire;
}

static bool check_options(const SyncGuard *guard, Error *error) {
    const FilterParts *undone = &guard->undone;
    if (!undone->repertoire && !undone->plies && !undone->side)
        return true;
    ImportFilter filter = USUAL_FILTER;
    filter.repertoire = undone->repertoire;
    filter.plies = undone->plies ? guard->plies : filter.plies;
    Buffer flags = {0};
    filter_add_flags(&flags, &filter);
    if (undone->side)
        buffer_printf(&flags, "%s--colour/--player", flags.length ? " " : "");
    error_set(error,
              "nothing was written: the book was built with %s, which it does not remember and the "
              "sync would undo; give that once more, or else add --force",
              buffer_text(&flags));
    buffer_destroy(&flags);
    return false;
}

bool sync_guard_check(const SyncGuard *guard, Error *error) {
    return buffer_check(&guard->names, error) &&
           (!guard->has_tripped || error_copy(error, &guard->cause)) && check_options(guard, error);
}
