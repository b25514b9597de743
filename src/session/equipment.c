#include "session/equipment.h"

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

bool equipment_set_path(SystemText *field, const char *path, Error *error) {
    *field = (SystemText){""};
    if (!path)
        return true;
    char *whole = disk_resolve(path);
    bool ok = whole ? copy_path(field, whole, error) : error_out_of_memory(error);
    free(whole);
    return ok;
}

void equipment_overrule(Equipment *equipment, const Equipment *chosen) {
    if (*chosen->book.text || chosen->no_book) {
        equipment->book = chosen->book;
        equipment->no_book = chosen->no_book;
    }
    if (*chosen->weights.text)
        equipment->weights = chosen->weights;
    if (chosen->has_variety) {
        equipment->has_variety = true;
        equipment->variety = chosen->variety;
    }
    if (chosen->threads)
        equipment->threads = chosen->threads;
    if (chosen->hash_mb)
        equipment->hash_mb = chosen->hash_mb;
}

static bool fit_weights(Engine *engine, SystemText *current, const char *path, Error *error) {
    if (strcmp(current->text, path) == 0)
        return true;
    if (*path && file_size(path) < 0)
        return error_set(error, "%s: the game's weights are gone; put them back, or give --weights",
                         path);
    return engine_set_weights(engine, *path ? path : NULL, error) &&
           copy_path(current, path, error);
}

static bool fit_book(Engine *engine, Equipment *current, const Equipment *wanted, Error *error) {
    const char *path = wanted->book.text;
    if (strcmp(current->book.text, path) != 0) {
        if (!*path || wanted->no_book)
            engine_set_book_file(engine, *path ? path : NULL);
        else if (!engine_open_book(engine, path, error))
            return error_prefix(error,
                                "the game's book cannot be used, so give --book or --no-book: ");
        current->book = wanted->book;
    }
    if (current->no_book != wanted->no_book)
        engine_use_book(engine, !wanted->no_book);
    current->no_book = wanted->no_book;
    return true;
}

bool equipment_fit(Engine *engine, Equipment *current, const Equipment *wanted, Error *error) {
    if (!fit_book(engine, current, wanted, error) ||
        !fit_weights(engine, &current->weights, wanted->weights.text, error))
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

void equipment_write(YamlWriter *writer, const Equipment *equipment) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_text(writer, "book", equipment->book.text);
    yaml_write_key_text(writer, "weights", equipment->weights.text);
    yaml_write_key_text(writer, "no_book", equipment->no_book ? "true" : "false");
    yaml_write_key_int(writer, "variety", equipment->variety);
    yaml_write_key_int(writer, "threads", equipment->threads);
    yaml_write_key_int(writer, "hash_mb", equipment->hash_mb);
    yaml_write_end(writer);
}

static bool read_path(const YamlNode *node, SystemText *field, Error *error) {
    Error cause;
    return !node || (yaml_node_expect(node, NODE_SCALAR, error) &&
                     (copy_path(field, node->text, &cause) ||
                      yaml_node_error(node, error, "%s", cause.message)));
}

bool equipment_read(const YamlNode *node, Equipment *equipment, Error *error) {
    static const char *const KEYS[] = {"book",    "weights", "no_book", "variety",
                                       "threads", "hash_mb", NULL};
    *equipment = (Equipment){0};
    return !node || (yaml_node_check_keys(node, KEYS, error) &&
                     read_path(yaml_node_find(node, "book"), &equipment->book, error) &&
                     read_path(yaml_node_find(node, "weights"), &equipment->weights, error) &&
                     yaml_node_bool(yaml_node_find(node, "no_book"), &equipment->no_book, error) &&
                     yaml_node_int(yaml_node_find(node, "variety"), 0, MAX_BOOK_VARIETY,
                                   &equipment->variety, error) &&
                     yaml_node_int(yaml_node_find(node, "threads"), 0, MAX_THREADS,
                                   &equipment->threads, error) &&
                     yaml_node_int(yaml_node_find(node, "hash_mb"), 0, MAX_HASH_MB,
                                   &equipment->hash_mb, error));
}
