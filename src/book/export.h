// A book as YAML, from which an equal book can be built. docs/book.md describes the format.
#pragma once

#include "base/yaml_reader.h"
#include "book/writer.h"

enum { EXPORT_FORMAT = 2 };

// How an export names each RepertoireRank.
extern const char *const REPERTOIRE_NAMES[];

// Takes the next piece of the text.
typedef bool ExportSink(const Buffer *text, void *context, Error *error);

// Equal books give the same text.
bool book_export(const Book *book, ExportSink *sink, void *context, Error *error);

// Adds a YAML document to the book and sets `*taken`, if it is part of an export or a pattern file.
bool book_import(BookWriter *writer, const YamlNode *root, bool *taken, Error *error);
