// Filled lines and leads in dalians in words, for the terminal and the browser.
#pragma once

#include "base/buffer.h"
#include "engine/highlights.h"
#include "notation/notation.h"

// Adds each line by its ends, as in "a1-n1"; nothing if the move fills none.
void highlights_add_lines(Buffer *out, Notation notation, const Position *before, const Move *move);

// Adds a sentence that names a side's dalians and says what follows; nothing if neither side leads.
void highlights_add_dalians(Buffer *out, Notation notation, const Position *position);
