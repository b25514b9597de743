// A game in `aba` moves whose labels name only the side: "白：G7 黑：H8". A number may start a
// line, but it counts rounds or rows, so only the turn can tell a move from a remark.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/parse/commentary.h"
#include "record/parse/prose.h"

enum { LINES_AHEAD = 8, HEADING_BYTES = 120 };

typedef struct {
    const char *start;
    const char *end;
    Colour colour;
    bool numbered;
    bool colon;
    bool readable;
    ScannedMove scanned;
    Mark mark;
    Error cause;
} UnnumberedEntry;

// Past the label, if a point follows it; or NULL.
static const char *scan_label(const char *cursor, UnnumberedEntry *entry) {
    entry->start = cursor = skip_any(cursor, ABA_PUNCTUATION);
    entry->numbered = scan_number(&cursor) >= 0;
    cursor = skip_any(cursor, " .,");
    if ((entry->colour = move_scan_side(&cursor)) == NO_COLOUR)
        return NULL;
    entry->colon = scan_word(&cursor, ":");
    cursor = skip_any(cursor, " ,");
    return ascii_isalpha(*cursor) && move_at_point(cursor) ? cursor : NULL;
}

static bool scan_entry(const char *cursor, UnnumberedEntry *entry) {
    if (!(entry->end = scan_label(cursor, entry)))
        return false;
    entry->readable =
        aba_scan_move(&entry->end, entry->colour, &entry->scanned, &entry->mark, &entry->cause);
    if (!entry->readable)
        entry->end += strlen(entry->end);
    return true;
}

bool unnumbered_is_move(const char *line) {
    UnnumberedEntry entry;
    return scan_label(line, &entry);
}

static bool at_side(const char *cursor) {
    UnnumberedEntry entry;
    return scan_label(cursor, &entry) && !entry.numbered;
}

static bool opens(const RecordInput *input, const UnnumberedEntry *entry) {
    const PointList *path = &entry->scanned.path;
    return entry->colour == WHITE && entry->readable && path->count == 1 &&
           input_is_centre(input, path->points[0]);
}

// Counts a game's first moves in `*found`, and returns whether the next line should be counted too.
// Where Black's first move has a number, the game is in plain `aba`.
static bool count_moves(const RecordInput *input, const char *line, int wanted, int *found) {
    for (UnnumberedEntry entry; *found < wanted && scan_entry(line, &entry); line = entry.end) {
        if (*found == 0 ? !opens(input, &entry)
                        : *found == 1 && (entry.colour != BLACK || entry.numbered))
            return false;
        ++*found;
    }
    return *found > 0 && *found < wanted;
}

const char *unnumbered_find_game(RecordInput *input, int least_moves) {
    const char *start = input->line;
    const char *limit = start + strnlen(start, HEADING_BYTES);
    if (!unnumbered_is_move(start)) {
        start = prose_find_heading(start, limit);
        while (start && start < limit && !(is_one_of(start[0], " :") && at_side(start + 1)))
            start++;
        if (!start || start++ == limit)
            return NULL;
    }
    int found = 0;
    if (count_moves(input, start, least_moves, &found)) {
        input_look_ahead(input, LINES_AHEAD);
        const char *line;
        while ((line = input_peek(input)) && count_moves(input, line, least_moves, &found))
            continue;
        input_rewind(input);
    }
    return found == least_moves ? start : NULL;
}

// Whether the entry only starts a remark, as in "黑A1更好".
static bool is_quoted(const Builder *builder, const UnnumberedEntry *entry) {
    if (!*skip_any(entry->end, ABA_PUNCTUATION) || unnumbered_is_move(entry->end))
        return false;
    if (entry->colour != builder->position.side)
        return true;
    if (entry->colon || entry->mark != MARK_NONE || (unsigned char)*entry->end < 0x80)
        return false;
    if (!builder->target->cut_short)
        input_warn(builder->input, input_line_number(builder->input),
                   "'%s' may be a move or a remark; it is kept as a note",
                   text_excerpt(entry->start).text);
    return true;
}

// Returns false where the next game starts.
static bool read_line(Builder *builder, const char *cursor, int *entries) {
    RecordInput *input = builder->input;
    for (UnnumberedEntry entry; scan_entry(cursor, &entry); cursor = entry.end) {
        bool lifts = *entries == layout_plies(builder->record) + 1;
        bool restarts = *entries > 1 && !lifts && opens(input, &entry);
        if (*entries > 0 && !(restarts && commentary_ends_game(input)) &&
            is_quoted(builder, &entry))
            break;
        if (restarts) {
            input_put_back(input, entry.start);
            return false;
        }
        ++*entries;
        input_take(input, entry.start, entry.end);
        commentary_between_moves(input, builder->target, true);
        Excerpt text = text_excerpt_of(entry.start, (size_t)(entry.end - entry.start));
        if (entry.readable)
            builder_add(builder, &entry.scanned, entry.mark, text.text);
        else
            builder_refuse(builder, input_line_number(input), text.text, entry.cause.message);
    }
    return true;
}

void unnumbered_read(RecordInput *input, Record *record) {
    Builder builder;
    builder_begin(&builder, input, record, &input->rules);
    int entries = 0;
    const char *line = input_next_line(input);
    while (line && read_line(&builder, line, &entries))
        line = builder_next_line(&builder);
    builder_finish(&builder);
}
