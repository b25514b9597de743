// The first line of a game gives away every format but YAML, whose keys look like any title
// ("Event: ..."). At such a line, those below it decide.
#include "record/detect.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/cells.h"
#include "record/formats/aba_move.h"
#include "record/formats/formats.h"
#include "record/prose.h"
#include "record/report_sign.h"

#include <limits.h>

enum {
    MOVES_OF_A_GAME = 20, // fewer than this on a line among aba or amdo moves are commentary
    LINES_OF_A_TITLE = 8, // after more text than this, a lone "g7" is no game
};

static bool follows(const Reading *reading, RecordFormat format) {
    return reading->origin.formats && reading->origin.format == format;
}

// Where a game starts in the line, judged by that line alone; or NULL.
static const char *find_game(const Reading *reading, const char *line, int least_moves,
                             RecordFormat *format) {
    const char *start = line;
    if (pgn_is_tag(line)) // first the formats with names, which may hold anything
        *format = FORMAT_PGN;
    else if (amdo_recognise(line) || gongjiu_recognise(line))
        *format = FORMAT_AMDO;
    else if ((start = stage_find_game(line)))
        *format = FORMAT_STAGE;
    else if ((start = aba_find_game(line)))
        *format = FORMAT_ABA;
    else if ((start = moves_find_game(reading, line, least_moves)))
        *format = FORMAT_MOVES;
    return start;
}

static int least_moves(const Reading *reading) {
    return follows(reading, FORMAT_ABA) || follows(reading, FORMAT_AMDO) ? MOVES_OF_A_GAME : 1;
}

// If the line is `key: value` with a key in English, returns the value.
static const char *after_key(const char *line, const char **key) {
    *key = line = skip_any(line, "-{[\"' ");
    if (!ascii_isalpha(*line))
        return NULL;
    while (ascii_isalnum(*line) || *line == '_' || *line == '-')
        line++;
    line = skip_any(line, "\"' ");
    return *line == ':' ? skip_any(line + 1, " ") : NULL;
}

// The same for any key, in the line as the file has it: nothing mends these, so YAML must take it.
static const char *after_other_key(const char *raw) {
    const char *colon = strchr(raw, ':');
    if ((unsigned char)*raw < 0x80 || !colon || (colon[1] && colon[1] != ' '))
        return NULL;
    const char *value = skip_any(colon + 1, " ");
    return is_one_of(*value, "\"'") || !(strstr(value, ": ") || is_one_of(*value, "[{*&!%@`"))
               ? value
               : NULL;
}

typedef struct {
    const Reading *reading;
    int lines;
    bool has_keys;
    bool has_other_keys;
    bool has_moves_key;
    bool labels_game; // the first key may be the label of a game: "Game2: g7 h8"
    bool closed;      // by "---", which may also be the rule under a title
    bool in_text;     // indented lines now continue a value
    bool refuted;
} YamlSigns;

// Keys without `moves` may be a document for someone else, but not in a file of another format.
static bool may_be_yaml(const YamlSigns *yaml) {
    const Reading *reading = yaml->reading;
    return yaml->has_moves_key || (yaml->has_keys && !yaml->labels_game &&
                                   (!reading->origin.formats || follows(reading, FORMAT_YAML)));
}

// Whether the line starts a game of another format, and is not part of a YAML value.
static bool refutes_yaml(YamlSigns *yaml, const char *line, bool is_key) {
    RecordFormat format;
    const char *text = skip_any(line, " ");
    const char *start = find_game(yaml->reading, text, least_moves(yaml->reading), &format);
    bool any_keys = yaml->has_keys || yaml->has_other_keys;
    bool nested = any_keys && (text != line || *text == '-');
    if (!start)
        return !yaml->has_keys && any_keys && !is_key && !nested && *text && *text != '#';
    if (is_key && (format != FORMAT_ABA || start > skip_any(text, "\""))) {
        yaml->labels_game |= !any_keys;
        return false;
    }
    return !(nested && (yaml->in_text || format == FORMAT_MOVES || start != text));
}

