// The games of a collection that hold a shape, a pattern or a position, and what followed.
#pragma once

#include "book/build/copies.h"
#include "book/store/book.h"
#include "research/find_query.h"
#include "research/tally.h"

#include <jansson.h>

// In these tallies the holder counts as White; see result_as_white().
typedef struct {
    Move move; // as FindMatch has it, so MOVE_NONE stands for all moves elsewhere
    bool by_holder;
    char letter; // of the point on which it lands, if it is among the commonest; else 0
    ResultTally tally;
} Continuation;

typedef struct {
    int64_t games, copies; // searched, and not searched again
    int largest_size;      // of their boards
    ResultTally matches;
    Continuation *continuations; // the commonest first, and moves elsewhere last
    int continuation_count, continuation_capacity;
} FindSummary;

typedef struct {
    FindQuery query;
    // If set, it is given each matching record as that is added, copies too.
    bool (*keep)(const Record *record, void *context, Error *error);
    void *keep_context;

    Copies games[BOARD_SIZES];
    int64_t added;
    Rules first_rules;
    bool mixes_rules;

    // Set by finder_run():
    FindSummary summary;
    Sorter *matches;
} GameFinder;

// NULL on failure.
GameFinder *finder_create(const FindOptions *options, Error *error);
void finder_destroy(GameFinder *finder);

// `source` is the record's file, or "".
bool finder_add_record(GameFinder *finder, const Record *record, const char *source, Error *error);
bool finder_add_book(GameFinder *finder, const Book *book, Error *error);
// Takes a game that has been read but not played.
bool finder_add_game(GameFinder *finder, BookGame *game, Error *error);

// Searches all the games added so far, each once however many copies it has.
bool finder_run(GameFinder *finder, Error *error);
// Then visits the first `most` matches in the order of their sources, until `visit` fails.
typedef bool MatchVisitor(const BookGame *game, const FindMatch *match, void *context,
                          Error *error);
bool finder_visit(GameFinder *finder, int64_t most, MatchVisitor *visit, void *context,
                  Error *error);

// find_json.c: the objects of docs/json.md, or NULL without memory.
json_t *find_match_json(const BookGame *game, const FindMatch *match);
json_t *find_matches_json(GameFinder *finder, int64_t most, Error *error); // a list of those
json_t *find_summary_json(const GameFinder *finder);
