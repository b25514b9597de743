// The `moves` format: one game a line, in the project's own move text.
#include "record/formats.h"

#include "base/ascii.h"

#include "record/move_word.h"
#include "record/prose.h"

enum { WORDS_TO_JUDGE = 40 };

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
static bool ends_label(const Reading *reading, const char *line, const char *end) {
    const char *last = end - 1;
    while (last > line && *last == ' ')
        last--;
    return is_one_of(*last, ",;:\")]|") || skip_any(line, "0123456789. ") == end ||
           prose_find_heading(line, end) || find_nearby(buffer_text(&reading->raw), '\t');
}

// Where the moves start, if a label or other cells come before them.
static const char *find_after_label(const Reading *reading, const char *line) {
    const char *misprinted = NULL;
    for (const char *next = line; *next && *next != '#' && next - line < LOOKAHEAD_BYTES; next++) {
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
        if (!ends_label(reading, line, next) || !move_word_next(&cursor, COMMENT, &second))
            continue;
        if (reading_is_centre(reading, move_from(&move)) && ascii_isalpha(*second.text) &&
            ascii_isdigit(second.text[1]))
            return next;
        if (!misprinted && move_word_is_move(&second, NULL) && count_moves(line, 1) > 0)
            misprinted = next;
    }
    return misprinted;
}

const char *moves_find_game(const Reading *reading, const char *line, int least_moves) {
    const char *start = find_after_label(reading, line);
    if (start && least_moves == 1)
        return start;
    start = start ? start : line;
    return count_moves(start, least_moves) >= least_moves ? start : NULL;
}

static bool is_misprint(const char *word) {
    size_t digits = strspn(word, "0123456789");
    if (digits > 0)
        return ascii_isalpha(word[digits]) && !ascii_isalpha(word[digits + 1]);
    return ascii_isalpha(word[0]) && (!word[1] || ascii_isdigit(word[1]));
}

// Whether a new cell starts between the end of one word and the start of the next.
static bool starts_cell(Reading *reading, const char *end, const char *start) {
    for (; end < start; end++)
        if (*end != ' ' || *reading_raw_at(reading, end) == '\t')
            return true;
    return false;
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

void moves_read(Reading *reading, Record *record) {
    const char *start = reading_next_line(reading);
    const char *end = start;
    Builder builder;
    builder_begin(&builder, reading, record, &reading->rules);
    bool share_a_cell = false; // two moves do, so a later cell is not meant for another
    MoveWord word;
    for (const char *cursor = start; move_word_next(&cursor, COMMENT, &word); end = cursor) {
        Move move;
        Mark mark = MARK_NONE;
        Error cause;
        bool first = end == start;
        if (move_word_parse(&word, &move, &mark, record->cut_short ? NULL : &cause)) {
            share_a_cell = share_a_cell || (!first && !starts_cell(reading, end, word.start));
            builder_add_move(&builder, &move, mark, word.text);
        } else if (take_result(&word, cursor, record)) {
            continue;
        } else if (!first &&
                   starts_remark(&word, share_a_cell && starts_cell(reading, end, word.start))) {
            break;
        } else if (!record->cut_short) {
            builder_refuse(&builder, record->line_number, word.text, cause.message);
        }
    }
    reading_take(reading, start, end);
    builder_finish(&builder);
}

void moves_write(Buffer *out, const Record *record) {
    for (int ply = 0; ply < record->main.count; ply++) {
        buffer_add_text(out, move_text(&record->main.moves[ply].move).text);
        buffer_add_char(out, ply + 1 < record->main.count ? ' ' : '\n');
    }
}
