#include "record/parse/commentary.h"

#include "base/text.h"
#include "notation/move_scanner.h"
#include "record/parse/prose.h"

static const char *end_of(const Leftover *leftover) {
    return leftover->text + strlen(leftover->text);
}

static StatedResult result_of(const Leftover *leftover) {
    if (leftover->comment)
        return (StatedResult){0};
    StatedResult stated = prose_result(leftover->text);
    // Among words a score may mean anything, but not in a cell of its own.
    bool in_row = leftover->after_move || leftover->before_move;
    Result cell =
        in_row && stated.result == RESULT_NONE ? prose_cell_result(leftover->raw) : RESULT_NONE;
    if (cell != RESULT_NONE) {
        stated.result = cell == stated.sole || !stated.hinted ? cell : RESULT_NONE;
        stated.hinted = true;
    }
    return stated;
}

static bool is_heading(const Leftover *leftover) {
    bool in_last_cells = leftover->after_move && !leftover->before_move;
    return !in_last_cells && prose_find_heading(leftover->text, end_of(leftover));
}

// "中盘：" or a row's number says nothing of the move before it.
static bool is_label(const Leftover *leftover) {
    if (leftover->after_move)
        return false;
    return prose_is_section(leftover->text, end_of(leftover)) ||
           (leftover->before_move &&
            (end_of(leftover)[-1] == ':' || !*skip_any(leftover->text, "0123456789.")));
}

static bool is_bracketed(const Leftover *leftover) {
    const char *close = strchr(leftover->text, *leftover->text == '(' ? ')' : ']');
    return is_one_of(*leftover->text, "([") && close && !*skip_any(close + 1, ".");
}

// Adds a line to the note, without any brackets around it.
static void add_remark(Buffer *note, Leftover *leftover) {
    const char *start = leftover->raw;
    const char *end = start + strlen(start);
    if (is_bracketed(leftover)) {
        text_next_character(&start);
        for (const char *next = start; *next;) {
            const char *here = next;
            uint32_t sign = text_fold_character(text_next_character(&next));
            end = sign == ')' || sign == ']' ? here : end;
        }
    }
    buffer_printf(note, "%s%.*s", note->length ? "\n" : "", (int)(end - start), start);
    leftover->read = true;
}

// Whether the game has a move with the same ends and length.
static bool was_played(const RecordInput *input, const Record *record, const PointList *path) {
    int size = record->start.rules.size;
    for (int ply = 0; ply < record->main.count; ply++) {
        const Move *move = &record->main.moves[ply].move;
        if (move->path_length == path->count &&
            move_from(move) == input_turn_point(input, size, path->points[0]) &&
            move_to(move) == input_turn_point(input, size, path->points[path->count - 1]))
            return true;
    }
    return false;
}

// Whether the remark has numbered moves, and each is one of the game's.
static bool quotes_game(const RecordInput *input, const Record *record, const Leftover *leftover) {
    bool quotes = false;
    for (const char *next = leftover->text; *next; next++) {
        const char *cursor = next;
        MoveLabel label;
        ScannedMove scanned;
        if (*next == ' ' || !move_scan_label(&cursor, &label) || !move_at_point(cursor))
            continue;
        if (next - leftover->text > LOOKAHEAD_BYTES ||
            !move_scan(&cursor, NOTATION_ABA, &scanned, NULL) ||
            !was_played(input, record, &scanned.path))
            return false;
        quotes = true;
        next = cursor - 1;
    }
    return quotes;
}

// The numbering shows that text between two moves is not one. After the last move, nothing does.
static bool may_be_move(const RecordInput *input, const Record *record, const Leftover *leftover,
                        bool closing) {
    if (leftover->comment || (leftover->after_move && is_bracketed(leftover)))
        return false;
    MoveContent moves = prose_moves(leftover->text, end_of(leftover));
    if (moves != HOLDS_MOVES)
        return moves == HOLDS_ONLY_MOVES;
    return closing && !prose_supposes(leftover->text, end_of(leftover)) &&
           !quotes_game(input, record, leftover);
}

// Adds the unread leftovers from `first` up to `limit` to a note.
static void gather_remarks(RecordInput *input, const Record *record, int first, int limit,
                           bool closing, Buffer *note) {
    for (int i = first; i < limit; i++) {
        Leftover *leftover = &input->leftovers[i];
        StatedResult stated = result_of(leftover);
        if (leftover->read || is_label(leftover))
            continue;
        const char *doubt = NULL;
        if (may_be_move(input, record, leftover, closing))
            doubt = tr("may be a move, but has no number that is due");
        else if (closing && stated.hinted && record->result == RESULT_NONE)
            doubt = tr("may give the result, but not clearly");
        else if (!closing && stated.result != RESULT_NONE && stated.bare)
            doubt = tr("is a result, but the game goes on");
        if (doubt)
            input_warn(input, leftover->line, "'%s' %s; it is kept as a note",
                       text_excerpt(leftover->raw).text, doubt);
        add_remark(note, leftover);
    }
}

