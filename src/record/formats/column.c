// A game with one move a line, as some programs keep layouts and as a spreadsheet's column gives.
// The points are ours, or those of `amdo`: only one of the two puts the first stone on the centre.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "notation/move_word.h"
#include "record/parse/commentary.h"

enum { LINES_AHEAD = 16, ROWS_TO_JUDGE = 4 };

// A line that starts with a short word, perhaps after a number: "12. g7".
typedef struct {
    int index;
    MoveWord word;
    const char *end;
    bool alone; // no remark follows
} ColumnRow;

// Whether the line has a move or a misprinted one, rather than words or a whole game.
static bool scan_row(const char *line, ColumnRow *row) {
    const char *next = row->end = line;
    row->index = scan_number(&next);
    if (row->index >= 0 && is_one_of(*next, " .,:;"))
        row->end = skip_any(next, " .,:;");
    else
        row->index = NO_INDEX;
    if (!move_word_next(&row->end, "#(", &row->word))
        return false;
    const unsigned char *text = (const unsigned char *)row->word.text;
    const char *rest = skip_any(row->end, " ,;\"");
    row->alone = !*rest || *rest == '#';
    bool like_move = ascii_isalpha(text[0]) && (!text[1] || ascii_isdigit(text[1]) || !text[2]);
    return like_move && (row->alone || *rest == '(' || (unsigned char)*rest >= 0x80);
}

static Point point_of(const ColumnRow *row, bool amdo) {
    const char *text = row->word.text;
    Move move;
    if (amdo)
        return strlen(text) == 2 ? move_scan_hex_point(&text, NOTATION_AMDO) : NO_POINT;
    return move_word_is_move(&row->word, &move) && move.kind == MOVE_PLACE ? move_to(&move)
                                                                           : NO_POINT;
}

static bool opens(const RecordInput *input, const ColumnRow *row, bool amdo) {
    Point point = point_of(row, amdo);
    return point != NO_POINT && input_is_centre(input, point) &&
           (!amdo || ascii_islower(*row->word.text));
}

bool column_recognise(RecordInput *input) {
    ColumnRow row;
    if (!scan_row(input->line, &row) || row.index == 0)
        return false;
    bool amdo = opens(input, &row, true), sure = false;
    if (!amdo && point_of(&row, false) == NO_POINT)
        return false;
    input_look_ahead(input, LINES_AHEAD);
    const char *line;
    for (int rows = 0; !sure && rows < ROWS_TO_JUDGE && (line = input_peek(input));) {
        if (!*line)
            continue;
        if (!scan_row(skip_any(line, " "), &row))
            break;
        // Lines with only centre points are games of one move each.
        sure = point_of(&row, amdo) != NO_POINT &&
               (row.index != NO_INDEX || !opens(input, &row, amdo));
        rows++;
    }
    input_rewind(input);
    return sure;
}

static void add_row(Builder *builder, const ColumnRow *row, bool amdo) {
    const char *text = row->word.text;
    int line = input_line_number(builder->input);
    ScannedMove scanned;
    scanned_move_init(&scanned, NOTATION_STANDARD);
    scanned.index = row->index;
    Move move;
    Mark mark = MARK_NONE;
    Error cause;
    if (amdo)
        amdo_add_placement(builder, row->index, text);
    else if (!move_word_parse(&row->word, &move, &mark, &cause))
        builder_refuse(builder, line, text, cause.message);
    else if (move.kind == MOVE_PLACE &&
             point_list_add(&scanned.path, move_to(&move), builder->position.side, NULL))
        builder_add(builder, &scanned, mark, text);
    else
        builder_add_move(builder, &move, mark, text);
}

void column_read(RecordInput *input, Record *record) {
    Builder builder;
    builder_begin(&builder, input, record, &input->rules);
    bool amdo = false;
    int rows = 0;
    for (const char *line = input_next_line(input); line; line = builder_next_line(&builder)) {
        ColumnRow row;
        if (!scan_row(line, &row))
            continue;
        bool parted = input->after_gap || input->leftover_count > 0 || row.index == 1 ||
                      rows >= layout_plies(record);
        if (rows > 1 && parted && opens(input, &row, amdo)) {
            input_put_back(input, line);
            break;
        }
        amdo = rows++ == 0 ? opens(input, &row, true) : amdo;
        input_take(input, line, row.end);
        commentary_between_moves(input, builder.target, true);
        add_row(&builder, &row, amdo);
    }
    builder_finish(&builder);
}
