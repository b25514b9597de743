// What a book tells an engine that is about to move.
#pragma once

#include "base/random.h"
#include "book/book.h"
#include "book/rating.h"
#include "rules/game.h"

enum { MAX_BOOK_VARIETY = 100 };

typedef enum {
    ADVICE_SEARCH, // search everything
    ADVICE_PLAY,   // play the one move, without searching
    ADVICE_FINISH, // search only these placements, which complete a pattern
    ADVICE_URGENT  // search these placements, or lose ground in the race
} AdviceKind;

typedef struct {
    AdviceKind kind;
    bool may_be_overruled; // by a search that finds a clearly better placement
    bool out_of_memory;    // so the book's moves could not be read
    int move_count;
    Move moves[MAX_REGION_POINTS]; // all legal
    Move first;                    // the book's choice, if its search was too small; or MOVE_NONE
    char reason[200];              // one line; empty for ADVICE_SEARCH
} Advice;

typedef struct {
    int variety; // with 0 the answer is always the same, and `random` is not used
    Random *random;
    const SearchSize *size; // of the search that the book would save; NULL trusts every score
} AdviceTerms;

Advice book_advise(const Book *book, const Position *position, const AdviceTerms *terms);
// The same for a game's last position. The book knows nothing of the way there, so it leaves to the
// search a move that may lead to a draw by repetition or by quiet moves.
Advice book_advise_in_game(const Book *book, const Game *game, const AdviceTerms *terms);
