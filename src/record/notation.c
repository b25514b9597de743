#include "record/notation.h"

#include "base/text.h"
#include "record/formats.h"

typedef struct {
    bool (*scan)(const char **cursor, WrittenMove *written, Error *error);
    void (*write)(Buffer *out, const Move *move, Colour mover);
} Notation;

// The formats that are left out use the project's own move text.
static const Notation NOTATIONS[FORMAT_COUNT] = {
    [FORMAT_AMDO] = {amdo_scan_move, amdo_write_move},
    [FORMAT_ABA] = {aba_scan_move, aba_write_move},
    [FORMAT_STAGE] = {stage_scan_move, stage_write_move},
};

static bool scan(RecordFormat format, const char **cursor, const Position *position, Move *move,
                 Error *error) {
    if (NOTATIONS[format].scan) {
        WrittenMove written;
        return NOTATIONS[format].scan(cursor, &written, error) &&
               written_resolve(&written, position, move, error);
    }
    MoveWord word;
    moves_next_word(cursor, &word);
    return move_parse(move, word.text, error);
}

bool notation_parse(RecordFormat format, const char *text, const Position *position, Move *move,
                    Error *error) {
    Buffer folded = {0};
    text_add_folded(&folded, text);
    const char *cursor = buffer_text(&folded);
    Move parsed;
    bool ok = buffer_check(&folded, error) && scan(format, &cursor, position, &parsed, error);
    cursor = skip_any(cursor, " ,;.");
    if (ok && *cursor)
        ok = error_set(error, "unexpected '%s' after the move", text_excerpt(cursor).text);
    if (ok)
        *move = parsed;
    buffer_destroy(&folded);
    return ok;
}

void notation_write(Buffer *out, RecordFormat format, const Move *move, Colour mover) {
    if (NOTATIONS[format].write)
        NOTATIONS[format].write(out, move, mover);
    else
        buffer_add_text(out, move_text(move).text);
}
