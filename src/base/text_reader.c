#include "base/text_reader.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/text.h"
#include "os/interrupt.h"
#include "os/system.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10, SHORTENED_LINE_BYTES = 1024 };

static const char SHORTENED = '\n'; // ends a shortened line, and can end no other
static const char DOS_END_OF_FILE = 0x1A;

struct TextReader {
    char *name;
    FILE *stream; // NULL when reading memory
    const char *memory;
    size_t memory_size;
    int64_t offset;
    bool exhausted; // the source has no more bytes

    Excerpt encoding; // as the user or a mark named it; empty for neither
    bool has_byte_order_mark;
    bool stuck;       // `pending` ends where the decoder met bytes that are not valid
    bool undecodable; // that, or broken UTF-8, has ended the reading
    bool torn;        // the last character is not whole
    Decoder decoder;
    Buffer raw;     // bytes that are not yet a whole character
    Buffer pending; // bytes to cut lines from, starting at `start`
    size_t start;

    bool tolerates_damage;
    int unended_line; // the number of the last line, if it has no line end
    Buffer line;
    int line_number;
    Buffer held;   // lines that may be given again, each with its NUL
    size_t replay; // where the next of them starts
    int mark;      // the number of the first of them, or 0 if no more are to be held
    bool failed;
    Error error;
};

static TextReader *create(const char *name, Error *error) {
    TextReader *reader = calloc(1, sizeof *reader);
    if (reader && (reader->name = strdup(name)))
        return reader;
    free(reader);
    error_set_kind(error, ERROR_KIND_MEMORY, "%s: out of memory", name);
    return NULL;
}

TextReader *text_reader_open(const char *path, Error *error) {
    bool standard_input = strcmp(path, "-") == 0;
    TextReader *reader = create(standard_input ? "<stdin>" : path, error);
    if (!reader)
        return NULL;
    reader->stream = standard_input ? stdin : file_open(path, error);
    if (reader->stream)
        return reader;
    text_reader_close(reader);
    return NULL;
}

TextReader *text_reader_open_memory(const char *name, const void *bytes, size_t count,
                                    Error *error) {
    TextReader *reader = create(name, error);
    if (reader) {
        reader->memory = bytes;
        reader->memory_size = count;
    }
    return reader;
}

void text_reader_close(TextReader *reader) {
    if (!reader)
        return;
    if (reader->stream && reader->stream != stdin)
        fclose(reader->stream);
    decoder_destroy(&reader->decoder);
    buffer_destroy(&reader->raw);
    buffer_destroy(&reader->pending);
    buffer_destroy(&reader->line);
    buffer_destroy(&reader->held);
    free(reader->name);
    free(reader);
}

bool text_reader_set_encoding(TextReader *reader, const char *name, Error *error) {
    if (!name)
        return true;
    reader->encoding = text_excerpt(name);
    decoder_destroy(&reader->decoder);
    return text_equal_any_case(name, "utf-8") || decoder_open(&reader->decoder, name, error);
}

static bool apply_byte_order_mark(TextReader *reader) {
    const char *name = encoding_of_mark(buffer_text(&reader->raw), reader->raw.length);
    reader->has_byte_order_mark = name != NULL;
    return text_reader_set_encoding(reader, name, &reader->error);
}

// Adds the next block of the source to `raw`.
static bool read_block(TextReader *reader) {
    size_t count;
    if (reader->stream) {
        char block[BLOCK_BYTES];
        count = interrupt_requested() ? 0 : fread(block, 1, sizeof block, reader->stream);
        if (interrupt_requested())
            return error_set(&reader->error, "interrupted");
        if (ferror(reader->stream) && errno != EINTR)
            return error_set_kind(&reader->error, ERROR_KIND_FILE, "cannot read: %s",
                                  tr(system_errno_text(errno)));
        reader->exhausted = feof(reader->stream);
        clearerr(reader->stream);
        buffer_add(&reader->raw, block, count);
    } else {
        size_t left = reader->memory_size - (size_t)reader->offset;
        count = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        reader->exhausted = count == left;
        buffer_add(&reader->raw, count ? reader->memory + reader->offset : "", count);
    }
    bool first = reader->offset == 0;
    reader->offset += (int64_t)count;
    return buffer_check(&reader->raw, &reader->error) && (!first || apply_byte_order_mark(reader));
}

