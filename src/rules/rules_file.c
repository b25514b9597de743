#include "rules/rules_file.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "os/system.h"

#include <string.h>

enum { MAX_DRAW_COUNT = 1000000, MAX_RULES_PARTS = 64 };
// Places in KEYS. The last, `format`, is no rule.
enum { KEY_BAN = 3, KEY_COUNT = 8 };

static const char *const KEYS[] = {
    "size",       "fly_at",       "lose_below",     "single_jump_ban", "repetition_draw",
    "quiet_draw", "line_capture", "dalians_to_win", "format",          NULL};

extern const EmbeddedFile embedded_rule_sets[];

const char *const BAN_NAMES[] = {
    [BAN_AGAINST_FLYER] = "against-flyer", [BAN_BOTH] = "both", [BAN_NONE] = "none", NULL};

static int value_of(const Rules *rules, int key) {
    const int values[KEY_COUNT] = {rules->size,
                                   rules->fly_at,
                                   rules->lose_below,
                                   (int)rules->single_jump_ban,
                                   rules->repetition_draw,
                                   rules->quiet_draw,
                                   rules->line_capture,
                                   rules->dalians_to_win};
    return values[key];
}

static RulesName text_of(const Rules *rules, int key) {
    RulesName text;
    if (key == KEY_BAN)
        snprintf(text.text, sizeof text.text, "%s", BAN_NAMES[rules->single_jump_ban]);
    else
        snprintf(text.text, sizeof text.text, "%d", value_of(rules, key));
    return text;
}

// Whether a rule set has to state this key.
static bool is_changed(const Rules *rules, int key) {
    Rules usual = rules_default();
    usual.fly_at = rules->size;
    return value_of(rules, key) != value_of(&usual, key);
}

static bool read_mapping(Rules *rules, const YamlNode *mapping, Error *error) {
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
    return rules_parse_yaml(rules, file->name, file->data, error);
}

static bool load_set(Rules *rules, const char *name_or_path, const char *encoding, Error *error) {
    if (find_built_in(name_or_path))
        return rules_load_built_in(rules, name_or_path, error);
    if (!strpbrk(name_or_path, "/.") && strcmp(name_or_path, "-") != 0 &&
        !file_exists(name_or_path))
        return refuse_name(name_or_path, tr(" or a file"), error);
    YamlNode *root = yaml_load_file(name_or_path, encoding, error);
    bool ok = root && read_mapping(rules, root, error);
    yaml_node_free(root);
    return ok;
}

bool rules_next_part(const char **list, Buffer *part) {
    const char *text = *list;
    if (!text)
        return false;
    buffer_clear(part);
    // Longer text names no file, and trying each of its commas would be slow.
    size_t length = strnlen(text, sizeof(SystemText));
    buffer_add(part, text, length < sizeof(SystemText) ? length : strcspn(text, ","));
    for (char *comma; !part->failed && !file_exists(buffer_text(part)) &&
                      (comma = strrchr(buffer_text(part), ','));)
        buffer_truncate(part, (size_t)(comma - part->data));
    *list = !part->failed && text[part->length] ? text + part->length + 1 : NULL;
    return true;
}

bool rules_names_stdin(const char *list) {
    Buffer part = {0};
    bool found = false;
    while (!found && rules_next_part(&list, &part))
        found = !part.failed && strcmp(text_trim(part.data), "-") == 0;
    buffer_destroy(&part);
    return found;
}

// The text of each key that is stated, or "".
typedef struct {
    RulesName of[KEY_COUNT];
} StatedKeys;

static bool state_key(StatedKeys *stated, int key, const char *value, Error *error) {
    char *text = stated->of[key].text;
    if (*text && text_compare_names(text, value) != 0)
        return error_set(error, "the rules give '%s' two values, %s and %s", KEYS[key], text,
                         value);
    snprintf(text, sizeof stated->of[key].text, "%s", value);
    return true;
}

static bool state_changes(StatedKeys *stated, const Rules *rules, Error *error) {
    for (int key = 0; key < KEY_COUNT; key++)
        if (is_changed(rules, key) && !state_key(stated, key, text_of(rules, key).text, error))
            return false;
    return true;
}

// `setting` is KEY=VALUE, and is taken apart in place.
static bool state_setting(StatedKeys *stated, char *setting, Error *error) {
    char *value = strchr(setting, '=');
    *value = '\0';
    value = text_trim(value + 1);
    int key = text_find_name(KEYS, text_trim(setting));
    if (key < 0 || key >= KEY_COUNT) {
        Rules usual = rules_default();
        return error_set(error, "'%s' is none of %s", text_excerpt(setting).text,
                         rules_listing(&usual).text);
    }
    if (!*value || strlen(value) >= sizeof stated->of[key].text)
        return error_set(error, "'%s' is no value for '%s'", text_excerpt(value).text, KEYS[key]);
    return state_key(stated, key, value, error);
}

