// The `stage` format: a CSV row a game, `Stage[1]:W(G,7);…;Stage[2]:B(F,5)-O(H,5),TC:W(G,5);…`.
#include "record/formats/formats.h"

#include "base/text.h"

static bool scan_heading(const char **cursor) {
    const char *next = *cursor;
    if (!scan_word(&next, "Stage") || !scan_word(&next, "[") || scan_number(&next) < 0 ||
        !scan_word(&next, "]"))
        return false;
    scan_word(&next, ":");
    *cursor = next;
    return true;
}

// Other columns may come before the game.
const char *stage_find_game(const char *line) {
    if (*line == '#')
        return NULL;
    for (int i = 0; i < LOOKAHEAD_BYTES && line[i]; i++) {
        const char *next = line + i;
        if ((*next == 'S' || *next == 's') && scan_heading(&next))
            return find_nearby(next, '(') ? line + i : NULL;
    }
    return NULL;
}

// Returns what follows the move.
static const char *read_move(Builder *builder, const char *cursor) {
    size_t length = strcspn(cursor, ";");
    Excerpt text = text_excerpt_of(cursor, length);
    ScannedMove scanned;
    if (!builder_scan(builder, &cursor, NOTATION_STAGE, &scanned, text.text))
        return cursor + length;
    builder_add(builder, &scanned, MARK_NONE, text.text);
    return cursor;
}

void stage_read(RecordInput *input, Record *record) {
    const char *start = input_next_line(input);
    const char *cursor = start;
    Builder builder;
    builder_begin(&builder, input, record, &input->rules);
    while (!move_at_row_end(cursor)) {
        cursor = skip_any(cursor, " ,\"");
        if (*cursor == ';')
            cursor++;
        else if (!scan_heading(&cursor))
            cursor = read_move(&builder, cursor);
    }
    input_take(input, start, cursor);
    builder_finish(&builder);
}

void stage_write(Buffer *out, const Record *record) {
    buffer_add_text(out, "\"Stage[1]:");
    for (int ply = 0; ply < record->main.count; ply++) {
        if (ply == layout_plies(record))
            buffer_add_text(out, "Stage[2]:");
        notation_write_move(out, NOTATION_STAGE, &record->main.moves[ply].move,
                            record_mover(record, ply));
        buffer_add_char(out, ';');
    }
    buffer_add_text(out, "\"\n");
}
