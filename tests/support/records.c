#include "support/records.h"

#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"

#include <iconv.h>
#include <stdlib.h>

static const char *keep(Buffer *buffer) {
    buffer_add_text(buffer, "");
    ASSERT_QUIETLY(!buffer->failed, "out of memory");
    return test_keep(buffer->data);
}

static void collect(void *warnings, const char *message) {
    buffer_printf(warnings, "%s\n", message);
}

ReadBack read_back_with(const void *bytes, size_t count, RecordOptions options) {
    ReadBack read = {0};
    Buffer warnings = {0};
    options.warn = collect;
    options.context = &warnings;
    RecordReader *reader = record_reader_open_memory("f", bytes, count, &options, &read.error);
    ASSERT_QUIETLY(reader, "%s", read.error.message);
    while (record_reader_next(reader, &read.games[read.count]))
        ASSERT_QUIETLY(++read.count < MAX_TEST_GAMES, "too many games");
    read.ok = record_reader_check(reader, &read.error);
    read.counts = record_reader_counts(reader);
    read.unkept_line = record_reader_origin(reader).unkept_line;
    read.warnings = keep(&warnings);
    record_reader_close(reader);
    return read;
}

ReadBack read_back_bytes(const void *bytes, size_t count, const Rules *rules) {
    return read_back_with(bytes, count, (RecordOptions){.rules = rules});
}

ReadBack read_back(const char *text) {
    return read_back_bytes(text, strlen(text), NULL);
}

void read_back_destroy(ReadBack *read) {
    while (read->count > 0)
        record_destroy(&read->games[--read->count]);
}

const char *record_text(const Record *record, RecordFormat format) {
    Buffer text = {0};
    Error error;
    ASSERT_QUIETLY(record_write(&text, record, format, &error), "%s", error.message);
    return keep(&text);
}

const char *read_as_yaml(const char *text) {
    ReadBack read = read_back(text);
    Buffer all = {0};
    for (int i = 0; i < read.count; i++)
        buffer_add_text(&all, record_text(&read.games[i], FORMAT_YAML));
    buffer_printf(&all, "%s%s", read.warnings, read.ok ? "" : read.error.message);
    read_back_destroy(&read);
    return keep(&all);
}

const char *read_summary(const char *text) {
    ReadBack read = read_back(text);
    Buffer summary = {0};
    for (int i = 0; i < read.count; i++) {
        const Record *game = &read.games[i];
        for (int ply = 0; ply < game->main.count; ply++)
            buffer_printf(&summary, "%s%s%s",
                          ply ? " "
                          : i ? " | "
                              : "",
                          move_text(&game->main.moves[ply].move).text,
                          mark_text(game->main.moves[ply].mark));
        if (game->result != RESULT_NONE)
            buffer_printf(&summary, " (%s)", result_name(game->result));
    }
    if (*read.warnings || !read.ok)
        buffer_printf(&summary, " ! %s%s", read.warnings, read.ok ? "" : read.error.message);
    read_back_destroy(&read);
    return keep(&summary);
}

const char *replaced(const char *text, const char *from, const char *to) {
    Buffer result = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from))
        buffer_printf(&result, "%.*s%s", (int)(found - text), text, to);
    buffer_add_text(&result, text);
    return keep(&result);
}

const char *encoded(const char *text, const char *encoding, size_t *count) {
    size_t left = strlen(text);
    size_t room = 4 * left + 4;
    char *bytes = test_keep(calloc(room + 1, 1));
    char *end = bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ASSERT_QUIETLY(iconv(converter, (char **)&text, &left, &end, &room) == 0, "%s", encoding);
    iconv_close(converter);
    *count = (size_t)(end - bytes);
    return bytes;
}
