#include "match/opening_line.h"

#include "base/ascii.h"
#include "base/text.h"
#include "match/engine_output.h"
#include "rules/fen.h"

#include <string.h>

enum {
    FEN_FIELDS = 4,
    LEAST_FEN_SLASHES = MIN_BOARD_SIZE - 1, // a date or a web address has fewer
};

static const char STARTPOS[] = "startpos";
static const char ROW_LETTERS[] = "wbWB0123456789/";

static size_t count_slashes(const char *text, size_t length) {
    size_t slashes = 0;
    while (length > 0)
        slashes += text[--length] == '/';
    return slashes;
}

static bool is_startpos(const char *text) {
    return text_starts_any_case(text, STARTPOS) && !ascii_isalnum(text[strlen(STARTPOS)]);
}

const char *opening_line_start(const char *line) {
    const char *word = line; // a stray letter before the rows is a misprint, and no label
    for (const char *at = line; *at;) {
        size_t rows = strspn(at, ROW_LETTERS);
        if (count_slashes(at, rows) >= LEAST_FEN_SLASHES || (at == word && is_startpos(at)))
            return word;
        at += rows ? rows : 1;
        if (!ascii_isalnum(at[-1]) && at[-1] != '/')
            word = at;
    }
    return NULL;
}

// The sign in a label such as "Opening #3:" starts no comment.
static void cut_comment(char *line) {
    char *sign = strchr(line, '#');
    if (!sign)
        return;
    const char *start = opening_line_start(line);
    if (sign > line && ascii_isdigit(sign[1]) && start && start > sign)
        sign = strchr(line + (start - line), '#');
    if (sign)
        *sign = '\0';
}

const char *opening_line_tidy(Buffer *scratch, const char *line) {
    buffer_clear(scratch);
    text_add_folded(scratch, line);
    if (!scratch->data)
        return "";
    for (char *mark = scratch->data; (mark = strpbrk(mark, "\"',;|"));)
        *mark = ' ';
    char *text = text_trim(scratch->data);
    cut_comment(text);
    return text_trim(text);
}

static bool is_move(const char *word) {
    return move_parse_word(&(Move){0}, word, strcspn(word, " !?"), NULL);
}

bool opening_line_has_content(const char *line) {
    for (const char *word = line; *word; word = output_next_word(word))
        if (is_move(word))
            return true;
    return opening_line_start(line) || count_slashes(line, strlen(line)) >= LEAST_FEN_SLASHES;
}

// Moves `*cursor` past the position and the spaces after it.
static bool read_start(const char **cursor, const Rules *rules, Position *start, Error *error) {
    const char *text = *cursor;
    bool is_fen = !is_startpos(text);
    for (int field = 0; field < (is_fen ? FEN_FIELDS : 1); field++)
        *cursor = output_next_word(*cursor);
    Buffer fen = {0};
    buffer_add(&fen, text, (size_t)(*cursor - text));
    bool read =
        buffer_check(&fen, error) && (!is_fen || fen_parse(start, rules, buffer_text(&fen), error));
    buffer_destroy(&fen);
    return read;
}

bool opening_line_parse(const char *line, const Rules *rules, Game *game, Error *error) {
    *game = (Game){0};
    position_init(&game->position, rules);
    const char *rest = opening_line_start(line);
    if (!rest && is_move(line))
        return game_play_text(game, line, error);
    if (!rest)
        return error_set(error, "expected a FEN, startpos or moves, not '%s'",
                         text_excerpt(line).text);
    if (!read_start(&rest, rules, &game->position, error))
        return false;
    if (opening_line_start(rest))
        return error_set(error, "a line may hold only one opening");
    if (!opening_line_has_content(rest))
        return true;
    const char *moves = output_after(rest, "moves");
    return game_play_text(game, moves ? moves : rest, error);
}
