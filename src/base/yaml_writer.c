#include "base/yaml_writer.h"

#include "base/ascii.h"
#include "base/text.h"
#include "base/yaml_reader.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

struct YamlWriter {
    yaml_emitter_t emitter;
    Buffer *out;
    const char *failure;
    int depth;
    bool in_mapping[MAX_YAML_DEPTH];
};

static int add_output(void *context, unsigned char *bytes, size_t count) {
    Buffer *out = context;
    buffer_add(out, bytes, count);
    return !out->failed;
}

// `made` is what the event's initialiser returned.
static void emit(YamlWriter *writer, yaml_event_t *event, int made) {
    if (!made)
        writer->failure = tr("out of memory");
    else if (!yaml_emitter_emit(&writer->emitter, event))
        writer->failure = writer->emitter.problem ? writer->emitter.problem : tr("out of memory");
}

static bool is_working(const YamlWriter *writer) {
    return writer && !writer->failure;
}

YamlWriter *yaml_writer_begin(Buffer *out) {
    YamlWriter *writer = calloc(1, sizeof *writer);
    if (!writer || !yaml_emitter_initialize(&writer->emitter)) {
        free(writer);
        return NULL;
    }
    writer->out = out;
    yaml_emitter_set_output(&writer->emitter, add_output, out);
    yaml_emitter_set_unicode(&writer->emitter, true);
    yaml_emitter_set_width(&writer->emitter, -1);
    yaml_event_t event;
    emit(writer, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    if (is_working(writer))
        emit(writer, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, false));
    return writer;
}

bool yaml_writer_finish(YamlWriter *writer, Error *error) {
    if (!writer)
        return error_out_of_memory(error);
    yaml_event_t event;
    if (is_working(writer))
        emit(writer, &event, yaml_document_end_event_initialize(&event, true));
    bool ok = writer->failure ? error_set(error, "cannot write YAML: %s", writer->failure)
                              : buffer_check(writer->out, error);
    yaml_emitter_delete(&writer->emitter);
    free(writer);
    return ok;
}

static bool descend(YamlWriter *writer, bool mapping) {
    if (is_working(writer) && writer->depth + 1 >= MAX_YAML_DEPTH)
        writer->failure = tr("nested too deeply to be read back");
    if (is_working(writer))
        writer->in_mapping[writer->depth++] = mapping;
    return is_working(writer);
}

void yaml_write_mapping(YamlWriter *writer, YamlLayout layout) {
    yaml_mapping_style_t style =
        layout == LAYOUT_BLOCK ? YAML_BLOCK_MAPPING_STYLE : YAML_FLOW_MAPPING_STYLE;
    yaml_event_t event;
    if (descend(writer, true))
        emit(writer, &event, yaml_mapping_start_event_initialize(&event, NULL, NULL, true, style));
}

void yaml_write_list(YamlWriter *writer, YamlLayout layout) {
    yaml_sequence_style_t style =
        layout == LAYOUT_BLOCK ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE;
    yaml_event_t event;
    if (descend(writer, false))
        emit(writer, &event, yaml_sequence_start_event_initialize(&event, NULL, NULL, true, style));
}

void yaml_write_end(YamlWriter *writer) {
    yaml_event_t event;
    if (is_working(writer) && writer->depth > 0)
        emit(writer, &event,
             writer->in_mapping[--writer->depth] ? yaml_mapping_end_event_initialize(&event)
                                                 : yaml_sequence_end_event_initialize(&event));
}

static void write_scalar(YamlWriter *writer, const char *text, yaml_scalar_style_t style) {
    yaml_event_t event;
    if (is_working(writer))
        emit(writer, &event,
             yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text,
                                          (int)strlen(text), true, true, style));
}

// Whether a reader of YAML 1.1 or 1.2 may take the bare text for a number, a timestamp, a truth
// value or null. It errs towards yes, since needless quotes do no harm.
static bool looks_typed(const char *text) {
    static const char *const WORDS[] = {"",   "~",    "null",  "true", "false", "yes",
                                        "no", "y",    "n",     "on",   "off",   "<<",
                                        "=",  ".inf", "+.inf", ".nan", NULL};
    static const char DIGITS[] = "0123456789";
    static const char IN_NUMBERS[] = "0123456789+-.,_:abcdefABCDEFxXoO";
    static const char IN_TIMESTAMPS[] = "0123456789+-.: \tTtZ";
    enum { YEAR_DIGITS = 4 };
    bool number = !ascii_isalpha(*text) && !text[strspn(text, IN_NUMBERS)];
    bool timestamp = strspn(text, DIGITS) == YEAR_DIGITS && text[YEAR_DIGITS] == '-' &&
                     !text[strspn(text, IN_TIMESTAMPS)];
    return number || timestamp || text_find_name(WORDS, text) >= 0;
}

// libyaml quotes for the sake of syntax. Left to do is text that other programs would not take for
// text, and text that our reader would tidy.
static yaml_scalar_style_t style_for(const char *text) {
    uint32_t last = 0;
    bool has_colon = false;
    for (const char *next = text; *next;) {
        bool first = next == text;
        last = text_next_character(&next);
        bool blank = text_is_space(last) || text_is_invisible(last);
        if (last == '\n' || last == 0x85 || last == 0x2028 || last == 0x2029 ||
            (blank && (first || !*next)))
            return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
        has_colon |= last == ':' || last == U'：';
    }
    bool like_key = (has_colon && ascii_isalpha(*text)) || *text == '-';
    return like_key || looks_typed(text) ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
}

void yaml_write_text(YamlWriter *writer, const char *text) {
    if (!is_working(writer))
        return;
    Buffer valid = {0}; // a name from a command line may be in any encoding
    while (*text)
        text_add_character(&valid, text_next_character(&text));
    if (valid.failed)
        writer->failure = tr("out of memory");
    write_scalar(writer, buffer_text(&valid), style_for(buffer_text(&valid)));
    buffer_destroy(&valid);
}

void yaml_write_int(YamlWriter *writer, int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)value);
    write_scalar(writer, digits, YAML_PLAIN_SCALAR_STYLE);
}

void yaml_write_key_text(YamlWriter *writer, const char *key, const char *text) {
    if (text && *text) {
        yaml_write_text(writer, key);
        yaml_write_text(writer, text);
    }
}

void yaml_write_key_int(YamlWriter *writer, const char *key, int64_t value) {
    yaml_write_text(writer, key);
    yaml_write_int(writer, value);
}
