// Tells where a game in the `pgn` format starts, with tags or without.
#include "record/formats/formats.h"

#include "record/formats/pgn.h"
#include "record/move_word.h"

enum { LINES_AHEAD = 8, COMMENT_LINES_AHEAD = 1000 };

size_t pgn_scan_tag_start(const char **cursor, const char **name) {
    const char *next = *cursor;
    if (!scan_word(&next, "["))
        return 0;
    *name = next = skip_any(next, " ");
    size_t length = strcspn(next, " \"[],");
    next += length;
    const char *letters_end = *name;
    while (ascii_isalpha(*letters_end))
        letters_end++;
    if (length == 0 || (*letters_end && !scan_word(&next, "\"")))
        return 0;
    *cursor = next;
    return length;
}

bool pgn_is_tag(const char *line) {
    const char *name;
    return pgn_scan_tag_start(&line, &name) > 0;
}

bool pgn_is_whole_tag(const char *line) {
    const char *name;
    return pgn_scan_tag_start(&line, &name) > 0 && strchr(line, '"');
}

static bool weigh_tag_line(void *closes, const char *line, const char *raw) {
    (void)raw;
    line = skip_any(line, " ");
    if (!*line || pgn_is_tag(line))
        return false;
    *(bool *)closes = strchr(line, ']');
    return !*(bool *)closes;
}

bool pgn_tag_closes_below(Reading *reading) {
    bool closes = false;
    reading_look_ahead(reading, LINES_AHEAD, weigh_tag_line, &closes);
    return closes;
}

int pgn_scan_move_number(const char **cursor) {
    const char *next = *cursor;
    int number = scan_number(&next);
    if (number < 0 || !scan_one_of(&next, ".|…"))
        return -1;
    while (scan_one_of(&next, ".|…"))
        continue;
    *cursor = next;
    return number;
}

// Reads a move and returns whether a game may start with it, or else sets `*cursor` to NULL.
static bool scan_opening_move(const Reading *reading, const char **cursor) {
    MoveWord word;
    Move move;
    if (move_word_next(cursor, PGN_SIGNS, &word) && move_word_is_move(&word, &move))
        return move.kind == MOVE_PLACE && reading_is_centre(reading, move_to(&move));
    *cursor = NULL;
    return false;
}

// In a table with a column for each side, the number that starts a line has no dot.
static int scan_round(const char **line) {
    int number = pgn_scan_move_number(line);
    if (number >= 0)
        return number;
    number = scan_number(line);
    return is_one_of(**line, " ,") ? number : -1;
}

bool pgn_starts_moves(const Reading *reading, const char *line) {
    return scan_round(&line) == 1 && scan_opening_move(reading, &line);
}

bool pgn_starts_row(const Reading *reading, const char *line) {
    const char *start = is_one_of(*line, PGN_SIGNS) ? NULL : moves_find_game(reading, line, 1);
    return start && start <= line + strcspn(line, "{(") && scan_opening_move(reading, &start);
}

// Moves without numbers are PGN, and no line of `moves`, once a comment or a glyph follows one.
static bool is_annotated_row(const Reading *reading, const char *line) {
    if (!strpbrk(line, "{$") || !scan_opening_move(reading, &line))
        return false;
    MoveWord word;
    while (!is_one_of(*skip_any(line, " "), ",\"") && move_word_next(&line, PGN_SIGNS, &word))
        if (!move_word_is_move(&word, NULL) && !pgn_scan_assessment(&word.start))
            return false;
    line = skip_any(line, " ");
    return *line == '{' || (*line == '$' && ascii_isdigit(line[1]));
}

typedef struct {
    const Reading *reading;
    bool goes_on;
} PgnSigns;

// Line 2 of a numbered list of games would start on the centre again.
static bool weigh_second_line(void *pgn_signs, const char *line, const char *raw) {
    (void)raw;
    PgnSigns *signs = pgn_signs;
    if (!*line)
        return true;
    signs->goes_on = scan_round(&line) == 2 && !scan_opening_move(signs->reading, &line) && line;
    return false;
}

static bool has_numbered_moves(Reading *reading) {
    const char *cursor = reading->line;
    if (!pgn_starts_moves(reading, cursor))
        return false;
    scan_round(&cursor);
    int moves = 0;
    for (MoveWord word; moves <= 2 && pgn_scan_move_number(&cursor) < 0; moves++)
        if (!move_word_next(&cursor, PGN_SIGNS, &word) || moves == 2) {
            PgnSigns signs = {reading, is_one_of(*word.start, "{$")};
            if (!*word.start)
                reading_look_ahead(reading, LINES_AHEAD, weigh_second_line, &signs);
            return signs.goes_on || pgn_scan_assessment(&word.start);
        }
    return true;
}

typedef struct {
    const Reading *reading;
    bool over_gaps;
    bool in_braces;
    bool game_follows;
} CommentSigns;

static bool weigh_comment_line(void *comment_signs, const char *line, const char *raw) {
    (void)raw;
    CommentSigns *signs = comment_signs;
    if (!*line)
        return signs->over_gaps || signs->in_braces;
    if (signs->in_braces && pgn_is_whole_tag(line))
        return false;
    while (signs->in_braces || *(line = skip_any(line, " ")) == '{') {
        line = strchr(line, '}');
        signs->in_braces = !line;
        if (!line)
            return true;
        line++;
    }
    signs->game_follows = pgn_is_tag(line) || pgn_starts_moves(signs->reading, line);
    return !*line || *line == ';';
}

bool pgn_comment_heads_game(Reading *reading, const char *comment, bool over_gaps) {
    CommentSigns signs = {.reading = reading, .over_gaps = over_gaps};
    if (pgn_is_comment(comment) && weigh_comment_line(&signs, comment, NULL))
        reading_look_ahead(reading, COMMENT_LINES_AHEAD, weigh_comment_line, &signs);
    return signs.game_follows;
}

bool pgn_recognise_untagged(Reading *reading) {
    // Only the first of many comments is asked about, so that the time stays linear.
    bool after_comment =
        reading->aside_count > 0 && reading->asides[reading->aside_count - 1].pgn_comment;
    return has_numbered_moves(reading) || is_annotated_row(reading, reading->line) ||
           (!after_comment && !reading->mid_line &&
            pgn_comment_heads_game(reading, reading->line, true));
}