typedef struct {
    StatedKeys by_sets, by_settings;
    bool has_set;
} Combination;

// Notes what one part of a list states: a KEY=VALUE setting, or all that a rule set changes.
static bool add_part(Combination *all, char *part, const char *encoding, Error *error) {
    bool is_file = file_exists(part), ok;
    Buffer folded = {0}; // as typed with a Chinese input method
    text_add_folded(&folded, part);
    if (!is_file && strchr(buffer_text(&folded), '=') && !strchr(part, '/')) {
        ok = state_setting(&all->by_settings, folded.data, error);
    } else {
        Rules set = {0};
        all->has_set = true;
        ok = load_set(&set, is_file ? part : text_trim(part), encoding, error) &&
             state_changes(&all->by_sets, &set, error);
    }
    buffer_destroy(&folded);
    return ok;
}

// By way of a mapping, so that the values are checked as those of a file are.
static bool read_combination(Rules *rules, const Combination *all, Error *error) {
    YamlNode mapping = {.kind = NODE_MAPPING, .file = ""}, nodes[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++) {
        const char *setting = all->by_settings.of[key].text;
        nodes[key] = (YamlNode){.file = "",
                                .key = KEYS[key],
                                .text = *setting ? setting : all->by_sets.of[key].text,
                                .next = mapping.first};
        if (*nodes[key].text)
            mapping.first = &nodes[key];
    }
    Error cause;
    return read_mapping(rules, &mapping, &cause) ||
           error_set(error, "%s", strchr(cause.message, ' ') + 1); // there is no file and line
}

bool rules_amend(Rules *rules, const char *list, const char *encoding, Error *error) {
    int commas = 0;
    for (const char *next = list; *next; next++)
        commas += *next == ',';
    if (commas >= MAX_RULES_PARTS)
        return error_set(error, "at most %d rule sets and settings combine", MAX_RULES_PARTS);
    Combination all = {0};
    Buffer part = {0};
    bool ok = true;
    while (ok && rules_next_part(&list, &part))
        ok = buffer_check(&part, error) && add_part(&all, part.data, encoding, error);
    buffer_destroy(&part);
    return ok && (all.has_set || state_changes(&all.by_sets, rules, error)) &&
           read_combination(rules, &all, error);
}

bool rules_load(Rules *rules, const char *list, Error *error) {
    return rules_load_encoded(rules, list, NULL, error);
}

bool rules_load_encoded(Rules *rules, const char *list, const char *encoding, Error *error) {
    Rules loaded = rules_default();
    if (list && !rules_amend(&loaded, list, encoding, error))
        return false;
    *rules = loaded;
    return true;
}

static RulesText list_keys(const Rules *rules, bool only_changed, const char *sign,
                           const char *joint) {
    RulesText list = {""};
    for (int key = 0; key < KEY_COUNT; key++) {
        size_t length = strlen(list.text);
        if (!only_changed || is_changed(rules, key))
            snprintf(list.text + length, sizeof list.text - length, "%s%s%s%s", length ? joint : "",
                     KEYS[key], sign, text_of(rules, key).text);
    }
    return list;
}

RulesText rules_listing(const Rules *rules) {
    return list_keys(rules, false, "=", " ");
}

static RulesText name_or(const Rules *rules, RulesText text) {
    RulesName name = rules_name(rules);
    if (find_built_in(name.text))
        snprintf(text.text, sizeof text.text, "%s", name.text);
    return text;
}

RulesText rules_text(const Rules *rules) {
    return name_or(rules, list_keys(rules, true, "=", ","));
}

RulesText rules_tag_text(const Rules *rules) {
    return name_or(rules, list_keys(rules, false, ": ", ", "));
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

bool rules_parse_yaml(Rules *rules, const char *name, const char *text, Error *error) {
    YamlNode *root = yaml_load_text(name, text, error);
    bool ok = root && rules_from_yaml(rules, root, error);
    yaml_node_free(root);
    return ok;
}

void rules_write_yaml(const Rules *rules, YamlWriter *writer) {
    RulesName name = rules_name(rules);
    if (find_built_in(name.text))
        yaml_write_text(writer, name.text);
    else
        rules_write_every_key(rules, writer);
}

void rules_write_every_key(const Rules *rules, YamlWriter *writer) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    for (int key = 0; key < KEY_COUNT; key++) {
        if (key == KEY_BAN)
            yaml_write_key_text(writer, KEYS[key], text_of(rules, key).text);
        else
            yaml_write_key_int(writer, KEYS[key], value_of(rules, key));
    }
    yaml_write_end(writer);
}
