// What the readers of all formats share: tidied lines, warnings and counts. Internal to src/record.
#pragma once

#include "base/buffer.h"
#include "record/reader.h"

#include <string.h>

typedef struct {
    TextReader *source;
    const char *name;
    RecordOptions options;
    Rules rules;
    RecordCounts counts;
    int64_t documents_taken; // by options.take_document
    RecordFormat format;     // of the last game, if `format_known`
    bool format_known;
    RecordOrigin origin;

    const char *raw;  // what reading_next_line() last gave, as the file has it where possible
    const char *line; // the same, tidied
    const char *rest; // what it will give next, if a game ended within a line
    Buffer folded;

    bool failed; // the file cannot be read any further
    Error error;
} Reading;

void reading_init(Reading *reading, const char *name, const RecordOptions *options);

// The next line, trimmed and with its punctuation in ASCII. NULL at the end or on failure.
const char *reading_next_line(Reading *reading);
// Leaves the current line, from `cursor` on, for the next reading_next_line().
void reading_put_back(Reading *reading, const char *cursor);
int reading_line_number(const Reading *reading);

// With `line` 0 the message must name its own place.
void reading_warn(Reading *reading, int line, const char *format, ...) PRINTF_LIKE(3);
// Counts a game as skipped, and warns of the cause.
void reading_skip(Reading *reading, int line, const char *cause);
// Warns of the bad move that follows `record`'s main line, and marks the record as cut short.
void reading_cut_short(Reading *reading, Record *record, int line, const char *move,
                       const char *cause);

// Settles the result and counts the game. If it is not worth giving out, destroys it and returns
// false.
bool reading_accept(Reading *reading, Record *record);

static inline const char *skip_any(const char *cursor, const char *characters) {
    return cursor + strspn(cursor, characters);
}

// A bound on looking ahead keeps the time linear, however many items share a line.
enum { LOOKAHEAD_BYTES = 1024 };

static inline const char *find_nearby(const char *cursor, char character) {
    return memchr(cursor, character, strnlen(cursor, LOOKAHEAD_BYTES));
}

// These pass over spaces first, and move `*cursor` only if they find what they look for.
// `word` matches in any case.
bool scan_word(const char **cursor, const char *word);
// -1 if there is none.
int scan_number(const char **cursor);