// Notes what the line says for YAML, and returns whether more lines are needed.
static bool weigh_for_yaml(void *yaml_signs, const char *line, const char *raw) {
    YamlSigns *yaml = yaml_signs;
    const char *text = skip_any(line, " ");
    const char *key;
    const char *value = after_key(text, &key);
    const char *other_value = value ? NULL : after_other_key(raw);
    yaml->refuted = refutes_yaml(yaml, line, value || other_value);
    if (yaml->refuted || ((yaml->has_moves_key || yaml->closed) && *text))
        return false;
    bool new_document = yaml_starts_document(raw);
    if (new_document && yaml->lines > 0) {
        yaml->closed = may_be_yaml(yaml);
        return yaml->closed;
    }
    bool first = yaml->lines++ == 0;
    yaml->has_other_keys |= other_value != NULL;
    yaml->has_keys |= value || *text == '{' ||
                      (follows(yaml->reading, FORMAT_YAML) && !first && *text && *text != '#');
    yaml->in_text |= is_one_of(*(value ? value : other_value ? other_value : ""), "|>\"'");
    yaml->has_moves_key |=
        value && text_starts_any_case(key, "moves") && !ascii_isalnum(key[strlen("moves")]);
    return !(yaml->has_moves_key && value && *value);
}

static bool starts_yaml(Reading *reading) {
    const char *key;
    const char *raw = reading->raw.data;
    int line = reading_line_number(reading);
    if (reading->mid_line || line < reading->no_yaml_before ||
        !(after_key(reading->line, &key) || after_other_key(raw) || *reading->line == '{' ||
          yaml_starts_document(raw)))
        return false;
    YamlSigns yaml = {.reading = reading};
    if (weigh_for_yaml(&yaml, reading->folded.data, raw))
        reading_look_ahead(reading, INT_MAX, weigh_for_yaml, &yaml);
    if (!yaml.refuted && may_be_yaml(&yaml))
        return true;
    reading->no_yaml_before = line + yaml.lines;
    return false;
}

// Whether the current line, met inside a game, surely belongs to another format.
static bool starts_other_format(Reading *reading, int least) {
    RecordFormat format;
    return starts_yaml(reading) ||
           (find_game(reading, reading->line, least, &format) && format != reading->origin.format);
}

static bool ends_aba(Reading *reading) {
    AbaLabel label;
    if (aba_scan_label(&(const char *){reading->line}, &label) && label.colon)
        return reading->overlong && aba_opens(reading->line);
    return starts_other_format(reading, MOVES_OF_A_GAME);
}

static bool ends_sided(Reading *reading) {
    RecordFormat format;
    return !sided_is_move(reading->line) &&
           (starts_yaml(reading) || sided_find_game(reading, 2) ||
            find_game(reading, reading->line, MOVES_OF_A_GAME, &format));
}

static bool ends_amdo(Reading *reading) {
    // A part of a wrapped list of placements may look like a line of moves.
    const char *line = reading->line;
    if (gongjiu_recognise(line))
        return true;
    if (scan_number(&line) >= 0 || line[strcspn(line, ",")] == ',') {
        RecordFormat format;
        return !amdo_recognise(reading->line) &&
               find_game(reading, reading->line, INT_MAX, &format);
    }
    return starts_other_format(reading, MOVES_OF_A_GAME);
}

static bool ends_gongjiu(Reading *reading) {
    return !gongjiu_goes_on(reading->line) &&
           (amdo_recognise(reading->line) || starts_other_format(reading, MOVES_OF_A_GAME));
}

static bool ends_column(Reading *reading) {
    RecordFormat format;
    return starts_yaml(reading) || find_game(reading, reading->line, 2, &format);
}

// The moves of a PGN game are those of `moves`, and its tags end it by themselves.
static bool ends_pgn(Reading *reading) {
    return !is_one_of(*reading->line, "{;(%") && starts_other_format(reading, INT_MAX);
}

