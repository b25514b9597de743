#include "study/study_games.h"

#include "base/json_list.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "record/game_log.h"
#include "record/writer.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

const char *const STUDY_DETAIL_KEYS[] = {"white", "black", "event", "date"};

typedef struct {
    StudyGames *games;
    int unlisted_warnings;
} StudyReading;

void study_games_destroy(StudyGames *games) {
    for (int i = 0; i < games->count; i++) {
        buffer_destroy(&games->items[i].text);
        buffer_destroy(&games->items[i].place.way);
        json_decref(games->items[i].summary);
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
    *game = (StudyGame){.summary = study_game_summary(record)};
    return record_write(&game->text, record, FORMAT_YAML, error);
}

bool study_games_from_record(StudyGames *games, const Record *record, Error *error) {
    *games = (StudyGames){.warnings = json_array()};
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

static void add_warning(StudyGames *games, const char *message) {
    Buffer printable = {0};
    text_add_printable(&printable, message);
    json_list_add(&games->warnings, json_string(buffer_text(&printable)));
    buffer_destroy(&printable);
}

static void on_warning(void *context, const char *message) {
    StudyReading *reading = context;
    if (json_array_size(reading->games->warnings) < MAX_STUDY_WARNINGS)
        add_warning(reading->games, message);
    else
        reading->unlisted_warnings++;
}

// Also sets `first_shown`, if the games are the numbered parts of one game with set-ups.
static bool read_games(StudyGames *games, RecordReader *reader, const char *name, Error *error) {
    int parts = 0, part;
    for (Record record; record_reader_next(reader, &record);) {
        parts += parse_int(record_tag(&record, RECORD_PART_TAG), parts + 1, parts + 1, &part);
        bool full = games->count + (record.battle != NULL) >= MAX_STUDY_GAMES;
        if (full) {
            Error warning;
            error_set(&warning, "%s:%d: only the first %d games were opened", name,
                      record.line_number, games->count);
            add_warning(games, warning.message);
        }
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
    *games = (StudyGames){.warnings = json_array()};
    StudyReading reading = {.games = games};
    options.keeps_unfinished = true;
    options.warn = on_warning;
    options.context = &reading;
    RecordReader *reader =
        record_reader_open_memory(name, buffer_text(bytes), bytes->length, &options, error);
    bool ok = reader && read_games(games, reader, name, error);
    record_reader_close(reader);
    if (ok && reading.unlisted_warnings) {
        Error rest;
        error_set(&rest, "%s: %d more warnings, which jiuqi convert lists", name,
                  reading.unlisted_warnings);
        add_warning(games, rest.message);
    }
    if (ok && json_array_size(games->warnings))
        keep_source(&games->source, name, bytes, &options);
    if (!ok)
        study_games_destroy(games);
    return ok;
}

// The start of a line, counted from 1; NULL on failure.
static const char *find_line(const StudySource *source, int number, Error *error) {
    const char *line = buffer_text(&source->text);
    for (int i = 1; i < number && *line; i++)
        line = strchr(line, '\n') + 1;
    if (number >= 1 && *line)
        return line;
    error_set(error, "there is no line %d to correct; open the file again", number);
    return NULL;
}

bool study_games_source_line(const StudyGames *games, int number, Buffer *out, Error *error) {
    const char *line = find_line(&games->source, number, error);
    if (line)
        buffer_add(out, line, strcspn(line, "\n"));
    return line && buffer_check(out, error);
}

static bool read_again(StudyGames *games, const StudySource *source, const Buffer *text,
                       Error *error) {
    RecordOptions options = {.rules = &source->rules};
    return study_games_read(games, buffer_text(&source->name), text, options, error);
}

// If game `was` of the first reading is game `now` of the second, gives that one its edits.
static bool carry_over(const StudyGames *edited, const StudyGames *first, int was,
                       StudyGames *second, int now) {
    const StudyGame *from = &edited->items[was];
    StudyGame *to = &second->items[now];
    if (strcmp(first->items[was].text.data, to->text.data) != 0)
        return false;
    buffer_clear(&to->text);
    buffer_add_text(&to->text, from->text.data);
    buffer_add_text(&to->place.way, buffer_text(&from->place.way));
    to->place.ply = from->place.ply;
    json_decref(to->summary);
    to->summary = json_incref(from->summary);
    return true;
}

bool study_games_correct(const StudyGames *games, int number, const char *line,
                         StudyGames *corrected, Error *error) {
    const StudySource *source = &games->source;
    const char *old = find_line(source, number, error);
    if (!old)
        return false;
    Buffer text = {0};
    StudyGames first = {0};
    buffer_add(&text, source->text.data, (size_t)(old - source->text.data));
    buffer_printf(&text, "%s%s", line, strchr(old, '\n'));
    bool ok = buffer_check(&text, error) && read_again(&first, source, &source->text, error) &&
              read_again(corrected, source, &text, error);
    if (ok) {
        // From both ends, since a corrected line may add a game or take one away.
        int count = first.count == games->count ? int_min(first.count, corrected->count) : 0;
        int head = 0, tail = 1;
        while (head < count && carry_over(games, &first, head, corrected, head))
            head++;
        while (head + tail <= count &&
               carry_over(games, &first, first.count - tail, corrected, corrected->count - tail))
            tail++;
        corrected->first_shown = head < corrected->count ? head : 0;
    }
    study_games_destroy(&first);
    buffer_destroy(&text);
    return ok;
}

void study_games_swap_sources(StudyGames *a, StudyGames *b) {
    StudySource held = a->source;
    a->source = b->source;
    b->source = held;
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
