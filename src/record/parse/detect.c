// The first line of a game gives away every format but YAML, whose keys look like any title
// ("Event: ..."). At such a line, those below it decide.
#include "record/parse/detect.h"

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/text.h"
#include "notation/move_scanner.h"
#include "record/formats/formats.h"
#include "record/parse/prose.h"

#include <limits.h>

enum {
    MOVES_OF_A_GAME = 20, // fewer than this on a line among aba or amdo moves are commentary
    LINES_OF_A_TITLE = 8, // after more text than this, a lone "g7" is no game
};

// Keys in their order. What parts them is free, since a spreadsheet may have saved the file again.
static const char *const REPORT_KEYS[] = {
    "group,name,side,games,wins,draws,losses",                 // stats --csv
    "games,white,draws,black,unknown,score,interval",          // stats --json
    "move,mirrors,games,distinct,wins,draws,losses",           // rollout --csv
    "fen,side,terms,games,moves,mirrors,distinct",             // rollout --json
    "game,ply,side,player,move,best_score,best_win",           // analyze --csv
    "ply,fen,side,phase,result,lines,patterns",                // analyze --json
    "source,line,white,black,event,date,result,ply,side,next", // find
    "fen,moves,move,games,wins,draws,losses",                  // book probe, book tree
    "fen,moves,race,value,advice,placements",                  // book probe, out of the book
    "white,black,event,date,round,result,source,line,ply,move,mirrored", // book games
    "type,game,white,result,ending,fault,plies", // match --json, tournament --json
    "type,games,distinct,rated,resumed",         // tournament --json -o
    "rank,name,elo,low,high,ahead",              // tournament --csv
};

static bool has_keys_in_order(const char *line, const char *keys) {
    for (bool first = true; *keys; first = false) {
        size_t length = strcspn(keys, ",");
        while (!first && *line && strncmp(line, keys, length) != 0)
            line++;
        if (strncmp(line, keys, length) != 0)
            return false;
        line += length;
        keys = skip_any(keys + length, ",");
    }
    return true;
}

// Whether the line begins one of the program's own reports, which often lie among records. They
// name moves, and would otherwise be read as games.
static bool starts_report(const char *line) {
    line += strspn(line, "{\" ");
    for (int i = 0; i < COUNT_OF(REPORT_KEYS); i++)
        if (has_keys_in_order(line, REPORT_KEYS[i]))
            return true;
    return false;
}

static bool follows(const RecordInput *input, RecordFormat format) {
    return input->origin.formats && input->origin.format == format;
}

// Where a game starts in the line, judged by that line alone; or NULL.
static const char *find_game(const RecordInput *input, const char *line, int least_moves,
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
    else if ((start = moves_find_game(input, line, least_moves)))
        *format = FORMAT_MOVES;
    return start;
}

static int least_moves(const RecordInput *input) {
    return follows(input, FORMAT_ABA) || follows(input, FORMAT_AMDO) ? MOVES_OF_A_GAME : 1;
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
    const RecordInput *input;
    int lines;
    bool has_keys;
    bool has_other_keys;
    bool has_moves_key;
    bool labels_game; // the first key may be the label of a game: "Game2: g7 h8"
    bool closed;      // by "---", which may also be the rule under a title
    bool in_text;     // indented lines now continue a value
    bool refuted;
} YamlEvidence;

// Keys without `moves` may be a document for someone else, but not in a file of another format.
static bool may_be_yaml(const YamlEvidence *yaml) {
    const RecordInput *input = yaml->input;
    return yaml->has_moves_key || (yaml->has_keys && !yaml->labels_game &&
                                   (!input->origin.formats || follows(input, FORMAT_YAML)));
}