static const GameReader READERS[] = {
    [FORMAT_YAML] = {FORMAT_YAML, yaml_game_read, NULL, false},
    [FORMAT_MOVES] = {FORMAT_MOVES, moves_read, NULL, false},
    [FORMAT_AMDO] = {FORMAT_AMDO, amdo_read, ends_amdo, false},
    [FORMAT_ABA] = {FORMAT_ABA, aba_read, ends_aba, true},
    [FORMAT_STAGE] = {FORMAT_STAGE, stage_read, NULL, false},
    [FORMAT_PGN] = {FORMAT_PGN, pgn_read, ends_pgn, false},
};
static const GameReader SIDED_READER = {FORMAT_ABA, sided_read, ends_sided, true};
static const GameReader GONGJIU_READER = {FORMAT_AMDO, gongjiu_read, ends_gongjiu, false};
static const GameReader COLUMN_READER = {FORMAT_MOVES, column_read, ends_column, true};

// In a file that has shown no sign of being a record, a point may be anything.
static bool is_chance_point(const Reading *reading, const char *start) {
    bool unlikely = reading->aside_count > LINES_OF_A_TITLE || reading->withheld_count > 0;
    return unlikely && !reading->is_record && !moves_find_game(reading, start, 2);
}

typedef struct {
    const Reading *reading;
    bool are_title;
} TagSigns;

static bool weigh_below_tags(void *tag_signs, const char *line, const char *raw) {
    (void)raw;
    TagSigns *signs = tag_signs;
    RecordFormat format = FORMAT_PGN;
    line = skip_any(line, " ");
    bool found = find_game(signs->reading, line, INT_MAX, &format);
    signs->are_title = found && format != FORMAT_PGN && !is_one_of(*line, "{;");
    if (found)
        return format == FORMAT_PGN;
    bool in_words = ascii_isalpha(*line) || (unsigned char)*line >= 0x80; // as more of a title is
    return !*line || (in_words && prose_moves(line, line + strlen(line)) == HOLDS_NO_POINT);
}

// Tags like those of PGN may also head a game in another notation.
static bool tags_are_title(Reading *reading) {
    TagSigns signs = {reading, false};
    reading_look_ahead(reading, MAX_RECORD_TAGS, weigh_below_tags, &signs);
    return signs.are_title;
}

static const GameReader *recognise(Reading *reading, const char **start) {
    if (!**start || cells_is_comment(*start, reading->mid_line))
        return NULL;
    bool yaml = starts_yaml(reading);
    // YAML may have the keys "white" and "black", but not one of them twice.
    const char *sided = sided_find_game(reading, yaml ? 3 : 2);
    if (sided) {
        *start = sided;
        return &SIDED_READER;
    }
    if (yaml)
        return &READERS[FORMAT_YAML];
    if (gongjiu_recognise(reading->line))
        return &GONGJIU_READER;
    if (moves_find_after_id(reading, &(const char *){NULL}))
        return &READERS[FORMAT_MOVES];
    if (column_recognise(reading))
        return &COLUMN_READER;
    if (pgn_recognise_untagged(reading))
        return &READERS[FORMAT_PGN];
    RecordFormat format;
    *start = find_game(reading, reading->line, least_moves(reading), &format);
    if (!*start || (format == FORMAT_MOVES && is_chance_point(reading, *start)) ||
        (format == FORMAT_PGN && tags_are_title(reading)))
        return NULL;
    return &READERS[format];
}

const GameReader *detect_next_game(Reading *reading) {
    for (const char *start; (start = reading_next_line(reading));) {
        if (!reading->origin.formats && starts_report(start)) {
            error_set(&reading->error, "%s:%d: this is a report by jiuqi, not a record",
                      reading->name, reading_line_number(reading));
            reading->failed = true;
            return NULL;
        }
        Error cause;
        if (!text_reader_check_length(reading->source, &cause) && !starts_yaml(reading)) {
            reading_skip(reading, reading_line_number(reading), cause.message);
            reading_take(reading, start, NULL);
            continue;
        }
        const GameReader *reader = recognise(reading, &start);
        if (reader) {
            reading_put_back(reading, start);
            return reader;
        }
    }
    return NULL;
}
