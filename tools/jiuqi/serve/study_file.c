#include "jiuqi/serve/study_file.h"

#include "base/numbers.h"
#include "jiuqi/serve/board_json.h"
#include "record/reader.h"
#include "session/study_tree.h"

#include "base/json_list.h"
#include <stdlib.h>

void study_file_destroy(StudyFile *file) {
    for (int i = 0; i < file->count; i++)
        record_destroy(&file->games[i]);
    free(file->games);
    json_decref(file->warnings);
    *file = (StudyFile){0};
}

// Takes over the record, leaving it zeroed.
static bool add_game(StudyFile *file, Record *record, Error *error) {
    if (!ARRAY_RESERVE(file->games, file->capacity, file->count + 1, error))
        return false;
    file->games[file->count++] = *record;
    *record = (Record){0};
    return true;
}

bool study_file_init(StudyFile *file, const Position *start, Error *error) {
    Record record;
    record_init(&record, start);
    *file = (StudyFile){.warnings = json_array()};
    if (add_game(file, &record, error))
        return true;
    study_file_destroy(file);
    return false;
}

static void note_warning(void *context, const char *message) {
    StudyFile *file = context;
    if (json_array_size(file->warnings) < MAX_STUDY_WARNINGS)
        json_list_add(&file->warnings, printable_json(message));
}

// The battle that follows an irregular layout is offered as a game of its own.
static bool add_with_battle(StudyFile *file, Record *record, Error *error) {
    Record *battle = record->battle;
    return add_game(file, record, error) && (!battle || add_game(file, battle, error));
}

static bool read_games(StudyFile *file, RecordReader *reader, const char *name, Error *error) {
    Record record;
    for (int plies = 0; record_reader_next(reader, &record);) {
        if (file->count >= MAX_STUDY_GAMES || plies >= MAX_STUDY_PLIES) {
            Error warning;
            error_set(&warning, "%s:%d: only the first %d games were opened", name,
                      record.line_number, file->count);
            json_list_add(&file->warnings, printable_json(warning.message));
            record_destroy(&record);
            return true;
        }
        plies += study_tree_count_moves(&record);
        bool added = add_with_battle(file, &record, error);
        record_destroy(&record);
        if (!added)
            return false;
    }
    if (record_reader_check(reader, error))
        return true;
    // Where no game could be read, the first warning is the cause.
    const char *first = json_string_value(json_array_get(file->warnings, 0));
    return first && !file->count ? error_prefix(error, "%s; ", first) : false;
}

// Of either kind of line end.
static int count_lines(const Buffer *bytes) {
    int feeds = 0, returns = 0;
    for (size_t i = 0; i < bytes->length; i++) {
        feeds += bytes->data[i] == '\n';
        returns += bytes->data[i] == '\r';
    }
    return int_max(feeds, returns);
}

bool study_file_read(StudyFile *file, const char *name, const Buffer *bytes, const Rules *rules,
                     Error *error) {
    if (count_lines(bytes) > MAX_STUDY_LINES)
        return error_set(error, "%s: a file to study may have at most %d lines", name,
                         MAX_STUDY_LINES);
    *file = (StudyFile){.warnings = json_array()};
    RecordOptions options = {.rules = rules, .warn = note_warning, .context = file};
    RecordReader *reader =
        record_reader_open_memory(name, buffer_text(bytes), bytes->length, &options, error);
    bool ok = reader && read_games(file, reader, name, error);
    if (reader)
        record_reader_close(reader);
    if (!ok)
        study_file_destroy(file);
    return ok;
}
