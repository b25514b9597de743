#include "study/study_games.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "book/build/digest.h"
#include "record/game_log.h"
#include "record/writer.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

const char *const STUDY_DETAIL_KEYS[] = {"white", "black", "event", "date"};

typedef struct {
    json_t *listed;
    int unlisted;
} WarningLog;

void study_games_destroy(StudyGames *games) {
    for (int i = 0; i < games->count; i++) {
        buffer_destroy(&games->items[i].text);
        buffer_destroy(&games->items[i].place.way);
        json_decref(games->items[i].summary);
        move_index_destroy(&games->items[i].index);
        book_game_destroy(&games->items[i].main_line);
    }
    free(games->items);
    json_decref(games->warnings);
    buffer_destroy(&games->source.name);
    buffer_destroy(&games->source.text);
    *games = (StudyGames){0};
}

json_t *study_game_summary(const Record *record) {
    json_t *summary = json_pack("{ss si sb}", "result", result_name(record->result), "plies",
                                record->main.count, "set_up", record_is_set_up(record));
    for (int i = 0; i < STUDY_DETAIL_COUNT; i++)
        json_object_set_new(summary, STUDY_DETAIL_KEYS[i],
                            json_string(record_tag(record, STUDY_DETAIL_KEYS[i])));
    return summary;
}

void study_game_describe(StudyGame *game, const Record *record) {
    json_decref(game->summary);
    game->summary = study_game_summary(record);
    move_index_build(&game->index, record);
    book_game_destroy(&game->main_line);
    if (!book_game_from_record(&game->main_line, record, "study", (int[]){0, 0}, NULL) ||
        !digest_set(&game->main_line))
        game->main_line.played_digest = 0;
}

int study_game_plies(const StudyGame *game) {
    return (int)json_integer_value(json_object_get(game->summary, "plies"));
}

bool study_game_parse(const Buffer *text, Record *record, Error *error) {
    *record = (Record){0};
    RecordReader *reader = record_reader_open_memory(
        "study", text->data, text->length, &(RecordOptions){.keeps_unfinished = true}, error);
    bool ok = reader && record_reader_next(reader, record);
    if (reader && !ok)
        record_reader_check(reader, error);
    record_reader_close(reader);
    return ok;
}

static bool add_game(StudyGames *games, const Record *record, Error *error) {
    if (!ARRAY_RESERVE(games->items, games->capacity, games->count + 1, error))
        return false;
    StudyGame *game = &games->items[games->count++];
    *game = (StudyGame){0};
    study_game_describe(game, record);
    return record_write(&game->text, record, FORMAT_YAML, error);
}

bool study_games_from_record(StudyGames *games, const Record *record, Error *error) {
    *games = (StudyGames){.warnings = json_pack("{s[] s[]}", LANGUAGE_NAMES[0], LANGUAGE_NAMES[1])};
    if (add_game(games, record, error))
        return true;
    study_games_destroy(games);
    return false;
}

bool study_games_init(StudyGames *games, const Position *start, Error *error) {
    Record record;
    record_init(&record, start);
    return study_games_from_record(games, &record, error);
}

json_t *study_games_warnings(const StudyGames *games) {
    return json_object_get(games->warnings, LANGUAGE_NAMES[language_current()]);
}

static void add_warning(json_t *list, const char *message) {
    Buffer printable = {0};
    text_add_printable(&printable, message);
    json_array_append_new(list, json_string(buffer_text(&printable)));
    buffer_destroy(&printable);
}

static void on_warning(void *context, const char *message) {
    WarningLog *log = context;
    if (json_array_size(log->listed) < MAX_STUDY_WARNINGS)
        add_warning(log->listed, message);
    else
        log->unlisted++;
}

static RecordReader *open_reader(const char *name, const Buffer *bytes, RecordOptions options,
                                 WarningLog *log, Error *error) {
    options.keeps_unfinished = true;
    options.warn = on_warning;
    options.context = log;
    return record_reader_open_memory(name, buffer_text(bytes), bytes->length, &options, error);
}

// The reader words a warning as it gives it, so for another language it reads that far again.
static json_t *read_warnings(const char *name, const Buffer *bytes, RecordOptions options,
                             size_t count) {
    WarningLog log = {.listed = json_array()};
    Error ignored;
    RecordReader *reader = count ? open_reader(name, bytes, options, &log, &ignored) : NULL;
    for (Record record;
         reader && json_array_size(log.listed) < count && record_reader_next(reader, &record);)
        record_destroy(&record);
    record_reader_close(reader);
    return log.listed;
}

