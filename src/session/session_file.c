// Where and when a session is saved.
#include "session/session_file.h"

#include "base/file.h"
#include "base/yaml_reader.h"
#include "session/session_state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KEPT_GAMES = 100000, MAX_GAMES_AT_ONCE = 9 };

typedef enum { SAVED_UNREADABLE, SAVED_UNFINISHED, SAVED_DONE } SavedGame;

static SavedGame saved_game(const char *path) {
    Journal journal;
    Game game;
    if (file_size(path) < 0 || !journal_read(&journal, path, NULL))
        return SAVED_UNREADABLE;
    SavedGame saved = SAVED_UNREADABLE;
    if (journal_replay(&journal, journal.current, &game, NULL)) {
        bool over = journal_outcome(&journal, &game).result != RESULT_NONE;
        saved = over || journal.step_count == 1 ? SAVED_DONE : SAVED_UNFINISHED;
        game_destroy(&game);
    }
    free(journal.steps);
    return saved;
}

bool session_file_is_unfinished(const char *path) {
    return saved_game(path) == SAVED_UNFINISHED;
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
    if (!ok || saved_game(autosave->path) == SAVED_DONE)
        buffer_clear(&autosave->kept_as);
    buffer_destroy(&earlier);
    return ok;
}

void session_save(Session *session) {
    Autosave *autosave = &session->autosave;
    if (!autosave->path || (!autosave->claimed && session->journal.step_count == 1))
        return;
    Error *error = &autosave->failure;
    autosave->claimed = autosave->claimed || keep_earlier_game(autosave, error);
    Buffer text = {0};
    autosave->failed = !autosave->claimed || !journal_write(&session->journal, &text, error) ||
                       !file_replace(autosave->path, text.data, text.length, error);
    buffer_destroy(&text);
}

void autosave_destroy(Autosave *autosave) {
    file_unlock(&autosave->lock);
    free(autosave->path);
    buffer_destroy(&autosave->kept_as);
    *autosave = (Autosave){0};
}

// Prepares to save in `path`. If the session holds its lock already, `next` gets none.
static bool open_autosave(const Session *session, const char *path, Autosave *next, Error *error) {
    const char *own = session->autosave.path;
    if (!*path || strcmp(path, "-") == 0 || (file_exists(path) && file_size(path) < 0))
        return error_set(error, "%s: an autosave must be an ordinary file", path);
    bool locked = own && (strcmp(own, path) == 0 || file_same(own, path));
    *next = (Autosave){.path = strdup(path)};
    if (!next->path)
        return error_set(error, "out of memory");
    if (locked || file_lock(&next->lock, path, false, error))
        return true;
    autosave_destroy(next);
    return false;
}

static void switch_autosave(Session *session, Autosave *next) {
    if (!next->lock.path) {
        next->lock = session->autosave.lock;
        next->claimed |= session->autosave.claimed;
        session->autosave.lock = (FileLock){0};
    }
    autosave_destroy(&session->autosave);
    session->autosave = *next;
}

bool session_autosave(Session *session, const char *path, Error *error) {
    Autosave next = {0};
    if (!open_autosave(session, path, &next, error))
        return false;
    switch_autosave(session, &next);
    session_read_clocks(session);
    session_save(session);
    return true;
}

bool session_resume(Session *session, const char *path, Error *error) {
    if (!file_exists(path))
        return error_set(error, "%s: there is no saved game to resume", path);
    Autosave next = {0};
    Journal journal;
    if (!open_autosave(session, path, &next, error))
        return false;
    if (!journal_read(&journal, path, error) || !session_adopt(session, &journal, error)) {
        autosave_destroy(&next);
        return false;
    }
    next.claimed = true;
    switch_autosave(session, &next);
    return true;
}

// Also makes the folder.
static bool usual_path(const char *name, int number, Buffer *path, Error *error) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    buffer_clear(path);
    if (state && *state)
        buffer_printf(path, "%s/jiuqi", state);
    else if (home && *home)
        buffer_printf(path, "%s/.local/state/jiuqi", home);
    else
        buffer_add_text(path, ".jiuqi");
    if (!buffer_check(path, error) || !file_make_folders(path->data, error))
        return false;
    buffer_printf(path, number > 1 ? "/%s-%d.yaml" : "/%s.yaml", name, number);
    return buffer_check(path, error);
}

bool session_autosave_by_name(Session *session, const char *name, Error *error) {
    Buffer path = {0};
    bool ok = false;
    for (int number = 1; !ok && number <= MAX_GAMES_AT_ONCE; number++)
        ok = usual_path(name, number, &path, error) && session_autosave(session, path.data, error);
    buffer_destroy(&path);
    return ok;
}

bool session_resume_by_name(Session *session, const char *name, Error *error) {
    Buffer path = {0};
    bool ok = usual_path(name, 1, &path, error) && session_resume(session, path.data, error);
    buffer_destroy(&path);
    return ok;
}

AutosaveStatus session_autosave_status(const Session *session) {
    const Autosave *autosave = &session->autosave;
    return (AutosaveStatus){autosave->path, autosave->failed ? autosave->failure.message : NULL,
                            autosave->kept_as.length ? autosave->kept_as.data : NULL};
}
