// Records and their reader as handles.
#include "api/handles.h"
#include "base/text.h"
#include "record/formats/formats.h"
#include "record/reader.h"
#include "record/writer.h"

#include <stdlib.h>

struct jiuqi_reader {
    RecordReader *reader;
    Rules rules;
    Buffer encoding;
    Buffer warnings;
};

static void keep_warning(void *context, const char *message) {
    jiuqi_reader *reader = context;
    text_add_printable(&reader->warnings, message);
    buffer_add_char(&reader->warnings, '\n');
}

jiuqi_reader *jiuqi_reader_open(const char *path, const jiuqi_rules *rules, const char *encoding,
                                jiuqi_error **error) {
    jiuqi_reader *reader = api_allocate(sizeof *reader, error);
    if (!reader)
        return NULL;
    reader->rules = rules ? rules->rules : rules_default();
    if (encoding)
        buffer_add_text(&reader->encoding, encoding);
    RecordOptions options = {.rules = &reader->rules,
                             .warn = keep_warning,
                             .context = reader,
                             .encoding = reader->encoding.data};
    Error cause;
    if (buffer_check(&reader->encoding, &cause))
        reader->reader = record_reader_open(api_path(path), &options, &cause);
    if (reader->reader)
        return reader;
    jiuqi_reader_free(reader);
    return api_fail_null(error, &cause);
}

bool jiuqi_reader_next(jiuqi_reader *reader, jiuqi_record **record, jiuqi_error **error) {
    jiuqi_record *next = api_allocate(sizeof *next, error);
    if (!next)
        return false;
    buffer_clear(&reader->warnings);
    bool found = record_reader_next(reader->reader, &next->record);
    Error cause;
    bool ok = (found || record_reader_check(reader->reader, &cause)) &&
              buffer_check(&reader->warnings, &cause);
    if (!ok || !found)
        jiuqi_record_free(next);
    if (!ok)
        return api_fail(error, &cause);
    *record = found ? next : NULL;
    return true;
}

const char *jiuqi_reader_warnings(const jiuqi_reader *reader) {
    return buffer_text(&reader->warnings);
}

void jiuqi_reader_free(jiuqi_reader *reader) {
    if (!reader)
        return;
    record_reader_close(reader->reader);
    buffer_destroy(&reader->encoding);
    buffer_destroy(&reader->warnings);
    free(reader);
}

jiuqi_record *jiuqi_record_new(const jiuqi_board *board, jiuqi_error **error) {
    jiuqi_record *record = api_allocate(sizeof *record, error);
    Error cause;
    if (!record || record_from_game(&record->record, &board->game, &cause))
        return record;
    free(record);
    return api_fail_null(error, &cause);
}

void jiuqi_record_free(jiuqi_record *record) {
    if (!record)
        return;
    record_destroy(&record->record);
    buffer_destroy(&record->text);
    free(record);
}

jiuqi_board *jiuqi_record_board(const jiuqi_record *record, jiuqi_error **error) {
    jiuqi_board *board = api_board_new(&record->record.start, error);
    const RecordLine *line = &record->record.main;
    Error cause;
    for (int ply = 0; board && ply < line->count; ply++)
        if (!api_board_play(board, &line->moves[ply].move, &cause))
            return api_board_give_up(board, &cause, error);
    return board;
}

int jiuqi_record_result(const jiuqi_record *record) {
    return (int)record->record.result;
}

bool jiuqi_record_set_result(jiuqi_record *record, int result, jiuqi_error **error) {
    if (result < JIUQI_NONE || result > JIUQI_DRAW)
        return api_refuse(error, JIUQI_ERROR_INPUT, "%d is not a result", result);
    record->record.result = (Result)result;
    return true;
}

const char *jiuqi_record_key(const jiuqi_record *record, int index) {
    return index >= 0 && index < record->record.tag_count ? record->record.tags[index].key : NULL;
}

const char *jiuqi_record_header(const jiuqi_record *record, const char *key) {
    return record_tag(&record->record, key);
}

bool jiuqi_record_set_header(jiuqi_record *record, const char *key, const char *value,
                             jiuqi_error **error) {
    if (!text_is_utf8(key) || !text_is_utf8(value))
        return api_refuse(error, JIUQI_ERROR_INPUT, "a header must be UTF-8");
    if (!*key || text_find_name(YAML_GAME_KEYS, key) >= 0)
        return api_refuse(error, JIUQI_ERROR_INPUT, "'%s' cannot be the key of a header", key);
    Error cause;
    return record_set_tag(&record->record, key, value, &cause) || api_fail(error, &cause);
}

const char *jiuqi_record_text(jiuqi_record *record, const char *format, jiuqi_error **error) {
    int index = text_find_name(RECORD_FORMAT_NAMES, format);
    Buffer *text = &record->text;
    buffer_clear(text);
    Error cause;
    if (index < 0) {
        text_add_names(text, RECORD_FORMAT_NAMES);
        error_set(&cause, "the format must be %s, not '%s'", buffer_text(text),
                  text_excerpt(format).text);
    } else if (record_write(text, &record->record, (RecordFormat)index, &cause)) {
        return buffer_text(text);
    }
    return api_fail_null(error, &cause);
}
