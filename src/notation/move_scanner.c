#include "notation/move_scanner.h"
#include "base/ascii.h"
#include "base/text.h"
#include "notation/text_scan.h"

// What a spreadsheet may put around and between the parts of a move.
static const char PADDING[] = " ,\"";

// In a record the Chinese words would start a remark, so there only the first of each counts.
static const char *const JUMPED_WORDS[] = {"TC", "跳吃", NULL};
static const char *const REMOVAL_WORDS[] = {"FC",   "成方吃子", "成方吃", "成方",
                                            "方吃", "提子",     NULL};

typedef struct {
    const char *cursor;
    bool typed;
    ScannedMove *move;
    PointList *list; // the one of the move's three that takes the next point
    Error *error;
} MoveScanner;

bool move_at_point(const char *text) {
    const unsigned char *signs = (const unsigned char *)text;
    if (!ascii_isdigit(signs[0]))
        return ascii_isalpha(signs[0]) && ascii_isdigit(signs[1]);
    signs += 1 + (ascii_isdigit(signs[1]) != 0);
    return ascii_isalpha(signs[0]) && !ascii_isalpha(signs[1]);
}

// Reads "G7" or "7G".
static Point scan_decimal_point(const char **cursor) {
    if (!ascii_isdigit(**cursor) || !move_at_point(*cursor))
        return point_scan(cursor);
    const char *next = *cursor;
    int row = scan_number(&next) - 1;
    int column = ascii_tolower(*next) - 'a';
    if (row < 0 || row >= MAX_BOARD_SIZE || column >= MAX_BOARD_SIZE)
        return NO_POINT;
    *cursor = next + 1;
    return point_at(column, row);
}

Point move_scan_hex_point(const char **cursor, NotationStyle style) {
    const char *text = *cursor, *rows = notation_row_digits(style);
    int column = ascii_tolower(text[0]) - 'a';
    if (column < 0 || column >= MAX_BOARD_SIZE || !text[1])
        return NO_POINT;
    const char *row = strchr(rows, ascii_toupper(text[1]));
    if (!row)
        return NO_POINT;
    *cursor += 2;
    return point_at(column, (int)(row - rows));
}

// Reads "(G,7)".
static Point scan_coordinates(const char **cursor) {
    const char *next = *cursor;
    if (!scan_word(&next, "(") || !ascii_isalpha(*(next = skip_any(next, " "))))
        return NO_POINT;
    int column = ascii_tolower(*next) - 'a';
    next = skip_any(next + 1, PADDING);
    int row = scan_number(&next) - 1;
    if (column >= MAX_BOARD_SIZE || row < 0 || row >= MAX_BOARD_SIZE || !scan_word(&next, ")"))
        return NO_POINT;
    *cursor = next;
    return point_at(column, row);
}

// The same with or without W, B or O before it. The comma tells it from a point in brackets, whose
// row depends on the notation.
static Point scan_typed_coordinates(const char **cursor) {
    const char *next = *cursor + is_one_of(**cursor, "WwBbOo");
    Point point = scan_coordinates(&next);
    if (point == NO_POINT || !memchr(*cursor, ',', (size_t)(next - *cursor)))
        return NO_POINT;
    *cursor = next;
    return point;
}

Colour move_scan_side(const char **cursor) {
    if (scan_one_of(cursor, "w|白方|白棋|白|white"))
        return WHITE;
    return scan_one_of(cursor, "b|黑方|黑棋|黑|black") ? BLACK : NO_COLOUR;
}

static bool scan_side(const char **cursor, MoveLabel *label) {
    const char *start = skip_any(*cursor, " ");
    label->colour = move_scan_side(cursor);
    label->in_words = *cursor - start > 1;
    return label->colour != NO_COLOUR;
}

// "一手" is as likely "a move" as "move 1", so numerals count only after "第" or right after a
// side.
static bool scan_index(const char **cursor, MoveLabel *label, bool after_side) {
    const char *next = *cursor;
    bool ordinal = scan_word(&next, "第");
    label->index = scan_number(&next);
    bool in_digits = label->index >= 0;
    if (!in_digits && (ordinal || after_side))
        label->index = scan_chinese_number(&next);
    if (label->index < 0)
        return false;
    if (in_digits || ordinal)
        scan_one_of(&next, "手|步");
    *cursor = next;
    return true;
}

bool move_scan_label(const char **cursor, MoveLabel *label) {
    const char *next = *cursor;
    bool index_first = scan_index(&next, label, false);
    if (index_first)
        next = skip_any(next, " .,");
    if (!scan_side(&next, label) || (!index_first && !scan_index(&next, label, true)))
        return false;
    label->colon = scan_word(&next, ":");
    if (!label->colon) {
        const char *point = skip_any(next, " .,");
        if (point == next && !label->in_words)
            return false;
        next = point;
        if (scan_decimal_point(&point) == NO_POINT)
            return false;
    }
    *cursor = skip_any(next, " ");
    return true;
}

