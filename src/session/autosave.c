#include "session/autosave.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KEPT_GAMES = 100000 };

SavedState autosave_state(const char *path) {
    Journal journal;
    Game game;
    if (file_size(path) < 0 || !journal_read(&journal, path, NULL))
        return SAVED_UNREADABLE;
    SavedState saved = SAVED_UNREADABLE;
    if (game_log_replay(&journal.log, journal.log.current, &game, NULL)) {
        bool over = game_log_outcome(&journal.log, &game).result != RESULT_NONE;
        saved = over || journal.log.step_count == 1 ? SAVED_DONE : SAVED_UNFINISHED;
        game_destroy(&game);
    }
    free(journal.log.steps);
    return saved;
}

bool autosave_numbered_name(const char *path, int number, Buffer *name, Error *error) {
    if (number > MAX_KEPT_GAMES)
        return error_set(error, "%s: too many earlier games are kept beside it", path);
    const char *base = file_base_name(path), *dot = strrchr(base, '.');
    if (!dot || dot == base)
        dot = path + strlen(path);
    buffer_clear(name);
    buffer_printf(name, "%.*s.%d%s", (int)(dot - path), path, number, dot);
    return buffer_check(name, error);
}

static bool find_free_name(const char *path, Buffer *name, Error *error) {
    for (int number = 1; autosave_numbered_name(path, number, name, error); number++)
        if (!file_exists(name->data))
            return true;
    return false;
}

// Copies rather than renames, so that at no moment is there nothing to resume.
static bool keep_earlier_game(Autosave *autosave, Error *error) {
    if (file_size(autosave->path) <= 0)
        return true;
    bool ok = find_free_name(autosave->path, &autosave->kept_as, error) &&
              file_copy(autosave->path, autosave->kept_as.data, error);
    if (!ok || autosave_state(autosave->path) == SAVED_DONE)
        buffer_clear(&autosave->kept_as);
    return ok;
}

void autosave_write(Autosave *autosave, const Journal *journal) {
    if (!autosave->path || (!autosave->claimed && journal->log.step_count == 1))
        return;
    Error *error = &autosave->failure;
    autosave->claimed = autosave->claimed || keep_earlier_game(autosave, error);
    Buffer text = {0};
    autosave->failed = !autosave->claimed || !journal_write(journal, &text, error) ||
                       !file_replace(autosave->path, text.data, text.length, error);
    buffer_destroy(&text);
}

void autosave_destroy(Autosave *autosave) {
    file_unlock(&autosave->lock);
    free(autosave->path);
    buffer_destroy(&autosave->kept_as);
    *autosave = (Autosave){0};
}
