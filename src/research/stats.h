// Figures over a collection of games, by rule set. A game counts once however many copies it has.
#pragma once

#include "base/statistics.h"
#include "book/build/copies.h"
#include "book/store/key.h"
#include "match/referee.h"
#include "patterns/pattern.h"
#include "record/record.h"

#include <jansson.h>

enum { USUAL_OPENING_PLIES = 4, MAX_STATS_PLIES = MAX_BOARD_SIZE * MAX_BOARD_SIZE };

typedef struct {
    int64_t games;
    int64_t by_result[RESULT_DRAW + 1];
} ResultTally;

// The share of the points, over the games whose result is known.
ScoreEstimate tally_score(const ResultTally *tally, Colour side);

// All the games that reach one position or a mirror image of it.
typedef struct {
    uint8_t key[KEY_BYTES]; // the book's
    ResultTally tally;
    int64_t first_game; // whose moves these are,
    uint8_t *moves;     // as bytes_put_move() writes them
    size_t moves_size;
} OpeningTally;

// How a game ended is a Finish, or one of these.
enum { CLOSE_DECLARED = FINISH_COUNT, CLOSE_MISPRINT, CLOSE_UNFINISHED, CLOSE_COUNT };

typedef struct {
    int plies; // of an opening
    Rules rules;
    Copies records;
    PatternSet set;

    // The rest is set by stats_count().
    int64_t copies;   // records that are not counted, since another has their game
    int64_t disputes; // those among them that give another result than the first
    ResultTally all;
    ResultTally endings[CLOSE_COUNT];
    int64_t total_plies;
    int64_t layouts; // games that have a full one
    // By side and id. Id 0 counts the layouts in which the side has any pattern.
    ResultTally patterns[2][BUILT_IN_PATTERNS + 1];

    OpeningTally *openings; // the commonest first
    int opening_count, opening_capacity, merged_count;
} RuleSetStats;

enum { MAX_STATS_RULE_SETS = 32 };

// A zeroed one may be destroyed.
typedef struct {
    int plies;          // of an opening
    RuleSetStats *sets; // after stats_count(), at least one, and that with the most games first
    int set_count, set_capacity;
} Stats;

bool stats_init(Stats *stats, int plies, Error *error);
void stats_destroy(Stats *stats);
bool stats_add(Stats *stats, const Record *record, Error *error);
// Works the figures out. More games may be added afterwards.
bool stats_count(Stats *stats, Error *error);

// stats_json.c: writes the object of docs/json.md piece by piece, since it may be large.
bool stats_write_json(const Stats *stats, json_dump_callback_t write, void *context);

// Such as "stones", "adjudicated" or "declared".
const char *stats_ending_name(int ending);
void opening_tally_add_moves(Buffer *out, const OpeningTally *opening);
const Pattern *stats_pattern(const RuleSetStats *stats, int id);
// The share of the full layouts that hold a pattern.
ScoreEstimate stats_frequency(const RuleSetStats *stats, const ResultTally *pattern);