// Reads a stone, "W(G,7)", or a landing point, "O(G,7)".
static bool add_stage_point(MoveScanner *scanner) {
    const char **cursor = &scanner->cursor;
    bool in_path = scanner->list == &scanner->move->path;
    Colour colour = NO_COLOUR;
    if (in_path && scanner->list->count > 0) {
        if (!scan_word(cursor, "O"))
            return error_set(scanner->error, "a landing point is written as -O(G,7)");
    } else if ((colour = move_scan_side(cursor)) == NO_COLOUR) {
        return error_set(scanner->error, "a stone is written as W(G,7) or B(G,7)");
    }
    Point point = scan_coordinates(cursor);
    if (point == NO_POINT)
        return error_set(scanner->error,
                         "a point is written as (G,7), with a letter A-N and a number 1-14");
    if (!in_path)
        scan_word(cursor, ":");
    return point_list_add(scanner->list, point, colour, scanner->error);
}

bool move_refuse_point(const char *text, NotationStyle style, Error *error) {
    if (notation_is_hex(style))
        return error_set(error, "'%s' is not a point: a letter a-n, then a hex digit %s",
                         text_excerpt_of(text, strcspn(text, " ,-;")).text,
                         style == NOTATION_AMDO ? "0-D" : "1-E");
    if (!*text)
        return error_set(error, "a point is missing at the end");
    return error_set(error, "'%s' is not a point from A1 to N14",
                     text_excerpt_of(text, 1 + strcspn(text + 1, " ,-;")).text);
}

// Reads a point into the current list.
static bool add_point(MoveScanner *scanner) {
    NotationStyle style = scanner->move->style;
    if (style == NOTATION_STAGE)
        return add_stage_point(scanner);
    bool hex = notation_is_hex(style), cased = hex && !scanner->typed;
    const char *start = skip_any(scanner->cursor, " "), *end = start;
    Point point = scanner->typed ? scan_typed_coordinates(&end) : NO_POINT;
    if (point == NO_POINT)
        point = hex ? move_scan_hex_point(&end, style) : scan_decimal_point(&end);
    if (point == NO_POINT || ascii_isdigit(*end) || (cased && ascii_isalpha(*end)))
        return move_refuse_point(start, style, scanner->error);
    scanner->cursor = end;
    Colour colour = ascii_islower(*start) ? WHITE : BLACK;
    return point_list_add(scanner->list, point, cased ? colour : NO_COLOUR, scanner->error);
}

bool move_at_row_end(const char *cursor) {
    cursor = skip_any(cursor, " ");
    return !*cursor || (is_one_of(*cursor, ",\"") && !find_nearby(cursor, '('));
}

static bool at_move_end(const MoveScanner *scanner) {
    const char *next = skip_any(scanner->cursor, PADDING);
    return !*next || *next == ';' ||
           (scanner->move->style == NOTATION_STAGE && move_at_row_end(scanner->cursor));
}

// Takes a dash or an arrow, or a typed x.
static bool scan_joint(MoveScanner *scanner) {
    const char *next = skip_any(scanner->cursor, " ");
    bool in_path = scanner->list == &scanner->move->path;
    if (scanner->typed && in_path && scan_word(&next, "x")) {
        scanner->move->crossed = true;
    } else if (scanner->typed ? is_one_of(*next, "->") : in_path && *next == '-') {
        next = skip_any(next, "-");
        scan_word(&next, ">");
        scanner->move->dashed |= in_path;
    } else {
        return false;
    }
    scanner->cursor = next;
    return true;
}

static bool scan_list_name(const char **cursor, const char *const *words, bool typed) {
    for (; *words; words++)
        if (scan_word(cursor, *words))
            return true;
        else if (!typed)
            break;
    return false;
}

// Takes what opens the list of jumped stones or of removals, and switches to that list.
static bool scan_heading(MoveScanner *scanner) {
    ScannedMove *move = scanner->move;
    bool typed = scanner->typed, hex = notation_is_hex(move->style); // where FC is a point
    const char *next = scanner->cursor;
    if (!hex)
        next = skip_any(next, move->style == NOTATION_STAGE ? PADDING : " ,");
    if ((typed && scan_word(&next, "/")) ||
        (hex ? (typed || !at_move_end(scanner)) && scan_word(&next, ",")
             : scan_list_name(&next, REMOVAL_WORDS, typed)))
        scanner->list = &move->removed;
    else if (!hex && scan_list_name(&next, JUMPED_WORDS, typed))
        scanner->list = &move->jumped;
    else
        return false;
    scanner->cursor = hex || typed ? next : skip_any(next, " -:");
    return true;
}

