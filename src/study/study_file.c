#include "study/study_file.h"

#include "base/file.h"
#include "base/file_keep.h"
#include "base/file_write.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/yaml_writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OPENING_PLIES = 8 }; // in a summary

StudyIdText study_id_text(uint64_t id) {
    StudyIdText name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64, id);
    return name;
}

void study_file_destroy(StudyFile *file) {
    file_unlock(&file->lock);
    buffer_destroy(&file->path);
    buffer_destroy(&file->place);
    buffer_destroy(&file->kept_as);
    *file = (StudyFile){0};
}

bool study_file_lock(StudyFile *file, Error *error) {
    return file->lock.path || file_lock(&file->lock, file->path.data, LOCK_TO_OWN, error);
}

bool study_file_is_unchanged(const StudyFile *file) {
    return file_check_unchanged(file->path.data, &file->seen, NULL);
}

static bool place_path(const char *path, Buffer *out, Error *error) {
    buffer_printf(out, "%.*s.place", (int)(file_ending(path) - path), path);
    return buffer_check(out, error);
}

// ---- The place file

// How many moves have a note, and the start of the open game's first.
static void write_notes(YamlWriter *writer, const Study *study) {
    size_t count = 0;
    for (int i = 0; i < study->games.count; i++)
        count += json_object_size(study->games.items[i].index.notes);
    const char *note = record_tag(&study->record, "note");
    void *first = json_object_iter(study->games.items[study->game].index.notes);
    yaml_write_key_int(writer, "notes", (int)count);
    yaml_write_key_text(
        writer, "note",
        text_excerpt(*note || !first ? note : json_string_value(json_object_iter_value(first)))
            .text);
}

static bool write_place(const Study *study, Buffer *out, Error *error) {
    const StudyGames *games = &study->games;
    YamlWriter *writer = yaml_writer_begin(out);
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "format", STUDY_PLACE_VERSION);
    yaml_write_key_text(writer, "id", study_id_text(study->id).text);
    yaml_write_key_text(writer, "name", study->name.data);
    write_notes(writer, study);
    yaml_write_key_text(writer, "edited", study->edited ? "true" : "false");
    yaml_write_key_int(writer, "games", games->count);
    yaml_write_key_int(writer, "game", study->game);
    yaml_write_text(writer, "places");
    yaml_write_list(writer, LAYOUT_BLOCK);
    for (int i = 0; i < games->count; i++) {
        if (!games->items[i].place.way.length)
            continue;
        yaml_write_mapping(writer, LAYOUT_BLOCK);
        yaml_write_key_int(writer, "game", i);
        yaml_write_key_int(writer, "ply", games->items[i].place.ply);
        yaml_write_key_text(writer, "way", games->items[i].place.way.data);
        yaml_write_end(writer);
    }
    yaml_write_end(writer);
    yaml_write_text(writer, "warnings");
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    for (const char *const *language = LANGUAGE_NAMES; *language; language++) {
        const json_t *warnings = json_object_get(games->warnings, *language);
        yaml_write_text(writer, *language);
        yaml_write_list(writer, LAYOUT_BLOCK);
        for (size_t i = 0; i < json_array_size(warnings); i++)
            yaml_write_text(writer, json_string_value(json_array_get(warnings, i)));
        yaml_write_end(writer);
    }
    yaml_write_end(writer);
    yaml_write_end(writer);
    return yaml_writer_finish(writer, error);
}

// The games matter more than the place, so a place file that is missing or damaged counts as empty.
static YamlNode *load_place(const char *study_path) {
    Buffer path = {0};
    YamlNode *root = NULL;
    if (place_path(study_path, &path, NULL) && file_size(path.data) > 0)
        root = yaml_load_file(path.data, NULL, NULL);
    buffer_destroy(&path);
    if (root && root->kind == NODE_MAPPING &&
        yaml_node_check_format(root, STUDY_PLACE_VERSION, NULL))
        return root;
    yaml_node_free(root);
    return NULL;
}

static const char *text_at(const YamlNode *mapping, const char *key) {
    const YamlNode *node = yaml_node_find(mapping, key);
    return node ? node->text : "";
}

static const YamlNode *first_at(const YamlNode *mapping, const char *key) {
    const YamlNode *node = yaml_node_find(mapping, key);
    return node ? node->first : NULL;
}

