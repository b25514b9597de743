#include "record/parse/input.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/parse/prose.h"

#include <stdlib.h>

enum { MAX_LEFTOVER_BYTES = 2 * MAX_LINE_BYTES, MAX_WITHHELD_BYTES = 1 << 20 };

void input_init(RecordInput *input, TextReader *source, const RecordOptions *options) {
    *input =
        (RecordInput){.source = source, .name = text_reader_name(source), .rules = rules_default()};
    if (options)
        input->options = *options;
    if (options && options->rules)
        input->rules = *options->rules;
    text_reader_tolerate_damage(source);
}

void input_destroy(RecordInput *input) {
    for (int i = 0; i < input->leftover_count; i++)
        free(input->leftovers[i].text);
    free(input->leftovers);
    record_list_destroy(&input->saved_games);
    buffer_destroy(&input->raw);
    buffer_destroy(&input->folded);
    buffer_destroy(&input->peeked);
    buffer_destroy(&input->withheld);
    text_reader_close(input->source);
}

static void tell(RecordInput *input, const char *message) {
    input->counts.warnings++;
    if (input->options.warn)
        input->options.warn(input->options.context, message);
}

void input_warn(RecordInput *input, int line, const char *format, ...) {
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&warning, format, arguments);
    va_end(arguments);
    if (line)
        error_prefix(&warning, "%s:%d: ", input->name, line);
    if (input->is_record) {
        tell(input, warning.message);
        return;
    }
    input->withheld_count++;
    if (input->withheld.length < MAX_WITHHELD_BYTES)
        buffer_add(&input->withheld, warning.message, strlen(warning.message) + 1);
}

void input_confirm(RecordInput *input) {
    input->is_record = true;
    Buffer *withheld = &input->withheld;
    for (size_t at = 0; at < withheld->length; at += strlen(withheld->data + at) + 1) {
        tell(input, withheld->data + at);
        input->withheld_count--;
    }
    if (input->withheld_count > 0)
        input_warn(input, input_line_number(input),
                   "%lld more warnings, up to this line, are not shown",
                   (long long)input->withheld_count);
    input->withheld_count = 0;
    buffer_clear(withheld);
}

void input_describe_withheld(const RecordInput *input, Buffer *out) {
    if (input->withheld_count > 0)
        buffer_printf(out, tr("; %s"), buffer_text(&input->withheld));
    if (input->withheld_count > 1)
        buffer_printf(out, tr(" (and %lld more)"), (long long)input->withheld_count - 1);
}

void input_skip(RecordInput *input, int line, const char *cause) {
    input_warn(input, line, "%s; the game is skipped", cause);
    input->counts.skipped++;
}

void input_cut_short(RecordInput *input, Record *record, int line, const char *move,
                     const char *cause) {
    int kept = record->main.count;
    Error problem;
    error_set(&problem, "ply %d, '%s': %s", kept + 1, text_excerpt(move).text, cause);
    if (kept > 0)
        input_warn(input, line, "%s; the game is kept through ply %d", problem.message, kept);
    else
        input_skip(input, line, problem.message);
    record->cut_short = true;
}

void input_state_result(RecordInput *input, Record *record, Result result, int line) {
    if (record->result == RESULT_NONE)
        record->result = result;
    else if (result != RESULT_NONE && result != record->result)
        input_warn(input, line, "the result is given as '%s' here, but also as '%s', which is kept",
                   tr(result_name(result)), tr(result_name(record->result)));
}

void input_leave_out(RecordInput *input, int line) {
    if (!input->origin.unkept_line || line < input->origin.unkept_line)
        input->origin.unkept_line = line;
}

// Where every line is a game, one that is neither that nor a heading may be a spoilt game.
static bool is_stray(const RecordInput *input, const Leftover *leftover, MoveContent moves) {
    const char *end = leftover->text + strlen(leftover->text);
    if (!input->game_a_line || leftover->after_move || leftover->before_move)
        return false;
    bool in_cell = strstr(leftover->text, ",\""); // that goes on below, before the row's moves
    return moves != HOLDS_NO_POINT ||
           !(in_cell || strchr(leftover->text, ':') || prose_find_heading(leftover->text, end));
}