// Takes a comma if a point follows it. "B2:" is the next move, not one more point.
static bool scan_aba_comma(const char **cursor) {
    const char *next = *cursor;
    MoveLabel label;
    if (!scan_word(&next, ",") || !move_at_point(skip_any(next, " ")) ||
        (move_scan_label(&(const char *){next}, &label) && label.colon))
        return false;
    *cursor = next;
    return true;
}

// Passes over all signs up to the next point. After a joint one is due even at the end of the
// line: "c6xe6x" was sent too early, and must not pass for c6xe6.
static bool find_typed_point(MoveScanner *scanner) {
    for (bool joined = false;;) {
        scanner->cursor = skip_any(scanner->cursor, " ");
        if (scan_joint(scanner))
            joined = true;
        else if (scan_heading(scanner))
            continue;
        else if (is_one_of(*scanner->cursor, ",;.:()") &&
                 scan_typed_coordinates(&(const char *){scanner->cursor}) == NO_POINT)
            scanner->cursor++;
        else
            return joined || *scanner->cursor;
    }
}

// Passes over what follows a point, and returns whether another point is due.
static bool find_next_point(MoveScanner *scanner) {
    NotationStyle style = scanner->move->style;
    if (scanner->typed)
        return find_typed_point(scanner);
    if (scan_joint(scanner))
        return true;
    if (style != NOTATION_STAGE)
        return scan_heading(scanner) || (style == NOTATION_ABA && scan_aba_comma(&scanner->cursor));
    while (scan_heading(scanner)) // its lists may be empty
        continue;
    if (scanner->list == &scanner->move->path || at_move_end(scanner))
        return false;
    scanner->cursor = skip_any(scanner->cursor, PADDING);
    return true;
}

// The grammar itself: points, each put into the list that the signs before it have chosen.
static bool scan_points(MoveScanner *scanner) {
    do {
        if (!add_point(scanner))
            return false;
    } while (find_next_point(scanner));
    return true;
}

bool move_scan(const char **cursor, NotationStyle style, ScannedMove *move, Error *error) {
    MoveScanner scanner = {*cursor, false, move, &move->path, error};
    scanned_move_init(move, style);
    if (!scan_points(&scanner))
        return false;
    if (style != NOTATION_ABA && !at_move_end(&scanner))
        return error_set(error, "a move ends with a semicolon");
    *cursor = scanner.cursor;
    return true;
}

bool move_scan_point(const char **cursor, NotationStyle style, ScannedMove *move, Error *error) {
    MoveScanner scanner = {*cursor, false, move, &move->path, error};
    scanned_move_init(move, style);
    if (!add_point(&scanner))
        return false;
    *cursor = scanner.cursor;
    return true;
}

// Takes "B9:", "黑:" or the B of "B(C,6)", which mean `aba`; "25,", which means `amdo`; or "25.",
// which means nothing and gives false.
static bool scan_typed_label(const char **cursor, ScannedMove *move) {
    const char *next = *cursor;
    MoveLabel label;
    if (!move_scan_label(&next, &label) || !label.colon) {
        next = *cursor;
        label.colour = move_scan_side(&next);
        label.colon = scan_word(&next, ":");
    }
    if (label.colour != NO_COLOUR && (label.colon || *skip_any(next, " ") == '(')) {
        *cursor = next;
        move->style = NOTATION_ABA;
        move->path.colours = 1U << label.colour;
        return true;
    }
    next = *cursor;
    if (scan_number(&next) < 0 || !scan_one_of(&next, ",|.|:"))
        return false;
    *cursor = next;
    // On a board that is labelled 1 to E, a comma after the index must not shift every row.
    if (next[-1] == ',' && move->style != NOTATION_HEX)
        move->style = NOTATION_AMDO;
    return next[-1] == ',';
}

// With a NULL `labelled`, the line is only a list of removals.
static bool scan_typed(const char *line, Notation notation, int size, ScannedMove *move,
                       bool *labelled) {
    scanned_move_init(move, notation.style);
    if (strlen(line) > MAX_TYPED_BYTES)
        return false;
    Buffer folded = {0};
    text_add_folded(&folded, line);
    MoveScanner scanner = {buffer_text(&folded), true, move,
                           labelled ? &move->path : &move->removed, NULL};
    if (labelled)
        *labelled = scan_typed_label(&scanner.cursor, move);
    bool ok = !folded.failed && find_typed_point(&scanner) && scan_points(&scanner);
    buffer_destroy(&folded);
    scanned_move_turn(move, notation.view, size);
    return ok;
}

bool move_scan_typed(const char *line, Notation notation, int size, ScannedMove *move,
                     bool *labelled) {
    return scan_typed(line, notation, size, move, labelled) && move->path.count > 0;
}

bool move_scan_typed_points(const char *line, Notation notation, int size, Bitboard *points) {
    ScannedMove move;
    bool ok = scan_typed(line, notation, size, &move, NULL) && move.jumped.count == 0;
    *points = point_list_set(&move.removed);
    return ok;
}
