#include "research/stats.h"

#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

bool stats_init(Stats *stats, int plies, Error *error) {
    *stats = (Stats){.plies = plies};
    return (plies >= 0 && plies <= MAX_STATS_PLIES) ||
           error_set(error, "an opening has from 0 to %d plies", MAX_STATS_PLIES);
}

void stats_destroy(Stats *stats) {
    for (int i = 0; i < stats->set_count; i++)
        rule_set_stats_destroy(&stats->sets[i]);
    free(stats->sets);
    *stats = (Stats){0};
}

static RuleSetStats *set_for(Stats *stats, const Rules *rules, Error *error) {
    // Counting before any game was added left a set without games.
    if (stats->set_count == 1 && copies_count(&stats->sets->records) == 0)
        stats->sets->rules = *rules;
    for (int i = 0; i < stats->set_count; i++)
        if (rules_equal(&stats->sets[i].rules, rules))
            return &stats->sets[i];
    if (stats->set_count == MAX_STATS_RULE_SETS) {
        error_set(error, "the games have more than %d rule sets", MAX_STATS_RULE_SETS);
        return NULL;
    }
    bool ok = ARRAY_RESERVE(stats->sets, stats->set_capacity, stats->set_count + 1, error) &&
              rule_set_stats_init(&stats->sets[stats->set_count], rules, stats->plies, error);
    return ok ? &stats->sets[stats->set_count++] : NULL;
}

bool stats_add(Stats *stats, const Record *record, Error *error) {
    RuleSetStats *set = set_for(stats, &record->start.rules, error);
    return set && rule_set_stats_add(set, record, error);
}

static int by_games(const void *left, const void *right) {
    const RuleSetStats *a = left, *b = right;
    if (a->all.games != b->all.games)
        return a->all.games > b->all.games ? -1 : 1;
    return strcmp(rules_text(&a->rules).text, rules_text(&b->rules).text);
}

bool stats_count(Stats *stats, Error *error) {
    Rules usual = rules_default();
    if (stats->set_count == 0 && !set_for(stats, &usual, error))
        return false;
    for (int i = 0; i < stats->set_count; i++)
        if (!rule_set_stats_count(&stats->sets[i], error))
            return false;
    qsort(stats->sets, (size_t)stats->set_count, sizeof *stats->sets, by_games);
    return true;
}
