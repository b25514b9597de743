#include "record/note_key.h"

#include "base/ascii.h"
#include "base/text.h"

// The x of a jump may stand next to a point, as in "c3xc5"; other letters and digits may not.
static bool joins_word(char character) {
    return ascii_isalnum(character) && ascii_tolower(character) != 'x';
}

void note_add_key(Buffer *out, const char *note, Symmetry to_shown, int size) {
    Buffer folded = {0}, pairs = {0};
    text_add_folded(&folded, note);
    Bitboard listed = BITBOARD_EMPTY;
    for (const char *next = buffer_text(&folded), *start = next; *next; next++) {
        const char *end = next;
        Point point = next > start && joins_word(next[-1]) ? NO_POINT : point_scan(&end);
        if (point == NO_POINT || joins_word(*end) || !point_on_board(point, size) ||
            bitboard_has(listed, point) || symmetry_point(to_shown, size, point) == point)
            continue;
        buffer_printf(&pairs, bitboard_any(listed) ? tr(", %s is %s") : tr("%s is %s here"),
                      point_text(point).text,
                      point_text(symmetry_point(to_shown, size, point)).text);
        listed |= bitboard_of(point);
    }
    if (bitboard_any(listed))
        buffer_printf(out, tr(" (Written for a mirror image: %s.)"), buffer_text(&pairs));
    out->failed |= folded.failed || pairs.failed;
    buffer_destroy(&pairs);
    buffer_destroy(&folded);
}

static bool with_key(Buffer *out, const char *note, Symmetry to_shown, int size, Error *error) {
    buffer_add_text(out, note);
    note_add_key(out, note, to_shown, size);
    return buffer_check(out, error);
}

static bool add_keys(RecordLine *line, Symmetry to_shown, int size, Error *error) {
    bool ok = true;
    for (int ply = 0; ok && ply < line->count; ply++) {
        RecordMove *move = &line->moves[ply];
        Buffer note = {0};
        ok = !move->note || (with_key(&note, move->note, to_shown, size, error) &&
                             record_move_set_note(move, note.data, error));
        buffer_destroy(&note);
        for (int i = 0; ok && i < move->variation_count; i++)
            ok = add_keys(&move->variations[i], to_shown, size, error);
    }
    return ok;
}

bool record_add_note_keys(Record *record, Symmetry to_shown, Error *error) {
    int size = record->start.rules.size;
    Buffer note = {0};
    bool ok = with_key(&note, record_tag(record, "note"), to_shown, size, error) &&
              record_set_tag(record, "note", note.data, error) &&
              add_keys(&record->main, to_shown, size, error);
    buffer_destroy(&note);
    return ok;
}
