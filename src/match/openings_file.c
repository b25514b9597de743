#include "match/openings_file.h"

#include "base/file.h"
#include "base/text.h"
#include "base/text_reader.h"
#include "match/opening_line.h"
#include "os/interrupt.h"
#include "record/reader.h"

#include <string.h>

enum { LINES_TO_PEEK = 50 };

typedef struct {
    Openings *openings;
    const OpeningsFile *file;
    Buffer bytes; // held whole, since standard input cannot be read twice
} OpeningsReading;

static void pass_over(const OpeningsFile *file, int line, Error *cause) {
    error_prefix(cause, "%s:%d: passed over: ", file->path, line);
    file->warn(file->context, cause->message);
}

static bool add_game(const OpeningsReading *reading, Game *game, int line, Error *error) {
    if (interrupt_requested())
        return error_set(error, "interrupted");
    game_rewind(game, reading->file->most_plies);
    Error cause;
    if (openings_can_play(reading->openings, game, &cause))
        return openings_add(reading->openings, game, error) ||
               error_prefix(error, "%s:%d: ", reading->file->path, line);
    pass_over(reading->file, line, &cause);
    return true;
}

static TextReader *open_text(const OpeningsReading *reading, Error *error) {
    TextReader *reader = text_reader_open_memory(reading->file->path, buffer_text(&reading->bytes),
                                                 reading->bytes.length, error);
    if (!reader || text_reader_set_encoding(reader, reading->file->encoding, error))
        return reader;
    text_reader_close(reader);
    return NULL;
}

// Records in YAML and PGN hold FENs too. They are known by the key `moves` and by the tag `FEN`.
static bool belongs_to_record(const char *line) {
    if (text_starts_any_case(line, "[FEN "))
        return true;
    for (; *line; line++)
        if (text_starts_any_case(line, "moves")) {
            const char *after = line + strlen("moves");
            if (after[strspn(after, " ")] == ':')
                return true;
        }
    return false;
}

static bool is_list_of_positions(const OpeningsReading *reading, Buffer *scratch) {
    TextReader *reader = open_text(reading, NULL);
    bool has_position = false, has_record = false;
    const char *line;
    for (int peeked = 0; reader && peeked < LINES_TO_PEEK && (line = text_reader_next(reader));) {
        const char *text = opening_line_tidy(scratch, line);
        has_position |= opening_line_start(text) != NULL;
        has_record |= belongs_to_record(text);
        peeked += *text != '\0';
    }
    text_reader_close(reader);
    return has_position && !has_record;
}

// Above the first position a line may be a title, so one that is no opening stops nothing.
static bool add_line(const OpeningsReading *reading, const char *text, int line, bool may_be_title,
                     Error *error) {
    Game game;
    Error cause;
    bool ok = true;
    if (opening_line_parse(text, &reading->openings->rules, &game, &cause))
        ok = add_game(reading, &game, line, error);
    else if (!may_be_title)
        ok = error_set(error, "%s:%d: %s", reading->file->path, line, cause.message);
    else if (opening_line_has_content(text))
        pass_over(reading->file, line, &cause);
    game_destroy(&game);
    return ok;
}

static bool read_positions(const OpeningsReading *reading, Buffer *scratch, Error *error) {
    TextReader *reader = open_text(reading, error);
    bool ok = reader != NULL, begun = false;
    for (const char *line; ok && (line = text_reader_next(reader));) {
        const char *text = opening_line_tidy(scratch, line);
        begun = begun || opening_line_start(text);
        ok = buffer_check(scratch, error) &&
             (!text[strspn(text, " -=_*`")] || // blank, a rule or a fence
              add_line(reading, text, text_reader_line(reader), !begun, error));
    }
    ok = ok && text_reader_check(reader, error);
    text_reader_close(reader);
    return ok;
}

static bool add_record(const OpeningsReading *reading, const Record *record, Error *error) {
    Game game;
    if (!record_to_game(record, &game, error))
        return false;
    bool added = add_game(reading, &game, record->line_number, error);
    game_destroy(&game);
    return added;
}

static bool read_records(const OpeningsReading *reading, Error *error) {
    const OpeningsFile *file = reading->file;
    RecordOptions options = {.rules = &reading->openings->rules,
                             .warn = file->warn,
                             .context = file->context,
                             .encoding = file->encoding};
    RecordReader *reader = record_reader_open_memory(file->path, buffer_text(&reading->bytes),
                                                     reading->bytes.length, &options, error);
    if (!reader)
        return false;
    bool ok = true;
    for (Record record; ok && record_reader_next(reader, &record); record_destroy(&record))
        ok = add_record(reading, &record, error);
    Error cause;
    if (ok && !record_reader_check(reader, &cause))
        ok = error_set(error, "%s%s", cause.message,
                       record_reader_counts(reader).read
                           ? ""
                           : tr("; --openings also takes one FEN or startpos a line"));
    record_reader_close(reader);
    return ok;
}

bool openings_read(Openings *openings, const OpeningsFile *file, Error *error) {
    OpeningsReading reading = {openings, file, {0}};
    Buffer scratch = {0};
    bool ok = file_read(file->path, MAX_OPENINGS_BYTES, &reading.bytes, error) &&
              (is_list_of_positions(&reading, &scratch) ? read_positions(&reading, &scratch, error)
                                                        : read_records(&reading, error));
    buffer_destroy(&scratch);
    buffer_destroy(&reading.bytes);
    return ok && (openings->count ||
                  error_set(error,
                            "%s: no opening can be played (whole games must be cut short "
                            "with --opening-plies)",
                            file->path));
}