// 0 unless it is from 0 to `highest`.
static int count_at(const YamlNode *mapping, const char *key, int highest) {
    int value = 0;
    yaml_node_int(yaml_node_find(mapping, key), 0, highest, &value, NULL);
    return value;
}

// Release 1.0 saved a study only once it was edited.
static bool is_edited(const YamlNode *root) {
    return strcmp(text_at(root, "edited"), "false") != 0;
}

// Format 1 has one list, in the language that the file was read in, which then serves for all.
static void read_warnings(const YamlNode *node, json_t *warnings) {
    for (const char *const *language = LANGUAGE_NAMES; node && *language; language++) {
        const YamlNode *item = node->kind == NODE_LIST ? node->first : first_at(node, *language);
        for (; item; item = item->next)
            json_array_append_new(json_object_get(warnings, *language), json_string(item->text));
    }
}

// Takes over `games`.
static Study *open_at_place(StudyGames *games, const YamlNode *root, Error *error) {
    for (const YamlNode *node = first_at(root, "places"); node; node = node->next) {
        int game = count_at(node, "game", MAX_STUDY_GAMES);
        if (game >= games->count)
            continue;
        StudyPlace *place = &games->items[game].place;
        buffer_clear(&place->way);
        buffer_add_text(&place->way, text_at(node, "way"));
        place->ply = count_at(node, "ply", MAX_GAME_PLIES);
    }
    // A warning that the saved games give again, such as of a doubtful result, is listed once.
    if (!json_array_size(study_games_warnings(games)))
        read_warnings(yaml_node_find(root, "warnings"), games->warnings);
    Study *study =
        study_create(games, count_at(root, "game", games->count - 1), text_at(root, "name"), error);
    if (study && *text_at(root, "id"))
        study->id = strtoull(text_at(root, "id"), NULL, 16);
    if (study)
        study->edited = is_edited(root);
    return study;
}

static json_t *first_game_summary(const char *path) {
    Error ignored;
    Record record = {0};
    RecordReader *reader =
        record_reader_open(path, &(RecordOptions){.keeps_unfinished = true}, &ignored);
    json_t *summary =
        reader && record_reader_next(reader, &record) ? study_game_summary(&record) : json_object();
    Buffer opening = {0};
    for (int i = 0; i < int_min(record.main.count, OPENING_PLIES); i++)
        buffer_printf(&opening, "%s%s", i ? " " : "", move_text(&record.main.moves[i].move).text);
    json_object_set_new(summary, "opening", json_string(buffer_text(&opening)));
    buffer_destroy(&opening);
    record_destroy(&record);
    record_reader_close(reader);
    return summary;
}

json_t *study_file_summary(const char *path) {
    json_t *summary = first_game_summary(path);
    YamlNode *root = load_place(path);
    if (root)
        json_object_update_new(summary, json_pack("{ss ss si sb si ss}", "id", text_at(root, "id"),
                                                  "name", text_at(root, "name"), "games",
                                                  count_at(root, "games", MAX_STUDY_GAMES),
                                                  "edited", is_edited(root), "notes",
                                                  count_at(root, "notes", INT32_MAX), "note",
                                                  text_at(root, "note")));
    yaml_node_free(root);
    return summary;
}

// ---- The games

