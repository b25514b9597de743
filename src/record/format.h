// The formats of game records. See docs/records.md.
#pragma once

#include "base/error.h"

typedef enum {
    FORMAT_YAML,
    FORMAT_MOVES,
    FORMAT_AMDO,
    FORMAT_ABA,
    FORMAT_STAGE,
    FORMAT_PGN
} RecordFormat;
enum { FORMAT_COUNT = 6 };

// The version of the YAML format, written as its `format` key.
enum { RECORD_YAML_VERSION = 1 };

// In the order above, then NULL: for OPTION_CHOICE and text_find_name().
extern const char *const RECORD_FORMAT_NAMES[];

// The usual ending of a file's name, such as ".yaml".
const char *record_format_extension(RecordFormat format);
// The format that a name's ending suggests for writing; YAML if it suggests none.
RecordFormat record_format_for_path(const char *path);
// Refuses a name whose ending promises something else, such as .docx. No ending stands for YAML.
bool record_format_check_path(const char *path, Error *error);
