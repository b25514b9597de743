// The `moves` format: one game a line, in the project's own move text.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "notation/move_word.h"
#include "record/parse/prose.h"

enum { WORDS_TO_JUDGE = 40, MAX_CELL_LINES = 1000 };

static const char COMMENT[] = "#";

// How many moves the text starts with, up to `enough`; 0 if it is mostly something else.
static int count_moves(const char *text, int enough) {
    int words = 0;
    int moves = 0;
    bool starts_well = false;
    for (MoveWord word; words < WORDS_TO_JUDGE && move_word_next(&text, COMMENT, &word);) {
        moves += move_word_is_move(&word, NULL);
        starts_well |= ++words == 2 && moves == 2;
        if (starts_well && moves >= enough)
            break;
    }
    return starts_well || 2 * moves > words ? moves : 0;
}

// Whether a label, a number or a spreadsheet's cell ends at `end`.
static bool ends_label(const RecordInput *input, const char *line, const char *end) {
    const char *last = end - 1;
    while (last > line && *last == ' ')
        last--;
    return is_one_of(*last, ",;:\")]|") || skip_any(line, "0123456789. ") == end ||
           prose_find_heading(line, end) || find_nearby(buffer_text(&input->raw), '\t');
}

// Where the moves start, if a label or other cells come before them.
static const char *find_after_label(const RecordInput *input, const char *line) {
    const char *misprinted = NULL;
    for (const char *next = line; *next && next - line < LOOKAHEAD_BYTES; next++) {
        // In "3,Red # 2,g7 h8" the row has begun, and its moves are still to come.
        if (prose_is_comment(next, next > line) && !memchr(line, ',', (size_t)(next - line)))
            break;
        const char *cursor = next;
        MoveWord first;
        MoveWord second;
        Move move;
        if (point_scan(&(const char *){next}) == NO_POINT ||
            (next > line && ascii_isalnum(next[-1])) || !move_word_next(&cursor, COMMENT, &first) ||
            !move_word_is_move(&first, &move))
            continue;
        if (next == line || prose_moves(line, next) >= HOLDS_MOVES)
            break;
        if (!ends_label(input, line, next) || !move_word_next(&cursor, COMMENT, &second))
            continue;
        if (input_is_centre(input, move_from(&move)) && ascii_isalpha(*second.text) &&
            ascii_isdigit(second.text[1]))
            return next;
        if (!misprinted && move_word_is_move(&second, NULL) && count_moves(line, 1) > 0)
            misprinted = next;
    }
    return misprinted;
}

const char *moves_find_game(const RecordInput *input, const char *line, int least_moves) {
    const char *start = find_after_label(input, line);
    if (start && least_moves == 1)
        return start;
    start = start ? start : line;
    return count_moves(start, least_moves) >= least_moves ? start : NULL;
}

// Whether a word that is no move looks meant for one: "g", "g77" or "7g".
static bool is_misprint(const char *word) {
    size_t digits = strspn(word, "0123456789");
    if (digits > 0)
        return ascii_isalpha(word[digits]) && !ascii_isalpha(word[digits + 1]);
    return ascii_isalpha(word[0]) && (!word[1] || ascii_isdigit(word[1]));
}

// Whether the moves are over at this word, which is none, and a remark or a result follows.
static bool starts_remark(const MoveWord *word, bool own_cell) {
    if (own_cell)
        return !is_misprint(word->text);
    if (strnlen(word->start, LOOKAHEAD_BYTES) == LOOKAHEAD_BYTES)
        return false;
    const char *end = word->start + strcspn(word->start, COMMENT);
    bool in_words = (unsigned char)*word->text >= 0xE0 || is_one_of(*word->text, "([");
    return prose_moves(word->start, end) == HOLDS_NO_POINT &&
           (in_words || prose_result(word->start).result != RESULT_NONE);
}

// A result may close the line.
static bool take_result(const MoveWord *word, const char *rest, Record *record) {
    MoveWord next;
    return !move_word_next(&rest, COMMENT, &next) && result_parse(word->text, &record->result);
}

bool moves_scan_centre(const RecordInput *input, const char **cursor, const char *stops) {
    MoveWord word;
    Move move;
    if (move_word_next(cursor, stops, &word) && move_word_is_move(&word, &move))
        return move.kind == MOVE_PLACE && input_is_centre(input, move_to(&move));
    *cursor = NULL;
    return false;
}

