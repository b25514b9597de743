// Reads a move as an operator types it: in any notation and case, with full-width punctuation, and
// with no more of a chain than tells it from the others. app/wording.h explains the outcome.
#pragma once

#include "notation/chains.h"
#include "notation/notation.h"
#include "rules/legality.h"

enum { MAX_ENTRY_CANDIDATES = MAX_CHAINS };

typedef enum {
    ENTRY_COMPLETE,     // `move` is legal
    ENTRY_OWES,         // `move` still lacks some of its `verdict.owed` removals
    ENTRY_AMBIGUOUS,    // several `candidates` fit
    ENTRY_ILLEGAL,      // `verdict` says what is wrong with `move`
    ENTRY_UNREADABLE,   // not a move in any notation
    ENTRY_WRONG_SIDE,   // labelled for the side that is not to move, as in "W12:"
    ENTRY_NO_CHAIN,     // no step, flight or chain joins the points
    ENTRY_WRONG_JUMPED, // no chain along the points jumps just the stones listed
    ENTRY_TOO_VAGUE,    // too many chains to look through: more landing points are needed
    ENTRY_CENTRE_LIFT   // a record's entry for lifting a centre stone, which happens by itself
} EntryStatus;

typedef struct {
    EntryStatus status;
    Move move; // in our coordinates, as are the candidates
    Verdict verdict;
    Move candidates[MAX_ENTRY_CANDIDATES]; // shortest first; each leaves a different board
    int candidate_count;
    bool more_candidates; // than are listed
    bool jump_also_fits;  // the text means a flight, but a chain joins the same two points
} MoveEntry;

// A label says which notation a text is in: "B9:" is `aba`, and "25," is `amdo`. Without one, the
// text is read in `notation.style`.
MoveEntry move_entry_read(const Position *position, Notation notation, const char *text);

// Judges a move whose path is settled, such as a chosen candidate.
MoveEntry move_entry_of_move(const Position *position, const Move *move);

// Adds the stones that `text` lists to a move that owes removals.
MoveEntry move_entry_add_removals(const Position *position, Notation notation, const Move *move,
                                  const char *text);
