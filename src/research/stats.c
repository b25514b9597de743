#include "research/stats.h"

#include "base/numbers.h"
#include "book/store/bytes.h"
#include "os/interrupt.h"
#include "patterns/pattern_file.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

// Each game adds an opening, and equal ones are merged once the list has grown by half and by this.
enum { UNMERGED_OPENINGS = 1024 };

ScoreEstimate tally_score(const ResultTally *tally, Colour side) {
    return results_estimate(tally->by_result[result_won_by(side)], tally->by_result[RESULT_DRAW],
                            tally->by_result[result_won_by(colour_other(side))]);
}

static void tally_add(ResultTally *tally, Result result, int64_t games) {
    tally->games += games;
    tally->by_result[result] += games;
}

static void clear_figures(RuleSetStats *stats) {
    for (int i = 0; i < stats->opening_count; i++)
        free(stats->openings[i].moves);
    free(stats->openings);
    *stats = (RuleSetStats){
        .plies = stats->plies, .rules = stats->rules, .records = stats->records, .set = stats->set};
}

static int by_first_game(const OpeningTally *a, const OpeningTally *b) {
    return (a->first_game > b->first_game) - (a->first_game < b->first_game);
}

static int by_key(const void *left, const void *right) {
    const OpeningTally *a = left, *b = right;
    int order = memcmp(a->key, b->key, sizeof a->key);
    return order ? order : by_first_game(a, b);
}

static int by_games(const void *left, const void *right) {
    const OpeningTally *a = left, *b = right;
    return a->tally.games == b->tally.games  ? by_first_game(a, b)
           : a->tally.games > b->tally.games ? -1
                                             : 1;
}

// Sorts the openings by key, and adds up those that are equal.
static void merge_openings(RuleSetStats *stats) {
    OpeningTally *kept = stats->openings, *end = kept + stats->opening_count;
    qsort(kept, (size_t)stats->opening_count, sizeof *kept, by_key);
    for (OpeningTally *next = kept + 1; next < end; next++) {
        if (memcmp(kept->key, next->key, sizeof kept->key) != 0) {
            *++kept = *next;
            continue;
        }
        for (Result result = RESULT_NONE; result <= RESULT_DRAW; result++)
            tally_add(&kept->tally, result, next->tally.by_result[result]);
        free(next->moves);
    }
    stats->merged_count = stats->opening_count = (int)(kept + 1 - stats->openings);
}

static void sort_openings(RuleSetStats *stats) {
    if (!stats->opening_count)
        return;
    merge_openings(stats);
    qsort(stats->openings, (size_t)stats->opening_count, sizeof *stats->openings, by_games);
}

