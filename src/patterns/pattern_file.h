// Patterns as YAML: the built-in ones, users' files, and those inside an exported book.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "patterns/pattern.h"

enum { PATTERN_FORMAT = 1 };

// Each of these adds to `set`.
bool patterns_add_built_in(PatternSet *set, Error *error);
// `encoding` may be NULL.
bool patterns_add_file(PatternSet *set, const char *path, const char *encoding, Error *error);
bool patterns_add_document(PatternSet *set, const YamlNode *root, Error *error);
// The value of a `patterns` key; NULL adds nothing.
bool patterns_add_yaml(PatternSet *set, const YamlNode *list, Error *error);

// Writes a `patterns` key with one shape for each group of mirror images that is not built in, or
// nothing if there is none.
bool patterns_write_extra(const PatternSet *set, YamlWriter *writer, Error *error);
