#include "patterns/shape_file.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/yaml_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A gate's stone comes by a step or by a hop, and a dalian's squares lie on one side or on both.
static const struct {
    const char *name, *chinese, *rows;
    bool is_single_gate;
} BUILT_IN[] = {
    {"square", "方", "X X / X X", false},
    {"single-gate", "单棋门", "X X ? / X . X | X X ? ? / X . O X", true},
    {"double-gate", "双棋门", "X X ? / X . X / X X ? | X X ? ? / X . O X / X X ? ?", false},
    {"dalian", "褡裢", "X X X X / X . X X | X X ? ? / X . X X / ? ? X X", false}};

// Names are the same in any case, and with a space for a hyphen.
static bool same_name(const char *a, const char *b) {
    char names[2][MAX_SHAPE_NAME_BYTES + 2];
    for (int i = 0; i < 2; i++) {
        snprintf(names[i], sizeof names[i], "%s", i ? b : a);
        for (char *space; (space = strchr(names[i], ' '));)
            *space = '-';
    }
    return text_compare_names(names[0], names[1]) == 0;
}

static const DrawnShape *find_named(const ShapeSet *set, const char *name) {
    for (int i = 0; i < set->count; i++)
        if (same_name(set->items[i].name, name))
            return &set->items[i];
    return NULL;
}

static bool refuse_name(const ShapeSet *set, const char *name, Error *error) {
    Buffer names = {0};
    for (int i = 0; i < COUNT_OF(BUILT_IN); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", BUILT_IN[i].name);
    for (int i = 0; i < set->count; i++)
        buffer_printf(&names, ", %s", text_excerpt(set->items[i].name).text);
    error_set(error, "'%s' is neither rows of X, O, . and ? nor one of the names: %s",
              text_excerpt(name).text, buffer_text(&names));
    buffer_destroy(&names);
    return false;
}

bool shape_from_text(DrawnShape *shape, const ShapeSet *set, const char *text, Error *error) {
    const DrawnShape *named = find_named(set, text);
    if (named) {
        *shape = *named;
        return true;
    }
    for (int i = 0; i < COUNT_OF(BUILT_IN); i++) {
        if (!same_name(BUILT_IN[i].name, text) && !same_name(BUILT_IN[i].chinese, text))
            continue;
        bool ok = shape_parse(shape, BUILT_IN[i].rows, error);
        snprintf(shape->name, sizeof shape->name, "%s", BUILT_IN[i].name);
        shape->is_single_gate = BUILT_IN[i].is_single_gate;
        return ok;
    }
    bool looks_like_name = *text && !strpbrk(text, "XO.?/|\n");
    return shape_parse(shape, text, error) || (looks_like_name && refuse_name(set, text, error));
}

// One text, or a list with a text for each row.
static bool read_rows(DrawnShape *shape, const YamlNode *node, Error *error) {
    Buffer text = {0};
    bool ok = node->kind == NODE_LIST || yaml_node_expect(node, NODE_SCALAR, error);
    buffer_add_text(&text, node->text);
    for (const YamlNode *row = node->first; ok && row; row = row->next) {
        ok = yaml_node_expect(row, NODE_SCALAR, error);
        buffer_printf(&text, "%s%s", row->text, row->next ? "/" : "");
    }
    Error cause;
    ok = ok && buffer_check(&text, error) &&
         (shape_parse(shape, buffer_text(&text), &cause) ||
          yaml_node_error(node, error, "%s", cause.message));
    buffer_destroy(&text);
    return ok;
}

static bool check_name(const ShapeSet *set, const YamlNode *node, Error *error) {
    if (!yaml_node_expect(node, NODE_SCALAR, error))
        return false;
    if (strlen(node->text) > MAX_SHAPE_NAME_BYTES)
        return yaml_node_error(node, error, "a shape's name may have at most %d bytes",
                               MAX_SHAPE_NAME_BYTES);
    if (find_named(set, node->text))
        return yaml_node_error(node, error, "two shapes are named '%s'",
                               text_excerpt(node->text).text);
    DrawnShape other;
    return !shape_parse(&other, node->text, NULL) ||
           yaml_node_error(node, error, "the name '%s' would be taken for rows; choose another",
                           text_excerpt(node->text).text);
}

static bool add_shape(ShapeSet *set, const YamlNode *node, Error *error) {
    static const char *const KEYS[] = {"name", "rows", "at", NULL};
    if (!yaml_node_check_keys(node, KEYS, error))
        return false;
    const YamlNode *name = yaml_node_find(node, "name"), *rows = yaml_node_find(node, "rows");
    const YamlNode *at = yaml_node_find(node, "at");
    if (yaml_node_is_empty(name) || yaml_node_is_empty(rows))
        return yaml_node_error(node, error, "a shape needs both 'name' and 'rows'");
    if (set->count == MAX_NAMED_SHAPES)
        return yaml_node_error(node, error, "more than %d shapes", MAX_NAMED_SHAPES);
    DrawnShape shape;
    if (!check_name(set, name, error) || !read_rows(&shape, rows, error))
        return false;
    snprintf(shape.name, sizeof shape.name, "%s", name->text);
    Error cause;
    if (!yaml_node_is_empty(at) && !shape_parse_corner(&shape, at->text, &shape.at, &cause))
        return yaml_node_error(at, error, "%s", cause.message);
    if (!ARRAY_RESERVE(set->items, set->capacity, set->count + 1, error))
        return false;
    set->items[set->count++] = shape;
    return true;
}

static bool add_document(ShapeSet *set, const YamlNode *root, Error *error) {
    static const char *const KEYS[] = {"format", "shapes", NULL};
    if (!yaml_node_check_format(root, SHAPE_FILE_FORMAT, error) ||
        !yaml_node_check_keys(root, KEYS, error))
        return false;
    const YamlNode *list = yaml_node_find(root, "shapes");
    if (yaml_node_is_empty(list))
        return yaml_node_error(root, error, "a shape file needs a list under 'shapes'");
    bool ok = yaml_node_expect(list, NODE_LIST, error);
    for (const YamlNode *node = list->first; ok && node; node = node->next)
        ok = add_shape(set, node, error);
    return ok;
}

bool shapes_load(ShapeSet *set, const char *path, const char *encoding, Error *error) {
    int before = set->count;
    YamlNode *root = yaml_load_file(path, encoding, error);
    bool ok = root && add_document(set, root, error);
    yaml_node_free(root);
    if (!ok)
        set->count = before;
    return ok;
}

void shapes_destroy(ShapeSet *set) {
    free(set->items);
    *set = (ShapeSet){0};
}
