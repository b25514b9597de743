#include "record/commentary.h"

#include "base/text.h"
#include "record/cells.h"
#include "record/formats/aba_move.h"
#include "record/prose.h"

static const char *end_of(const Aside *aside) {
    return aside->text + strlen(aside->text);
}

static StatedResult result_of(const Aside *aside) {
    if (aside->comment)
        return (StatedResult){0};
    StatedResult stated = prose_result(aside->text);
    // Among words a score may mean anything, but not in a cell of its own.
    bool in_row = aside->after_move || aside->before_move;
    Result cell = in_row && stated.result == RESULT_NONE ? cells_result(aside->raw) : RESULT_NONE;
    if (cell != RESULT_NONE) {
        stated.result = cell == stated.sole || !stated.hinted ? cell : RESULT_NONE;
        stated.hinted = true;
    }
    return stated;
}

static bool is_heading(const Aside *aside) {
    bool in_last_cells = aside->after_move && !aside->before_move;
    return !in_last_cells && prose_find_heading(aside->text, end_of(aside));
}

// "中盘：" or a row's number says nothing of the move before it.
static bool is_label(const Aside *aside) {
    if (aside->after_move)
        return false;
    return prose_is_section(aside->text, end_of(aside)) ||
           (aside->before_move &&
            (end_of(aside)[-1] == ':' || !*skip_any(aside->text, "0123456789.")));
}

static bool is_bracketed(const Aside *aside) {
    const char *close = strchr(aside->text, *aside->text == '(' ? ')' : ']');
    return is_one_of(*aside->text, "([") && close && !*skip_any(close + 1, ".");
}

static void add_remark(Buffer *note, Aside *aside) {
    const char *start = aside->raw;
    const char *end = start + strlen(start);
    if (is_bracketed(aside)) {
        text_next_character(&start);
        for (const char *next = start; *next;) {
            const char *here = next;
            uint32_t sign = text_fold_character(text_next_character(&next));
            end = sign == ')' || sign == ']' ? here : end;
        }
    }
    buffer_printf(note, "%s%.*s", note->length ? "\n" : "", (int)(end - start), start);
    aside->read = true;
}

static bool was_played(const Reading *reading, const Record *record, const WrittenPoints *path) {
    int size = record->start.rules.size;
    for (int ply = 0; ply < record->main.count; ply++) {
        const Move *move = &record->main.moves[ply].move;
        if (move->path_length == path->count &&
            move_from(move) == reading_turn_point(reading, size, path->points[0]) &&
            move_to(move) == reading_turn_point(reading, size, path->points[path->count - 1]))
            return true;
    }
    return false;
}

// Whether the remark has numbered moves, and each is one of the game's.
static bool quotes_game(const Reading *reading, const Record *record, const Aside *aside) {
    bool quotes = false;
    for (const char *next = aside->text; *next; next++) {
        const char *cursor = next;
        AbaLabel label;
        WrittenMove written;
        if (*next == ' ' || !aba_scan_label(&cursor, &label) || !aba_at_point(cursor))
            continue;
        if (next - aside->text > LOOKAHEAD_BYTES ||
            !aba_scan_body(&cursor, label.colour, &written, NULL) ||
            !was_played(reading, record, &written.path))
            return false;
        quotes = true;
        next = cursor - 1;
    }
    return quotes;
}

// The numbering shows that text between two moves is not one. After the last move, nothing does.
static bool may_be_move(const Reading *reading, const Record *record, const Aside *aside,
                        bool closing) {
    if (aside->comment || (aside->after_move && is_bracketed(aside)))
        return false;
    MoveContent moves = prose_moves(aside->text, end_of(aside));
    if (moves != HOLDS_MOVES)
        return moves == HOLDS_ONLY_MOVES;
    return closing && !prose_supposes(aside->text, end_of(aside)) &&
           !quotes_game(reading, record, aside);
}

// Adds the unread asides from `first` up to `limit` to a note.
static void gather_remarks(Reading *reading, const Record *record, int first, int limit,
                           bool closing, Buffer *note) {
    for (int i = first; i < limit; i++) {
        Aside *aside = &reading->asides[i];
        StatedResult stated = result_of(aside);
        if (aside->read || is_label(aside))
            continue;
        const char *doubt = NULL;
        if (may_be_move(reading, record, aside, closing))
            doubt = tr("may be a move, but has no number that is due");
        else if (closing && stated.hinted && record->result == RESULT_NONE)
            doubt = tr("may give the result, but not clearly");
        else if (!closing && stated.result != RESULT_NONE && stated.bare)
            doubt = tr("is a result, but the game goes on");
        if (doubt)
            reading_warn(reading, aside->line, "'%s' %s; it is kept as a note",
                         text_excerpt(aside->raw).text, doubt);
        add_remark(note, aside);
    }
}

