// The `stage` format: a CSV row a game, `Stage[1]:W(G,7);…;Stage[2]:B(F,5)-O(H,5),TC:W(G,5);…`.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/text.h"

// What a spreadsheet may put around and between the parts of a move.
static const char PADDING[] = " \",";

static bool scan_heading(const char **cursor) {
    const char *next = *cursor;
    if (!scan_word(&next, "Stage") || !scan_word(&next, "[") || scan_number(&next) < 0 ||
        !scan_word(&next, "]"))
        return false;
    scan_word(&next, ":");
    *cursor = next;
    return true;
}

// Other columns may come before the game.
const char *stage_find_game(const char *line) {
    if (*line == '#')
        return NULL;
    for (int i = 0; i < LOOKAHEAD_BYTES && line[i]; i++) {
        const char *next = line + i;
        if ((*next == 'S' || *next == 's') && scan_heading(&next))
            return find_nearby(next, '(') ? line + i : NULL;
    }
    return NULL;
}

// Reads "(G,7)".
static bool scan_coordinates(const char **cursor, WrittenPoints *list, Colour colour,
                             Error *error) {
    int column = -1;
    int row = -1;
    if (scan_word(cursor, "(")) {
        *cursor = skip_any(*cursor, " ");
        if (ascii_isalpha(**cursor))
            column = ascii_tolower(*(*cursor)++) - 'a';
        *cursor = skip_any(*cursor, PADDING);
        row = scan_number(cursor) - 1;
    }
    if (column < 0 || column >= MAX_BOARD_SIZE || row < 0 || row >= MAX_BOARD_SIZE ||
        !scan_word(cursor, ")"))
        return error_set(error, "a point is written as (G,7), with a letter A-N and a number 1-14");
    return written_add(list, point_at(column, row), colour, error);
}

static Colour scan_colour(const char **cursor) {
    return scan_word(cursor, "W") ? WHITE : scan_word(cursor, "B") ? BLACK : NO_COLOUR;
}

static bool scan_stone(const char **cursor, WrittenPoints *list, Error *error) {
    Colour colour = scan_colour(cursor);
    if (colour == NO_COLOUR)
        return error_set(error, "a stone is written as W(G,7) or B(G,7)");
    return scan_coordinates(cursor, list, colour, error);
}

// Whether only further columns are left.
static bool is_row_end(const char *cursor) {
    cursor = skip_any(cursor, " ");
    return !*cursor || ((*cursor == '"' || *cursor == ',') && !find_nearby(cursor, '('));
}

static bool scan_move(const char **cursor, WrittenMove *written, Error *error) {
    written_init(written);
    if (!scan_stone(cursor, &written->path, error))
        return false;
    while (scan_word(cursor, "-")) {
        if (!scan_word(cursor, "O"))
            return error_set(error, "a landing point is written as -O(G,7)");
        if (!scan_coordinates(cursor, &written->path, NO_COLOUR, error))
            return false;
    }
    for (WrittenPoints *list = NULL;;) {
        const char *next = skip_any(*cursor, PADDING);
        if (scan_word(&next, "TC"))
            list = &written->jumped;
        else if (scan_word(&next, "FC"))
            list = &written->removed;
        else if (!list || *next == ';' || is_row_end(*cursor))
            return true;
        else if (!scan_stone(&next, list, error))
            return false;
        scan_word(&next, ":");
        *cursor = next;
    }
}

// Returns what follows the move.
static const char *read_move(Builder *builder, const char *start) {
    size_t length = strcspn(start, ";");
    Excerpt text = text_excerpt_of(start, length);
    const char *cursor = start;
    WrittenMove written;
    Error cause;
    if (scan_move(&cursor, &written, &cause) &&
        (is_row_end(cursor) || *skip_any(cursor, PADDING) == ';' ||
         error_set(&cause, "a move ends with a semicolon"))) {
        builder_add(builder, &written, MARK_NONE, text.text);
        return cursor;
    }
    builder_refuse(builder, builder->record->line_number, text.text, cause.message);
    return start + length;
}

void stage_read(RecordInput *input, Record *record) {
    const char *start = input_next_line(input);
    const char *cursor = start;
    Builder builder;
    builder_begin(&builder, input, record, &input->rules);
    while (!is_row_end(cursor)) {
        cursor = skip_any(cursor, PADDING);
        if (*cursor == ';')
            cursor++;
        else if (!scan_heading(&cursor))
            cursor = read_move(&builder, cursor);
    }
    input_take(input, start, cursor);
    builder_finish(&builder);
}

static void write_point(Buffer *out, const char *before, char letter, Point point) {
    buffer_printf(out, "%s%c(%c,%d)", before, letter, 'A' + point_column(point),
                  point_row(point) + 1);
}

void stage_write_move(Buffer *out, const Move *move, Colour mover) {
    char enemy = colour_letter(colour_other(mover));
    write_point(out, "", colour_letter(mover), move_from(move));
    for (int i = 1; i < move->path_length; i++)
        write_point(out, "-", 'O', move->path[i]);
    for (int hop = 0; hop < move_hop_count(move); hop++)
        write_point(out, hop ? "," : ",TC:", enemy, move_jumped(move, hop));
    for (int i = 0; i < move->removal_count; i++)
        write_point(out, i ? "," : ",FC:", enemy, move->removals[i]);
}

void stage_write(Buffer *out, const Record *record) {
    buffer_add_text(out, "\"Stage[1]:");
    for (int ply = 0; ply < record->main.count; ply++) {
        if (ply == layout_plies(record))
            buffer_add_text(out, "Stage[2]:");
        stage_write_move(out, &record->main.moves[ply].move, mover_at(record, ply));
        buffer_add_char(out, ';');
    }
    buffer_add_text(out, "\"\n");
}
