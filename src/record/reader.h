// Reads the games of a file one at a time, in any format, checking every move.
//     while (record_reader_next(reader, &record)) { ...; record_destroy(&record); }
//     bool ok = record_reader_check(reader, &error);
#pragma once

#include "base/yaml_reader.h"
#include "record/format.h"
#include "record/record.h"
#include "rules/symmetry.h"

// May be zeroed, or NULL where a pointer is asked for.
typedef struct {
    const Rules *rules; // for games that do not name theirs; NULL is the default set
    // Told of each misprint, as "FILE:LINE: cause"; but not in a file without any readable game,
    // where record_reader_check() gives the first.
    void (*warn)(void *context, const char *message);
    // Offered each YAML document first. If it sets `*taken`, the document is not read as a game,
    // and the file is not in error for having none. If it fails, so does the reader.
    bool (*take_document)(void *context, const YamlNode *root, bool *taken, Error *error);
    void *context;
    const char *encoding; // as text_reader_set_encoding() takes it
    Symmetry view;        // takes our points to those that the file writes
    // The half game of a torn file is skipped with a warning, so that nothing counts it. With this
    // it is given out, to be looked at.
    bool keeps_unfinished;
} RecordOptions;

typedef struct {
    int64_t read; // games given out, those cut short included
    int64_t cut_short;
    int64_t skipped;
    int64_t unfinished; // of those skipped
    int64_t warnings;
} RecordCounts;

// What a file was like, as far as it has been read.
typedef struct {
    RecordFormat format; // of the last game
    unsigned formats;    // 1 << format, for each format that a game was in
    // The first line with text that no game keeps and that needs no warning, such as a title, a
    // comment or a spreadsheet's other columns; 0 if there is none. Rewriting the file loses it.
    int unkept_line;
} RecordOrigin;

typedef struct RecordReader RecordReader;

// "-" is standard input. NULL on failure.
RecordReader *record_reader_open(const char *path, const RecordOptions *options, Error *error);
// `bytes` must outlive the reader; `name` stands for the path in messages.
RecordReader *record_reader_open_memory(const char *name, const void *bytes, size_t count,
                                        const RecordOptions *options, Error *error);
void record_reader_close(RecordReader *reader);

// Initialises `record` with the next game. False, with `record` zeroed, at the end or on failure.
bool record_reader_next(RecordReader *reader, Record *record);
// After that false: fails if the file could not be read to its end, or held no readable game.
bool record_reader_check(const RecordReader *reader, Error *error);

RecordCounts record_reader_counts(const RecordReader *reader);
RecordOrigin record_reader_origin(const RecordReader *reader);
// How many bytes of the file have been taken in, for showing progress.
int64_t record_reader_offset(const RecordReader *reader);
