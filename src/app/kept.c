#include "app/kept.h"

#include "app/board_json.h"
#include "base/ascii.h"
#include "base/file.h"
#include "base/file_keep.h"
#include "base/json_list.h"
#include "base/text.h"
#include "session/autosave.h"
#include "study/study_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Buffer path;
    int64_t modified;
} KeptFile;

typedef struct {
    const char *autosave;
    const char *const *in_use;
    KeptFile *files;
    int count;
    int capacity;
} KeptSearch;

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

void kept_study_path(const char *autosave, Buffer *path) {
    buffer_add(path, autosave, strlen(autosave) - (ends_with(autosave, ".yaml") ? 5 : 0));
    buffer_add_text(path, ".study.yaml");
}

bool kept_is_study(const char *path) {
    const char *name = file_base_name(path), *last = NULL;
    for (const char *found = name; (found = strstr(found, ".study.")); found++)
        last = found + strlen(".study.");
    if (last && ascii_isdigit(*last))
        last += strspn(last, "0123456789") + 1;
    return last && last <= name + strlen(name) && strcmp(last, "yaml") == 0;
}

bool kept_is_copy_of(const char *path, const char *original) {
    const char *ending = file_ending(original);
    size_t stem = (size_t)(ending - original);
    if (strncmp(path, original, stem) != 0 || path[stem] != '.')
        return false;
    size_t digits = strspn(path + stem + 1, "0123456789");
    return digits && strcmp(path + stem + 1 + digits, ending) == 0;
}

// Whether the name is the autosave's with something added, such as serve.1.yaml or serve-2.yaml.
static bool is_kept_name(const char *autosave, const char *name) {
    const char *own = file_base_name(autosave), *ending = file_ending(own);
    size_t stem = (size_t)(ending - own);
    return file_base_name(name) == name && strncmp(name, own, stem) == 0 &&
           (!name[stem] || name[stem] == '.' || name[stem] == '-') &&
           (kept_is_study(name) || ends_with(name, ending));
}

bool kept_path(const char *autosave, const char *name, Buffer *path, Error *error) {
    buffer_add(path, autosave, (size_t)(file_base_name(autosave) - autosave));
    buffer_add_text(path, name);
    return buffer_check(path, error) &&
           ((is_kept_name(autosave, name) && file_size(path->data) > 0) ||
            error_set(error, "nothing is kept as '%s'", text_excerpt(name).text));
}

static bool gather(const char *found, void *context, Error *error) {
    KeptSearch *search = context;
    KeptFile file = {0};
    bool wanted = kept_path(search->autosave, file_base_name(found), &file.path, NULL);
    for (const char *const *used = search->in_use; wanted && *used; used++)
        wanted = strcmp(*used, file.path.data) != 0;
    bool ok = !wanted || ARRAY_RESERVE(search->files, search->capacity, search->count + 1, error);
    if (wanted && ok) {
        file.modified = file_modified(file.path.data);
        search->files[search->count++] = file;
    } else {
        buffer_destroy(&file.path);
    }
    return ok;
}

// Within one second, the higher number is the later.
static int newest_first(const void *first, const void *second) {
    const KeptFile *a = first, *b = second;
    if (a->modified != b->modified)
        return a->modified < b->modified ? 1 : -1;
    if (a->path.length != b->path.length)
        return a->path.length < b->path.length ? 1 : -1;
    return strcmp(b->path.data, a->path.data);
}

// NULL if the file is no saved game.
static json_t *game_summary(const char *path) {
    SavedSummary game;
    if (!autosave_summarize(path, &game))
        return NULL;
    return json_pack("{ss ss si ss sb}", "white", session_player_name(&game.settings, WHITE),
                     "black", session_player_name(&game.settings, BLACK), "plies", game.plies,
                     "result", result_name(game.result), "unfinished", game.result == RESULT_NONE);
}

static void add_entry(json_t **list, const KeptFile *file) {
    const char *path = file->path.data;
    bool is_study = kept_is_study(path);
    json_t *entry = is_study ? study_file_summary(path) : game_summary(path);
    if (!entry)
        return;
    json_object_update_new(
        entry, json_pack("{so ss sI}", "file", printable_json(file_base_name(path)), "kind",
                         is_study ? "study" : "game", "modified", (json_int_t)file->modified));
    json_list_add(list, entry);
}

json_t *kept_list(const char *autosave, const char *const *in_use, Error *error) {
    KeptSearch search = {.autosave = autosave, .in_use = in_use};
    Buffer folder = {0};
    buffer_add(&folder, autosave, (size_t)(file_base_name(autosave) - autosave));
    buffer_add_char(&folder, '.');
    bool ok = buffer_check(&folder, error) && file_list(folder.data, gather, &search, error);
    json_t *list = ok ? json_array() : NULL;
    if (search.count)
        qsort(search.files, (size_t)search.count, sizeof *search.files, newest_first);
    for (int i = 0; i < search.count; i++) {
        if (list && json_array_size(list) < MAX_KEPT_LISTED)
            add_entry(&list, &search.files[i]);
        buffer_destroy(&search.files[i].path);
    }
    free(search.files);
    buffer_destroy(&folder);
    if (ok && !list)
        error_out_of_memory(error);
    return list;
}

bool kept_find_study(const char *autosave, uint64_t id, Buffer *path) {
    json_t *list = kept_list(autosave, (const char *[]){NULL}, NULL);
    const char *name = NULL;
    for (size_t i = 0; !name && i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *its_id = json_string_value(json_object_get(entry, "id"));
        if (its_id && strcmp(its_id, study_id_text(id).text) == 0)
            name = json_string_value(json_object_get(entry, "file"));
    }
    bool found = name && kept_path(autosave, name, path, NULL);
    json_decref(list);
    return found;
}
