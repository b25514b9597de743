// One game, as a book keeps it: who played, all its moves, and the start of them that counts. Every
// count in a book is worked out from these, which is how a game that comes twice, by whatever way,
// can count once.
#pragma once

#include "book/store/bytes.h"
#include "record/record.h"

enum { DIGEST_BYTES = 8 };

// The tags of a record that a book keeps, and then the file that it came from.
typedef enum {
    DETAIL_WHITE,
    DETAIL_BLACK,
    DETAIL_EVENT,
    DETAIL_DATE,
    DETAIL_ROUND,
    DETAIL_SOURCE
} GameDetail;
enum { TAG_DETAIL_COUNT = DETAIL_SOURCE, DETAIL_COUNT };
extern const char *const DETAIL_NAMES[DETAIL_COUNT];

// A zeroed one may be destroyed.
typedef struct {
    uint64_t digest; // tells the whole game from others; see digest.h
    Result result;
    int plies[2];                 // each colour's moves count among this many first plies
    Game game;                    // as far as either colour counts
    Buffer moves;                 // all that are known, as bytes_put_move() writes them
    bool cut_short;               // by a misprint
    Buffer details[DETAIL_COUNT]; // empty where unknown, as all are in format 1
    int source_line;              // 0 if unknown

    // Not stored:
    uint64_t played_digest; // what formats 1 and 2 knew its record by; 0 unless it came from one
    bool is_format_1;       // which did not say whether a game was cut short
} Opening;

void opening_destroy(Opening *opening);

// Initialises `opening` with the record's main line, but for its digests. `source` is its file, or
// "".
bool opening_from_record(Opening *opening, const Record *record, const char *source,
                         const int plies[2], Error *error);
// Initialises `record` with the tags, the result and all the moves. Destroy it even on failure.
bool opening_to_record(const Opening *opening, Record *record, Error *error);

// Cuts the game to the plies that count, and leaves out what a book with these rules may not hold.
void opening_trim(Opening *opening, const Rules *rules);

// Whether the move of this ply counts: for its colour, and the first time the game makes it.
bool opening_counts(const Opening *opening, int ply);

// Whether two records of one game give different results.
bool opening_disputes(const Opening *a, const Opening *b);
void opening_swap(Opening *a, Opening *b);
// Joins two records of one game, read but not played, into `opening`. Either may be changed. The
// source is that of the longer record, or with `other_is_newer` the other's, unless that
// is a mirror image.
void opening_join(Opening *opening, Opening *other, bool other_is_newer);

// Whether any of the first `count` details is known.
bool opening_has_details(const Opening *opening, int count);
// Leaves only the result, the digest and the moves that count.
void opening_strip(Opening *opening);

// Whether the game begins on the empty board.
bool opening_is_from_start(const Opening *opening);
// How many moves are known.
int opening_length(const Opening *opening);
// Whether they are fewer than a whole layout, so that its tags and result are part of its digest.
bool opening_is_short(const Opening *opening);
// Adds them all, with spaces between.
void opening_add_moves_text(const Opening *opening, Buffer *out);
// A hash of the starting position.
uint64_t opening_start_hash(const Opening *opening);

// The record's value. Its key is the digest.
void opening_encode(const Opening *opening, Buffer *out);
// Replaces `opening`, but leaves its game at the start, which is much quicker than playing it.
bool opening_read(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value);
// Plays on until the game has this many plies, or all its moves.
bool opening_play_to(Opening *opening, int plies);
// Reads, and plays the moves that count.
bool opening_decode(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value);
