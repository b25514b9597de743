// One move in the notations that operators and printed records use.
#pragma once

#include "base/buffer.h"
#include "record/format.h"
#include "rules/move.h"
#include "rules/position.h"

// Reads one move as typed, with or without its index, for the side to move in `position`:
//     FORMAT_MOVES, FORMAT_YAML   c6xe6xe4/l1
//     FORMAT_ABA                  B9：C6→E6→E4 TC-D6，E5 FC-L1
//     FORMAT_AMDO                 9,C5-E5-E3,d5,e4,l0;
//     FORMAT_STAGE                B(C,6)-O(E,6)-O(E,4),TC:W(D,6),W(E,5),FC:W(L,1)
// Full-width punctuation and either case will do. Jumped stones, if listed, must be those of the
// path. Legality is left to move_judge(), so the removals may still be missing.
bool notation_parse(RecordFormat format, const char *text, const Position *position, Move *move,
                    Error *error);

// Adds a move by `mover`, without an index or a closing semicolon.
void notation_write(Buffer *out, RecordFormat format, const Move *move, Colour mover);
