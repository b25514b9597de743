// Figures over a collection of games, by rule set. A game counts once however many copies it has.
#pragma once

#include "book/build/copies.h"
#include "match/referee.h"
#include "patterns/pattern.h"
#include "patterns/shape_file.h"
#include "patterns/shape_matcher.h"
#include "research/groups.h"

#include <jansson.h>

enum { USUAL_OPENING_PLIES = 4, MAX_STATS_PLIES = MAX_BOARD_SIZE * MAX_BOARD_SIZE };

typedef struct {
    int plies; // of an opening
    Grouping by;
    ShapeSet shapes; // to be counted as the patterns are
} StatsOptions;

typedef struct {
    const char *name;
    ShapeMatcher matcher;
    ResultTally by_side[2];
} ShapeTally;

// How a game ended is a Finish, or one of these.
enum { CLOSE_DECLARED = FINISH_COUNT, CLOSE_MISPRINT, CLOSE_UNFINISHED, CLOSE_COUNT };

typedef struct {
    const StatsOptions *options;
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
    ShapeTally *shapes;
    int shape_count;
    OpeningList openings;
    GroupList groups; // of players or events
} RuleSetStats;

enum { MAX_STATS_RULE_SETS = 32 };

// A zeroed one may be destroyed. It must stay where it is.
typedef struct {
    StatsOptions options; // the grouping and the shapes may be set at any time before a count
    RuleSetStats *sets;   // after stats_count(), at least one, and that with the most games first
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
// The share of the full layouts that hold a pattern or a shape.
ScoreEstimate stats_frequency(const RuleSetStats *stats, const ResultTally *pattern);
