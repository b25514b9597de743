#include "research/stats.h"

#include "patterns/pattern_file.h"
#include "research/distinct_games.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

static void clear_figures(RuleSetStats *stats) {
    opening_list_destroy(&stats->openings);
    groups_destroy(&stats->groups);
    free(stats->shapes);
    *stats = (RuleSetStats){.options = stats->options,
                            .rules = stats->rules,
                            .records = stats->records,
                            .set = stats->set};
}

static bool prepare_shapes(RuleSetStats *stats, Error *error) {
    const ShapeSet *named = &stats->options->shapes;
    stats->shapes = calloc((size_t)named->count + 1, sizeof *stats->shapes);
    if (!stats->shapes)
        return error_out_of_memory(error);
    for (; stats->shape_count < named->count; stats->shape_count++) {
        ShapeTally *shape = &stats->shapes[stats->shape_count];
        shape->name = named->items[stats->shape_count].name;
        shape_matcher_init(&shape->matcher, &named->items[stats->shape_count], stats->rules.size,
                           SYMMETRY_COUNT);
    }
    return true;
}

// A shape counts if the full layout holds it, with its centre stones on or just after they come
// off. `last` is the number of placements.
static void add_shapes(RuleSetStats *stats, const Game *game, int last, Result result) {
    const Ply *placement = &game->plies[last - 1];
    Position full = placement->before;
    position_add_stone(&full, full.side, move_to(&placement->move));
    Position lifted = *game_position_at(game, last);
    lifted.phase = PHASE_LAYOUT; // for its symmetries
    for (int i = 0; i < stats->shape_count; i++) {
        ShapeTally *shape = &stats->shapes[i];
        unsigned holders =
            shape_holders(&shape->matcher, &full) | shape_holders(&shape->matcher, &lifted);
        for (Colour side = WHITE; side <= BLACK; side++)
            tally_add(&shape->by_side[side], result, holders >> side & 1);
    }
}

static void add_patterns(RuleSetStats *stats, const Game *game, Result result) {
    const Position *start = game_position_at(game, 0);
    int last = position_empty_count(start);
    if (start->phase != PHASE_LAYOUT || last > game->ply_count)
        return;
    // The stones alone count, whatever the rules then allow.
    Position full = *game_position_at(game, last);
    full.phase = PHASE_LAYOUT;
    stats->layouts++;
    add_shapes(stats, game, last, result);
    for (Colour side = WHITE; side <= BLACK; side++) {
        bool any = false;
        for (int i = 0; i < BUILT_IN_PATTERNS; i++) {
            if (pattern_status(&stats->set.items[i], &full, side).state == PATTERN_COMPLETE) {
                tally_add(&stats->patterns[side][pattern_id(&stats->set, i)], result, 1);
                any = true;
            }
        }
        tally_add(&stats->patterns[side][0], result, any);
    }
}

static int ending_of(const Record *record, const Game *game) {
    Outcome outcome = game_outcome(game);
    if (record->cut_short)
        return CLOSE_MISPRINT;
    if (record->result == RESULT_NONE)
        return CLOSE_UNFINISHED;
    if (outcome.result == record->result)
        return (int)outcome.ending;
    for (Finish finish = FINISH_ADJUDICATED; finish < FINISH_FORFEIT; finish++)
        if (strcmp(record_tag(record, "ending"), finish_name(finish)) == 0)
            return (int)finish;
    return CLOSE_DECLARED;
}

// A record's grade among its copies is how it ended, since the endings that say most come first.
static bool rule_set_stats_add(RuleSetStats *stats, const Record *record, Error *error) {
    BookGame opening;
    if (!book_game_from_record(&opening, record, "", (int[]){MAX_GAME_PLIES, MAX_GAME_PLIES},
                               error))
        return false;
    uint64_t rank =
        distinct_rank(copies_count(&stats->records), ending_of(record, &opening.replay));
    bool ok = (digest_set(&opening) || error_out_of_memory(error)) &&
              copies_add(&stats->records, &opening, rank, false, error);
    book_game_destroy(&opening);
    return ok;
}

static bool count_game(DistinctGame *distinct, void *context, Error *error) {
    RuleSetStats *stats = context;
    BookGame *game = &distinct->game;
    int ending = distinct->grade, plies = stats->options->plies;
    if (ending == CLOSE_MISPRINT && !game->cut_short) // only one of its copies was
        ending = game->result == RESULT_NONE ? CLOSE_UNFINISHED : CLOSE_DECLARED;
    if (!book_game_play_to(game, stats->rules.size * stats->rules.size) ||
        !book_game_play_to(game, plies))
        return error_out_of_memory(error);
    stats->copies += distinct->copies;
    stats->disputes += distinct->disputes;
    stats->total_plies += book_game_length(game);
    tally_add(&stats->all, game->result, 1);
    tally_add(&stats->endings[ending], game->result, 1);
    add_patterns(stats, &game->replay, game->result);
    return opening_list_add(&stats->openings, &game->replay, plies, game->result, distinct->number,
                            error) &&
           groups_add(&stats->groups, stats->options->by, game, plies, distinct->number, error);
}

static bool rule_set_stats_count(RuleSetStats *stats, Error *error) {
    clear_figures(stats);
    bool ok = prepare_shapes(stats, error) &&
              distinct_games_visit(&stats->records, &stats->rules, count_game, stats, error);
    opening_list_sort(&stats->openings);
    groups_sort(&stats->groups);
    return ok;
}

const char *stats_ending_name(int ending) {
    static const char *const NAMES[] = {"declared", "misprint", "unfinished"};
    return ending < CLOSE_DECLARED ? finish_name((Finish)ending) : NAMES[ending - CLOSE_DECLARED];
}

ScoreEstimate stats_frequency(const RuleSetStats *stats, const ResultTally *pattern) {
    return stats->layouts ? results_estimate(pattern->games, 0, stats->layouts - pattern->games)
                          : (ScoreEstimate){0, 0, 1};
}

bool stats_init(Stats *stats, int plies, Error *error) {
    *stats = (Stats){.options.plies = plies};
    return (plies >= 0 && plies <= MAX_STATS_PLIES) ||
           error_set(error, "an opening has from 0 to %d plies", MAX_STATS_PLIES);
}

void stats_destroy(Stats *stats) {
    for (int i = 0; i < stats->set_count; i++) {
        clear_figures(&stats->sets[i]);
        copies_destroy(&stats->sets[i].records);
    }
    free(stats->sets);
    shapes_destroy(&stats->options.shapes);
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
    if (!ARRAY_RESERVE(stats->sets, stats->set_capacity, stats->set_count + 1, error))
        return NULL;
    RuleSetStats *added = &stats->sets[stats->set_count++];
    *added = (RuleSetStats){.options = &stats->options, .rules = *rules};
    return patterns_add_built_in(&added->set, error) ? added : NULL;
}

bool stats_add(Stats *stats, const Record *record, Error *error) {
    RuleSetStats *set = set_for(stats, &record->start.rules, error);
    return set && rule_set_stats_add(set, record, error);
}

static int by_games_of_set(const void *left, const void *right) {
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
    qsort(stats->sets, (size_t)stats->set_count, sizeof *stats->sets, by_games_of_set);
    return true;
}