static bool same_bytes(const Buffer *a, const Buffer *b) {
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

Study *study_file_load(StudyFile *file, Error *error) {
    const char *path = file->path.data;
    Buffer bytes = {0}, again = {0};
    StudyGames games;
    Study *study = NULL;
    if (file_read(path, MAX_STUDY_FILE_BYTES, &bytes, error) &&
        study_games_read(&games, path, &bytes, (RecordOptions){0}, error)) {
        file->seen = fingerprint_of_bytes(buffer_text(&bytes), bytes.length);
        // A file with misprints is kept before it is overwritten, unless reading lost nothing.
        file->claimed =
            !json_array_size(study_games_warnings(&games)) ||
            (study_games_write(&games, FORMAT_YAML, &again, NULL) && same_bytes(&bytes, &again));
        YamlNode *place = load_place(path);
        study = open_at_place(&games, place, error);
        yaml_node_free(place);
    }
    file->claimed = file->claimed && study;
    if (file->claimed)
        file->text_version = study->text_version;
    buffer_destroy(&again);
    buffer_destroy(&bytes);
    return study;
}

static bool remove_place(const char *path, Error *error) {
    Buffer place = {0};
    bool ok = place_path(path, &place, error) && file_remove(place.data, error);
    buffer_destroy(&place);
    return ok;
}

bool study_file_remove(const char *path, Error *error) {
    return file_remove(path, error) && remove_place(path, error);
}

static bool holds(const char *path, const Buffer *bytes) {
    Buffer found = {0};
    bool same = file_size(path) == (int64_t)bytes->length &&
                file_read(path, bytes->length, &found, NULL) && same_bytes(&found, bytes);
    buffer_destroy(&found);
    return same;
}

static bool copy_place(const char *from_study, const char *to_study, Error *error) {
    Buffer from = {0}, to = {0};
    bool ok = place_path(from_study, &from, error) && place_path(to_study, &to, error) &&
              (file_size(from.data) <= 0 ? file_remove(to.data, error)
                                         : file_copy(from.data, to.data, error));
    buffer_destroy(&to);
    buffer_destroy(&from);
    return ok;
}

// Copies the study at the path to a numbered name: a free one, or one with the same games. It is
// not renamed, so that a crash cannot leave the path empty.
static bool keep_earlier(StudyFile *file, const Buffer *next_games, Error *error) {
    const char *path = file->path.data;
    Buffer earlier = {0}, *name = &file->kept_as;
    buffer_clear(name);
    if (file_size(path) <= 0 || holds(path, next_games))
        return true;
    bool ok = file_read(path, MAX_STUDY_FILE_BYTES, &earlier, error);
    for (int number = 1; ok; number++) {
        ok = file_numbered_name(path, number, name, error);
        if (ok && (!file_exists(name->data) || holds(name->data, &earlier)))
            break;
    }
    ok = ok && copy_place(path, name->data, error) && file_copy(path, name->data, error);
    if (!ok)
        buffer_clear(name);
    buffer_destroy(&earlier);
    return ok;
}

// Of a place file, only the name is still true once another program has changed the games.
static bool keep_only_name(const char *study_path, const Study *study, Error *error) {
    Buffer path = {0}, text = {0};
    YamlWriter *writer = yaml_writer_begin(&text);
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_text(writer, "name", study->name.data);
    yaml_write_end(writer);
    bool ok = yaml_writer_finish(writer, error) && place_path(study_path, &path, error) &&
              file_replace(path.data, text.data, text.length, error);
    buffer_destroy(&text);
    buffer_destroy(&path);
    return ok;
}

// Makes the path free for these games, by keeping what is there.
static bool claim(StudyFile *file, const Study *study, const Buffer *next_games, Error *error) {
    const char *path = file->path.data;
    bool changed = file->claimed;
    buffer_clear(&file->place);
    // Neither a crash nor a copy must leave one study's games beside another's place.
    Fingerprint found;
    if (!fingerprint_if_there(path, &found, error) ||
        (changed && !keep_only_name(path, study, error)) ||
        !keep_earlier(file, next_games, error) || !remove_place(path, error))
        return false;
    file->seen = found;
    file->kept_changes = changed && file->kept_as.length > 0;
    return file->claimed = true;
}

static bool save_games(StudyFile *file, const Study *study, Error *error) {
    Buffer text = {0};
    bool ok = study_games_write(&study->games, FORMAT_YAML, &text, error);
    ok = ok &&
         ((file->claimed && study_file_is_unchanged(file)) || claim(file, study, &text, error)) &&
         file_replace_unchanged(file->path.data, &file->seen, text.data, text.length, error);
    if (ok)
        file->text_version = study->text_version;
    buffer_destroy(&text);
    return ok;
}

static bool save_place(StudyFile *file, const Study *study, Error *error) {
    Buffer path = {0}, text = {0};
    bool ok = write_place(study, &text, error) &&
              (same_bytes(&text, &file->place) ||
               (place_path(file->path.data, &path, error) &&
                file_replace(path.data, text.data, text.length, error)));
    buffer_destroy(ok ? &file->place : &text);
    if (ok)
        file->place = text;
    buffer_destroy(&path);
    return ok;
}

bool study_file_save(StudyFile *file, Study *study, Error *error) {
    if (!file->path.length)
        return true;
    study_remember_place(study);
    bool games_saved = file->claimed && file->text_version == study->text_version;
    return study_file_lock(file, error) && (games_saved || save_games(file, study, error)) &&
           save_place(file, study, error);
}