// Whether the line starts a game of another format, and is not part of a YAML value.
static bool refutes_yaml(YamlEvidence *yaml, const char *line, bool is_key) {
    RecordFormat format;
    const char *text = skip_any(line, " ");
    const char *start = find_game(yaml->input, text, least_moves(yaml->input), &format);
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
static bool weigh_for_yaml(YamlEvidence *yaml, const char *line, const char *raw) {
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
                      (follows(yaml->input, FORMAT_YAML) && !first && *text && *text != '#');
    yaml->in_text |= is_one_of(*(value ? value : other_value ? other_value : ""), "|>\"'");
    yaml->has_moves_key |=
        value && text_starts_any_case(key, "moves") && !ascii_isalnum(key[strlen("moves")]);
    return !(yaml->has_moves_key && value && *value);
}

// Whether a YAML document starts on the current line. A refusal is remembered for the lines that
// were looked at, so that the time stays linear.
static bool starts_yaml(RecordInput *input) {
    const char *key;
    const char *raw = input->raw.data;
    int line = input_line_number(input);
    if (input->mid_line || line < input->no_yaml_before ||
        !(after_key(input->line, &key) || after_other_key(raw) || *input->line == '{' ||
          yaml_starts_document(raw)))
        return false;
    YamlEvidence yaml = {.input = input};
    if (weigh_for_yaml(&yaml, input->folded.data, raw)) {
        input_look_ahead(input, INT_MAX);
        const char *below;
        while ((below = input_peek(input)) && weigh_for_yaml(&yaml, below, input->peeked_raw))
            continue;
        input_rewind(input);
    }
    if (!yaml.refuted && may_be_yaml(&yaml))
        return true;
    input->no_yaml_before = line + yaml.lines;
    return false;
}

// Whether the current line, met inside a game, surely belongs to another format.
static bool starts_other_format(RecordInput *input, int least) {
    RecordFormat format;
    return starts_yaml(input) ||
           (find_game(input, input->line, least, &format) && format != input->origin.format);
}

static bool ends_aba(RecordInput *input) {
    MoveLabel label;
    if (move_scan_label(&(const char *){input->line}, &label) && label.colon)
        return input->overlong && aba_opens(input->line);
    return starts_other_format(input, MOVES_OF_A_GAME);
}

static bool ends_unnumbered(RecordInput *input) {
    RecordFormat format;
    return !unnumbered_is_move(input->line) &&
           (starts_yaml(input) || unnumbered_find_game(input, 2) ||
            find_game(input, input->line, MOVES_OF_A_GAME, &format));
}

static bool ends_amdo(RecordInput *input) {
    // A part of a wrapped list of placements may look like a line of moves.
    const char *line = input->line;
    if (gongjiu_recognise(line))
        return true;
    if (scan_number(&line) >= 0 || line[strcspn(line, ",")] == ',') {
        RecordFormat format;
        return !amdo_recognise(input->line) && find_game(input, input->line, INT_MAX, &format);
    }
    return starts_other_format(input, MOVES_OF_A_GAME);
}

static bool ends_gongjiu(RecordInput *input) {
    return !gongjiu_goes_on(input->line) &&
           (amdo_recognise(input->line) || starts_other_format(input, MOVES_OF_A_GAME));
}

static bool ends_column(RecordInput *input) {
    RecordFormat format;
    return starts_yaml(input) || find_game(input, input->line, 2, &format);
}

// The moves of a PGN game are those of `moves`, and its tags end it by themselves.
static bool ends_pgn(RecordInput *input) {
    return !is_one_of(*input->line, "{;(%") && starts_other_format(input, INT_MAX);
}

static const GameReader READERS[] = {
    [FORMAT_YAML] = {FORMAT_YAML, yaml_game_read, NULL, false},
    [FORMAT_MOVES] = {FORMAT_MOVES, moves_read, NULL, false},
    [FORMAT_AMDO] = {FORMAT_AMDO, amdo_read, ends_amdo, false},
    [FORMAT_ABA] = {FORMAT_ABA, aba_read, ends_aba, true},
    [FORMAT_STAGE] = {FORMAT_STAGE, stage_read, NULL, false},
    [FORMAT_PGN] = {FORMAT_PGN, pgn_read, ends_pgn, false},
};
static const GameReader UNNUMBERED_READER = {FORMAT_ABA, unnumbered_read, ends_unnumbered, true};
static const GameReader GONGJIU_READER = {FORMAT_AMDO, gongjiu_read, ends_gongjiu, false};
static const GameReader COLUMN_READER = {FORMAT_MOVES, column_read, ends_column, true};

// In a file that has shown no sign of being a record, a point may be anything.
static bool is_chance_point(const RecordInput *input, const char *start) {
    bool unlikely = input->leftover_count > LINES_OF_A_TITLE || input->withheld_count > 0;
    return unlikely && !input->is_record && !moves_find_game(input, start, 2);
}

// Tags like those of PGN may also head a game in another notation.
static bool tags_are_title(RecordInput *input) {
    bool title = false, more = true;
    input_look_ahead(input, MAX_RECORD_TAGS);
    for (const char *line; more && (line = input_peek(input));) {
        RecordFormat format;
        line = skip_any(line, " ");
        bool in_words = ascii_isalpha(*line) || (unsigned char)*line >= 0x80; // more of a title
        if (find_game(input, line, INT_MAX, &format)) {
            more = format == FORMAT_PGN;
            title = !more && !is_one_of(*line, "{;");
        } else {
            more = !*line || (in_words && prose_moves(line, line + strlen(line)) == HOLDS_NO_POINT);
        }
    }
    input_rewind(input);
    return title;
}

// The reader of the game that starts in the current line, or NULL. Moves `*start` to that game.
static const GameReader *recognise(RecordInput *input, const char **start) {
    if (!**start || prose_is_comment(*start, input->mid_line))
        return NULL;
    bool yaml = starts_yaml(input);
    // YAML may have the keys "white" and "black", but not one of them twice.
    const char *unnumbered = unnumbered_find_game(input, yaml ? 3 : 2);
    if (unnumbered) {
        *start = unnumbered;
        return &UNNUMBERED_READER;
    }
    if (yaml)
        return &READERS[FORMAT_YAML];
    if (gongjiu_recognise(input->line))
        return &GONGJIU_READER;
    if (moves_find_after_id(input, &(const char *){NULL}))
        return &READERS[FORMAT_MOVES];
    if (column_recognise(input))
        return &COLUMN_READER;
    if (pgn_recognise_untagged(input))
        return &READERS[FORMAT_PGN];
    RecordFormat format;
    *start = find_game(input, input->line, least_moves(input), &format);
    if (!*start || (format == FORMAT_MOVES && is_chance_point(input, *start)) ||
        (format == FORMAT_PGN && tags_are_title(input)))
        return NULL;
    return &READERS[format];
}

const GameReader *detect_next_game(RecordInput *input) {
    for (const char *start; (start = input_next_line(input));) {
        if (!input->origin.formats && starts_report(start)) {
            error_set(&input->error, "%s:%d: this is a report by jiuqi, not a record", input->name,
                      input_line_number(input));
            input->failed = true;
            return NULL;
        }
        Error cause;
        if (!text_reader_check_length(input->source, &cause) && !starts_yaml(input)) {
            input_skip(input, input_line_number(input), cause.message);
            input_take(input, start, NULL);
            continue;
        }
        const GameReader *reader = recognise(input, &start);
        if (reader) {
            input_put_back(input, start);
            return reader;
        }
    }
    return NULL;
}
