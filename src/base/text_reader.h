// Reads a text file line by line as UTF-8, whatever its line ends, in bounded memory.
// It reads ahead, so it is not for a dialogue on standard input.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_LINE_BYTES = 4 << 20, MAX_SKIPPED_LINE_BYTES = 64 << 20 };

typedef struct TextReader TextReader;

// "-" is standard input. NULL on failure.
TextReader *text_reader_open(const char *path, Error *error);
// `bytes` must outlive the reader; `name` stands for the path in messages.
TextReader *text_reader_open_memory(const char *name, const void *bytes, size_t count,
                                    Error *error);
void text_reader_close(TextReader *reader);

// A file is UTF-8, unless this is called before the first line, or a byte order mark names another
// encoding; the mark prevails. Bytes that are not valid end the reading with an error at their
// line. NULL changes nothing.
bool text_reader_set_encoding(TextReader *reader, const char *name, Error *error);

// A line past MAX_LINE_BYTES ends the reading, unless this is called: then, up to
// MAX_SKIPPED_LINE_BYTES, only its start is given, and text_reader_check_length() fails for it.
// A file that is torn inside its last character then also reads, up to that character.
void text_reader_tolerate_damage(TextReader *reader);
bool text_reader_check_length(const TextReader *reader, Error *error);
bool text_reader_lacks_last_character(const TextReader *reader);

// The next line without its end, valid until the next call. NULL at the end or on failure.
const char *text_reader_next(TextReader *reader);
// Makes the next call give the last line again.
void text_reader_unread(TextReader *reader);
// To look further ahead: mark the last line given, then go back to it. The lines since the mark
// are held in memory, and a failure among them comes again in its place.
void text_reader_mark(TextReader *reader);
void text_reader_rewind(TextReader *reader);
// After a NULL: true at the end of the file, else false with the cause.
bool text_reader_check(const TextReader *reader, Error *error);
// Whether that cause is bytes that are not valid in the encoding.
bool text_reader_is_undecodable(const TextReader *reader);

// Whether the last line given is the file's last, and has no line end.
bool text_reader_lacks_line_end(const TextReader *reader);
const char *text_reader_name(const TextReader *reader);
// The number of the last line given, from 1.
int text_reader_line(const TextReader *reader);
// How many bytes of the file have been taken in, for showing progress.
int64_t text_reader_offset(const TextReader *reader);
