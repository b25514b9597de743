#include "session/autosave.h"

#include "base/file.h"
#include "base/yaml_reader.h"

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

// play.yaml gives play.1.yaml, play.2.yaml and so on.
static bool find_free_name(const char *path, Buffer *name, Error *error) {
    const char *dot = strrchr(path, '.');
    if (!dot || dot == path || dot[-1] == '/' || strchr(dot, '/'))
        dot = path + strlen(path);
    for (int number = 1; number <= MAX_KEPT_GAMES; number++) {
        buffer_clear(name);
        buffer_printf(name, "%.*s.%d%s", (int)(dot - path), path, number, dot);
        if (!file_exists(buffer_text(name)))
            return buffer_check(name, error);
    }
    return error_set(error, "%s: too many earlier games are kept beside it", path);
}

// Copies rather than renames, so that at no moment is there nothing to resume.
static bool keep_earlier_game(Autosave *autosave, Error *error) {
    if (file_size(autosave->path) <= 0)
        return true;
    Buffer earlier = {0};
    bool ok = file_read(autosave->path, MAX_YAML_BYTES, &earlier, error) &&
              find_free_name(autosave->path, &autosave->kept_as, error) &&
              file_replace(autosave->kept_as.data, earlier.data, earlier.length, error);
    if (!ok || autosave_state(autosave->path) == SAVED_DONE)
        buffer_clear(&autosave->kept_as);
    buffer_destroy(&earlier);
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
