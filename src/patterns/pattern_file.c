#include "patterns/pattern_file.h"

#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

extern const EmbeddedFile embedded_patterns[];

static bool add_points(Bitboard *stones, const YamlNode *node, Error *error) {
    static const char SEPARATORS[] = " ,;";
    Buffer folded = {0};
    text_add_folded(&folded, node->text);
    bool ok = yaml_node_expect(node, NODE_SCALAR, error) && buffer_check(&folded, error);
    const char *cursor = buffer_text(&folded);
    while (ok && *(cursor += strspn(cursor, SEPARATORS))) {
        const char *start = cursor;
        Point point = point_scan(&cursor);
        if (point == NO_POINT || !strchr(SEPARATORS, *cursor))
            ok = yaml_node_error(node, error, "stones: expected a point such as f6 at '%s'",
                                 text_excerpt(start).text);
        else
            *stones |= bitboard_of(point);
    }
    buffer_destroy(&folded);
    return ok;
}

// One string of points, or a list of them.
static bool read_stones(Bitboard *stones, const YamlNode *node, Error *error) {
    if (node->kind != NODE_LIST)
        return add_points(stones, node, error);
    for (const YamlNode *child = node->first; child; child = child->next)
        if (!add_points(stones, child, error))
            return false;
    return true;
}

static bool read_move(Pattern *pattern, const YamlNode *node, Error *error) {
    Buffer folded = {0};
    text_add_folded(&folded, node->text);
    Move move;
    Error cause;
    bool parsed = move_parse(&move, folded.data ? text_trim(folded.data) : "", &cause);
    buffer_destroy(&folded);
    if (!parsed)
        return yaml_node_error(node, error, "%s", cause.message);
    pattern->from = move_from(&move);
    pattern->to = move_to(&move);
    Move expected = pattern_move(pattern);
    return move_equal(&move, &expected) ||
           yaml_node_error(node, error, "move: expected one step or hop, as in g8-g7 or g9xg7");
}

// Adds one item of the list, and its mirror images.
static bool add_shape(PatternSet *set, const YamlNode *node, Error *error) {
    static const char *const KEYS[] = {"move", "stones", NULL};
    if (!yaml_node_check_keys(node, KEYS, error))
        return false;
    const YamlNode *move = yaml_node_find(node, "move"), *stones = yaml_node_find(node, "stones");
    if (!move || !stones)
        return yaml_node_error(node, error, "a pattern needs both 'move' and 'stones'");
    Pattern pattern = {0};
    if (!read_move(&pattern, move, error) || !read_stones(&pattern.stones, stones, error))
        return false;
    pattern.stones |= bitboard_of(pattern.from);
    Error cause;
    return patterns_add(set, &pattern, &cause) || yaml_node_error(node, error, "%s", cause.message);
}

bool patterns_add_yaml(PatternSet *set, const YamlNode *list, Error *error) {
    if (yaml_node_is_empty(list))
        return true;
    if (!yaml_node_expect(list, NODE_LIST, error))
        return false;
    for (const YamlNode *node = list->first; node; node = node->next)
        if (!add_shape(set, node, error))
            return false;
    return true;
}

bool patterns_add_document(PatternSet *set, const YamlNode *root, Error *error) {
    static const char *const KEYS[] = {"format", "patterns", NULL};
    if (!yaml_node_check_format(root, PATTERN_FORMAT, error) ||
        !yaml_node_check_keys(root, KEYS, error))
        return false;
    const YamlNode *list = yaml_node_find(root, "patterns");
    return list ? patterns_add_yaml(set, list, error)
                : yaml_node_error(root, error, "a pattern file needs the key 'patterns'");
}

// Takes over `root`, which is NULL if it could not be loaded.
static bool add_loaded(PatternSet *set, YamlNode *root, Error *error) {
    bool ok = root && patterns_add_document(set, root, error);
    yaml_node_free(root);
    return ok;
}

bool patterns_add_file(PatternSet *set, const char *path, const char *encoding, Error *error) {
    return add_loaded(set, yaml_load_file(path, encoding, error), error);
}

bool patterns_add_built_in(PatternSet *set, Error *error) {
    const EmbeddedFile *file = &embedded_patterns[0];
    return add_loaded(set, yaml_load_text(file->name, file->data, error), error);
}

static void write_shape(const Pattern *pattern, YamlWriter *writer) {
    Move move = pattern_move(pattern);
    Point stones[MAX_REGION_POINTS];
    int count = points_in_text_order(&pattern->stones, stones);
    yaml_write_mapping(writer, LAYOUT_ONE_LINE);
    yaml_write_key_text(writer, "move", move_text(&move).text);
    yaml_write_text(writer, "stones");
    yaml_write_list(writer, LAYOUT_ONE_LINE);
    for (int i = 0; i < count; i++)
        yaml_write_text(writer, point_text(stones[i]).text);
    yaml_write_end(writer);
    yaml_write_end(writer);
}

bool patterns_write_extra(const PatternSet *set, YamlWriter *writer, Error *error) {
    PatternSet covered = {0};
    bool ok = patterns_add_built_in(&covered, error), begun = false;
    for (int i = 0; ok && i < set->count; i++) {
        if (patterns_contain(&covered, &set->items[i]))
            continue;
        if (!begun) {
            yaml_write_text(writer, "patterns");
            yaml_write_list(writer, LAYOUT_BLOCK);
            begun = true;
        }
        write_shape(&set->items[i], writer);
        ok = patterns_add(&covered, &set->items[i], error);
    }
    if (begun)
        yaml_write_end(writer);
    return ok;
}
