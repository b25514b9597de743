#include "session/autosave.h"

#include "base/file.h"
#include "base/file_keep.h"

#include <stdlib.h>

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

static bool keep_earlier_game(Autosave *autosave, Error *error) {
    if (file_size(autosave->path) <= 0)
        return true;
    bool ok = file_keep_copy(autosave->path, &autosave->kept_as, error);
    if (!ok || autosave_state(autosave->path) == SAVED_DONE)
        buffer_clear(&autosave->kept_as);
    return ok;
}

void autosave_write(Autosave *autosave, const Journal *journal) {
    if (!autosave->path || (!autosave->claimed && journal->log.step_count == 1))
        return;
    Error *error = &autosave->failure;
    // The game must be saved whatever happens, so what an editor has put there is kept beside it.
    autosave->claimed =
        (autosave->claimed && file_check_unchanged(autosave->path, &autosave->seen, NULL)) ||
        keep_earlier_game(autosave, error);
    Buffer text = {0};
    autosave->failed = !autosave->claimed || !journal_write(journal, &text, error) ||
                       !file_replace(autosave->path, text.data, text.length, error);
    if (!autosave->failed)
        autosave->seen = fingerprint_of_bytes(text.data, text.length);
    buffer_destroy(&text);
}

void autosave_destroy(Autosave *autosave) {
    file_unlock(&autosave->lock);
    free(autosave->path);
    buffer_destroy(&autosave->kept_as);
    *autosave = (Autosave){0};
}
