#include "rules/rules_file.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"

#include <string.h>

enum { MAX_DRAW_COUNT = 1000000 };

extern const EmbeddedFile embedded_rule_sets[];

const char *const BAN_NAMES[] = {
    [BAN_AGAINST_FLYER] = "against-flyer", [BAN_BOTH] = "both", [BAN_NONE] = "none", NULL};

static bool read_mapping(Rules *rules, const YamlNode *mapping, Error *error) {
    static const char *const KEYS[] = {
        "size",       "fly_at",       "lose_below",     "single_jump_ban", "repetition_draw",
        "quiet_draw", "line_capture", "dalians_to_win", "format",          NULL};
    if (!yaml_node_check_format(mapping, RULES_FORMAT, error) ||
        !yaml_node_check_keys(mapping, KEYS, error))
        return false;

    Rules read = rules_default();
    const YamlNode *size = yaml_node_find(mapping, "size");
    if (!yaml_node_int(size, MIN_BOARD_SIZE, MAX_BOARD_SIZE, &read.size, error))
        return false;
    if (read.size % 2)
        return yaml_node_error(size, error, "'size' must be even, not %d", read.size);

    read.fly_at = read.size;
    int ban = (int)read.single_jump_ban;
    const YamlNode *repetition = yaml_node_find(mapping, "repetition_draw");
    if (!yaml_node_int(yaml_node_find(mapping, "fly_at"), 0, read.size, &read.fly_at, error) ||
        !yaml_node_int(yaml_node_find(mapping, "lose_below"), 1, read.size + 1, &read.lose_below,
                       error) ||
        !yaml_node_choice(yaml_node_find(mapping, "single_jump_ban"), BAN_NAMES, &ban, error) ||
        !yaml_node_int(repetition, 0, MAX_DRAW_COUNT, &read.repetition_draw, error) ||
        !yaml_node_int(yaml_node_find(mapping, "quiet_draw"), 0, MAX_DRAW_COUNT, &read.quiet_draw,
                       error) ||
        !yaml_node_int(yaml_node_find(mapping, "line_capture"), 0, MAX_LINE_CAPTURE,
                       &read.line_capture, error) ||
        !yaml_node_int(yaml_node_find(mapping, "dalians_to_win"), 0, MAX_DALIANS_TO_WIN,
                       &read.dalians_to_win, error))
        return false;
    if (read.repetition_draw == 1)
        return yaml_node_error(repetition, error,
                               "'repetition_draw' must be 0 (off) or at least 2, not 1");
    read.single_jump_ban = (SingleJumpBan)ban;
    *rules = read;
    return true;
}

// Closes `source`, which is NULL if it could not be opened.
static bool read_source(Rules *rules, TextReader *source, Error *error) {
    YamlNode *root = source ? yaml_read_only(source, error) : NULL;
    bool ok = root && read_mapping(rules, root, error);
    yaml_node_free(root);
    text_reader_close(source);
    return ok;
}

bool rules_built_in_name(int index, RulesName *name) {
    const EmbeddedFile *file = embedded_rule_sets;
    for (; file->name && index > 0; index--)
        file++;
    if (file->name)
        snprintf(name->text, sizeof name->text, "%.*s", (int)strcspn(file->name, "."), file->name);
    return file->name;
}

static const EmbeddedFile *find_built_in(const char *wanted) {
    RulesName name;
    for (int index = 0; rules_built_in_name(index, &name); index++)
        if (text_compare_names(name.text, wanted) == 0)
            return &embedded_rule_sets[index];
    return NULL;
}

static bool refuse_name(const char *wanted, const char *or_else, Error *error) {
    Buffer names = {0};
    RulesName name;
    for (int index = 0; rules_built_in_name(index, &name); index++)
        buffer_printf(&names, index ? tr(", %s") : "%s", name.text);
    error_set(error, "'%s' is not a built-in rule set (%s)%s", wanted, buffer_text(&names),
              or_else);
    buffer_destroy(&names);
    return false;
}

bool rules_load_built_in(Rules *rules, const char *name, Error *error) {
    const EmbeddedFile *file = find_built_in(name);
    if (!file)
        return refuse_name(text_excerpt(name).text, "", error);
    return read_source(
        rules, text_reader_open_memory(file->name, file->data, embedded_size(file), error), error);
}

bool rules_load(Rules *rules, const char *name_or_path, Error *error) {
    return rules_load_encoded(rules, name_or_path, NULL, error);
}

bool rules_load_encoded(Rules *rules, const char *name_or_path, const char *encoding,
                        Error *error) {
    if (!name_or_path) {
        *rules = rules_default();
        return true;
    }
    if (find_built_in(name_or_path))
        return rules_load_built_in(rules, name_or_path, error);
    if (!strpbrk(name_or_path, "/.") && strcmp(name_or_path, "-") != 0 &&
        !file_exists(name_or_path))
        return refuse_name(name_or_path, tr(" or a file"), error);
    TextReader *source = text_reader_open(name_or_path, error);
    if (source && !text_reader_set_encoding(source, encoding, error)) {
        text_reader_close(source);
        return false;
    }
    return read_source(rules, source, error);
}

RulesName rules_name(const Rules *rules) {
    RulesName name;
    Rules candidate = {0};
    for (int index = 0; rules_built_in_name(index, &name); index++)
        if (rules_load_built_in(&candidate, name.text, NULL) && rules_equal(rules, &candidate))
            return name;
    return (RulesName){"custom"};
}

bool rules_from_yaml(Rules *rules, const YamlNode *node, Error *error) {
    if (node->kind != NODE_SCALAR)
        return read_mapping(rules, node, error);
    return rules_load_built_in(rules, node->text, error) ||
           error_prefix(error, "%s:%d: rules: ", node->file, node->line);
}

void rules_write_yaml(const Rules *rules, YamlWriter *writer) {
    RulesName name = rules_name(rules);
    if (find_built_in(name.text))
        yaml_write_text(writer, name.text);
    else
        rules_write_mapping(rules, writer);
}

static void write_keys(const Rules *rules, bool even_if_off, YamlWriter *writer) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "size", rules->size);
    yaml_write_key_int(writer, "fly_at", rules->fly_at);
    yaml_write_key_int(writer, "lose_below", rules->lose_below);
    yaml_write_key_text(writer, "single_jump_ban", BAN_NAMES[rules->single_jump_ban]);
    yaml_write_key_int(writer, "repetition_draw", rules->repetition_draw);
    yaml_write_key_int(writer, "quiet_draw", rules->quiet_draw);
    if (even_if_off || rules->line_capture)
        yaml_write_key_int(writer, "line_capture", rules->line_capture);
    if (even_if_off || rules->dalians_to_win)
        yaml_write_key_int(writer, "dalians_to_win", rules->dalians_to_win);
    yaml_write_end(writer);
}

void rules_write_mapping(const Rules *rules, YamlWriter *writer) {
    write_keys(rules, false, writer);
}

void rules_write_every_key(const Rules *rules, YamlWriter *writer) {
    write_keys(rules, true, writer);
}
