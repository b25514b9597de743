// One move of the `aba` format: `B9：C6→E6→E4 TC-D6，E5 FC-L1`. Internal to src/record.
#pragma once

#include "base/buffer.h"
#include "record/record.h"
#include "record/written.h"

// What may stand between two moves.
#define ABA_PUNCTUATION " ,;.\""

typedef struct {
    Colour colour;
    int index;
    bool colon;
    bool in_words; // "白3" or "White 3", as commentary too may call a move
} AbaLabel;

// Reads "B", "黑方" or the like; NO_COLOUR if there is none.
Colour aba_scan_side(const char **cursor);
// Reads the "B9:", "黑9：" or "9. B" before a move. The colon may be missing if a point follows, so
// "B9" alone is a point, not a label.
bool aba_scan_label(const char **cursor, AbaLabel *label);
// Whether the text starts like "G7" or "7G", be it on the board or not.
bool aba_at_point(const char *text);

// Reads one move, with its label if it has one, and moves `*cursor` past it.
bool aba_scan_move(const char **cursor, WrittenMove *written, Error *error);
// The same after a label, where "B2,B4" is a path.
bool aba_scan_body(const char **cursor, Colour mover, WrittenMove *written, Error *error);
Mark aba_scan_mark(const char **cursor);
// After a move there may be another, or a remark, but nothing that looks like more of this one.
bool aba_check_move_end(const char *cursor, Error *error);

void aba_write_move(Buffer *out, const Move *move);
