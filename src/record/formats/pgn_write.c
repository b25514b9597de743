// Writes the `pgn` format.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/text.h"
#include "record/formats/pgn.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

enum { LINE_BYTES = 79 }; // as in the standard's export format; a long comment may pass it

static const char *const RESULTS[] = {[RESULT_NONE] = "*",
                                      [RESULT_WHITE_WINS] = "1-0",
                                      [RESULT_BLACK_WINS] = "0-1",
                                      [RESULT_DRAW] = "1/2-1/2"};

static bool is_control(char character) {
    return (unsigned char)character < ' ';
}

static void write_tag(Buffer *out, const char *name, const char *value) {
    buffer_add_char(out, '[');
    for (; *name; name++)
        buffer_add(out, *name == '-' ? "_" : name, 1);
    buffer_add_text(out, " \"");
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            buffer_add_char(out, '\\');
        buffer_add(out, is_control(*value) ? " " : value, 1);
    }
    buffer_add_text(out, "\"]\n");
}

static bool in_roster(const char *key) {
    for (int i = 0; i < COUNT_OF(PGN_ROSTER); i++)
        if (text_equal_any_case(key, PGN_ROSTER[i].key))
            return true;
    return false;
}

// Whether the key can be the name of a tag that reads back as the same key.
static bool names_own_tag(const char *key) {
    static const char *const TAKEN[] = {"note", "site", "setup", "plycount", NULL};
    for (const char *next = key; *next; next++)
        if (!ascii_isalnum(*next) && (next == key || !is_one_of(*next, "_-")))
            return false;
    return !in_roster(key) && text_find_name(TAKEN, key) < 0 &&
           text_find_name(YAML_GAME_KEYS, key) < 0;
}

bool pgn_holds(const RecordTag *tag) {
    if (text_equal_any_case(tag->key, "note"))
        return true;
    for (const char *next = tag->value; *next; next++)
        if (is_control(*next))
            return false;
    return in_roster(tag->key) ? !pgn_is_unknown(tag->value) : names_own_tag(tag->key);
}

static void write_tags(Buffer *out, const Record *record) {
    for (int i = 0; i < COUNT_OF(PGN_ROSTER); i++) {
        bool is_date = strcmp(PGN_ROSTER[i].key, "date") == 0;
        const char *text = record_tag(record, PGN_ROSTER[i].key);
        Buffer value = {0};
        buffer_add_text(&value, *text ? text : is_date ? "????.??.??" : "?");
        if (is_date && value.data)
            pgn_convert_date(value.data, '-', '.');
        write_tag(out, PGN_ROSTER[i].name, buffer_text(&value));
        out->failed |= value.failed;
        buffer_destroy(&value);
    }
    write_tag(out, "Result", RESULTS[record->result]);
    write_tag(out, "Rules", rules_tag_text(&record->start.rules).text);
    if (record_is_set_up(record)) {
        write_tag(out, "SetUp", "1");
        write_tag(out, "FEN", fen_text(&record->start).text);
    }
    for (int i = 0; i < record->tag_count; i++)
        if (names_own_tag(record->tags[i].key))
            write_tag(out, record->tags[i].key, record->tags[i].value);
    buffer_add_char(out, '\n');
}

typedef struct {
    Buffer *out;
    size_t line_start;
    bool joined; // the next token follows without a space
} Movetext;

static void end_line(Movetext *text) {
    buffer_add_char(text->out, '\n');
    text->line_start = text->out->length;
}

// Adds the space or the line end before a token of this length.
static void make_room(Movetext *text, size_t length) {
    size_t column = text->out->length - text->line_start;
    if (column > 0 && column + 1 + length > LINE_BYTES)
        end_line(text);
    else if (column > 0 && !text->joined)
        buffer_add_char(text->out, ' ');
    text->joined = false;
}

static void write_token(Movetext *text, const char *token) {
    make_room(text, strlen(token));
    buffer_add_text(text->out, token);
}

// Always in braces, since python-chess and others drop a comment that starts with a semicolon.
static void write_comment(Movetext *text, const char *note, size_t length) {
    make_room(text, strcspn(note, "\n") + strlen("{}"));
    buffer_add_char(text->out, '{');
    bool starts_line = false;
    for (const char *end = note + length; note < end;) {
        uint32_t character = text_next_character(&note);
        if (character == '}' || (character == '&' && *note == '#') ||
            (starts_line && text_fold_character(character) == '['))
            buffer_printf(text->out, "&#%u;", (unsigned)character);
        else if (character != '\r' && character != '\n')
            text_add_character(text->out, character);
        else if (character == '\n' || *note != '\n')
            end_line(text);
        starts_line = character == '\r' || character == '\n' ||
                      (starts_line && (text_is_space(character) || text_is_invisible(character)));
    }
    buffer_add_char(text->out, '}');
}

// Whether this line of a move's note is a glyph, such as $14, that would read back as that line.
static bool is_glyph(const RecordMove *move, const char *line, size_t length) {
    enum { LAST_MARK_GLYPH = 6, LAST_GLYPH = 255 };
    const char *end = line + 1;
    int number = *line == '$' && ascii_isdigit(*end) ? scan_number(&end) : -1;
    bool blank_above = line > move->note + 1 && (unsigned char)line[-2] <= ' ';
    bool blank_below = line[length] && (unsigned char)line[length + 1] <= ' ';
    return end == line + length && number <= LAST_GLYPH && !blank_above && !blank_below &&
           number > (move->mark == MARK_NONE ? LAST_MARK_GLYPH : -1);
}

static void write_note(Movetext *text, const RecordMove *move) {
    const char *comment = move->note; // what is still to be written
    for (const char *line = comment; *line;) {
        size_t length = strcspn(line, "\n");
        const char *next = line + length + (line[length] != '\0');
        if (is_glyph(move, line, length)) {
            if (comment < line)
                write_comment(text, comment, (size_t)(line - 1 - comment));
            write_token(text, text_excerpt_of(line, length).text);
            comment = next;
        }
        line = next;
    }
    if (*comment)
        write_comment(text, comment, strlen(comment));
}

// The numbers count pairs of plies, whoever makes them, as in the games that Cute Games writes.
static void write_line(Movetext *text, const RecordLine *line, int ply) {
    bool interrupted = true;
    for (int i = 0; i < line->count; i++, ply++) {
        const RecordMove *move = &line->moves[i];
        Buffer token = {0};
        if (ply % 2 == 0 || interrupted)
            buffer_printf(&token, "%d%s ", ply / 2 + 1, ply % 2 ? "..." : ".");
        buffer_printf(&token, "%s%s", move_text(&move->move).text, mark_text(move->mark));
        write_token(text, buffer_text(&token));
        text->out->failed |= token.failed;
        buffer_destroy(&token);
        if (move->note)
            write_note(text, move);
        for (int variation = 0; variation < move->variation_count; variation++) {
            write_token(text, "(");
            text->joined = true;
            write_line(text, &move->variations[variation], ply);
            text->joined = true;
            write_token(text, ")");
        }
        interrupted = move->note || move->variation_count > 0;
    }
}

void pgn_write(Buffer *out, const Record *record) {
    write_tags(out, record);
    Movetext text = {.out = out, .line_start = out->length};
    if (*record_tag(record, "note"))
        write_comment(&text, record_tag(record, "note"), strlen(record_tag(record, "note")));
    write_line(&text, &record->main, record->start.side == BLACK);
    write_token(&text, RESULTS[record->result]);
    buffer_add_text(out, "\n\n");
}
