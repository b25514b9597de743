#include "session/session_file.h"

#include "base/file.h"
#include "record/writer.h"
#include "session/session_internal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GAMES_AT_ONCE = 9 };

bool session_file_is_unfinished(const char *path) {
    SavedSummary summary;
    return autosave_summarize(path, &summary) && summary.result == RESULT_NONE;
}

void session_claim_autosave(Session *session) {
    if (!session->autosave.claimed)
        autosave_write(&session->autosave, &session->saved);
}

// Prepares to save in `path`. If the session holds its lock already, `next` gets none.
static bool open_autosave(const Session *session, const char *path, Autosave *next, Error *error) {
    const char *own = session->autosave.path;
    if (!*path || strcmp(path, "-") == 0 || (file_exists(path) && file_size(path) < 0))
        return error_set(error, "%s: an autosave must be an ordinary file", path);
    bool locked = own && (strcmp(own, path) == 0 || file_same(own, path));
    *next = (Autosave){.path = strdup(path)};
    if (!next->path)
        return error_out_of_memory(error);
    if (locked || file_lock(&next->lock, path, LOCK_TO_OWN, error)) {
        fingerprint_if_there(path, &next->seen, NULL); // what cannot be read counts as changed
        return true;
    }
    autosave_destroy(next);
    return false;
}

// Takes over `next`, and hands it the lock if it is the same file.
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

void session_set_engine_config(Session *session, const EngineConfig *chosen) {
    session->overrides = session->saved.engine = *chosen;
}

// Loads a saved game and sets the engine up for it, or else changes neither.
static bool adopt_file(Session *session, const char *path, Error *error) {
    SavedSession saved;
    if (!saved_session_read(&saved, path, error))
        return false;
    engine_config_override(&saved.engine, &session->overrides);
    session_stop_search(session);
    EngineConfig *current = &session->saved.engine, before = *current;
    if (engine_config_apply(session->engine, current, &saved.engine, error))
        return session_adopt(session, &saved, error);
    engine_config_apply(session->engine, current, &before, NULL);
    free(saved.log.steps);
    return false;
}

bool session_resume(Session *session, const char *path, Error *error) {
    if (!file_exists(path))
        return error_set(error, "%s: there is no saved game to resume", path);
    Autosave next = {0};
    if (!open_autosave(session, path, &next, error))
        return false;
    if (!adopt_file(session, path, error)) {
        autosave_destroy(&next);
        return false;
    }
    next.claimed = true;
    switch_autosave(session, &next);
    return true;
}

bool session_load(Session *session, const char *path, Error *error) {
    if (!adopt_file(session, path, error))
        return false;
    session_save_anew(session);
    return true;
}

static bool name_usual_path(const char *name, int number, Buffer *path, Error *error) {
    buffer_clear(path);
    file_add_state_folder(path);
    buffer_printf(path, number > 1 ? "/%s-%d.yaml" : "/%s.yaml", name, number);
    return buffer_check(path, error);
}

bool session_usual_path(const char *name, Buffer *path, Error *error) {
    return name_usual_path(name, 1, path, error);
}

bool session_autosave_by_name(Session *session, const char *name, Error *error) {
    Buffer path = {0};
    file_add_state_folder(&path);
    bool made = buffer_check(&path, error) && file_make_folders(path.data, error), ok = false;
    for (int number = 1; made && !ok && number <= MAX_GAMES_AT_ONCE; number++)
        ok = name_usual_path(name, number, &path, error) &&
             session_autosave(session, path.data, error);
    buffer_destroy(&path);
    return ok;
}

bool session_resume_by_name(Session *session, const char *name, Error *error) {
    Buffer path = {0};
    bool ok = session_usual_path(name, &path, error) && session_resume(session, path.data, error);
    buffer_destroy(&path);
    return ok;
}

AutosaveStatus session_autosave_status(const Session *session) {
    const Autosave *autosave = &session->autosave;
    return (AutosaveStatus){autosave->path, autosave->failed ? autosave->failure.message : NULL,
                            autosave->kept_as.length ? autosave->kept_as.data : NULL,
                            autosave->claimed};
}

bool session_write_record(const Session *session, RecordFormat format, Buffer *out,
                          unsigned *losses, Error *error) {
    const char *names[2] = {session_player_name(session_settings(session), WHITE),
                            session_player_name(session_settings(session), BLACK)};
    size_t start = out->length;
    RecordList parts;
    bool ok = game_log_records(&session->saved.log, names, &parts, error);
    for (int i = 0; ok && i < parts.count; i++) {
        ok = record_write(out, &parts.items[i], format, error);
        if (losses)
            *losses |= record_losses(&parts.items[i], format);
    }
    record_list_destroy(&parts);
    if (!ok)
        buffer_truncate(out, start);
    return ok;
}
