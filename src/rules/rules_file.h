// Rule sets as YAML: the built-in ones, users' files, and sets carried inside other files.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "rules/rules.h"

enum { RULES_FORMAT = 1 };

// By SingleJumpBan, and then NULL.
extern const char *const BAN_NAMES[];

typedef struct {
    char text[32];
} RulesName;

typedef struct {
    char text[256];
} RulesText;

// Loads a list of built-in sets, files and KEY=VALUE settings, with commas between; most often it
// has one part. What each set changes is combined, and the settings overrule that. NULL gives the
// default set. Here and below, `rules` is unchanged on failure.
bool rules_load(Rules *rules, const char *list, Error *error);
// The same, with the encoding of the files named; see text_reader_set_encoding().
bool rules_load_encoded(Rules *rules, const char *list, const char *encoding, Error *error);
// The same, but a list of settings alone changes the rules that are there.
bool rules_amend(Rules *rules, const char *list, const char *encoding, Error *error);
// Takes the first part off such a list; false at its end. A comma in a file's name splits nothing.
bool rules_next_part(const char **list, Buffer *part);
// Whether a part is "-", which is standard input.
bool rules_names_stdin(const char *list);
// Built-in sets only: for names that come from a file or a browser, which must not open paths.
bool rules_load_built_in(Rules *rules, const char *name, Error *error);

// The name of the built-in set with these values, or "custom".
RulesName rules_name(const Rules *rules);
// That name, or in place of "custom" the settings that rules_load() takes: "size=6,quiet_draw=20".
RulesText rules_text(const Rules *rules);
// That name, or every key as in YAML: "size: 6, fly_at: 6, ...".
RulesText rules_tag_text(const Rules *rules);
// Every key as KEY=VALUE, with spaces between.
RulesText rules_listing(const Rules *rules);
// Lists the built-in sets: counts `index` up from 0 until it returns false.
bool rules_built_in_name(int index, RulesName *name);

// A value that is the name of a built-in set, or a mapping of keys.
bool rules_from_yaml(Rules *rules, const YamlNode *node, Error *error);
// The same from YAML text, which messages call `name`.
bool rules_parse_yaml(Rules *rules, const char *name, const char *text, Error *error);
// Writes such a value: the name where there is one.
void rules_write_yaml(const Rules *rules, YamlWriter *writer);
// Always the mapping: for showing, and for files whose meaning must not follow a built-in set.
void rules_write_every_key(const Rules *rules, YamlWriter *writer);
