// A book as YAML, from which an equal book can be built. docs/formats.md describes the format.
#pragma once

#include "base/yaml_reader.h"
#include "book/build/writer.h"

enum { EXPORT_FORMAT = 3 };

// How an export names each RepertoireRank.
extern const char *const REPERTOIRE_NAMES[];
// The key of the notes in each view.
extern const char *const NOTE_KEYS[VIEW_COUNT];
// Each Colour, and then NULL.
extern const char *const FILTER_COLOURS[];

// Takes the next piece of the text.
typedef bool ExportSink(const Buffer *text, void *context, Error *error);

// Equal books give the same text. `strip` leaves out names, notes, sources and each game's later
// moves.
bool book_export(const Book *book, bool strip, ExportSink *sink, void *context, Error *error);

typedef struct {
    BookWriter *writer;
    bool scores_only; // take only an export's scores and patterns
    bool left_out;    // set if that left out a game, a mark, a note or a line
} ExportReader;

// Adds a YAML document to the book and sets `*taken`, if it is part of an export or a pattern file.
bool export_read(ExportReader *reader, const YamlNode *root, bool *taken, Error *error);
