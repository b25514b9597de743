// Typed values from the tree that yaml_reader.c makes.
#include "base/yaml_reader.h"

#include "base/parse.h"
#include "base/text.h"

#include <limits.h>

bool yaml_node_error(const YamlNode *node, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    return error_prefix(error, "%s:%d: ", node->file, node->line);
}

int yaml_node_word_line(const YamlNode *scalar, int word) {
    int line = scalar->text_line;
    bool in_word = false;
    for (const char *next = scalar->source; *next;) {
        uint32_t character = text_next_character(&next);
        if (!in_word && !text_is_space(character) && word-- == 0)
            return line;
        in_word = !text_is_space(character);
        line += character == '\n';
    }
    return scalar->text_line;
}

bool yaml_node_is_empty(const YamlNode *node) {
    return !node || (node->kind == NODE_SCALAR && !*node->text);
}

const YamlNode *yaml_node_find(const YamlNode *mapping, const char *key) {
    if (!mapping || mapping->kind != NODE_MAPPING)
        return NULL;
    const YamlNode *child = mapping->first;
    while (child && text_compare_names(child->key, key) != 0)
        child = child->next;
    return child;
}

static const char *const KIND_NAMES[] = {N_("a single value"), N_("a list"),
                                         N_("a mapping of keys to values")};

static bool refuse_value(const YamlNode *node, const char *expected, Error *error) {
    Error found;
    if (*node->text)
        error_set(&found, "'%s'", text_excerpt(node->text).text);
    else
        error_set(&found, "%s",
                  node->kind == NODE_SCALAR ? tr("nothing") : tr(KIND_NAMES[node->kind]));
    if (!node->key)
        return yaml_node_error(node, error, "expected %s, not %s", expected, found.message);
    return yaml_node_error(node, error, "'%s' must be %s, not %s", text_excerpt(node->key).text,
                           expected, found.message);
}

bool yaml_node_expect(const YamlNode *node, YamlKind kind, Error *error) {
    return node->kind == kind || refuse_value(node, tr(KIND_NAMES[kind]), error);
}

bool yaml_node_check_keys(const YamlNode *node, const char *const *keys, Error *error) {
    if (!yaml_node_expect(node, NODE_MAPPING, error))
        return false;
    for (const YamlNode *child = node->first; child; child = child->next) {
        if (text_find_name(keys, child->key) >= 0)
            continue;
        Buffer names = {0};
        text_add_names(&names, keys);
        yaml_node_error(child, error, "unknown key '%s'; expected %s",
                        text_excerpt(child->key).text, buffer_text(&names));
        buffer_destroy(&names);
        return false;
    }
    return true;
}

bool yaml_node_check_format(const YamlNode *mapping, int newest, Error *error) {
    const YamlNode *node = yaml_node_find(mapping, "format");
    int format = newest;
    if (!yaml_node_int(node, 1, INT_MAX, &format, error))
        return false;
    return format <= newest ||
           yaml_node_error(node, error, "'format' is %d, but this jiuqi reads only up to %d",
                           format, newest);
}

bool yaml_node_int(const YamlNode *node, int lowest, int highest, int *value, Error *error) {
    int64_t wide = 0;
    if (!yaml_node_int64(node, lowest, highest, &wide, error))
        return false;
    if (node)
        *value = (int)wide;
    return true;
}

bool yaml_node_int64(const YamlNode *node, int64_t lowest, int64_t highest, int64_t *value,
                     Error *error) {
    if (!node)
        return true;
    Buffer folded = {0};
    text_add_folded(&folded, node->text);
    bool ok = !folded.failed && parse_int64(text_trim(folded.data), lowest, highest, value);
    buffer_destroy(&folded);
    if (ok)
        return true;
    Error expected;
    error_set(&expected, "a whole number from %lld to %lld", (long long)lowest, (long long)highest);
    return refuse_value(node, expected.message, error);
}

bool yaml_node_bool(const YamlNode *node, bool *value, Error *error) {
    static const char *const NAMES[] = {"false", "true", "no", "yes", "off", "on", NULL};
    if (!node)
        return true;
    int index = text_find_name(NAMES, node->text);
    if (index < 0)
        return refuse_value(node, tr("true or false"), error);
    *value = index % 2;
    return true;
}

bool yaml_node_choice(const YamlNode *node, const char *const *names, int *index, Error *error) {
    if (!node)
        return true;
    Buffer text = {0};
    text_add_folded(&text, node->text);
    int found = text.failed ? -1 : text_find_name(names, text_trim(text.data));
    if (found >= 0) {
        *index = found;
    } else {
        buffer_clear(&text);
        text_add_names(&text, names);
        refuse_value(node, buffer_text(&text), error);
    }
    buffer_destroy(&text);
    return found >= 0;
}