// Sets `*stop_line` to the line of the first game past the limit. Also sets `first_shown`, if the
// games are the numbered parts of one game with set-ups.
static bool read_games(StudyGames *games, RecordReader *reader, int *stop_line, Error *error) {
    int parts = 0, part;
    for (Record record; record_reader_next(reader, &record);) {
        parts += parse_int(record_tag(&record, RECORD_PART_TAG), parts + 1, parts + 1, &part);
        bool full = games->count + (record.battle != NULL) >= MAX_STUDY_GAMES;
        *stop_line = full ? record.line_number : 0;
        // The battle that follows an irregular layout is offered as a game of its own.
        bool ok = full || (add_game(games, &record, error) &&
                           (!record.battle || add_game(games, record.battle, error)));
        record_destroy(&record);
        if (full || !ok)
            return ok;
    }
    games->first_shown = parts && parts == games->count ? parts - 1 : 0;
    return record_reader_check(reader, error);
}

// Keeps the file's text in UTF-8 for corrections, or nothing if it cannot all be decoded.
static void keep_source(StudySource *source, const char *name, const Buffer *bytes,
                        const RecordOptions *options) {
    Error error;
    TextReader *reader = text_reader_open_memory(name, buffer_text(bytes), bytes->length, &error);
    bool ok = reader && text_reader_set_encoding(reader, options->encoding, &error);
    for (const char *line; ok && (line = text_reader_next(reader));)
        buffer_printf(&source->text, "%s\n", line);
    if (!ok || !text_reader_check(reader, &error) || source->text.failed)
        buffer_destroy(&source->text);
    text_reader_close(reader);
    buffer_add_text(&source->name, name);
    source->rules = options->rules ? *options->rules : rules_default();
}

bool study_games_read(StudyGames *games, const char *name, const Buffer *bytes,
                      RecordOptions options, Error *error) {
    *games = (StudyGames){.warnings = json_object()};
    WarningLog log = {.listed = json_array()};
    int stop_line = 0;
    RecordReader *reader = open_reader(name, bytes, options, &log, error);
    bool ok = reader && read_games(games, reader, &stop_line, error);
    record_reader_close(reader);
    for (Language language = 0, own = language_current(); ok && LANGUAGE_NAMES[language];
         language++) {
        LanguageScope outer = language_enter(language);
        json_t *list = language == own
                           ? json_copy(log.listed)
                           : read_warnings(name, bytes, options, json_array_size(log.listed));
        Error cut, rest;
        error_set(&cut, "%s:%d: only the first %d games were opened", name, stop_line,
                  games->count);
        error_set(&rest, "%s: %d more warnings, which jiuqi convert lists", name, log.unlisted);
        if (stop_line)
            add_warning(list, cut.message);
        if (log.unlisted)
            add_warning(list, rest.message);
        language_leave(outer);
        ok = json_object_set_new(games->warnings, LANGUAGE_NAMES[language], list) == 0 ||
             error_out_of_memory(error);
    }
    json_decref(log.listed);
    if (ok && json_array_size(study_games_warnings(games)))
        keep_source(&games->source, name, bytes, &options);
    if (!ok)
        study_games_destroy(games);
    return ok;
}

bool study_games_check_lines(const char *name, const Buffer *bytes, Error *error) {
    int feeds = 0, returns = 0;
    for (size_t i = 0; i < bytes->length; i++) {
        feeds += bytes->data[i] == '\n';
        returns += bytes->data[i] == '\r';
    }
    return int_max(feeds, returns) <= MAX_STUDY_LINES ||
           error_set(error, "%s: a file to study may have at most %d lines", name, MAX_STUDY_LINES);
}

bool study_games_equal(const StudyGames *a, const StudyGames *b) {
    bool equal = a->count == b->count;
    for (int i = 0; equal && i < a->count; i++)
        equal = strcmp(a->items[i].text.data, b->items[i].text.data) == 0;
    return equal;
}

bool study_games_write(const StudyGames *games, RecordFormat format, Buffer *out, Error *error) {
    for (int i = 0; i < games->count; i++) {
        const Buffer *text = &games->items[i].text;
        if (format == FORMAT_YAML) {
            buffer_add(out, text->data, text->length);
            continue;
        }
        Record record;
        bool ok =
            study_game_parse(text, &record, error) && record_write(out, &record, format, error);
        record_destroy(&record);
        if (!ok)
            return games->count > 1 ? error_prefix(error, "game %d: ", i + 1) : false;
    }
    return buffer_check(out, error);
}
