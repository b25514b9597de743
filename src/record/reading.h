// What the readers of all formats share: tidied lines, warnings and counts. Internal to src/record.
//
// Nothing is dropped in silence, and that is seen to here alone. A format's reader says which text
// it has kept, with reading_take(). All other text becomes an Aside. margin.h may read one as a
// note or a result; reading_settle_asides() then warns of each other one that holds a move, a
// result or a comment of PGN. So text that a reader overlooks gives a warning. That it keeps each
// word which it takes is checked by tests/record/accounting_test.c.
#pragma once

#include "base/buffer.h"
#include "record/game_log.h"
#include "record/reader.h"
#include "record/scan.h"

// Lines of text between two moves or two games.
enum { MAX_ASIDES = 1000 };

// A line, or a part of one, that no format's reader has taken.
typedef struct {
    char *text;      // tidied
    const char *raw; // as the file has it; in the same allocation
    int line;
    bool after_gap;   // a blank line or a rule comes before it
    bool after_move;  // on its line
    bool before_move; // on its line
    bool comment;     // after a '#' that is no part of a spreadsheet's cell
    bool pgn_comment; // it has what PGN would take for a comment or a glyph
    bool read;        // a game has it, or a warning has covered it
} Aside;

typedef struct Reading Reading;
struct Reading {
    TextReader *source;
    const char *name;
    RecordOptions options;
    Rules rules;
    RecordCounts counts;
    RecordOrigin origin;
    bool is_record;   // it has a readable game, or a document that options.take_document took
    bool game_a_line; // as the last game was, so that any other line may be a spoilt one

    const char *line; // what reading_next_line() last gave
    bool overlong;    // it is only the start of a line past the limit
    bool mid_line;    // it is the rest of a line on which a game ended
    // Whether that line surely belongs to another game than the one being read.
    bool (*ends_game)(Reading *reading);
    int no_yaml_before; // the lines before this one are known to start no YAML document

    RecordList saved_games; // those of an autosave, which are given out one by one
    int saved_games_given;

    Aside *asides;
    int aside_count;
    bool after_gap; // a blank line or a rule has come since the last text

    bool failed;       // the file cannot be read any further
    bool failed_below; // that came after the end of the game, and spares it
    Error error;

    // Only for reading.c:
    Buffer raw;
    Buffer folded;
    const char *untaken; // in `folded`
    const char *rest;    // what will be given next, if it was put back
    bool line_has_move;
    size_t raw_offset; // one place, in `raw` and in `folded`
    size_t folded_offset;
    int aside_capacity;
    size_t aside_bytes;
    bool in_stray_lines;
    Buffer withheld; // warnings, each with its NUL, until the file proves to be a record
    int64_t withheld_count;
};

// Takes over `source`.
void reading_init(Reading *reading, TextReader *source, const RecordOptions *options);
void reading_destroy(Reading *reading);

// The next line, trimmed and with its punctuation in ASCII. NULL at the end or on failure.
const char *reading_next_line(Reading *reading);
// The same, but NULL also at a line that ends the game, which is put back.
const char *reading_next_line_of_game(Reading *reading);
// Leaves the current line, from `cursor` on, for the next reading_next_line().
void reading_put_back(Reading *reading, const char *cursor);
// Adds a space and the next line to the current one, and moves `*cursor` along with that. Returns
// what was added, or NULL at the end or on failure.
const char *reading_join_line(Reading *reading, const char **cursor);
int reading_line_number(const Reading *reading);
// The place in the line as the file has it, since names and notes keep their own punctuation.
const char *reading_raw_at(Reading *reading, const char *cursor);
// Whether a spreadsheet's cell starts between the end of one word of that line and the next word.
bool reading_starts_cell(Reading *reading, const char *end, const char *start);
// Shows the lines after the current one to `visit`, tidied but with their indent, until it returns
// false or `most` have come. They are still to be read.
void reading_look_ahead(Reading *reading, int most,
                        bool (*visit)(void *context, const char *line, const char *raw),
                        void *context);

// Accounts for this part of the current line, or with a NULL `end` for all the rest of it. Parts
// must be taken in order.
void reading_take(Reading *reading, const char *start, const char *end);
// Makes the current line a part of the last one's row, as where a cell holds a line break.
void reading_continue_row(Reading *reading);
// Is done with the first `count` asides.
void reading_settle_asides(Reading *reading, int count);
// Whether it is a remark among PGN games. That format keeps remarks, so to lose one needs a
// warning.
bool reading_is_pgn_remark(const Reading *reading, const Aside *aside);
// Notes that the line has text which no game keeps.
void reading_leave_out(Reading *reading, int line);

// Turn what the file writes into our view of the board. Points beyond the board stay as they are.
Point reading_turn_point(const Reading *reading, int size, Point point);
Move reading_turn_move(const Reading *reading, int size, const Move *move);
// Whether a game under the default rules of this reading may start on the point, as written.
bool reading_is_centre(const Reading *reading, Point point);

// With `line` 0 the message must name its own place.
void reading_warn(Reading *reading, int line, const char *format, ...) PRINTF_LIKE(3);
// Counts a game as skipped, and warns of the cause.
void reading_skip(Reading *reading, int line, const char *cause);
// Warns of the bad move that follows `record`'s main line, and marks the record as cut short.
void reading_cut_short(Reading *reading, Record *record, int line, const char *move,
                       const char *cause);
// Gives the record this result, or warns if it has another.
void reading_state_result(Reading *reading, Record *record, Result result, int line);

// Sets `is_record`. Until then warnings are withheld, since the file may be anything.
void reading_confirm(Reading *reading);
// Adds the first of those withheld, and how many more there are, to a message.
void reading_describe_withheld(const Reading *reading, Buffer *out);
