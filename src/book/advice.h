// What its books tell an engine that is about to move. The first with a move to play decides, and
// none plays a move that a book above it leaves out.
#pragma once

#include "base/random.h"
#include "book/rating.h"
#include "book/stack.h"
#include "rules/game.h"

enum {
    MAX_BOOK_VARIETY = 100,
    USUAL_BOOK_VARIETY = 50 // for games against people: only moves that are as good as equal
};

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
    const Book *book;      // that gave the move to play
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

// The race is for the patterns of the top book, of which there must be one.
Advice book_advise(const BookStack *stack, const Position *position, const AdviceTerms *terms);
// The same for a game's last position. The book knows nothing of the way there, so it leaves to the
// search a move that may lead to a draw by repetition or by quiet moves.
Advice book_advise_in_game(const BookStack *stack, const Game *game, const AdviceTerms *terms);

// The moves of a position that the engine does not even search: those that a book marks ? or ??,
// and those that its scores refute, unless a book above it would play them.
typedef struct {
    Position position;
    unsigned mirrors;
    BookEntry entry; // only those moves
} Exclusions;

// False, with none found, if memory runs out. Call exclusions_destroy() afterwards.
bool exclusions_find(Exclusions *exclusions, const BookStack *stack, const Position *position);
void exclusions_destroy(Exclusions *exclusions);

// Whether the move, or its mirror image in this position, is one of them.
bool exclusions_include(const Exclusions *exclusions, const Move *move);

// Lists every other legal move, and returns how many there are; or -1 if more than `most`.
int exclusions_list_others(const Exclusions *exclusions, Move *moves, int most);

// Adds "leaves out e5? f6?? g8 (refuted)".
void exclusions_explain(const Exclusions *exclusions, Buffer *out);
