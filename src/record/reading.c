#include "record/reading.h"

#include "base/text.h"

#include <ctype.h>

enum { MAX_NUMBER_DIGITS = 9 };

void reading_init(Reading *reading, const char *name, const RecordOptions *options) {
    *reading = (Reading){.name = name, .rules = rules_default()};
    if (options)
        reading->options = *options;
    if (options && options->rules)
        reading->rules = *options->rules;
}

const char *reading_next_line(Reading *reading) {
    if (reading->rest) {
        if (reading->rest != reading->line)
            reading->raw = reading->line = reading->rest;
        reading->rest = NULL;
        return reading->line;
    }
    if (reading->failed)
        return NULL;
    reading->raw = text_reader_next(reading->source);
    if (!reading->raw) {
        reading->failed = !text_reader_check(reading->source, &reading->error);
        return NULL;
    }
    Buffer *folded = &reading->folded;
    buffer_clear(folded);
    text_add_folded(folded, reading->raw);
    reading->failed = !buffer_check(folded, &reading->error);
    if (reading->failed)
        return NULL;
    while (folded->length > 0 && folded->data[folded->length - 1] == ' ')
        buffer_truncate(folded, folded->length - 1);
    return reading->line = skip_any(folded->data, " ");
}

void reading_put_back(Reading *reading, const char *cursor) {
    reading->rest = cursor;
}

int reading_line_number(const Reading *reading) {
    return text_reader_line(reading->source);
}

void reading_warn(Reading *reading, int line, const char *format, ...) {
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&warning, format, arguments);
    va_end(arguments);
    if (line)
        error_prefix(&warning, "%s:%d: ", reading->name, line);
    reading->counts.warnings++;
    if (reading->options.warn)
        reading->options.warn(reading->options.context, warning.message);
}

void reading_skip(Reading *reading, int line, const char *cause) {
    reading_warn(reading, line, "%s; the game is skipped", cause);
    reading->counts.skipped++;
}

void reading_cut_short(Reading *reading, Record *record, int line, const char *move,
                       const char *cause) {
    int kept = record->main.count;
    Error problem;
    error_set(&problem, "ply %d, '%s': %s", kept + 1, text_excerpt(move).text, cause);
    if (kept > 0)
        reading_warn(reading, line, "%s; the game is kept through ply %d", problem.message, kept);
    else
        reading_skip(reading, line, problem.message);
    record->cut_short = true;
}

static bool settle_result(Reading *reading, Record *record) {
    Game game;
    if (!record_to_game(record, &game, &reading->error))
        return false;
    Result by_rules = game_outcome(&game).result;
    game_destroy(&game);
    // A referee may overrule a draw, but hardly a win.
    if (record->result == RESULT_NONE)
        record->result = by_rules;
    else if (by_rules != record->result && by_rules != RESULT_NONE && by_rules != RESULT_DRAW)
        reading_warn(reading, record->line_number,
                     "the stated result is '%s', but by the rules %s has won; it is kept as stated",
                     result_name(record->result), result_name(by_rules));
    return true;
}

bool reading_accept(Reading *reading, Record *record) {
    bool usable = !record->cut_short || record->main.count > 0;
    if (usable && !reading->failed && record->battle) {
        record->battle->result = record->result;
        for (int i = 0; i < record->tag_count; i++)
            reading->failed |= !record_set_tag(record->battle, record->tags[i].key,
                                               record->tags[i].value, &reading->error);
    }
    if (usable && !reading->failed)
        reading->failed = !settle_result(reading, record) ||
                          (record->battle && !settle_result(reading, record->battle));
    if (!usable || reading->failed) {
        record_destroy(record);
        return false;
    }
    reading->counts.read++;
    reading->counts.cut_short += record->cut_short;
    return true;
}

bool scan_word(const char **cursor, const char *word) {
    const char *next = *cursor;
    while (*next == ' ')
        next++;
    for (; *word; word++, next++)
        if (tolower((unsigned char)*next) != tolower((unsigned char)*word))
            return false;
    *cursor = next;
    return true;
}

int scan_number(const char **cursor) {
    const char *next = skip_any(*cursor, " ");
    int number = 0;
    int digits = 0;
    for (; isdigit((unsigned char)*next); next++) {
        if (++digits > MAX_NUMBER_DIGITS)
            return -1;
        number = number * 10 + (*next - '0');
    }
    if (digits == 0)
        return -1;
    *cursor = next;
    return number;
}