static void note_last_move(RecordInput *input, Record *record, int limit, bool closing) {
    if (limit == 0 || record->main.count == 0 || record->cut_short)
        return;
    RecordMove *move = &record->main.moves[record->main.count - 1];
    Buffer note = {0};
    buffer_add_text(&note, move->note ? move->note : "");
    gather_remarks(input, record, 0, limit, closing, &note);
    input->failed |= !buffer_check(&note, &input->error) ||
                     !record_move_set_note(move, text_trim(note.data), &input->error);
    buffer_destroy(&note);
}

static void note_game(RecordInput *input, Record *record, int first, int limit) {
    Buffer note = {0};
    buffer_add_text(&note, record_tag(record, "note"));
    gather_remarks(input, record, first, limit, true, &note);
    Error cause;
    if (!buffer_check(&note, &cause) || !record_set_tag(record, "note", note.data, &cause))
        input_warn(input, record->line_number, "%s; a note is left out", cause.message);
    buffer_destroy(&note);
}

void commentary_between_moves(RecordInput *input, Record *record, bool keep) {
    if (keep)
        note_last_move(input, record, input->leftover_count, false);
    for (int i = 0; record->cut_short && i < input->leftover_count; i++)
        input->leftovers[i].read = true; // the warning has said where the game stops
    input_settle_leftovers(input, input->leftover_count);
}

bool commentary_ends_game(const RecordInput *input) {
    for (int i = 0; i < input->leftover_count; i++)
        if (is_heading(&input->leftovers[i]) ||
            result_of(&input->leftovers[i]).result != RESULT_NONE)
            return true;
    return false;
}

static void read_result(RecordInput *input, Leftover *leftover) {
    Result plain;
    bool says_more = !result_parse(leftover->text, &plain); // which is not kept
    if (says_more)
        input_leave_out(input, leftover->line);
    leftover->read = !(says_more && input_is_pgn_remark(input, leftover));
}

// Takes a line such as "白方：甲队" for a tag. With its full-width colon, YAML would see no key.
static void read_detail(Commentary *commentary, RecordInput *input, Leftover *leftover) {
    size_t length = strcspn(leftover->text, ":");
    const char *key = record_key_for(text_excerpt_of(leftover->text, length).text);
    if (!key || !leftover->text[length] || strchr(leftover->text + length + 1, ':') ||
        strcmp(key, "result") == 0 || *record_tag(&commentary->details, key))
        return;
    const char *value = leftover->raw;
    while (*value && !leftover->read)
        leftover->read = text_fold_character(text_next_character(&value)) == ':';
    Buffer copy = {0};
    buffer_add_text(&copy, value);
    input->failed |=
        !buffer_check(&copy, &input->error) ||
        !record_set_tag(&commentary->details, key, text_trim(copy.data), &input->error);
    buffer_destroy(&copy);
}

void commentary_open(Commentary *commentary, RecordInput *input, RecordFormat format) {
    // A result under an earlier heading is that of a game which is missing.
    int first = 0;
    unsigned results = 0;
    for (int i = 0, headings = 0; i < input->leftover_count; i++) {
        if (is_heading(&input->leftovers[i]) && headings++ > 0) {
            first = i;
            results = 0;
        }
        results |= 1U << result_of(&input->leftovers[i]).result;
    }
    commentary->above = RESULT_NONE;
    for (int i = first; i < input->leftover_count; i++) {
        Leftover *leftover = &input->leftovers[i];
        Result result = result_of(leftover).result;
        if (result != RESULT_NONE && (results & ~(1U << RESULT_NONE)) == 1U << result) {
            commentary->above = result;
            commentary->above_line = leftover->line;
            read_result(input, leftover);
        } else if (format == FORMAT_YAML) {
            read_detail(commentary, input, leftover);
        }
    }
    input_settle_leftovers(input, input->leftover_count);
}

// The leftovers between two games, of which the first `limit` may still be the upper one's.
typedef struct {
    Commentary *commentary;
    RecordInput *input;
    Record *record;
    int limit;
    bool game_follows;
    int result_index; // of the first result that the upper game got from them, or -1
} Interval;

