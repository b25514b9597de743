// Tells the formats apart by content, game by game, and passes over titles.
//
// The first line of a game gives away every format but YAML, whose keys look like any title
// ("Event: ..."). So lines with keys are only held until something decides.
#include "record/formats.h"

#include "base/text.h"

#include <ctype.h>

// Fewer moves than this on a line among aba or amdo moves are commentary.
enum { MOVES_OF_A_GAME = 20 };

typedef struct {
    bool marked;
    bool has_keys;
    bool has_moves_key;
    bool closed;  // by "---", which may also be the rule under a title
    bool in_text; // indented lines now continue a value
    size_t bytes;
} YamlSigns;

// If the line is `key: value`, returns the value.
static const char *after_key(const char *line, const char **key) {
    *key = line = skip_any(line, "-{[\"' ");
    if (!isalpha((unsigned char)*line))
        return NULL;
    while (isalnum((unsigned char)*line) || *line == '_' || *line == '-')
        line++;
    line = skip_any(line, "\"' ");
    return *line == ':' ? skip_any(line + 1, " ") : NULL;
}

static bool is_moves_key(const char *line) {
    const char *key;
    return after_key(line, &key) && text_starts_any_case(key, "moves") &&
           !isalnum((unsigned char)key[strlen("moves")]);
}

static bool recognise(const char *line, int least_moves, RecordFormat *format) {
    if (stage_recognise(line))
        *format = FORMAT_STAGE;
    else if (aba_recognise(line))
        *format = FORMAT_ABA;
    else if (amdo_recognise(line))
        *format = FORMAT_AMDO;
    else if (moves_recognise(line, least_moves) >= least_moves)
        *format = FORMAT_MOVES;
    else
        return false;
    return true;
}

bool detect_other_format(const char *line, RecordFormat current) {
    if (current == FORMAT_ABA ? aba_recognise(line) : scan_number(&(const char *){line}) >= 0)
        return false;
    RecordFormat format;
    return is_moves_key(line) || (recognise(line, MOVES_OF_A_GAME, &format) && format != current);
}

static bool follows(const Reading *reading, RecordFormat format) {
    return reading->format_known && reading->format == format;
}

// Whether the line starts a game, and is not part of a YAML value.
static bool starts_game(const Reading *reading, const YamlSigns *yaml, RecordFormat *format) {
    const char *key;
    bool commentary_likely = follows(reading, FORMAT_ABA) || follows(reading, FORMAT_AMDO);
    if (!recognise(reading->line, commentary_likely ? MOVES_OF_A_GAME : 1, format))
        return false;
    if (*format != FORMAT_ABA && !follows(reading, FORMAT_STAGE) &&
        after_key(reading->line, &key) && !text_starts_any_case(key, "stage"))
        return false;
    bool nested =
        yaml->has_keys && (reading->line != reading->folded.data || *reading->line == '-');
    return !(nested && (yaml->in_text || *format == FORMAT_MOVES));
}

// Keys without `moves` may be a document for someone else, but not in a file of another format.
static bool may_be_yaml(const Reading *reading, const YamlSigns *yaml) {
    return yaml->has_moves_key ||
           (yaml->has_keys && (!reading->format_known || reading->format == FORMAT_YAML));
}

// Notes what the line says for YAML, and returns whether that is now certain.
static bool weigh_for_yaml(Reading *reading, YamlSigns *yaml) {
    const char *line = reading->line;
    bool new_document = yaml_starts_document(reading->raw);
    yaml->bytes += yaml->marked ? reading->folded.length + 1 : 0;
    if ((yaml->has_moves_key || yaml->closed) && *line)
        return true;
    bool over = new_document || yaml->bytes > MAX_YAML_BYTES;
    if (over && may_be_yaml(reading, yaml)) {
        yaml->closed = true;
        return !new_document;
    }
    if (over) {
        text_reader_drop_mark(reading->source);
        *yaml = (YamlSigns){0};
    }
    const char *key;
    const char *value = after_key(line, &key);
    bool opens = value || *line == '{';
    if (!yaml->marked && (opens || new_document)) {
        text_reader_mark(reading->source);
        yaml->marked = true;
    }
    yaml->has_keys |= opens || (follows(reading, FORMAT_YAML) && yaml->marked && !new_document &&
                                *line && *line != '#');
    if (value)
        yaml->in_text |= *value && strchr("|>\"'", *value);
    yaml->has_moves_key |= is_moves_key(line);
    return yaml->has_moves_key && value && *value;
}

// Where every line is a game, one that is not should not vanish without a word.
static void warn_of_stray_line(Reading *reading) {
    const char *text = skip_any(reading->line, " ,;\"'-=.");
    if (!*text || *text == '#' ||
        !(follows(reading, FORMAT_MOVES) || follows(reading, FORMAT_STAGE)))
        return;
    Error cause;
    error_set(&cause, "'%s' is not in the %s format", text_excerpt(reading->line).text,
              RECORD_FORMAT_NAMES[reading->format]);
    reading_skip(reading, reading_line_number(reading), cause.message);
}

bool detect_next_game(Reading *reading, RecordFormat *format) {
    YamlSigns yaml = {0};
    bool certain = false;
    for (const char *line; !certain && (line = reading_next_line(reading));) {
        if (starts_game(reading, &yaml, format)) {
            text_reader_drop_mark(reading->source);
            reading_put_back(reading, line);
            return true;
        }
        bool after_a_game = reading->raw == line; // on its line
        certain = !after_a_game && weigh_for_yaml(reading, &yaml);
        if (!yaml.marked)
            warn_of_stray_line(reading);
    }
    if (reading->failed || !may_be_yaml(reading, &yaml))
        return false;
    text_reader_rewind(reading->source);
    *format = FORMAT_YAML;
    return true;
}
