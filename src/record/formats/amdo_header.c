// The header of the `amdo` format:
//     [JIU[14]],[first team z],[second team Z],[先手胜],[2:0],[start],[duration],[place],[event];
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/text.h"
#include "record/parse/prose.h"

enum { FIELD_SIZE, FIELD_WHITE, FIELD_BLACK, FIELD_RESULT, FIELD_SCORE, FIELD_COUNT = 9 };

static const char *const FIELD_TAGS[FIELD_COUNT] = {NULL,   "white",    "black", NULL,   NULL,
                                                    "date", "duration", "place", "event"};

bool amdo_is_header(const char *line) {
    if (!scan_word(&line, "[") || !scan_word(&line, "JIU"))
        return false;
    line = skip_any(line, " [");
    return *line == ']' || ascii_isdigit(*line); // not a title such as [Jiu Qi]
}

Rules amdo_rules_for_size(Rules rules, int size) {
    rules.fly_at = rules.fly_at == rules.size ? size : int_min(rules.fly_at, size);
    rules.lose_below = int_min(rules.lose_below, size + 1);
    rules.size = size;
    return rules;
}

bool amdo_header_rules(const char *line, Rules *rules, Error *error) {
    line += strcspn(line, "0123456789]");
    if (*line == ']')
        return true;
    int size = scan_number(&line);
    if (size < MIN_BOARD_SIZE || size > MAX_BOARD_SIZE || size % 2)
        return error_set(error, "the board size in the header must be even, from %d to %d",
                         MIN_BOARD_SIZE, MAX_BOARD_SIZE);
    *rules = amdo_rules_for_size(*rules, size);
    return true;
}

// The next character that is not a space or a quote, folded to ASCII.
static uint32_t next_sign(const char **cursor) {
    uint32_t sign;
    do
        sign = text_fold_character(text_next_character(cursor));
    while (sign == ' ' || sign == '"' || text_is_invisible(sign));
    return sign;
}

// A name may hold brackets, so a field ends only at one that the next field or the end follows.
static bool closes_field(const char *cursor) {
    if (next_sign(&cursor) != ']')
        return false;
    uint32_t sign = next_sign(&cursor);
    if (sign == ',')
        sign = next_sign(&cursor);
    else if (sign == '[')
        return false;
    return sign == 0 || sign == ';' || sign == '[' || sign == ',';
}

static const char *find_field_end(const char *cursor) {
    for (const char *next = cursor; *cursor; cursor = next)
        if (text_fold_character(text_next_character(&next)) == ']' && closes_field(cursor))
            break;
    return cursor;
}

// The z and Z after the teams say which letter case each plays.
static bool has_case_mark(const char *name, bool surely) {
    size_t length = strlen(name);
    return length > 0 && ascii_tolower(name[length - 1]) == 'z' &&
           (surely || length == 1 || !ascii_isalpha(name[length - 2]));
}

static void take_result(RecordInput *input, Record *record, const char *text) {
    Buffer folded = {0};
    text_add_folded(&folded, text);
    Result result;
    bool known = result_parse(buffer_text(&folded), &result) ||
                 (result = prose_result(buffer_text(&folded)).result) != RESULT_NONE;
    if (!known && record->result == RESULT_NONE)
        input_warn(input, record->line_number, "'%s' is not a result such as 先手胜 or 2:0",
                   text_excerpt(text).text);
    else if (!known)
        input_leave_out(input, record->line_number);
    input_state_result(input, record, result, record->line_number);
    buffer_destroy(&folded);
}

static void take_fields(RecordInput *input, Record *record, char *fields[FIELD_COUNT]) {
    bool both =
        has_case_mark(fields[FIELD_WHITE], true) && has_case_mark(fields[FIELD_BLACK], true);
    for (int field = FIELD_WHITE; field <= FIELD_BLACK; field++)
        if (has_case_mark(fields[field], both))
            fields[field][strlen(fields[field]) - 1] = '\0';
    take_result(input, record, fields[FIELD_RESULT]);
    take_result(input, record, fields[FIELD_SCORE]);
    for (int field = 0; field < FIELD_COUNT; field++)
        if (FIELD_TAGS[field])
            input->failed |=
                !record_set_tag(record, FIELD_TAGS[field], text_trim(fields[field]), &input->error);
}

const char *amdo_read_header(RecordInput *input, const char *raw, Record *record) {
    Buffer texts[FIELD_COUNT] = {0};
    const char *next = raw;
    for (int field = 0; next_sign(&next) == '['; field++) {
        raw = find_field_end(next);
        if (field < FIELD_COUNT)
            buffer_add(&texts[field], next, (size_t)(raw - next));
        else
            input_leave_out(input, record->line_number);
        text_next_character(&raw);
        next = raw;
        if (next_sign(&next) != ',')
            break;
    }
    char *fields[FIELD_COUNT];
    for (int field = 0; field < FIELD_COUNT; field++) {
        buffer_add_text(&texts[field], "");
        input->failed |= !buffer_check(&texts[field], &input->error);
        fields[field] = input->failed ? NULL : text_trim(texts[field].data);
    }
    if (!input->failed)
        take_fields(input, record, fields);
    for (int field = 0; field < FIELD_COUNT; field++)
        buffer_destroy(&texts[field]);
    return raw;
}

// Adds a value so that it stays within its line and its field.
static void write_value(Buffer *out, const char *value) {
    while (*value) {
        const char *start = value;
        uint32_t character = text_next_character(&value);
        const char *after = value;
        if (character < ' ')
            character = ' ';
        else if (text_fold_character(character) == ']' && next_sign(&after) && closes_field(start))
            character = ')';
        text_add_character(out, character);
    }
}

void amdo_write_header(Buffer *out, const Record *record) {
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_WHITE_WINS] = "先手胜",
                                          [RESULT_BLACK_WINS] = "后手胜",
                                          [RESULT_DRAW] = "和棋"};
    static const char *const SCORES[] = {[RESULT_NONE] = "",
                                         [RESULT_WHITE_WINS] = "2:0",
                                         [RESULT_BLACK_WINS] = "0:2",
                                         [RESULT_DRAW] = "1:1"};
    const char *const endings[FIELD_COUNT] = {[FIELD_WHITE] = "z",
                                              [FIELD_BLACK] = "Z",
                                              [FIELD_RESULT] = RESULTS[record->result],
                                              [FIELD_SCORE] = SCORES[record->result]};
    buffer_printf(out, "[JIU[%d]]", record->start.rules.size);
    for (int field = FIELD_WHITE; field < FIELD_COUNT; field++) {
        buffer_add_text(out, ",[");
        if (FIELD_TAGS[field])
            write_value(out, record_tag(record, FIELD_TAGS[field]));
        buffer_printf(out, "%s]", endings[field] ? endings[field] : "");
    }
    buffer_add_text(out, ";\n");
}

bool amdo_header_holds(const RecordTag *tag) {
    bool has_field = false;
    for (int field = 0; field < FIELD_COUNT; field++)
        has_field |= FIELD_TAGS[field] && text_compare_names(FIELD_TAGS[field], tag->key) == 0;
    Buffer written = {0};
    write_value(&written, tag->value);
    bool unchanged = written.data && strcmp(text_trim(written.data), tag->value) == 0;
    buffer_destroy(&written);
    return has_field && unchanged;
}
