#include "book/store/notes.h"

#include "base/text.h"
#include "record/note_key.h"

#include <stdlib.h>
#include <string.h>

void notes_destroy(Notes *notes) {
    for (int view = 0; view < VIEW_COUNT; view++)
        free(notes->by_view[view]);
}

bool notes_any(const Notes *notes) {
    for (int view = 0; view < VIEW_COUNT; view++)
        if (notes->by_view[view])
            return true;
    return false;
}

// The symmetry that does one and then the other. No two take b1 to the same point.
static Symmetry compose(Symmetry first, Symmetry second) {
    Point b1 = point_at(1, 0);
    Point image = symmetry_point(second, MAX_BOARD_SIZE, symmetry_point(first, MAX_BOARD_SIZE, b1));
    Symmetry both = SYMMETRY_IDENTITY;
    while (symmetry_point(both, MAX_BOARD_SIZE, b1) != image)
        both++;
    return both;
}

Notes notes_turned(const Notes *notes, Symmetry turn) {
    Notes turned = {.by_view[VIEW_UNKNOWN] = notes->by_view[VIEW_UNKNOWN]};
    for (int view = 0; view < SYMMETRY_COUNT; view++)
        if (notes->by_view[view])
            turned.by_view[compose(symmetry_inverse(turn), (Symmetry)view)] = notes->by_view[view];
    return turned;
}

Symmetry notes_first_view(const Notes *notes, unsigned views) {
    for (Symmetry view = SYMMETRY_IDENTITY; views >> view; view++)
        if ((views >> view & 1) && notes->by_view[view])
            return view;
    return SYMMETRY_IDENTITY;
}

// Whether one of the lines of `text`, which may be NULL, is this one.
static bool has_line(const char *text, const char *line, size_t length) {
    for (const char *start = text; start; start = strchr(start, '\n')) {
        start += *start == '\n';
        if (strncmp(start, line, length) == 0 && (start[length] == '\n' || !start[length]))
            return true;
    }
    return false;
}

// Adds the lines that the note lacks, so that adding a file twice changes nothing.
static bool join_note(char **note, const char *addition, bool *cut, Error *error) {
    const char *old = *note ? *note : "";
    Buffer joined = {0};
    buffer_add_text(&joined, old);
    for (const char *line = addition; *line && joined.length <= MAX_NOTE_BYTES;) {
        size_t length = strcspn(line, "\n");
        if (line - addition > MAX_NOTE_BYTES) {
            *cut = true;
            break;
        }
        if (!*old || (length > 0 && !has_line(old, line, length))) {
            if (joined.length > 0)
                buffer_add_char(&joined, '\n');
            buffer_add(&joined, line, length);
        }
        line += length + (line[length] == '\n');
    }
    if (!buffer_check(&joined, error)) {
        buffer_destroy(&joined);
        return false;
    }
    size_t end = joined.length;
    if (end > MAX_NOTE_BYTES) {
        *cut = true;
        end = text_character_start(joined.data, MAX_NOTE_BYTES);
    }
    while (end > 0 && joined.data[end - 1] == '\n')
        end--;
    buffer_truncate(&joined, end);
    if (end == 0)
        buffer_destroy(&joined);
    free(*note);
    *note = joined.data;
    return true;
}

// The first of the views that show the very same position and move as this one.
static Symmetry first_equal_view(Symmetry view, unsigned mirrors) {
    Symmetry first = view;
    for (Symmetry mirror = SYMMETRY_IDENTITY; mirrors >> mirror; mirror++)
        if ((mirrors >> mirror & 1) && compose(mirror, view) < first)
            first = compose(mirror, view);
    return first;
}

// Building the records of an older book in again gives its notes a view, and the copies without one
// go.
static void drop_lines_of_known_view(Notes *notes) {
    char *unknown = notes->by_view[VIEW_UNKNOWN], *end = unknown;
    for (const char *line = unknown; *line;) {
        size_t length = strcspn(line, "\n"), whole = length + (line[length] == '\n');
        bool known = length == 0 && end == unknown;
        for (int view = 0; view < SYMMETRY_COUNT; view++)
            known |= has_line(notes->by_view[view], line, length);
        if (!known) {
            memmove(end, line, whole);
            end += whole;
        }
        line += whole;
    }
    while (end > unknown && end[-1] == '\n')
        end--;
    *end = '\0';
    if (end == unknown) {
        free(unknown);
        notes->by_view[VIEW_UNKNOWN] = NULL;
    }
}

bool notes_join(Notes *notes, const Notes *addition, unsigned mirrors, bool *cut, Error *error) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (!addition->by_view[view])
            continue;
        int into = view == VIEW_UNKNOWN ? view : (int)first_equal_view((Symmetry)view, mirrors);
        if (!join_note(&notes->by_view[into], addition->by_view[view], cut, error))
            return false;
    }
    if (notes->by_view[VIEW_UNKNOWN])
        drop_lines_of_known_view(notes);
    return true;
}

static void add_on_new_line(Buffer *out, const char *note) {
    buffer_printf(out, "%s%s", out->length > 0 ? "\n" : "", note);
}

void notes_add_plain(Buffer *out, const Notes *notes) {
    for (int view = 0; view < VIEW_COUNT; view++)
        if (notes->by_view[view])
            add_on_new_line(out, notes->by_view[view]);
}

// Adds what the points of a note written for a mirror image are here. It begins with the move,
// which the note need not name.
static void add_key(Buffer *out, const char *note, Symmetry view, const Move *move, int size) {
    Move written = symmetry_move(view, size, move);
    Buffer named = {0};
    buffer_printf(&named, "%s %s", move_text(&written).text, note);
    size_t start = out->length;
    note_add_key(out, buffer_text(&named), symmetry_inverse(view), size);
    if (out->length == start)
        buffer_printf(out, tr(" (Written for %s in a mirror image.)"), move_text(&written).text);
    out->failed |= named.failed;
    buffer_destroy(&named);
}

// A half turn moves every point, so a note names one if it needs a key under that turn.
static bool names_a_point(const char *note, int size) {
    Buffer key = {0};
    note_add_key(&key, note, SYMMETRY_HALF_TURN, size);
    bool names = key.length > 0 || key.failed;
    buffer_destroy(&key);
    return names;
}

// Warns, where it may matter, that a note of unknown view may be for a mirror image.
static void add_view_warning(Buffer *out, const char *note, const Position *position,
                             const Move *move, const Move *written) {
    int size = position->rules.size;
    unsigned others = ((1U << symmetry_count(position->phase)) - 1) & ~position_mirrors(position);
    // Several lines may have several authors, and a move on a diagonal is its own image.
    bool is_sure = written && !strchr(note, '\n') && !moves_mirror(move, move, others, size);
    if (written && !move_equal(written, move))
        buffer_printf(out, tr(" (Written for %s in a mirror image.)"), move_text(written).text);
    else if (!is_sure && names_a_point(note, size))
        buffer_add_text(out, tr(" (This may have been written for a mirror image.)"));
}

void notes_add_explained(Buffer *out, const Notes *notes, const Position *position,
                         const Move *move, const Move *written) {
    int size = position->rules.size;
    unsigned mirrors = move_own_mirrors(move, position_mirrors(position), size);
    for (int view = 0; view < VIEW_COUNT; view++) {
        const char *note = notes->by_view[view];
        if (!note)
            continue;
        add_on_new_line(out, note);
        if (view == VIEW_UNKNOWN)
            add_view_warning(out, note, position, move, written);
        else if (!(mirrors >> view & 1))
            add_key(out, note, (Symmetry)view, move, size);
    }
}
