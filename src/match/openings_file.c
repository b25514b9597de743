#include "match/openings_file.h"

#include "base/ascii.h"
#include "base/file.h"
#include "base/text.h"
#include "base/text_reader.h"
#include "match/engine_output.h"
#include "os/interrupt.h"
#include "record/reader.h"
#include "rules/fen.h"

#include <string.h>

enum {
    LINES_TO_PEEK = 50,
    FEN_FIELDS = 4,
    LEAST_FEN_SLASHES = MIN_BOARD_SIZE - 1, // a date or a web address has fewer
};

static const char STARTPOS[] = "startpos";
static const char ROW_LETTERS[] = "wbWB0123456789/";

static size_t count_slashes(const char *text, size_t length) {
    size_t slashes = 0;
    while (length > 0)
        slashes += text[--length] == '/';
    return slashes;
}

static bool is_startpos(const char *text) {
    return text_starts_any_case(text, STARTPOS) && !ascii_isalnum(text[strlen(STARTPOS)]);
}

// Where the FEN or `startpos` of a tidy line begins, or NULL.
static const char *opening_line_start(const char *line) {
    const char *word = line; // a stray letter before the rows is a misprint, and no label
    for (const char *at = line; *at;) {
        size_t rows = strspn(at, ROW_LETTERS);
        if (count_slashes(at, rows) >= LEAST_FEN_SLASHES || (at == word && is_startpos(at)))
            return word;
        at += rows ? rows : 1;
        if (!ascii_isalnum(at[-1]) && at[-1] != '/')
            word = at;
    }
    return NULL;
}

// The sign in a label such as "Opening #3:" starts no comment.
static void cut_comment(char *line) {
    char *sign = strchr(line, '#');
    if (!sign)
        return;
    const char *start = opening_line_start(line);
    if (sign > line && ascii_isdigit(sign[1]) && start && start > sign)
        sign = strchr(line + (start - line), '#');
    if (sign)
        *sign = '\0';
}

// The line without its comment, or a spreadsheet's quotes and separators. It lives in `scratch`.
static const char *opening_line_tidy(Buffer *scratch, const char *line) {
    buffer_clear(scratch);
    text_add_folded(scratch, line);
    if (!scratch->data)
        return "";
    for (char *mark = scratch->data; (mark = strpbrk(mark, "\"',;|"));)
        *mark = ' ';
    char *text = text_trim(scratch->data);
    cut_comment(text);
    return text_trim(text);
}

static bool is_move(const char *word) {
    return move_parse_word(&(Move){0}, word, strcspn(word, " !?"), NULL);
}

// Whether a tidy line has a start, a move or the remains of a FEN, and so is more than a title.
static bool opening_line_has_content(const char *line) {
    for (const char *word = line; *word; word = output_next_word(word))
        if (is_move(word))
            return true;
    return opening_line_start(line) || count_slashes(line, strlen(line)) >= LEAST_FEN_SLASHES;
}

// Moves `*cursor` past the position and the spaces after it.
static bool read_start(const char **cursor, const Rules *rules, Position *start, Error *error) {
    const char *text = *cursor;
    bool is_fen = !is_startpos(text);
    for (int field = 0; field < (is_fen ? FEN_FIELDS : 1); field++)
        *cursor = output_next_word(*cursor);
    Buffer fen = {0};
    buffer_add(&fen, text, (size_t)(*cursor - text));
    bool read =
        buffer_check(&fen, error) && (!is_fen || fen_parse(start, rules, buffer_text(&fen), error));
    buffer_destroy(&fen);
    return read;
}

// Initialises `game`, even on failure. A line of moves alone starts on the empty board.
static bool opening_line_parse(const char *line, const Rules *rules, Game *game, Error *error) {
    *game = (Game){0};
    position_init(&game->position, rules);
    const char *rest = opening_line_start(line);
    if (!rest && is_move(line))
        return game_play_text(game, line, error);
    if (!rest)
        return error_set(error, "expected a FEN, startpos or moves, not '%s'",
                         text_excerpt(line).text);
    if (!read_start(&rest, rules, &game->position, error))
        return false;
    if (opening_line_start(rest))
        return error_set(error, "a line may hold only one opening");
    if (!opening_line_has_content(rest))
        return true;
    const char *moves = output_after(rest, "moves");
    return game_play_text(game, moves ? moves : rest, error);
}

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
