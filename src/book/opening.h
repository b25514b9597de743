// The start of one game, as a book keeps it. Every count in a book is worked out from these, which
// is how a game that comes twice, by whatever way, can count once.
#pragma once

#include "book/bytes.h"
#include "record/record.h"

enum { DIGEST_BYTES = 8 };

// A zeroed one may be destroyed.
typedef struct {
    uint64_t digest; // tells the whole game from others
    Result result;
    int plies[2]; // each colour's moves count among this many first plies
    Game game;    // as far as either colour counts
} Opening;

void opening_destroy(Opening *opening);

// Initialises `opening` with the record's main line.
bool opening_from_record(Opening *opening, const Record *record, const int plies[2], Error *error);

// Cuts the game to the plies that count, and to those that a book with these rules may hold.
void opening_trim(Opening *opening, const Rules *rules);

// Whether the move of this ply counts: for its colour, and the first time the game makes it.
bool opening_counts(const Opening *opening, int ply);

// Joins two records of one game into `opening`. Either may be changed.
void opening_join(Opening *opening, Opening *other);

// Whether the game begins on the empty board.
bool opening_is_from_start(const Opening *opening);

// The record's value. Its key is the digest.
void opening_encode(const Opening *opening, Buffer *out);
// Replaces `opening`, playing the moves out.
bool opening_decode(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value);
