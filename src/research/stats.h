// Figures over a collection of games, which are added one at a time and not kept.
#pragma once

#include "book/key.h"
#include "book/pattern.h"
#include "match/referee.h"
#include "match/statistics.h"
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
    uint8_t key[KEY_BYTES + 1]; // the book's, and the size of the board
    ResultTally tally;
    int64_t first_game; // whose moves these are,
    uint8_t *moves;     // as bytes_put_move() writes them
    size_t moves_size;
} OpeningTally;

// How a game ended is a Finish, or one of these.
enum { CLOSE_DECLARED = FINISH_COUNT, CLOSE_MISPRINT, CLOSE_UNFINISHED, CLOSE_COUNT };

// A zeroed one may be destroyed.
typedef struct {
    int plies; // of an opening
    ResultTally all;
    ResultTally endings[CLOSE_COUNT];
    int64_t total_plies;
    Rules rules;         // of the first game
    int64_t other_rules; // games under any other set

    PatternSet set;
    int64_t layouts; // games that have a full one
    // By side and id. Id 0 counts the layouts in which the side has any pattern.
    ResultTally patterns[2][BUILT_IN_PATTERNS + 1];

    OpeningTally *openings; // in order only after stats_sort()
    int opening_count, opening_capacity, merged_count;
} Stats;

bool stats_init(Stats *stats, int plies, Error *error);
void stats_destroy(Stats *stats);
// Changes nothing on failure.
bool stats_add(Stats *stats, const Record *record, Error *error);
// Lists each opening once, the commonest first. More games may be added afterwards.
void stats_sort(Stats *stats);

// Such as "stones", "adjudicated" or "declared".
const char *stats_ending_name(int ending);
void opening_tally_add_moves(Buffer *out, const OpeningTally *opening);
const Pattern *stats_pattern(const Stats *stats, int id);
// The share of the full layouts that hold a pattern.
ScoreEstimate stats_frequency(const Stats *stats, const ResultTally *pattern);

// stats_json.c: writes the object of docs/statistics.md piece by piece, since it may be large.
bool stats_write_json(Stats *stats, json_dump_callback_t write, void *context);
