// One move of the `aba` format: `B9：C6→E6→E4 TC-D6，E5 FC-L1`. Internal to src/record.
#pragma once

#include "base/buffer.h"
#include "record/written.h"

typedef struct {
    Colour colour;
    int index;
    bool colon;
    bool in_words; // "白3" or "White 3", as commentary too may call a move
} AbaLabel;

// Reads the "B9:", "黑9：" or "9. B" before a move. The colon may be missing if a point follows, so
// "B9" alone is a point, not a label.
bool aba_scan_label(const char **cursor, AbaLabel *label);
// Whether the text starts like "G7" or "7G", be it on the board or not.
bool aba_at_point(const char *text);

// Reads one move, with its label if it has one, and moves `*cursor` past it.
bool aba_scan_move(const char **cursor, WrittenMove *written, Error *error);
void aba_write_move(Buffer *out, const Move *move);