// "# g7 h8" is meant as a comment. "#2 g7 h8" and "#Red,Blue,g7 h8,1-0" may not be.
static void pass_over_comment(RecordInput *input, const Leftover *leftover) {
    const char *text = leftover->text + 1;
    bool numbered = ascii_isdigit(*text) && !leftover->after_move;
    bool has_cells = (leftover->after_move || !is_one_of(*text, " #")) &&
                     strpbrk(leftover->raw, CELL_SEPARATORS);
    if (((numbered || (has_cells && !leftover->after_move)) &&
         prose_moves(text, text + strlen(text)) >= HOLDS_MOVES) ||
        (has_cells && (prose_cell_result(leftover->raw) != RESULT_NONE ||
                       prose_result(text).result != RESULT_NONE)))
        input_warn(input, leftover->line,
                   "'%s' may be a game or its result, but # starts a comment; it is left out",
                   text_excerpt(leftover->raw).text);
}

bool input_is_pgn_remark(const RecordInput *input, const Leftover *leftover) {
    bool after_result = input->origin.format == FORMAT_PGN && leftover->after_move;
    return input->origin.formats & 1U << FORMAT_PGN && (leftover->pgn_comment || after_result);
}

// Leaves out an unread text, and warns if it may hold a move, a result or a PGN comment.
static void pass_over(RecordInput *input, const Leftover *leftover) {
    input_leave_out(input, leftover->line);
    bool in_row = leftover->after_move || leftover->before_move;
    if (leftover->comment) {
        pass_over_comment(input, leftover);
        return;
    }
    Excerpt text = text_excerpt(leftover->raw);
    MoveContent moves = prose_moves(leftover->text, leftover->text + strlen(leftover->text));
    if (input_is_pgn_remark(input, leftover) && moves < HOLDS_MOVES) {
        input_warn(input, leftover->line, "'%s' is in no game, or in no {comment}; it is left out",
                   text.text);
    } else if (moves < HOLDS_MOVES && (prose_result(leftover->text).hinted ||
                                       (in_row && prose_has_colour_cell(leftover->text)))) {
        input_warn(input, leftover->line,
                   "'%s' may give a result, but which, or of which game, is not clear; it is "
                   "left out",
                   text.text);
    } else if (is_stray(input, leftover, moves) &&
               (moves >= HOLDS_MOVES || !input->in_stray_lines)) {
        Error cause;
        error_set(&cause, "'%s' is not in the %s format", text.text,
                  RECORD_FORMAT_NAMES[input->origin.format]);
        input_skip(input, leftover->line, cause.message);
        input->in_stray_lines = true; // one warning does for a run of them
    } else if (moves >= (in_row ? HOLDS_MOVES : HOLDS_MANY_POINTS)) {
        input_warn(input, leftover->line, "'%s' holds a move that fits no game; it is left out",
                   text.text);
    }
}

void input_settle_leftovers(RecordInput *input, int count) {
    if (count == 0)
        return;
    for (Leftover *leftover = input->leftovers; leftover < input->leftovers + count; leftover++) {
        if (!leftover->read)
            pass_over(input, leftover);
        input->leftover_bytes -= strlen(leftover->raw);
        free(leftover->text);
    }
    input->leftover_count -= count;
    memmove(input->leftovers, input->leftovers + count,
            (size_t)input->leftover_count * sizeof(Leftover));
}

