// One game, as a book keeps it: who played, all its moves, and the start of them that counts. Every
// count in a book is worked out from these, which is how a game that comes twice, by whatever way,
// can count once.
#pragma once

#include "base/numbers.h"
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
    Game replay;                  // played as far as its reader asked; always has the start
    Buffer moves;                 // all that are known, as bytes_put_move() writes them
    bool cut_short;               // by a misprint
    Buffer details[DETAIL_COUNT]; // empty where unknown, as all are in format 1
    int source_line;              // 0 if unknown

    // Not stored:
    uint64_t played_digest; // unmirrored, as in formats 1 and 2; 0 unless the game is whole
    bool is_format_1;       // which did not say whether a game was cut short
} BookGame;

void book_game_destroy(BookGame *game);

static inline const Position *book_game_start(const BookGame *game) {
    return game_position_at(&game->replay, 0);
}

// How many first plies count for either colour.
static inline int book_game_counted_plies(const BookGame *game) {
    return int_max(game->plies[WHITE], game->plies[BLACK]);
}

// Initialises `game` with the record's main line, but for its digests. `source` is its file, or "".
bool book_game_from_record(BookGame *game, const Record *record, const char *source,
                           const int plies[2], Error *error);
// Initialises `record` with the tags, the result and all the moves. Destroy it even on failure.
bool book_game_to_record(const BookGame *game, Record *record, Error *error);

// Cuts the game to the plies that count, and leaves out what a book with these rules may not hold.
void book_game_trim(BookGame *game, const Rules *rules);

// Whether the move of this ply counts: for its colour, and the first time the game makes it.
bool book_game_counts(const BookGame *game, int ply);

// Whether two records of one game give different results.
bool book_game_disputes(const BookGame *a, const BookGame *b);
void book_game_swap(BookGame *a, BookGame *b);
// Joins two records of one game, read but not played, into `game`. Either may be changed. The
// source is that of the longer record, or with `other_is_newer` the other's, unless that
// is a mirror image.
void book_game_join(BookGame *game, BookGame *other, bool other_is_newer);

// Whether that join would leave the result of `game`, and the moves that count, as they are.
bool book_game_join_keeps_counts(const BookGame *game, const BookGame *other);

// Whether any of the first `count` details is known.
bool book_game_has_details(const BookGame *game, int count);
// Drops the folders of a full path, which format 2 kept. With `strip` it leaves only the result,
// the digest and the moves that count.
void book_game_redact(BookGame *game, bool strip);

// How many moves are known.
int book_game_length(const BookGame *game);
// Whether they are fewer than a whole layout, so that its tags and result are part of its digest.
bool book_game_is_short(const BookGame *game);
// Adds them all, with spaces between.
void book_game_add_moves_text(const BookGame *game, Buffer *out);

// The record's value. Its key is the digest.
void book_game_encode(const BookGame *game, Buffer *out);
// Replaces `game`, but leaves `replay` at the start, which is much quicker than playing it.
bool book_game_decode(BookGame *game, const Rules *rules, const uint8_t *digest, Bytes value);
// Plays on until the game has this many plies, or all its moves.
bool book_game_play_to(BookGame *game, int plies);
