// Tells where a game in the `pgn` format starts, with tags or without.
#include "record/formats/formats.h"

#include "notation/move_word.h"
#include "record/formats/pgn.h"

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

bool pgn_tag_closes_below(RecordInput *input) {
    bool closes = false;
    input_look_ahead(input, LINES_AHEAD);
    for (const char *line; !closes && (line = input_peek(input)) && *line && !pgn_is_tag(line);)
        closes = strchr(line, ']');
    input_rewind(input);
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

// In a printed table with a column for each side, the number that starts a line has no dot.
static int scan_round(const char **line) {
    int number = pgn_scan_move_number(line);
    if (number >= 0)
        return number;
    number = scan_number(line);
    return is_one_of(**line, " ,") ? number : -1;
}

bool pgn_starts_moves(const RecordInput *input, const char *line) {
    return scan_round(&line) == 1 && moves_scan_centre(input, &line, PGN_SIGNS);
}

bool pgn_starts_row(const RecordInput *input, const char *line) {
    const char *start = is_one_of(*line, PGN_SIGNS) ? NULL : moves_find_game(input, line, 1);
    return start && start <= line + strcspn(line, "{(") &&
           moves_scan_centre(input, &start, PGN_SIGNS);
}

// Moves without numbers are PGN, and no line of `moves`, once a comment or a glyph follows one.
static bool is_annotated_row(const RecordInput *input, const char *line) {
    if (!strpbrk(line, "{$") || !moves_scan_centre(input, &line, PGN_SIGNS))
        return false;
    MoveWord word;
    while (!is_one_of(*skip_any(line, " "), ",\"") && move_word_next(&line, PGN_SIGNS, &word))
        if (!move_word_is_move(&word, NULL) && !pgn_scan_assessment(&word.start))
            return false;
    line = skip_any(line, " ");
    return *line == '{' || (*line == '$' && ascii_isdigit(line[1]));
}

// Line 2 of a numbered list of games would start on the centre again.
static bool second_round_follows(RecordInput *input) {
    input_look_ahead(input, LINES_AHEAD);
    const char *line;
    while ((line = input_peek(input)) && !*line)
        continue;
    bool follows =
        line && scan_round(&line) == 2 && !moves_scan_centre(input, &line, PGN_SIGNS) && line;
    input_rewind(input);
    return follows;
}

// Whether the line starts with "1." and goes on as PGN does, not as a numbered list of games.
static bool has_numbered_moves(RecordInput *input) {
    const char *cursor = input->line;
    if (!pgn_starts_moves(input, cursor))
        return false;
    scan_round(&cursor);
    int moves = 0;
    for (MoveWord word; moves <= 2 && pgn_scan_move_number(&cursor) < 0; moves++)
        if (!move_word_next(&cursor, PGN_SIGNS, &word) || moves == 2)
            return *word.start ? is_one_of(*word.start, "{$") || pgn_scan_assessment(&word.start)
                               : second_round_follows(input);
    return true;
}

// Past the {comments} that start a line; or NULL if one goes on below, as `*in_braces` then says.
static const char *skip_comments(const char *line, bool *in_braces) {
    while (*in_braces || *(line = skip_any(line, " ")) == '{') {
        line = strchr(line, '}');
        *in_braces = !line;
        if (!line)
            return NULL;
        line++;
    }
    return line;
}

bool pgn_comment_heads_game(RecordInput *input, const char *comment, bool over_gaps) {
    if (!pgn_is_comment(comment))
        return false;
    bool in_braces = false, game_follows = false;
    input_look_ahead(input, COMMENT_LINES_AHEAD);
    for (const char *line = comment; line; line = input_peek(input)) {
        if (in_braces ? pgn_is_whole_tag(line) : !*line && !over_gaps)
            break;
        line = skip_comments(line, &in_braces);
        if (line && *line && *line != ';') {
            game_follows = pgn_is_tag(line) || pgn_starts_moves(input, line);
            break;
        }
    }
    input_rewind(input);
    return game_follows;
}

bool pgn_recognise_untagged(RecordInput *input) {
    // Only the first of many comments is asked about, so that the time stays linear.
    bool after_comment =
        input->leftover_count > 0 && input->leftovers[input->leftover_count - 1].pgn_comment;
    return has_numbered_moves(input) || is_annotated_row(input, input->line) ||
           (!after_comment && !input->mid_line && pgn_comment_heads_game(input, input->line, true));
}