// Whether one cell starts with both centre points, so that nothing before it can be a move.
static bool cell_opens_game(RecordInput *input, const char *cursor) {
    MoveWord second;
    return moves_scan_centre(input, &cursor, COMMENT) &&
           moves_scan_centre(input, &(const char *){cursor}, COMMENT) &&
           move_word_next(&(const char *){cursor}, COMMENT, &second) &&
           !input_starts_cell(input, cursor, second.start);
}

const char *moves_find_after_id(RecordInput *input, const char **id_end) {
    const char *id = skip_any(input->line, "\"");
    if (!ascii_isalpha(id[0]) || !ascii_isdigit(id[1]) || aba_find_game(id))
        return NULL;
    const char *end = *id_end = skip_any(id + 1, "0123456789");
    const char *rest = skip_any(end, " ,;:\"");
    if (!input_starts_cell(input, end, rest))
        return NULL;
    const char *start = cell_opens_game(input, rest) ? rest : find_after_label(input, rest);
    return start && cell_opens_game(input, start) ? start : NULL;
}

// Whether the line ends inside a spreadsheet's quoted cell.
static bool leaves_cell_open(const char *line, bool open) {
    for (const char *quote = line; (quote = strchr(quote, '"')); quote++)
        open = !open && (quote == line || is_one_of(quote[-1], ",; \""));
    return open;
}

// A quote that was never closed must not swallow the games below it.
static bool cell_closes_below(RecordInput *input) {
    const char *quote = NULL;
    input_look_ahead(input, MAX_CELL_LINES);
    for (const char *line; !quote && (line = input_peek(input));) {
        const char *game = moves_find_game(input, line, 1);
        const char *first_quote = strchr(line, '"');
        if (game && (!first_quote || game < first_quote) &&
            moves_scan_centre(input, &game, COMMENT))
            break;
        for (quote = first_quote; quote && quote[1] == '"';) // a doubled one is text
            quote = strchr(quote + 2, '"');
    }
    bool closes = quote && (!quote[1] || is_one_of(quote[1], ",; "));
    input_rewind(input);
    return closes;
}

typedef struct {
    Builder builder;
    bool started;
    bool share_a_cell; // two moves do, so a later cell is not meant for another
} MovesRow;

// Returns whether the moves go on to the end of the line.
static bool read_words(MovesRow *row, const char *start) {
    RecordInput *input = row->builder.input;
    Record *record = row->builder.record;
    const char *end = start;
    MoveWord word;
    for (const char *cursor = start; move_word_next(&cursor, COMMENT, &word); end = cursor) {
        Move move;
        Mark mark = MARK_NONE;
        Error cause;
        bool new_cell = input_starts_cell(input, end, word.start);
        if (move_word_parse(&word, &move, &mark, record->cut_short ? NULL : &cause)) {
            row->share_a_cell |= row->started && !new_cell;
            builder_add_move(&row->builder, &move, mark, word.text);
        } else if (take_result(&word, cursor, record)) {
            continue;
        } else if (row->started && starts_remark(&word, row->share_a_cell && new_cell)) {
            break;
        } else if (!record->cut_short) {
            builder_refuse(&row->builder, input_line_number(input), word.text, cause.message);
        }
        row->started = true;
    }
    input_take(input, start, end);
    return !*skip_any(end, " ,;");
}

void moves_read(RecordInput *input, Record *record) {
    const char *line = input_next_line(input);
    MovesRow row = {0};
    builder_begin(&row.builder, input, record, &input->rules);
    const char *id_end;
    const char *after_id = moves_find_after_id(input, &id_end);
    if (after_id) {
        input_take(input, line, id_end);
        input_leave_out(input, record->line_number);
    }
    bool more_moves = read_words(&row, after_id ? after_id : line);
    bool open = leaves_cell_open(input->folded.data, false) && cell_closes_below(input);
    while (open && (line = input_next_line(input))) {
        input_continue_row(input);
        more_moves = more_moves && read_words(&row, line);
        if (strchr(line, '"'))
            open = leaves_cell_open(line, true) && cell_closes_below(input);
    }
    builder_finish(&row.builder);
}

void moves_write(Buffer *out, const Record *record) {
    for (int ply = 0; ply < record->main.count; ply++) {
        buffer_add_text(out, move_text(&record->main.moves[ply].move).text);
        buffer_add_char(out, ply + 1 < record->main.count ? ' ' : '\n');
    }
}