// Whether a blank line, a heading or the end of the file parts a leftover from the lower game.
static bool gap_below(const Interval *interval, int index) {
    const RecordInput *input = interval->input;
    for (int i = index + 1; i < input->leftover_count; i++)
        if (input->leftovers[i].after_gap || is_heading(&input->leftovers[i]))
            return true;
    return input->after_gap || !interval->game_follows;
}

// The first leftover of the paragraph that this one is in, or -1 if that holds the upper game's
// end.
static int paragraph_start(const RecordInput *input, int index) {
    while (index >= 0 && !input->leftovers[index].after_gap)
        index--;
    return index;
}

typedef enum { OWNER_UPPER, OWNER_LOWER, OWNER_UNCLEAR } ResultOwner;

// Which game a result between two belongs to: by blank lines first, then by where the earlier
// games of the file had theirs.
static ResultOwner owner_of(const Interval *interval, int index, Result result) {
    const Commentary *commentary = interval->commentary;
    const Leftover *leftover = &interval->input->leftovers[index];
    int paragraph = paragraph_start(interval->input, index);
    bool apart = gap_below(interval, index);
    if (!interval->game_follows || leftover->after_move || (paragraph < 0 && apart))
        return OWNER_UPPER;
    bool joins_lower = paragraph >= 0 && !apart;
    if (interval->record->result != RESULT_NONE)
        return joins_lower || result != interval->record->result ? OWNER_LOWER : OWNER_UNCLEAR;
    if (commentary->above != RESULT_NONE || (joins_lower && paragraph < index))
        return OWNER_LOWER;
    if (commentary->results_above)
        return joins_lower ? OWNER_LOWER : OWNER_UNCLEAR;
    return joins_lower && !commentary->results_below ? OWNER_UNCLEAR : OWNER_UPPER;
}

// Gives the upper game its results, and lowers `limit` to the first that is the lower one's.
static void share_results(Interval *interval) {
    RecordInput *input = interval->input;
    for (int i = 0; i < interval->limit; i++) {
        Leftover *leftover = &input->leftovers[i];
        StatedResult stated = result_of(leftover);
        if (stated.result == RESULT_NONE)
            continue;
        ResultOwner owner = owner_of(interval, i, stated.result);
        if (owner == OWNER_LOWER) {
            interval->limit = i;
        } else if (owner == OWNER_UNCLEAR) {
            input_warn(input, leftover->line,
                       "'%s' may be the result of the game above or below; it is left out (a "
                       "heading such as 第二局 would settle it)",
                       text_excerpt(leftover->raw).text);
            leftover->read = true;
        } else {
            input_state_result(input, interval->record, stated.result, leftover->line);
            interval->result_index = interval->result_index < 0 ? i : interval->result_index;
            read_result(input, leftover);
        }
    }
}

// Remarks down to the result are on the last move, and those right below it are on the game.
static void keep_closing_remarks(const Interval *interval) {
    RecordInput *input = interval->input;
    bool has_result = interval->result_index >= 0;
    int end = interval->result_index + 1;
    while (end < interval->limit &&
           (!input->leftovers[end].after_gap || (!interval->game_follows && !has_result)))
        end++;
    for (int i = 0; i < end; i++) { // one that says more than the result is a remark too
        StatedResult stated = result_of(&input->leftovers[i]);
        input->leftovers[i].read &= stated.result == RESULT_NONE || stated.bare;
    }
    note_last_move(input, interval->record, has_result ? interval->result_index + 1 : end, true);
    if (has_result && gap_below(interval, end - 1))
        note_game(input, interval->record, interval->result_index + 1, end);
}

void commentary_close(Commentary *commentary, RecordInput *input, Record *record, bool keep,
                      bool game_follows) {
    Interval interval = {commentary, input, record, 0, game_follows, -1};
    for (; interval.limit < input->leftover_count; interval.limit++) {
        const Leftover *leftover = &input->leftovers[interval.limit];
        if (is_heading(leftover) || (leftover->before_move && !leftover->after_move))
            break;
    }
    share_results(&interval);
    bool below = interval.result_index >= 0;
    if (commentary->above != RESULT_NONE)
        input_state_result(input, record, commentary->above, commentary->above_line);
    if (below || commentary->above != RESULT_NONE) {
        commentary->results_above = !below;
        commentary->results_below = below;
    }
    if (keep && !record->cut_short && interval.limit > 0)
        keep_closing_remarks(&interval);
    for (int i = 0; i < commentary->details.tag_count; i++) {
        const RecordTag *tag = &commentary->details.tags[i];
        if (*record_tag(record, tag->key) || !record_set_tag(record, tag->key, tag->value, NULL))
            input_leave_out(input, record->line_number);
    }
    record_destroy(&commentary->details);
    input_settle_leftovers(input, game_follows ? interval.limit : input->leftover_count);
}