static void note_last_move(Reading *reading, Record *record, int limit, bool closing) {
    if (limit == 0 || record->main.count == 0 || record->cut_short)
        return;
    RecordMove *move = &record->main.moves[record->main.count - 1];
    Buffer note = {0};
    buffer_add_text(&note, move->note ? move->note : "");
    gather_remarks(reading, record, 0, limit, closing, &note);
    reading->failed |= !buffer_check(&note, &reading->error) ||
                       !record_move_set_note(move, text_trim(note.data), &reading->error);
    buffer_destroy(&note);
}

static void note_game(Reading *reading, Record *record, int first, int limit) {
    Buffer note = {0};
    buffer_add_text(&note, record_tag(record, "note"));
    gather_remarks(reading, record, first, limit, true, &note);
    Error cause;
    if (!buffer_check(&note, &cause) || !record_set_tag(record, "note", note.data, &cause))
        reading_warn(reading, record->line_number, "%s; a note is left out", cause.message);
    buffer_destroy(&note);
}

void commentary_between_moves(Reading *reading, Record *record, bool keep) {
    if (keep)
        note_last_move(reading, record, reading->aside_count, false);
    for (int i = 0; record->cut_short && i < reading->aside_count; i++)
        reading->asides[i].read = true; // the warning has said where the game stops
    reading_settle_asides(reading, reading->aside_count);
}

bool commentary_ends_game(const Reading *reading) {
    for (int i = 0; i < reading->aside_count; i++)
        if (is_heading(&reading->asides[i]) || result_of(&reading->asides[i]).result != RESULT_NONE)
            return true;
    return false;
}

static void read_result(Reading *reading, Aside *aside) {
    Result plain;
    bool says_more = !result_parse(aside->text, &plain); // which is not kept
    if (says_more)
        reading_leave_out(reading, aside->line);
    aside->read = !(says_more && reading_is_pgn_remark(reading, aside));
}

// With a full-width colon, YAML would not take the line for a key.
static void read_detail(Commentary *margin, Reading *reading, Aside *aside) {
    size_t length = strcspn(aside->text, ":");
    const char *key = record_key_for(text_excerpt_of(aside->text, length).text);
    if (!key || !aside->text[length] || strchr(aside->text + length + 1, ':') ||
        strcmp(key, "result") == 0 || *record_tag(&margin->details, key))
        return;
    const char *value = aside->raw;
    while (*value && !aside->read)
        aside->read = text_fold_character(text_next_character(&value)) == ':';
    Buffer copy = {0};
    buffer_add_text(&copy, value);
    reading->failed |=
        !buffer_check(&copy, &reading->error) ||
        !record_set_tag(&margin->details, key, text_trim(copy.data), &reading->error);
    buffer_destroy(&copy);
}

void commentary_open(Commentary *margin, Reading *reading, RecordFormat format) {
    // A result under an earlier heading is that of a game which is missing.
    int first = 0;
    unsigned results = 0;
    for (int i = 0, headings = 0; i < reading->aside_count; i++) {
        if (is_heading(&reading->asides[i]) && headings++ > 0) {
            first = i;
            results = 0;
        }
        results |= 1U << result_of(&reading->asides[i]).result;
    }
    margin->above = RESULT_NONE;
    for (int i = first; i < reading->aside_count; i++) {
        Aside *aside = &reading->asides[i];
        Result result = result_of(aside).result;
        if (result != RESULT_NONE && (results & ~(1U << RESULT_NONE)) == 1U << result) {
            margin->above = result;
            margin->above_line = aside->line;
            read_result(reading, aside);
        } else if (format == FORMAT_YAML) {
            read_detail(margin, reading, aside);
        }
    }
    reading_settle_asides(reading, reading->aside_count);
}

// The asides between two games, of which the first `limit` may still be the upper one's.
typedef struct {
    Commentary *margin;
    Reading *reading;
    Record *record;
    int limit;
    bool game_follows;
    int result_index; // of the first result that the upper game got from them, or -1
} Interval;

