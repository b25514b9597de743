#include "match/openings_file.h"

#include "base/file.h"
#include "base/text.h"
#include "base/text_reader.h"
#include "os/interrupt.h"
#include "record/reader.h"
#include "rules/fen.h"

#include <string.h>

enum { LINES_TO_PEEK = 50 };

typedef struct {
    Openings *openings;
    const char *path;
    Buffer bytes; // held whole, since standard input cannot be read twice
    int most_plies;
    OpeningsWarner *warn;
    void *context;
} Source;

static bool add_game(const Source *source, const Game *game, int line, Error *error) {
    if (interrupt_requested())
        return error_set(error, "interrupted");
    Error cause;
    if (openings_can_play(source->openings, game, &cause))
        return openings_add(source->openings, game, error) ||
               error_prefix(error, "%s:%d: ", source->path, line);
    error_prefix(&cause, "%s:%d: passed over: ", source->path, line);
    source->warn(source->context, cause.message);
    return true;
}

// The line without a comment, or the quotes and separators that a spreadsheet adds.
static const char *tidy(Buffer *scratch, const char *line) {
    buffer_clear(scratch);
    text_add_folded(scratch, line);
    if (!scratch->data)
        return "";
    scratch->data[strcspn(scratch->data, "#")] = '\0';
    for (char *mark = scratch->data; (mark = strpbrk(mark, "\",;"));)
        *mark = ' ';
    return text_trim(scratch->data);
}

static bool starts_like_fen(const char *text) {
    int slashes = 0;
    for (size_t i = strspn(text, "wbWB0123456789/"); i > 0; i--)
        slashes += text[i - 1] == '/';
    return slashes >= MIN_BOARD_SIZE - 1;
}

// Passes over any title, and stops before the first FEN if there is one.
static bool find_first_fen(TextReader *reader, Buffer *scratch) {
    for (int peeked = 0; peeked < LINES_TO_PEEK;) {
        const char *line = text_reader_next(reader);
        if (!line)
            return false;
        const char *text = tidy(scratch, line);
        if (starts_like_fen(text)) {
            text_reader_unread(reader);
            return true;
        }
        peeked += *text != '\0';
    }
    return false;
}

static bool read_fens(const Source *source, TextReader *reader, Buffer *scratch, Error *error) {
    for (const char *line; (line = text_reader_next(reader));) {
        const char *text = tidy(scratch, line);
        if (!*text)
            continue;
        Game game = {0};
        if (!fen_parse(&game.position, &source->openings->rules, text, error))
            return error_prefix(error, "%s:%d: ", source->path, text_reader_line(reader));
        if (!add_game(source, &game, text_reader_line(reader), error))
            return false;
    }
    return text_reader_check(reader, error);
}

static bool add_record(const Source *source, const Record *record, Error *error) {
    Game game;
    if (!record_to_game(record, &game, error))
        return false;
    game_rewind(&game, source->most_plies);
    bool added = add_game(source, &game, record->line_number, error);
    game_destroy(&game);
    return added;
}

static bool read_records(const Source *source, Error *error) {
    RecordOptions options = {
        .rules = &source->openings->rules, .warn = source->warn, .context = source->context};
    RecordReader *reader = record_reader_open_memory(source->path, buffer_text(&source->bytes),
                                                     source->bytes.length, &options, error);
    if (!reader)
        return false;
    bool fine = true;
    for (Record record; fine && record_reader_next(reader, &record); record_destroy(&record))
        fine = add_record(source, &record, error);
    fine = fine && record_reader_check(reader, error);
    record_reader_close(reader);
    return fine;
}

static bool read_source(const Source *source, Error *error) {
    TextReader *reader = text_reader_open_memory(source->path, buffer_text(&source->bytes),
                                                 source->bytes.length, error);
    if (!reader)
        return false;
    Buffer scratch = {0};
    bool fine = find_first_fen(reader, &scratch) ? read_fens(source, reader, &scratch, error)
                                                 : read_records(source, error);
    buffer_destroy(&scratch);
    text_reader_close(reader);
    return fine;
}

bool openings_read(Openings *openings, const char *path, int most_plies, OpeningsWarner *warn,
                   void *context, Error *error) {
    Source source = {openings, path, {0}, most_plies, warn, context};
    bool fine =
        file_read(path, MAX_OPENINGS_BYTES, &source.bytes, error) && read_source(&source, error);
    buffer_destroy(&source.bytes);
    return fine && (openings->count ||
                    error_set(error,
                              "%s: no opening can be played (whole games must be cut short "
                              "with --opening-plies)",
                              path));
}
