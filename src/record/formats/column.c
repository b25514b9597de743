// A game with one move a line, as some programs keep layouts and as a spreadsheet's column gives.
// The points are ours, or those of `amdo`: only one of the two puts the first stone on the centre.
#include "record/formats/formats.h"

#include "base/ascii.h"

#include "record/commentary.h"
#include "record/move_word.h"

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
    WrittenPoints points = {0};
    Move move;
    if (amdo)
        return amdo_scan_point(&text, ROWS_FROM_0, &points) && !*text ? points.points[0] : NO_POINT;
    return move_word_is_move(&row->word, &move) && move.kind == MOVE_PLACE ? move_to(&move)
                                                                           : NO_POINT;
}

static bool opens(const Reading *reading, const ColumnRow *row, bool amdo) {
    Point point = point_of(row, amdo);
    return point != NO_POINT && reading_is_centre(reading, point) &&
           (!amdo || ascii_islower(*row->word.text));
}

typedef struct {
    const Reading *reading;
    bool amdo;
    int rows;
    bool sure;
} ColumnSigns;

// Lines with only centre points are games of one move each.
static bool weigh_row(void *column_signs, const char *line, const char *raw) {
    (void)raw;
    ColumnSigns *signs = column_signs;
    ColumnRow row;
    if (!*line)
        return true;
    if (!scan_row(skip_any(line, " "), &row))
        return false;
    signs->sure = point_of(&row, signs->amdo) != NO_POINT &&
                  (row.index != NO_INDEX || !opens(signs->reading, &row, signs->amdo));
    return !signs->sure && ++signs->rows < ROWS_TO_JUDGE;
}

bool column_recognise(Reading *reading) {
    ColumnRow row;
    if (!scan_row(reading->line, &row) || row.index == 0)
        return false;
    ColumnSigns signs = {.reading = reading, .amdo = opens(reading, &row, true)};
    if (signs.amdo || point_of(&row, false) != NO_POINT)
        reading_look_ahead(reading, LINES_AHEAD, weigh_row, &signs);
    return signs.sure;
}

static void add_row(Builder *builder, const ColumnRow *row, bool amdo) {
    const char *text = row->word.text;
    int line = reading_line_number(builder->reading);
    WrittenMove written;
    written_init(&written);
    written.index = row->index;
    Move move;
    Mark mark = MARK_NONE;
    Error cause;
    if (amdo && amdo_scan_point(&text, ROWS_FROM_0, &written.path) && !*text)
        builder_add(builder, &written, mark, row->word.text);
    else if (amdo)
        builder_refuse(builder, line, row->word.text,
                       tr("a point here is a letter a-n, then a hex digit 0-D"));
    else if (!move_word_parse(&row->word, &move, &mark, &cause))
        builder_refuse(builder, line, text, cause.message);
    else if (move.kind == MOVE_PLACE &&
             written_add(&written.path, move_to(&move), builder->position.side, NULL))
        builder_add(builder, &written, mark, text);
    else
        builder_add_move(builder, &move, mark, text);
}

void column_read(Reading *reading, Record *record) {
    Builder builder;
    builder_begin(&builder, reading, record, &reading->rules);
    bool amdo = false;
    int rows = 0;
    for (const char *line = reading_next_line(reading); line; line = builder_next_line(&builder)) {
        ColumnRow row;
        if (!scan_row(line, &row))
            continue;
        bool parted = reading->after_gap || reading->aside_count > 0 || row.index == 1 ||
                      rows >= layout_plies(record);
        if (rows > 1 && parted && opens(reading, &row, amdo)) {
            reading_put_back(reading, line);
            break;
        }
        amdo = rows++ == 0 ? opens(reading, &row, true) : amdo;
        reading_take(reading, line, row.end);
        commentary_between_moves(reading, builder.target, true);
        add_row(&builder, &row, amdo);
    }
    builder_finish(&builder);
}
