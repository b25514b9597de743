// What reading and writing the `pgn` format share.
#pragma once

#include "base/ascii.h"
#include "record/parse/input.h"

// These end a move, as a space does.
#define PGN_SIGNS "{}();$[*"

// The standard's tags for our keys, in the order of its seven tag roster.
typedef struct {
    const char *name;
    const char *key;
} PgnTagName;
static const PgnTagName PGN_ROSTER[] = {{"Event", "event"}, {"Site", "place"},  {"Date", "date"},
                                        {"Round", "round"}, {"White", "white"}, {"Black", "black"}};

// "?", "????.??.??" and the like. Only the standard's own tags are read so.
static inline bool pgn_is_unknown(const char *value) {
    return !value[strspn(value, "?.*")] && strpbrk(value, "?*");
}

// A whole date is 2026.08.08 in PGN and 2026-08-08 here. Any other text stays as it is.
static inline void pgn_convert_date(char *date, char from, char to) {
    static const char SHAPE[] = "0000-00-00";
    for (size_t i = 0; i < sizeof SHAPE; i++)
        if (SHAPE[i] == '0' ? !ascii_isdigit(date[i]) : date[i] != (SHAPE[i] ? from : 0))
            return;
    date[strlen("0000")] = date[strlen("0000-00")] = to;
}

static inline bool pgn_is_comment(const char *text) {
    return *text == '{' || *text == ';';
}

// The signs with which annotators judge a position.
static inline bool pgn_scan_assessment(const char **cursor) {
    return scan_one_of(cursor, "+/-|-/+|+/=|=/+|=/∞|+--|--+|+-|-+|+=|=+|=|±|∓|⩲|⩱|∞|□");
}

// PGN has no way to put a closing brace into a comment, and one that starts a line with a bracket
// would seem to start the next game. These are written as in HTML: "&#125;".
static inline bool pgn_may_escape(uint32_t character) {
    return character == '}' || character == '&' || character == '[' || character == U'［' ||
           character == U'【';
}

// Reads `[Name "`, or a `[Name` that ends the line, and returns the name's length; or 0.
size_t pgn_scan_tag_start(const char **cursor, const char **name);
// Whether the line starts with a tag that has both its quotes.
bool pgn_is_whole_tag(const char *line);
// For a tag that is still open at the end of the current line.
bool pgn_tag_closes_below(RecordInput *input);
// Reads "12." or "12...", and returns the number; or -1.
int pgn_scan_move_number(const char **cursor);
// Whether the line starts a game with "1.", and whether it holds one as a line of `moves` does.
bool pgn_starts_moves(const RecordInput *input, const char *line);
bool pgn_starts_row(const RecordInput *input, const char *line);
// Whether nothing but comments lies between this place in the current line and the start of a game.
bool pgn_comment_heads_game(RecordInput *input, const char *comment, bool over_gaps);