// Decodes the next block of the source into `pending`.
static bool fill(TextReader *reader) {
    buffer_drop_front(&reader->pending, reader->start);
    reader->start = 0;
    if (!read_block(reader))
        return false;
    size_t count = reader->raw.length;
    reader->stuck = !decoder_add(&reader->decoder, reader->raw.data, &count, &reader->pending);
    buffer_drop_front(&reader->raw, count);
    if (reader->exhausted && reader->raw.length > 0 && !reader->stuck) {
        reader->torn = reader->tolerates_damage;
        reader->stuck = !reader->tolerates_damage;
    }
    return buffer_check(&reader->pending, &reader->error);
}

static const char *unread_bytes(const TextReader *reader) {
    return buffer_text(&reader->pending) + reader->start;
}

static size_t unread_count(const TextReader *reader) {
    return reader->pending.length - reader->start;
}

static bool refuse_zero_byte(TextReader *reader) {
    return error_set(&reader->error, "not a text file (it holds a zero byte); UTF-16 without a "
                                     "byte order mark needs --from-encoding utf-16le");
}

static bool refuse_length(Error *error) {
    return error_set(error, "the line is longer than the limit of %d MB", MAX_LINE_BYTES >> 20);
}

static bool refuse_bytes(TextReader *reader) {
    // A picture or a book is no text in any encoding.
    if (memchr(unread_bytes(reader), '\0', unread_count(reader)))
        return refuse_zero_byte(reader);
    reader->undecodable = true;
    if (reader->has_byte_order_mark)
        return error_set(&reader->error,
                         "the text is not valid %s, which its byte order mark names",
                         reader->encoding.text);
    if (reader->decoder.open)
        return error_set(&reader->error,
                         "the text is not valid %s; name its encoding with --from-encoding",
                         reader->encoding.text);
    return error_set(&reader->error,
                     "the text is not UTF-8; if it is GBK, as is usual on a Chinese Windows, add "
                     "--from-encoding gbk (or big5, or another encoding)");
}

void text_reader_tolerate_damage(TextReader *reader) {
    reader->tolerates_damage = true;
}

bool text_reader_lacks_last_character(const TextReader *reader) {
    return reader->torn;
}

bool text_reader_is_undecodable(const TextReader *reader) {
    return reader->undecodable;
}

bool text_reader_lacks_line_end(const TextReader *reader) {
    return reader->unended_line && reader->line_number == reader->unended_line;
}

bool text_reader_check_length(const TextReader *reader, Error *error) {
    const Buffer *line = &reader->line;
    return line->length == 0 || line->data[line->length - 1] != SHORTENED || refuse_length(error);
}

// Takes in a whole line, and a byte beyond its end to tell CR from CR LF.
static bool find_line(TextReader *reader, size_t *length) {
    for (*length = 0;;) {
        *length += strcspn(unread_bytes(reader) + *length, "\r\n");
        if (*length > (reader->tolerates_damage ? MAX_SKIPPED_LINE_BYTES : MAX_LINE_BYTES))
            return refuse_length(&reader->error);
        if (*length < unread_count(reader) && unread_bytes(reader)[*length] == '\0')
            return refuse_zero_byte(reader);
        if (reader->stuck)
            return *length < unread_count(reader) || refuse_bytes(reader);
        if (reader->exhausted || *length + 1 < unread_count(reader))
            return true;
        if (!fill(reader))
            return false;
    }
}

// The length of UTF-8 text without a last character that is not whole.
static size_t whole_length(const Buffer *text) {
    size_t start = text->length;
    while (start > 0 && text->length - start < 3 && (text->data[start - 1] & 0xC0) == 0x80)
        start--;
    unsigned char lead = start > 0 ? (unsigned char)text->data[--start] : 0;
    size_t needed = lead > 0xF4 ? 0 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC2 ? 2 : 0;
    return text->length - start < needed ? start : text->length;
}

