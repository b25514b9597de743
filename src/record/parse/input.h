// A file of records as each format's reader sees it: lines, with warnings and counts. Lines are
// folded by text_add_folded(), so their punctuation is ASCII; "raw" is as the file has them.
//
// No text is dropped in silence. A format's reader claims what it has understood with input_take(),
// and all other text becomes a Leftover. commentary.h makes notes and results of some. Then
// input_settle_leftovers() warns of any other that holds a move, a result or a PGN comment.
// tests/record/accounting_test.c checks that each claimed word is really kept.
#pragma once

#include "base/buffer.h"
#include "notation/text_scan.h"
#include "record/game_log.h"
#include "record/reader.h"

// Lines of text between two moves or two games.
enum { MAX_LEFTOVERS = 1000 };

// A line, or a part of one, that no format's reader has taken.
typedef struct {
    char *text;      // folded
    const char *raw; // as the file has it; in the same allocation
    int line;
    bool after_gap;   // a blank line or a rule comes before it
    bool after_move;  // on its line
    bool before_move; // on its line
    bool comment;     // after a '#' that is no part of a spreadsheet's cell
    bool pgn_comment; // it has what PGN would take for a comment or a glyph
    bool read;        // a game has it, or a warning has covered it
} Leftover;

typedef struct RecordInput RecordInput;
struct RecordInput {
    TextReader *source;
    const char *name;
    RecordOptions options;
    Rules rules;
    RecordCounts counts;
    RecordOrigin origin;
    bool is_record;   // it has a readable game, or a document that options.take_document took
    bool game_a_line; // as the last game was, so that any other line may be a spoilt one

    const char *line;       // what input_next_line() last gave
    const char *peeked_raw; // what input_peek() last gave, as the file has it
    bool overlong;          // it is only the start of a line past the limit
    bool mid_line;          // it is the rest of a line on which a game ended
    // Whether that line surely belongs to another game than the one being read.
    bool (*ends_game)(RecordInput *input);
    int no_yaml_before; // the lines before this one are known to start no YAML document

    RecordList saved_games; // those of an autosave, which are given out one by one
    int saved_games_given;

    Leftover *leftovers;
    int leftover_count;
    bool after_gap; // a blank line or a rule has come since the last text

    bool failed;       // the file cannot be read any further
    bool failed_below; // that came below the last game, which is still given out
    Error error;

    // Only for input.c:
    Buffer raw;
    Buffer folded;
    const char *untaken; // in `folded`
    const char *rest;    // what will be given next, if it was put back
    bool line_has_move;
    size_t raw_offset; // one place, in `raw` and in `folded`
    size_t folded_offset;
    int leftover_capacity;
    size_t leftover_bytes;
    bool in_stray_lines;
    Buffer peeked;
    int peeks_left;
    size_t peeked_bytes;
    Buffer withheld; // warnings, each with its NUL, until the file proves to be a record
    int64_t withheld_count;
};

// Takes over `source`.
void input_init(RecordInput *input, TextReader *source, const RecordOptions *options);
void input_destroy(RecordInput *input);

// The next line, trimmed and with its punctuation in ASCII. NULL at the end or on failure.
const char *input_next_line(RecordInput *input);
// The same, but NULL also at a line that ends the game, which is put back.
const char *input_next_line_of_game(RecordInput *input);
// Leaves the current line, from `cursor` on, for the next input_next_line().
void input_put_back(RecordInput *input, const char *cursor);
// Adds a space and the next line to the current one, and moves `*cursor` along with that. Returns
// what was added, or NULL at the end or on failure.
const char *input_join_line(RecordInput *input, const char **cursor);
int input_line_number(const RecordInput *input);
// The place in the line as the file has it, since names and notes keep their own punctuation.
const char *input_raw_at(RecordInput *input, const char *cursor);
// Whether a spreadsheet's cell starts between the end of one word of that line and the next word.
bool input_starts_cell(RecordInput *input, const char *end, const char *start);
// Between the first and the last of these, input_peek() gives up to `most` lines below the current
// one, folded but with their indent, and then NULL. They are still to be read afterwards.
void input_look_ahead(RecordInput *input, int most);
const char *input_peek(RecordInput *input);
void input_rewind(RecordInput *input);

// Claims this part of the current line, or with a NULL `end` for all the rest of it. Parts
// must be taken in order.
void input_take(RecordInput *input, const char *start, const char *end);
// Makes the current line a part of the last one's row, as where a cell holds a line break.
void input_continue_row(RecordInput *input);
// Drops the first `count` leftovers, with a warning for each unread one that may matter.
void input_settle_leftovers(RecordInput *input, int count);
// Whether it is a remark among PGN games. That format keeps remarks, so to lose one needs a
// warning.
bool input_is_pgn_remark(const RecordInput *input, const Leftover *leftover);
// Notes that the line has text which no game keeps.
void input_leave_out(RecordInput *input, int line);

// Turn what the file writes into our view of the board. Points beyond the board stay as they are.
Point input_turn_point(const RecordInput *input, int size, Point point);
Move input_turn_move(const RecordInput *input, int size, const Move *move);
// Whether a game under the default rules of this input may start on the point, as written.
bool input_is_centre(const RecordInput *input, Point point);

// With `line` 0 the message must name its own place.
void input_warn(RecordInput *input, int line, const char *format, ...) PRINTF_LIKE(3);
// Counts a game as skipped, and warns of the cause.
void input_skip(RecordInput *input, int line, const char *cause);
// Warns of the bad move that follows `record`'s main line, and marks the record as cut short.
void input_cut_short(RecordInput *input, Record *record, int line, const char *move,
                     const char *cause);
// Gives the record this result, or warns if it has another.
void input_state_result(RecordInput *input, Record *record, Result result, int line);

// Sets `is_record`. Until then warnings are withheld, since the file may be anything.
void input_confirm(RecordInput *input);
// Adds the first of those withheld, and how many more there are, to a message.
void input_describe_withheld(const RecordInput *input, Buffer *out);
