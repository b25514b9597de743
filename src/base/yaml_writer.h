// Writes one YAML document into a Buffer, quoting text wherever it would not be read back as it is.
//     YamlWriter *writer = yaml_writer_begin(&out);
//     yaml_write_mapping(writer, LAYOUT_BLOCK);
//     yaml_write_key_int(writer, "size", 8);
//     yaml_write_end(writer);
//     return yaml_writer_finish(writer, error);
#pragma once

#include "base/buffer.h"

#include <stdint.h>

typedef struct YamlWriter YamlWriter;

typedef enum { LAYOUT_BLOCK, LAYOUT_ONE_LINE } YamlLayout;

// The document starts with "---", so documents and files can be joined. A failure, here or later,
// is reported only by yaml_writer_finish(), which also frees the writer.
YamlWriter *yaml_writer_begin(Buffer *out);
bool yaml_writer_finish(YamlWriter *writer, Error *error);

// Each is closed by yaml_write_end(). In a mapping, write a key as text and then its value.
void yaml_write_mapping(YamlWriter *writer, YamlLayout layout);
void yaml_write_list(YamlWriter *writer, YamlLayout layout);
void yaml_write_end(YamlWriter *writer);

void yaml_write_text(YamlWriter *writer, const char *text);
void yaml_write_int(YamlWriter *writer, int64_t value);

// A key with its value. NULL or empty text writes nothing.
void yaml_write_key_text(YamlWriter *writer, const char *key, const char *text);
void yaml_write_key_int(YamlWriter *writer, const char *key, int64_t value);
