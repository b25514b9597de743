#include "record/reading.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/cells.h"
#include "record/prose.h"

#include <stdlib.h>

enum { MAX_ASIDE_BYTES = 2 * MAX_LINE_BYTES, MAX_WITHHELD_BYTES = 1 << 20 };

void reading_init(Reading *reading, TextReader *source, const RecordOptions *options) {
    *reading =
        (Reading){.source = source, .name = text_reader_name(source), .rules = rules_default()};
    if (options)
        reading->options = *options;
    if (options && options->rules)
        reading->rules = *options->rules;
    text_reader_bear_damage(source);
}

void reading_destroy(Reading *reading) {
    for (int i = 0; i < reading->aside_count; i++)
        free(reading->asides[i].text);
    free(reading->asides);
    record_list_destroy(&reading->saved_games);
    buffer_destroy(&reading->raw);
    buffer_destroy(&reading->folded);
    buffer_destroy(&reading->withheld);
    text_reader_close(reading->source);
}

static void tell(Reading *reading, const char *message) {
    reading->counts.warnings++;
    if (reading->options.warn)
        reading->options.warn(reading->options.context, message);
}

void reading_warn(Reading *reading, int line, const char *format, ...) {
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&warning, format, arguments);
    va_end(arguments);
    if (line)
        error_prefix(&warning, "%s:%d: ", reading->name, line);
    if (reading->is_record) {
        tell(reading, warning.message);
        return;
    }
    reading->withheld_count++;
    if (reading->withheld.length < MAX_WITHHELD_BYTES)
        buffer_add(&reading->withheld, warning.message, strlen(warning.message) + 1);
}

void reading_confirm(Reading *reading) {
    reading->is_record = true;
    Buffer *withheld = &reading->withheld;
    for (size_t at = 0; at < withheld->length; at += strlen(withheld->data + at) + 1) {
        tell(reading, withheld->data + at);
        reading->withheld_count--;
    }
    if (reading->withheld_count > 0)
        reading_warn(reading, reading_line_number(reading),
                     "%lld more warnings, up to this line, are not shown",
                     (long long)reading->withheld_count);
    reading->withheld_count = 0;
    buffer_clear(withheld);
}

