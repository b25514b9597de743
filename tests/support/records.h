// Reading and writing records in tests. Everything returned lasts until the test ends.
#pragma once

#include "record/reader.h"

enum { MAX_TEST_GAMES = 8 };

// All that came of reading a file. The games need read_back_destroy().
typedef struct {
    Record games[MAX_TEST_GAMES];
    int count;
    RecordCounts counts;
    int unkept_line;
    const char *warnings; // a line each
    bool ok;
    Error error;
} ReadBack;

// The file is called "f" in messages. `rules` may be NULL.
ReadBack read_back_bytes(const void *bytes, size_t count, const Rules *rules);
ReadBack read_back_with(const void *bytes, size_t count, RecordOptions options);
ReadBack read_back(const char *text);
void read_back_destroy(ReadBack *read);

const char *record_text(const Record *record, RecordFormat format);
// All games of a text as YAML, then the warnings.
const char *read_as_yaml(const char *text);
// The main lines of all games in a text, split by " | ", then " ! " and the warnings if any.
const char *read_summary(const char *text);

// Every `from` replaced by `to`.
const char *replaced(const char *text, const char *from, const char *to);
// UTF-8 text in an encoding that iconv knows.
const char *encoded(const char *text, const char *encoding, size_t *count);