// Copies the next `length` bytes to `line`.
static bool take_line(TextReader *reader, size_t length, bool unended) {
    Buffer *line = &reader->line;
    buffer_clear(line);
    buffer_add(line, unread_bytes(reader), length);
    if (!buffer_check(line, &reader->error))
        return false;
    if (unended && reader->tolerates_damage && whole_length(line) < length) {
        buffer_truncate(line, whole_length(line));
        reader->torn = true;
    }
    return text_is_utf8(line->data) || refuse_bytes(reader);
}

static bool read_line(TextReader *reader, bool *found) {
    size_t length;
    if (!find_line(reader, &length))
        return false;
    *found = unread_count(reader) > 0;
    if (!*found)
        return true;
    if (reader->line_number == INT_MAX - 1)
        return error_set(&reader->error, "too many lines");
    size_t kept = length > MAX_LINE_BYTES
                      ? text_character_start(unread_bytes(reader), SHORTENED_LINE_BYTES)
                      : length;
    bool unended = length == unread_count(reader);
    if (!take_line(reader, kept, unended))
        return false;
    if (kept < length)
        buffer_add_char(&reader->line, SHORTENED);
    const char *end = unread_bytes(reader) + length;
    reader->start += length + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');

    Buffer *line = &reader->line;
    if (strncmp(line->data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        buffer_drop_front(line, strlen(BYTE_ORDER_MARK));
    if (line->length > 0 && line->data[line->length - 1] == DOS_END_OF_FILE)
        buffer_truncate(line, line->length - 1);
    reader->line_number++;
    if (unended)
        reader->unended_line = reader->line_number;
    return true;
}

static bool replay_line(TextReader *reader) {
    buffer_clear(&reader->line);
    buffer_add_text(&reader->line, reader->held.data + reader->replay);
    reader->replay += reader->line.length + 1;
    reader->line_number++;
    return buffer_check(&reader->line, &reader->error);
}

// Gives the next line that is held for a rewind, or else a new one.
static bool advance(TextReader *reader, bool *found) {
    if (!buffer_check(&reader->held, &reader->error))
        return false;
    *found = reader->replay < reader->held.length;
    if (*found)
        return replay_line(reader);
    if (!read_line(reader, found))
        return false;
    if (!reader->mark)
        buffer_clear(&reader->held);
    else if (*found)
        buffer_add(&reader->held, reader->line.data, reader->line.length + 1);
    reader->replay = reader->held.length;
    return true;
}

const char *text_reader_next(TextReader *reader) {
    bool found = false;
    if (reader->failed && reader->replay < reader->held.length)
        return replay_line(reader) ? reader->line.data : NULL;
    if (!reader->failed && !advance(reader, &found)) {
        if (reader->offset > 0)
            error_prefix(&reader->error, "%s:%d: ", reader->name, reader->line_number + 1);
        else
            error_prefix(&reader->error, "%s: ", reader->name);
        reader->failed = true;
    }
    return found && !reader->failed ? reader->line.data : NULL;
}

void text_reader_unread(TextReader *reader) {
    text_reader_mark(reader);
    text_reader_rewind(reader);
}

void text_reader_mark(TextReader *reader) {
    size_t size = reader->line.length + 1;
    if (reader->replay == 0)
        buffer_add(&reader->held, buffer_text(&reader->line), size);
    else // it is the last of the held lines that were given
        buffer_drop_front(&reader->held, reader->replay - size);
    reader->replay = size;
    reader->mark = reader->line_number;
}

void text_reader_rewind(TextReader *reader) {
    reader->replay = 0;
    reader->line_number = reader->mark - 1;
    reader->mark = 0;
}

bool text_reader_check(const TextReader *reader, Error *error) {
    return !reader->failed || error_copy(error, &reader->error);
}

const char *text_reader_name(const TextReader *reader) {
    return reader->name;
}

int text_reader_line(const TextReader *reader) {
    return reader->line_number;
}

int64_t text_reader_offset(const TextReader *reader) {
    return reader->offset;
}
