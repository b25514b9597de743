// Figures over a collection of games, kept apart by rule set.
#pragma once

#include "research/rule_set_stats.h"

#include <jansson.h>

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
