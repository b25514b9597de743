#include "rules/fen.h"

#include "base/ascii.h"
#include "base/decimal.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";

// Reads digits, and gives up at the first value above `limit`.
static int scan_number(const char **cursor, int limit) {
    int number = 0;
    while (ascii_isdigit(**cursor) && number <= limit)
        number = 10 * number + (*(*cursor)++ - '0');
    return number;
}

static bool ends_field(char letter) {
    return !letter || strchr(SPACES, letter);
}

// Takes the next field if it is `word`, in either case.
static bool scan_word(const char **cursor, const char *word) {
    const char *next = *cursor + strspn(*cursor, SPACES);
    for (; *word; word++, next++)
        if (ascii_tolower(*next) != *word)
            return false;
    if (!ends_field(*next))
        return false;
    *cursor = next;
    return true;
}

static bool scan_row(Position *position, int row, const char **cursor, Error *error) {
    int size = position->rules.size, column = 0;
    while (**cursor != '/' && !ends_field(**cursor) && column <= size) {
        int letter = ascii_tolower(**cursor);
        if (letter == 'w' || letter == 'b') {
            if (column < size)
                position_add_stone(position, letter == 'w' ? WHITE : BLACK, point_at(column, row));
            column++;
            ++*cursor;
        } else if (letter >= '1' && letter <= '9') {
            column += scan_number(cursor, size);
        } else {
            return error_set(error, "row %d may hold only w, b and counts of empty points",
                             row + 1);
        }
    }
    if (column > size)
        return error_set(error, "row %d has more than %d points", row + 1, size);
    return column == size ||
           error_set(error, "row %d has %d points, not %d", row + 1, column, size);
}

static bool scan_rows(Position *position, const char **cursor, Error *error) {
    int size = position->rules.size, rows = 1;
    *cursor += strspn(*cursor, SPACES);
    for (const char *next = *cursor; !ends_field(*next); next++)
        rows += *next == '/';
    if (rows != size)
        return error_set(error, "the board needs %d rows split by /, not %d", size, rows);
    for (int row = size - 1; row >= 0; row--) {
        if (!scan_row(position, row, cursor, error))
            return false;
        *cursor += row > 0;
    }
    return true;
}

static bool scan_turn(Position *position, const char *cursor, Error *error) {
    Colour side = scan_word(&cursor, "w") ? WHITE : BLACK;
    if (side == BLACK && !scan_word(&cursor, "b"))
        return error_set(error, "the side to move, w or b, must follow the rows");
    Phase phase = scan_word(&cursor, "layout") ? PHASE_LAYOUT : PHASE_BATTLE;
    if (phase == PHASE_BATTLE && !scan_word(&cursor, "battle"))
        return error_set(error, "the phase, layout or battle, must follow the side");
    position_set_turn(position, side, phase);

    cursor += strspn(cursor, SPACES);
    bool has_count = ascii_isdigit(*cursor);
    position->quiet = scan_number(&cursor, MAX_QUIET_PLIES);
    if (!has_count || position->quiet > MAX_QUIET_PLIES || !ends_field(*cursor))
        return error_set(error, "the count of quiet plies, 0 to %d, must follow the phase",
                         MAX_QUIET_PLIES);
    return !cursor[strspn(cursor, SPACES)] ||
           error_set(error, "nothing may follow the count of quiet plies");
}

static bool check_layout(const Position *position, Error *error) {
    int white = position->count[WHITE], black = position->count[BLACK];
    if (!position_empty_count(position))
        return error_set(error, "a layout needs an empty point");
    if (white != black + (position->side == BLACK))
        return error_set(error, "%d white and %d black stones do not fit a layout with %s to place",
                         white, black, tr(colour_name(position->side)));
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        if (position->count[colour] &&
            !bitboard_any(position->stones[colour] & position_centres(position)))
            return error_set(error, "%s's first stone must be on a centre point",
                             tr(colour_name(colour)));
    return !position->quiet || error_set(error, "the count of quiet plies is 0 in the layout");
}

bool fen_parse(Position *position, const Rules *rules, const char *text, Error *error) {
    Position parsed;
    position_init(&parsed, rules);
    if (!scan_rows(&parsed, &text, error) || !scan_turn(&parsed, text, error) ||
        (parsed.phase == PHASE_LAYOUT && !check_layout(&parsed, error)))
        return error_prefix(error, "bad FEN: ");
    *position = parsed;
    return true;
}

// Written without branches, since gaps come at random: a digit that is not wanted is overwritten.
static char *write_gap(char *end, int points) {
    *end = '1';
    end += points >= 10;
    *end = (char)('0' + points % 10);
    return end + (points > 0);
}

FenText fen_text(const Position *position) {
    FenText fen;
    char *end = fen.text;
    BitboardRows black = (BitboardRows)position->stones[BLACK];
    BitboardRows stones = (BitboardRows)position->stones[WHITE] | black;
    for (int row = position->rules.size - 1; row >= 0; row--) {
        int next = 0; // the first column that is not yet written
        for (unsigned left = stones[row]; left; left &= left - 1) {
            int column = __builtin_ctz(left);
            end = write_gap(end, column - next);
            *end++ = "wb"[black[row] >> column & 1];
            next = column + 1;
        }
        end = write_gap(end, position->rules.size - next);
        *end++ = row ? '/' : ' ';
    }
    *end++ = colour_name(position->side)[0];
    *end++ = ' ';
    for (const char *letter = PHASE_NAMES[position->phase]; *letter; letter++)
        *end++ = *letter;
    *end++ = ' ';
    *write_decimal(end, position->quiet) = '\0';
    return fen;
}