static bool add_opening(RuleSetStats *stats, const Game *game, Result result, int64_t number,
                        Error *error) {
    if (game->ply_count < stats->plies || !position_is_start(game_position_at(game, 0)))
        return true;
    if (stats->opening_count > stats->merged_count * 3 / 2 + UNMERGED_OPENINGS)
        merge_openings(stats);
    if (!ARRAY_RESERVE(stats->openings, stats->opening_capacity, stats->opening_count + 1, error))
        return false;
    Buffer moves = {0};
    for (int ply = 0; ply < stats->plies; ply++)
        bytes_put_move(&moves, &game->plies[ply].move);
    OpeningTally opening = {.first_game = number,
                            .moves = moves.failed ? NULL : malloc(moves.length + 1),
                            .moves_size = moves.length};
    if (opening.moves)
        memcpy(opening.moves, buffer_text(&moves), moves.length);
    buffer_destroy(&moves);
    if (!opening.moves)
        return error_out_of_memory(error);
    const Position *position = game_position_at(game, stats->plies);
    memcpy(opening.key, book_key(position).bytes, KEY_BYTES);
    tally_add(&opening.tally, result, 1);
    stats->openings[stats->opening_count++] = opening;
    return true;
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

// A record's rank among its copies is its number, and also carries how it ended.
static bool rule_set_stats_add(RuleSetStats *stats, const Record *record, Error *error) {
    BookGame opening;
    if (!book_game_from_record(&opening, record, "", (int[]){MAX_GAME_PLIES, MAX_GAME_PLIES},
                               error))
        return false;
    int64_t rank = copies_count(&stats->records) * CLOSE_COUNT + ending_of(record, &opening.replay);
    bool ok = (digest_set(&opening) || error_out_of_memory(error)) &&
              copies_add(&stats->records, &opening, (uint64_t)rank, false, error);
    book_game_destroy(&opening);
    return ok;
}

// The game whose copies are being joined.
typedef struct {
    RuleSetStats *stats;
    BookGame game;
    bool has_game;
    int64_t number;
    int ending;
} GameCount;

static bool count_joined_game(GameCount *count, Error *error) {
    if (!count->has_game)
        return true;
    RuleSetStats *stats = count->stats;
    BookGame *game = &count->game;
    int ending = count->ending;
    if (ending == CLOSE_MISPRINT && !game->cut_short) // only one of its copies was
        ending = game->result == RESULT_NONE ? CLOSE_UNFINISHED : CLOSE_DECLARED;
    if (!book_game_play_to(game, stats->rules.size * stats->rules.size) ||
        !book_game_play_to(game, stats->plies))
        return error_out_of_memory(error);
    stats->total_plies += book_game_length(game);
    tally_add(&stats->all, game->result, 1);
    tally_add(&stats->endings[ending], game->result, 1);
    add_patterns(stats, &game->replay, game->result);
    return add_opening(stats, &game->replay, game->result, count->number, error);
}

static bool take_record(BookGame *next, uint64_t rank, void *context, Error *error) {
    GameCount *count = context;
    int ending = (int)(rank % CLOSE_COUNT);
    if (count->has_game && next->digest == count->game.digest) {
        bool disputed = book_game_disputes(&count->game, next);
        count->stats->copies++;
        count->stats->disputes += disputed;
        if (!disputed) // the endings that say most come first
            count->ending = int_min(count->ending, ending);
        book_game_join(&count->game, next, false);
        return true;
    }
    if (!count_joined_game(count, error))
        return false;
    book_game_swap(&count->game, next);
    count->has_game = true;
    count->number = (int64_t)(rank / CLOSE_COUNT);
    count->ending = ending;
    return !interrupt_requested() || error_set(error, "interrupted");
}

static bool rule_set_stats_count(RuleSetStats *stats, Error *error) {
    clear_figures(stats);
    GameCount count = {.stats = stats};
    bool ok = copies_visit(&stats->records, &stats->rules, take_record, &count, error) &&
              count_joined_game(&count, error);
    book_game_destroy(&count.game);
    sort_openings(stats);
    return ok;
}

const char *stats_ending_name(int ending) {
    static const char *const NAMES[] = {"declared", "misprint", "unfinished"};
    return ending < CLOSE_DECLARED ? finish_name((Finish)ending) : NAMES[ending - CLOSE_DECLARED];
}

void opening_tally_add_moves(Buffer *out, const OpeningTally *opening) {
    for (Bytes rest = {opening->moves, opening->moves_size, false}; rest.size && !rest.failed;) {
        Move move = bytes_get_move(&rest);
        buffer_printf(out, "%s%s", move_text(&move).text, rest.size ? " " : "");
    }
}

const Pattern *stats_pattern(const RuleSetStats *stats, int id) {
    int index = 0;
    while (pattern_id(&stats->set, index) != id)
        index++;
    return &stats->set.items[index];
}

ScoreEstimate stats_frequency(const RuleSetStats *stats, const ResultTally *pattern) {
    return stats->layouts ? results_estimate(pattern->games, 0, stats->layouts - pattern->games)
                          : (ScoreEstimate){0, 0, 1};
}

bool stats_init(Stats *stats, int plies, Error *error) {
    *stats = (Stats){.plies = plies};
    return (plies >= 0 && plies <= MAX_STATS_PLIES) ||
           error_set(error, "an opening has from 0 to %d plies", MAX_STATS_PLIES);
}

void stats_destroy(Stats *stats) {
    for (int i = 0; i < stats->set_count; i++) {
        clear_figures(&stats->sets[i]);
        copies_destroy(&stats->sets[i].records);
    }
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
    if (!ARRAY_RESERVE(stats->sets, stats->set_capacity, stats->set_count + 1, error))
        return NULL;
    RuleSetStats *added = &stats->sets[stats->set_count++];
    *added = (RuleSetStats){.plies = stats->plies, .rules = *rules};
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