// Whether a blank line, a heading or the end of the file parts an aside from the lower game.
static bool gap_below(const Interval *interval, int index) {
    const Reading *reading = interval->reading;
    for (int i = index + 1; i < reading->aside_count; i++)
        if (reading->asides[i].after_gap || is_heading(&reading->asides[i]))
            return true;
    return reading->after_gap || !interval->game_follows;
}

// The first aside of the paragraph that this one is in, or -1 if that holds the upper game's end.
static int paragraph_start(const Reading *reading, int index) {
    while (index >= 0 && !reading->asides[index].after_gap)
        index--;
    return index;
}

typedef enum { OWNER_UPPER, OWNER_LOWER, OWNER_UNCLEAR } ResultOwner;

static ResultOwner owner_of(const Interval *interval, int index, Result result) {
    const Commentary *margin = interval->margin;
    const Aside *aside = &interval->reading->asides[index];
    int paragraph = paragraph_start(interval->reading, index);
    bool apart = gap_below(interval, index);
    if (!interval->game_follows || aside->after_move || (paragraph < 0 && apart))
        return OWNER_UPPER;
    bool joins_lower = paragraph >= 0 && !apart;
    if (interval->record->result != RESULT_NONE)
        return joins_lower || result != interval->record->result ? OWNER_LOWER : OWNER_UNCLEAR;
    if (margin->above != RESULT_NONE || (joins_lower && paragraph < index))
        return OWNER_LOWER;
    if (margin->results_above)
        return joins_lower ? OWNER_LOWER : OWNER_UNCLEAR;
    return joins_lower && !margin->results_below ? OWNER_UNCLEAR : OWNER_UPPER;
}

static void share_results(Interval *interval) {
    Reading *reading = interval->reading;
    for (int i = 0; i < interval->limit; i++) {
        Aside *aside = &reading->asides[i];
        StatedResult stated = result_of(aside);
        if (stated.result == RESULT_NONE)
            continue;
        ResultOwner owner = owner_of(interval, i, stated.result);
        if (owner == OWNER_LOWER) {
            interval->limit = i;
        } else if (owner == OWNER_UNCLEAR) {
            reading_warn(reading, aside->line,
                         "'%s' may be the result of the game above or below; it is left out (a "
                         "heading such as 第二局 would settle it)",
                         text_excerpt(aside->raw).text);
            aside->read = true;
        } else {
            reading_state_result(reading, interval->record, stated.result, aside->line);
            interval->result_index = interval->result_index < 0 ? i : interval->result_index;
            read_result(reading, aside);
        }
    }
}

// Remarks down to the result are on the last move, and those right below it are on the game.
static void keep_closing_remarks(const Interval *interval) {
    Reading *reading = interval->reading;
    bool has_result = interval->result_index >= 0;
    int end = interval->result_index + 1;
    while (end < interval->limit &&
           (!reading->asides[end].after_gap || (!interval->game_follows && !has_result)))
        end++;
    for (int i = 0; i < end; i++) { // one that says more than the result is a remark too
        StatedResult stated = result_of(&reading->asides[i]);
        reading->asides[i].read &= stated.result == RESULT_NONE || stated.bare;
    }
    note_last_move(reading, interval->record, has_result ? interval->result_index + 1 : end, true);
    if (has_result && gap_below(interval, end - 1))
        note_game(reading, interval->record, interval->result_index + 1, end);
}

void commentary_close(Commentary *margin, Reading *reading, Record *record, bool keep,
                      bool game_follows) {
    Interval interval = {margin, reading, record, 0, game_follows, -1};
    for (; interval.limit < reading->aside_count; interval.limit++) {
        const Aside *aside = &reading->asides[interval.limit];
        if (is_heading(aside) || (aside->before_move && !aside->after_move))
            break;
    }
    share_results(&interval);
    bool below = interval.result_index >= 0;
    if (margin->above != RESULT_NONE)
        reading_state_result(reading, record, margin->above, margin->above_line);
    if (below || margin->above != RESULT_NONE) {
        margin->results_above = !below;
        margin->results_below = below;
    }
    if (keep && !record->cut_short && interval.limit > 0)
        keep_closing_remarks(&interval);
    for (int i = 0; i < margin->details.tag_count; i++) {
        const RecordTag *tag = &margin->details.tags[i];
        if (*record_tag(record, tag->key) || !record_set_tag(record, tag->key, tag->value, NULL))
            reading_leave_out(reading, record->line_number);
    }
    record_destroy(&margin->details);
    reading_settle_asides(reading, game_follows ? interval.limit : reading->aside_count);
}
