#include "session/engine_config.h"

#include "base/file.h"
#include "base/text.h"
#include "book/advice.h"
#include "os/disk.h"

#include <stdlib.h>
#include <string.h>

static bool copy_path(SystemText *field, const char *path, Error *error) {
    if (strlen(path) >= sizeof field->text || !text_is_utf8(path))
        return error_set(error, "%s: a saved game cannot hold this name", text_excerpt(path).text);
    snprintf(field->text, sizeof field->text, "%s", path);
    return true;
}

bool engine_config_set_path(SystemText *field, const char *paths, Error *error) {
    *field = (SystemText){""};
    Buffer path = {0}, all = {0};
    while (book_paths_next(&paths, &path)) {
        char *whole = path.failed ? NULL : disk_resolve(path.data);
        buffer_printf(&all, "%s%s", all.length ? BOOK_PATH_SEPARATOR : "", whole ? whole : "");
        all.failed |= !whole;
        free(whole);
    }
    bool ok = buffer_check(&all, error) && copy_path(field, buffer_text(&all), error);
    buffer_destroy(&path);
    buffer_destroy(&all);
    return ok;
}

void engine_config_override(EngineConfig *config, const EngineConfig *chosen) {
    if (*chosen->book.text || chosen->no_book) {
        config->book = chosen->book;
        config->no_book = chosen->no_book;
        config->no_default_book = false;
    }
    config->no_default_book |= chosen->no_default_book;
    if (*chosen->weights.text)
        config->weights = chosen->weights;
    if (chosen->has_variety || !config->has_variety) {
        config->has_variety = chosen->has_variety;
        config->variety = chosen->variety;
    }
    if (chosen->threads)
        config->threads = chosen->threads;
    if (chosen->hash_mb)
        config->hash_mb = chosen->hash_mb;
}

static bool apply_weights(Engine *engine, SystemText *current, const char *path, Error *error) {
    if (strcmp(current->text, path) == 0)
        return true;
    if (*path && file_size(path) < 0)
        return error_set(error, "%s: the game's weights are gone; put them back, or give --weights",
                         path);
    return engine_set_weights(engine, *path ? path : NULL, error) &&
           copy_path(current, path, error);
}

static bool apply_book(Engine *engine, EngineConfig *current, const EngineConfig *wanted,
                       Error *error) {
    const char *path = wanted->book.text;
    if (strcmp(current->book.text, path) != 0) {
        if (!*path || wanted->no_book)
            engine_set_book_files(engine, *path ? path : NULL);
        else if (!engine_open_books(engine, path, error))
            return error_prefix(error,
                                "the game's book cannot be used, so give --book or --no-book: ");
        current->book = wanted->book;
    }
    if (current->no_book != wanted->no_book)
        engine_use_book(engine, !wanted->no_book);
    current->no_book = wanted->no_book;
    if (current->no_default_book != wanted->no_default_book)
        engine_use_default_book(engine, !wanted->no_default_book);
    current->no_default_book = wanted->no_default_book;
    return true;
}

bool engine_config_apply(Engine *engine, EngineConfig *current, const EngineConfig *wanted,
                         Error *error) {
    if (!apply_book(engine, current, wanted, error) ||
        !apply_weights(engine, &current->weights, wanted->weights.text, error))
        return false;
    if (current->threads != wanted->threads &&
        !engine_set_threads(engine, wanted->threads ? wanted->threads : FITTING_THREADS, error))
        return false;
    current->threads = wanted->threads;
    if (current->hash_mb != wanted->hash_mb &&
        !engine_set_hash(engine, wanted->hash_mb ? wanted->hash_mb : FITTING_HASH_MB, error))
        return false;
    if (current->variety != wanted->variety)
        engine_set_book_variety(engine, wanted->variety);
    *current = *wanted;
    return true;
}

void engine_config_write(YamlWriter *writer, const EngineConfig *config) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_text(writer, "book", config->book.text);
    yaml_write_key_text(writer, "weights", config->weights.text);
    yaml_write_key_text(writer, "no_book", config->no_book ? "true" : "false");
    if (config->no_default_book)
        yaml_write_key_text(writer, "no_default_book", "true");
    if (config->has_variety)
        yaml_write_key_int(writer, "variety", config->variety);
    yaml_write_key_int(writer, "threads", config->threads);
    yaml_write_key_int(writer, "hash_mb", config->hash_mb);
    yaml_write_end(writer);
}

static bool read_path(const YamlNode *node, SystemText *field, Error *error) {
    Error cause;
    return !node || (yaml_node_expect(node, NODE_SCALAR, error) &&
                     (copy_path(field, node->text, &cause) ||
                      yaml_node_error(node, error, "%s", cause.message)));
}

bool engine_config_read(const YamlNode *node, EngineConfig *config, Error *error) {
    static const char *const KEYS[] = {"book",    "weights", "no_book", "no_default_book",
                                       "variety", "threads", "hash_mb", NULL};
    *config = (EngineConfig){.has_variety = yaml_node_find(node, "variety")};
    return !node || (yaml_node_check_keys(node, KEYS, error) &&
                     read_path(yaml_node_find(node, "book"), &config->book, error) &&
                     read_path(yaml_node_find(node, "weights"), &config->weights, error) &&
                     yaml_node_bool(yaml_node_find(node, "no_book"), &config->no_book, error) &&
                     yaml_node_bool(yaml_node_find(node, "no_default_book"),
                                    &config->no_default_book, error) &&
                     yaml_node_int(yaml_node_find(node, "variety"), 0, MAX_BOOK_VARIETY,
                                   &config->variety, error) &&
                     yaml_node_int(yaml_node_find(node, "threads"), 0, MAX_THREADS,
                                   &config->threads, error) &&
                     yaml_node_int(yaml_node_find(node, "hash_mb"), 0, MAX_HASH_MB,
                                   &config->hash_mb, error));
}
