// A note names points as its writer saw the board. Where it is shown on a mirror image of that
// board, a key says which points are meant. The note's own words stay, since "A1" may be a league.
#pragma once

#include "base/buffer.h"
#include "record/record.h"
#include "rules/symmetry.h"

// Adds " (Written for a mirror image: f7 is i7 here, g6 is h6.)", or nothing if `to_shown` moves
// no point that the note names.
void note_add_key(Buffer *out, const char *note, Symmetry to_shown, int size);

// Adds that to every note of a game, in its variations too.
bool record_add_note_keys(Record *record, Symmetry to_shown, Error *error);