const char *input_raw_at(RecordInput *input, const char *cursor) {
    size_t wanted = (size_t)(cursor - input->folded.data);
    const char *raw = input->raw.data + input->raw_offset;
    // Back, not from the start, or a line of many comments would take quadratic time.
    bool behind = wanted < input->folded_offset;
    while (behind && raw > input->raw.data && input->folded_offset >= wanted) {
        while ((*--raw & 0xC0) == 0x80)
            continue;
        input->folded_offset -= text_folded_length(text_next_character(&(const char *){raw}));
    }
    while (*raw && input->folded_offset < wanted)
        input->folded_offset += text_folded_length(text_next_character(&raw));
    input->raw_offset = (size_t)(raw - input->raw.data);
    return raw;
}

bool input_starts_cell(RecordInput *input, const char *end, const char *start) {
    for (; end < start; end++)
        if (*end != ' ' || *input_raw_at(input, end) == '\t')
            return true;
    return false;
}

// Cuts off what only parts the text from the moves, or from other cells.
static void trim_leftover(const char **start, const char **end) {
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

static void add_leftover(RecordInput *input, const char *start, const char *end, bool before_move) {
    int line = input_line_number(input);
    if (input->leftover_count == MAX_LEFTOVERS || input->leftover_bytes > MAX_LEFTOVER_BYTES) {
        if (!input->in_stray_lines)
            input_warn(input, input->leftovers[0].line,
                       "the text from here on has no move within the limit of %d lines or %d MB; "
                       "it is left out",
                       MAX_LEFTOVERS, MAX_LEFTOVER_BYTES >> 20);
        input->in_stray_lines = true;
        input_settle_leftovers(input, input->leftover_count);
    }
    const char *untrimmed = start;
    trim_leftover(&start, &end);
    bool own_cell = input->line_has_move && input_starts_cell(input, untrimmed, start);
    bool pgn_comment = memchr(start, '{', (size_t)(end - start)) || *start == '$' ||
                       (!input->line_has_move && *skip_any(untrimmed, " ") == ';');
    const char *raw = input_raw_at(input, start);
    int raw_length = (int)(input_raw_at(input, end) - raw);
    Buffer both = {0};
    buffer_printf(&both, "%.*s%c%.*s", (int)(end - start), start, '\0', raw_length, raw);
    if (!buffer_check(&both, &input->error) ||
        !ARRAY_RESERVE(input->leftovers, input->leftover_capacity, input->leftover_count + 1,
                       &input->error)) {
        buffer_destroy(&both);
        input->failed = true;
        return;
    }
    input->leftovers[input->leftover_count++] =
        (Leftover){.text = both.data,
                   .raw = both.data + (end - start) + 1,
                   .line = line,
                   .after_gap = input->after_gap,
                   .after_move = input->line_has_move,
                   .before_move = before_move,
                   .comment = !before_move && prose_is_comment(start, own_cell),
                   .pgn_comment = pgn_comment};
    input->leftover_bytes += (size_t)raw_length;
    input->after_gap = false;
}

static const char *line_end(const RecordInput *input) {
    return input->folded.data + input->folded.length;
}

void input_take(RecordInput *input, const char *start, const char *end) {
    end = end ? end : line_end(input);
    if (has_text(input->untaken, start))
        add_leftover(input, input->untaken, start, true);
    if (end > input->untaken)
        input->untaken = end;
    if (end > start) {
        input->line_has_move = true;
        input->after_gap = input->in_stray_lines = false;
    }
}

void input_continue_row(RecordInput *input) {
    input->line_has_move = true;
}

// What nobody has taken of the line becomes a leftover.
static void finish_line(RecordInput *input) {
    if (!input->untaken)
        return;
    if (has_text(input->untaken, line_end(input)))
        add_leftover(input, input->untaken, line_end(input), false);
    else if (!input->line_has_move)
        input->after_gap = true;
    input->untaken = NULL;
}

static void fold_line(Buffer *folded, const char *raw) {
    buffer_clear(folded);
    text_add_folded(folded, raw);
    while (folded->length > 0 && folded->data[folded->length - 1] == ' ')
        buffer_truncate(folded, folded->length - 1);
}

const char *input_next_line(RecordInput *input) {
    if (input->rest) {
        input->mid_line |= input->rest != input->line;
        input->line = input->rest;
        input->rest = NULL;
        return input->line;
    }
    finish_line(input);
    const char *raw = input->failed ? NULL : text_reader_next(input->source);
    if (!raw) {
        input->failed = input->failed || !text_reader_check(input->source, &input->error);
        return NULL;
    }
    buffer_clear(&input->raw);
    buffer_add_text(&input->raw, raw);
    fold_line(&input->folded, raw);
    input->failed =
        !buffer_check(&input->raw, &input->error) || !buffer_check(&input->folded, &input->error);
    if (input->failed)
        return NULL;
    input->overlong = !text_reader_check_length(input->source, NULL);
    input->mid_line = input->line_has_move = false;
    input->raw_offset = input->folded_offset = 0;
    return input->untaken = input->line = skip_any(input->folded.data, " ");
}

const char *input_next_line_of_game(RecordInput *input) {
    const char *line = input_next_line(input);
    if (!line || !*line || !input->ends_game(input))
        return line;
    input_put_back(input, line);
    return NULL;
}

void input_put_back(RecordInput *input, const char *cursor) {
    input_take(input, cursor, cursor);
    input->rest = cursor;
}

const char *input_join_line(RecordInput *input, const char **cursor) {
    const char *raw = text_reader_next(input->source);
    if (!raw)
        return NULL;
    Buffer *folded = &input->folded, added = {0};
    ptrdiff_t line = input->line - folded->data, untaken = input->untaken - folded->data;
    ptrdiff_t place = *cursor - folded->data;
    size_t length = folded->length;
    buffer_truncate(&input->raw, (size_t)(input_raw_at(input, line_end(input)) - input->raw.data));
    raw = skip_any(raw, " \t");
    fold_line(&added, raw);
    buffer_printf(&input->raw, " %s", raw);
    buffer_printf(folded, " %s", buffer_text(&added));
    input->failed = !buffer_check(&added, &input->error) ||
                    !buffer_check(&input->raw, &input->error) ||
                    !buffer_check(folded, &input->error);
    buffer_destroy(&added);
    input->overlong = !text_reader_check_length(input->source, NULL);
    input->line = folded->data + line;
    input->untaken = folded->data + untaken;
    *cursor = folded->data + place;
    return input->failed ? NULL : folded->data + length;
}

int input_line_number(const RecordInput *input) {
    return text_reader_line(input->source);
}

void input_look_ahead(RecordInput *input, int most) {
    text_reader_mark(input->source);
    input->peeks_left = most;
    input->peeked_bytes = 0;
}

const char *input_peek(RecordInput *input) {
    if (input->peeks_left-- <= 0 || input->peeked_bytes > MAX_YAML_BYTES ||
        !(input->peeked_raw = text_reader_next(input->source)))
        return NULL;
    input->peeked_bytes += strlen(input->peeked_raw) + 1;
    fold_line(&input->peeked, input->peeked_raw);
    return buffer_text(&input->peeked);
}

void input_rewind(RecordInput *input) {
    text_reader_rewind(input->source);
    text_reader_next(input->source); // the current line again
}

Point input_turn_point(const RecordInput *input, int size, Point point) {
    return notation_turn_point(symmetry_inverse(input->options.view), size, point);
}

Move input_turn_move(const RecordInput *input, int size, const Move *move) {
    Move turned = {.kind = move->kind};
    for (int i = 0; i < move->path_length; i++)
        move_add_point(&turned, input_turn_point(input, size, move->path[i]));
    for (int i = 0; i < move->removal_count; i++)
        move_add_removal(&turned, input_turn_point(input, size, move->removals[i]));
    return turned;
}

bool input_is_centre(const RecordInput *input, Point point) {
    int size = input->rules.size;
    point = input_turn_point(input, size, point);
    return point == point_centre(size, 0) || point == point_centre(size, 1);
}
