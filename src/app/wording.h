// The game in words, for the terminal and the browser.
#pragma once

#include "notation/move_entry.h"
#include "rules/game.h"
#include "search/search.h"

// "White" or "白方".
const char *wording_side(Colour colour);
const char *wording_level(int level);

// Adds a sentence that says why an entry is not yet a move: its fault, or what is still wanted.
void wording_add_entry(Buffer *out, Notation notation, const Position *position,
                       const MoveEntry *entry);

// Adds a sentence on how rows are counted, where that may be why an entry was refused.
void wording_add_row_hint(Buffer *out, Notation notation, int size, const MoveEntry *entry);

// Adds a sentence on who won and why.
void wording_add_outcome(Buffer *out, const Rules *rules, Outcome outcome);

// Adds a score for the side to move, with its chance of winning: "+0.00 (50%)", or "wins in 3".
void wording_add_score(Buffer *out, const SearchLine *line);

// Adds each mirror image that the move has in the position, as " = h7".
void wording_add_mirrors(Buffer *out, const Position *position, const Move *move);

// Adds each line by its ends, as in "a1-n1"; nothing if the move fills none.
void wording_add_filled_lines(Buffer *out, Notation notation, const Position *before,
                              const Move *move);

// Adds a sentence that names a side's dalians and says what follows; nothing if neither side leads.
void wording_add_dalians(Buffer *out, Notation notation, const Position *position);