void reading_describe_withheld(const Reading *reading, Buffer *out) {
    if (reading->withheld_count > 0)
        buffer_printf(out, tr("; %s"), buffer_text(&reading->withheld));
    if (reading->withheld_count > 1)
        buffer_printf(out, tr(" (and %lld more)"), (long long)reading->withheld_count - 1);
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

void reading_state_result(Reading *reading, Record *record, Result result, int line) {
    if (record->result == RESULT_NONE)
        record->result = result;
    else if (result != RESULT_NONE && result != record->result)
        reading_warn(reading, line,
                     "the result is given as '%s' here, but also as '%s', which is kept",
                     tr(result_name(result)), tr(result_name(record->result)));
}

void reading_leave_out(Reading *reading, int line) {
    if (!reading->origin.unkept_line || line < reading->origin.unkept_line)
        reading->origin.unkept_line = line;
}

// Where every line is a game, one that is neither that nor a heading may be a spoilt game.
static bool is_stray(const Reading *reading, const Aside *aside, MoveContent moves) {
    const char *end = aside->text + strlen(aside->text);
    if (!reading->game_a_line || aside->after_move || aside->before_move)
        return false;
    bool in_cell = strstr(aside->text, ",\""); // that goes on below, before the row's moves
    return moves != HOLDS_NO_POINT ||
           !(in_cell || strchr(aside->text, ':') || prose_find_heading(aside->text, end));
}

// "# g7 h8" is meant as a comment. "#2 g7 h8" and "#Red,Blue,g7 h8,1-0" may not be.
static void pass_over_comment(Reading *reading, const Aside *aside) {
    const char *text = aside->text + 1;
    bool numbered = ascii_isdigit(*text) && !aside->after_move;
    bool has_cells =
        (aside->after_move || !is_one_of(*text, " #")) && strpbrk(aside->raw, CELL_SEPARATORS);
    if (((numbered || (has_cells && !aside->after_move)) &&
         prose_moves(text, text + strlen(text)) >= HOLDS_MOVES) ||
        (has_cells &&
         (cells_result(aside->raw) != RESULT_NONE || prose_result(text).result != RESULT_NONE)))
        reading_warn(reading, aside->line,
                     "'%s' may be a game or its result, but # starts a comment; it is left out",
                     text_excerpt(aside->raw).text);
}

bool reading_is_pgn_remark(const Reading *reading, const Aside *aside) {
    bool after_result = reading->origin.format == FORMAT_PGN && aside->after_move;
    return reading->origin.formats & 1U << FORMAT_PGN && (aside->pgn_comment || after_result);
}

static void pass_over(Reading *reading, const Aside *aside) {
    reading_leave_out(reading, aside->line);
    bool in_row = aside->after_move || aside->before_move;
    if (aside->comment) {
        pass_over_comment(reading, aside);
        return;
    }
    Excerpt text = text_excerpt(aside->raw);
    MoveContent moves = prose_moves(aside->text, aside->text + strlen(aside->text));
    if (reading_is_pgn_remark(reading, aside) && moves < HOLDS_MOVES) {
        reading_warn(reading, aside->line, "'%s' is in no game, or in no {comment}; it is left out",
                     text.text);
    } else if (moves < HOLDS_MOVES && (prose_result(aside->text).hinted ||
                                       (in_row && prose_has_colour_cell(aside->text)))) {
        reading_warn(reading, aside->line,
                     "'%s' may give a result, but which, or of which game, is not clear; it is "
                     "left out",
                     text.text);
    } else if (is_stray(reading, aside, moves) &&
               (moves >= HOLDS_MOVES || !reading->in_stray_lines)) {
        Error cause;
        error_set(&cause, "'%s' is not in the %s format", text.text,
                  RECORD_FORMAT_NAMES[reading->origin.format]);
        reading_skip(reading, aside->line, cause.message);
        reading->in_stray_lines = true; // one warning does for a run of them
    } else if (moves >= (in_row ? HOLDS_MOVES : HOLDS_MANY_POINTS)) {
        reading_warn(reading, aside->line, "'%s' holds a move that fits no game; it is left out",
                     text.text);
    }
}

void reading_settle_asides(Reading *reading, int count) {
    if (count == 0)
        return;
    for (Aside *aside = reading->asides; aside < reading->asides + count; aside++) {
        if (!aside->read)
            pass_over(reading, aside);
        reading->aside_bytes -= strlen(aside->raw);
        free(aside->text);
    }
    reading->aside_count -= count;
    memmove(reading->asides, reading->asides + count, (size_t)reading->aside_count * sizeof(Aside));
}

const char *reading_raw_at(Reading *reading, const char *cursor) {
    size_t wanted = (size_t)(cursor - reading->folded.data);
    const char *raw = reading->raw.data + reading->raw_offset;
    // Back, not from the start, or a line of many comments would take quadratic time.
    bool behind = wanted < reading->folded_offset;
    while (behind && raw > reading->raw.data && reading->folded_offset >= wanted) {
        while ((*--raw & 0xC0) == 0x80)
            continue;
        reading->folded_offset -= text_folded_length(text_next_character(&(const char *){raw}));
    }
    while (*raw && reading->folded_offset < wanted)
        reading->folded_offset += text_folded_length(text_next_character(&raw));
    reading->raw_offset = (size_t)(raw - reading->raw.data);
    return raw;
}

bool reading_starts_cell(Reading *reading, const char *end, const char *start) {
    for (; end < start; end++)
        if (*end != ' ' || *reading_raw_at(reading, end) == '\t')
            return true;
    return false;
}

// Cuts off what only parts the text from the moves, or from other cells.
static void trim_aside(const char **start, const char **end) {
    int quotes = 0;
    for (const char *next = *start; next < *end; next++)
        quotes += *next == '"';
    while (*start < *end && (is_one_of(**start, " ,;.") || (**start == '"' && quotes % 2 == 1)))
        quotes -= *(*start)++ == '"';
    while (*start < *end &&
           (is_one_of((*end)[-1], " ,;") || ((*end)[-1] == '"' && quotes % 2 == 1)))
        quotes -= *--*end == '"';
}

static bool has_text(const char *start, const char *end) {
    while (start < end && (unsigned char)*start < 0x80 && !ascii_isalnum(*start))
        start++;
    return start < end;
}

static void add_aside(Reading *reading, const char *start, const char *end, bool before_move) {
    int line = reading_line_number(reading);
    if (reading->aside_count == MAX_ASIDES || reading->aside_bytes > MAX_ASIDE_BYTES) {
        if (!reading->in_stray_lines)
            reading_warn(reading, reading->asides[0].line,
                         "the text from here on has no move within the limit of %d lines or %d MB; "
                         "it is left out",
                         MAX_ASIDES, MAX_ASIDE_BYTES >> 20);
        reading->in_stray_lines = true;
        reading_settle_asides(reading, reading->aside_count);
    }
    const char *untrimmed = start;
    trim_aside(&start, &end);
    bool own_cell = reading->line_has_move && reading_starts_cell(reading, untrimmed, start);
    bool pgn_comment = memchr(start, '{', (size_t)(end - start)) || *start == '$' ||
                       (!reading->line_has_move && *skip_any(untrimmed, " ") == ';');
    const char *raw = reading_raw_at(reading, start);
    int raw_length = (int)(reading_raw_at(reading, end) - raw);
    Buffer both = {0};
    buffer_printf(&both, "%.*s%c%.*s", (int)(end - start), start, '\0', raw_length, raw);
    if (!buffer_check(&both, &reading->error) ||
        !ARRAY_RESERVE(reading->asides, reading->aside_capacity, reading->aside_count + 1,
                       &reading->error)) {
        buffer_destroy(&both);
        reading->failed = true;
        return;
    }
    reading->asides[reading->aside_count++] =
        (Aside){.text = both.data,
                .raw = both.data + (end - start) + 1,
                .line = line,
                .after_gap = reading->after_gap,
                .after_move = reading->line_has_move,
                .before_move = before_move,
                .comment = !before_move && cells_is_comment(start, own_cell),
                .pgn_comment = pgn_comment};
    reading->aside_bytes += (size_t)raw_length;
    reading->after_gap = false;
}

static const char *line_end(const Reading *reading) {
    return reading->folded.data + reading->folded.length;
}

void reading_take(Reading *reading, const char *start, const char *end) {
    end = end ? end : line_end(reading);
    if (has_text(reading->untaken, start))
        add_aside(reading, reading->untaken, start, true);
    if (end > reading->untaken)
        reading->untaken = end;
    if (end > start) {
        reading->line_has_move = true;
        reading->after_gap = reading->in_stray_lines = false;
    }
}

void reading_continue_row(Reading *reading) {
    reading->line_has_move = true;
}

static void finish_line(Reading *reading) {
    if (!reading->untaken)
        return;
    if (has_text(reading->untaken, line_end(reading)))
        add_aside(reading, reading->untaken, line_end(reading), false);
    else if (!reading->line_has_move)
        reading->after_gap = true;
    reading->untaken = NULL;
}

static void fold_line(Buffer *folded, const char *raw) {
    buffer_clear(folded);
    text_add_folded(folded, raw);
    while (folded->length > 0 && folded->data[folded->length - 1] == ' ')
        buffer_truncate(folded, folded->length - 1);
}

const char *reading_next_line(Reading *reading) {
    if (reading->rest) {
        reading->mid_line |= reading->rest != reading->line;
        reading->line = reading->rest;
        reading->rest = NULL;
        return reading->line;
    }
    finish_line(reading);
    const char *raw = reading->failed ? NULL : text_reader_next(reading->source);
    if (!raw) {
        reading->failed = reading->failed || !text_reader_check(reading->source, &reading->error);
        return NULL;
    }
    buffer_clear(&reading->raw);
    buffer_add_text(&reading->raw, raw);
    fold_line(&reading->folded, raw);
    reading->failed = !buffer_check(&reading->raw, &reading->error) ||
                      !buffer_check(&reading->folded, &reading->error);
    if (reading->failed)
        return NULL;
    reading->overlong = !text_reader_check_length(reading->source, NULL);
    reading->mid_line = reading->line_has_move = false;
    reading->raw_offset = reading->folded_offset = 0;
    return reading->untaken = reading->line = skip_any(reading->folded.data, " ");
}

const char *reading_next_line_of_game(Reading *reading) {
    const char *line = reading_next_line(reading);
    if (!line || !*line || !reading->ends_game(reading))
        return line;
    reading_put_back(reading, line);
    return NULL;
}

void reading_put_back(Reading *reading, const char *cursor) {
    reading_take(reading, cursor, cursor);
    reading->rest = cursor;
}

const char *reading_join_line(Reading *reading, const char **cursor) {
    const char *raw = text_reader_next(reading->source);
    if (!raw)
        return NULL;
    Buffer *folded = &reading->folded, added = {0};
    ptrdiff_t line = reading->line - folded->data, untaken = reading->untaken - folded->data;
    ptrdiff_t place = *cursor - folded->data;
    size_t length = folded->length;
    buffer_truncate(&reading->raw,
                    (size_t)(reading_raw_at(reading, line_end(reading)) - reading->raw.data));
    raw = skip_any(raw, " \t");
    fold_line(&added, raw);
    buffer_printf(&reading->raw, " %s", raw);
    buffer_printf(folded, " %s", buffer_text(&added));
    reading->failed = !buffer_check(&added, &reading->error) ||
                      !buffer_check(&reading->raw, &reading->error) ||
                      !buffer_check(folded, &reading->error);
    buffer_destroy(&added);
    reading->overlong = !text_reader_check_length(reading->source, NULL);
    reading->line = folded->data + line;
    reading->untaken = folded->data + untaken;
    *cursor = folded->data + place;
    return reading->failed ? NULL : folded->data + length;
}

int reading_line_number(const Reading *reading) {
    return text_reader_line(reading->source);
}

void reading_look_ahead(Reading *reading, int most,
                        bool (*visit)(void *context, const char *line, const char *raw),
                        void *context) {
    Buffer folded = {0};
    text_reader_mark(reading->source);
    size_t bytes = 0;
    for (const char *raw;
         most-- > 0 && bytes <= MAX_YAML_BYTES && (raw = text_reader_next(reading->source));) {
        fold_line(&folded, raw);
        bytes += strlen(raw) + 1;
        if (!visit(context, buffer_text(&folded), raw))
            break;
    }
    text_reader_rewind(reading->source);
    text_reader_next(reading->source); // the current line again
    buffer_destroy(&folded);
}

Point reading_turn_point(const Reading *reading, int size, Point point) {
    if (point_column(point) >= size || point_row(point) >= size)
        return point;
    return symmetry_point(symmetry_inverse(reading->options.view), size, point);
}

Move reading_turn_move(const Reading *reading, int size, const Move *move) {
    Move turned = {.kind = move->kind};
    for (int i = 0; i < move->path_length; i++)
        move_add_point(&turned, reading_turn_point(reading, size, move->path[i]));
    for (int i = 0; i < move->removal_count; i++)
        move_add_removal(&turned, reading_turn_point(reading, size, move->removals[i]));
    return turned;
}

bool reading_is_centre(const Reading *reading, Point point) {
    int size = reading->rules.size;
    point = reading_turn_point(reading, size, point);
    return point == point_at(size / 2 - 1, size / 2 - 1) || point == point_at(size / 2, size / 2);
}
