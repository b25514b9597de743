#include "research/ranking.h"

#include "base/buffer.h"
#include "match/standings.h"

#include <math.h>
#include <stdlib.h>

// A stopped game counts as the leader's chance of winning. The evaluation's chance of an upset is
// first multiplied by the *upset factor*, which the checked games measure. Before there are any it
// is about what it usually comes to, and it is taken never to exceed the limit.
static const double USUAL_UPSET_FACTOR = 0.6, MAX_UPSET_FACTOR = 3;
static const double USUAL_FACTOR_WEIGHT = 1; // as so many expected upsets

// Racing, as in successive elimination. Looking again and again finds differences by chance, so a
// move is dropped only when its number of games has doubled, and for a lead of this many deviations
// more than would make it real.
static const double DROPPING_DEVIATIONS = 1;
enum { LEAST_ROUNDS = 32, ROUNDS_BETWEEN_LOOKS = 8 };

void ranking_destroy(Ranking *ranking) {
    for (int i = 0; i < ranking->count; i++)
        free(ranking->candidates[i].hashes);
    free(ranking->candidates);
    *ranking = (Ranking){0};
}

bool ranking_add_move(Ranking *ranking, const Move *move, Error *error) {
    if (ranking->count == MAX_ROLLOUT_MOVES)
        return error_set(error, "a rollout compares at most %d moves", MAX_ROLLOUT_MOVES);
    if (!ARRAY_RESERVE(ranking->candidates, ranking->capacity, ranking->count + 1, error))
        return false;
    ranking->candidates[ranking->count++] = (RolloutMove){.move = *move};
    return true;
}

bool ranking_add_game(Ranking *ranking, int candidate, const PlayoutResult *game, Error *error) {
    RolloutMove *own = &ranking->candidates[candidate];
    if (!ARRAY_RESERVE(own->hashes, own->hash_capacity, game->number + 1, error))
        return false;
    while (own->hash_count <= game->number)
        own->hashes[own->hash_count++] = 0;
    if (own->hashes[game->number])
        return true;
    own->hashes[game->number] = game->hash ? game->hash : 1;
    ranking->games++;
    own->games++;
    own->stopped += game->stopped;
    own->results[game->half_points]++;
    own->chances[game->stopped ? game->chance : game->half_points * CHANCE_STEPS / 2]++;
    if (game->chance >= 0 && !game->stopped) {
        bool led = game->chance > CHANCE_STEPS / 2;
        ranking->checks[led ? game->half_points : 2 - game->half_points]++;
        ranking->expected_upsets += led ? CHANCE_STEPS - game->chance : game->chance;
    }
    return true;
}

static ScoreEstimate upset_factor(const Ranking *ranking) {
    const int *checks = ranking->checks;
    double expected = (double)ranking->expected_upsets / CHANCE_STEPS;
    double factor = (checks[0] + checks[1] / 2.0 + USUAL_UPSET_FACTOR * USUAL_FACTOR_WEIGHT) /
                    (expected + USUAL_FACTOR_WEIGHT);
    ScoreEstimate estimate = {fmin(factor, MAX_UPSET_FACTOR), 0, MAX_UPSET_FACTOR};
    if (expected > 0) {
        ScoreEstimate rate = results_estimate(checks[0], checks[1], checks[2]);
        double scale = (checks[0] + checks[1] + checks[2]) / expected;
        estimate.low = fmin(rate.low * scale, estimate.score);
        estimate.high = fmin(fmax(rate.high * scale, estimate.score), MAX_UPSET_FACTOR);
    }
    return estimate;
}

// The evaluation's chance of winning, with its chance of an upset scaled by the factor.
static double corrected_chance(int chance, double factor) {
    double upset = fmin(0.5, factor * int_min(chance, CHANCE_STEPS - chance) / CHANCE_STEPS);
    return 2 * chance == CHANCE_STEPS ? 0.5 : 2 * chance < CHANCE_STEPS ? upset : 1 - upset;
}

// The doubts from the luck of the games and from the upset factor add as squares.
static ScoreEstimate estimate_of(const RolloutMove *candidate, ScoreEstimate factor) {
    ScoreCount counts[CHANCE_STEPS + 1];
    int kinds = 0;
    double at_low = 0, at_high = 0; // how the score moves with the factor at either end
    for (int chance = 0; chance <= CHANCE_STEPS; chance++) {
        if (!candidate->chances[chance])
            continue;
        double score = corrected_chance(chance, factor.score);
        double share = (double)candidate->chances[chance] / candidate->games;
        counts[kinds++] = (ScoreCount){score, candidate->chances[chance]};
        at_low += share * (corrected_chance(chance, factor.low) - score);
        at_high += share * (corrected_chance(chance, factor.high) - score);
    }
    ScoreEstimate luck = score_estimate(counts, kinds);
    return (ScoreEstimate){
        luck.score, fmax(0, luck.score - hypot(luck.score - luck.low, fmin(at_low, at_high))),
        fmin(1, luck.score + hypot(luck.high - luck.score, fmax(at_low, at_high)))};
}

void ranking_list(const Ranking *ranking, RankedMove order[MAX_ROLLOUT_MOVES]) {
    ScoreEstimate factor = upset_factor(ranking);
    for (int i = 0; i < ranking->count; i++) {
        RankedMove ranked = {&ranking->candidates[i], estimate_of(&ranking->candidates[i], factor)};
        int place = i;
        for (; place > 0 && order[place - 1].estimate.score < ranked.estimate.score; place--)
            order[place] = order[place - 1];
        order[place] = ranked;
    }
}

// So many that all the pairs together stray further only one time in twenty (Bonferroni).
static double deviations_for_all_pairs(const Ranking *ranking) {
    double pairs = fmax(1, ranking->count * (ranking->count - 1) / 2.0), low = 0, high = 10;
    while (high - low > 1e-4) {
        double middle = (low + high) / 2;
        *(erfc(middle / sqrt(2)) > 0.05 / pairs ? &low : &high) = middle;
    }
    return high;
}

static ScoreEstimate lead_within(const RankedMove *better, const RankedMove *worse,
                                 double deviations) {
    ScoreEstimate a = better->estimate, b = worse->estimate;
    double lead = a.score - b.score, stretch = deviations / DEVIATIONS_95;
    return (ScoreEstimate){lead,
                           fmax(-1, lead - stretch * hypot(a.score - a.low, b.high - b.score)),
                           fmin(1, lead + stretch * hypot(a.high - a.score, b.score - b.low))};
}

ScoreEstimate ranking_lead(const Ranking *ranking, const RankedMove *better,
                           const RankedMove *worse) {
    return better == worse ? (ScoreEstimate){0}
                           : lead_within(better, worse, deviations_for_all_pairs(ranking));
}

// How many games each move that is still in has, or -1 if they have not all had as many.
static int ranking_rounds(const Ranking *ranking) {
    int rounds = -1;
    for (int i = 0; i < ranking->count; i++) {
        const RolloutMove *candidate = &ranking->candidates[i];
        if (candidate->dropped)
            continue;
        if (rounds >= 0 && candidate->games != rounds)
            return -1;
        rounds = candidate->games;
    }
    return rounds;
}

void ranking_drop_losers(Ranking *ranking) {
    int rounds = ranking_rounds(ranking);
    if (rounds < LEAST_ROUNDS || __builtin_popcount((unsigned)rounds) > 1)
        return;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(ranking, order);
    double deviations = deviations_for_all_pairs(ranking) + DROPPING_DEVIATIONS;
    const RankedMove *best = NULL;
    for (const RankedMove *ranked = order; ranked < order + ranking->count; ranked++) {
        if (!best && !ranked->candidate->dropped)
            best = ranked;
        if (best && lead_within(best, ranked, deviations).low > 0)
            ranking->candidates[ranked->candidate - ranking->candidates].dropped = true;
    }
}

double ranking_widest_reach(const Ranking *ranking) {
    ScoreEstimate factor = upset_factor(ranking);
    double reach = 0;
    for (int i = 0; i < ranking->count; i++) {
        if (ranking->candidates[i].dropped)
            continue;
        ScoreEstimate estimate = estimate_of(&ranking->candidates[i], factor);
        reach = fmax(reach, fmax(estimate.score - estimate.low, estimate.high - estimate.score));
    }
    return reach;
}

bool ranking_is_precise(const Ranking *ranking, double precision) {
    int rounds = ranking_rounds(ranking);
    return precision > 0 && rounds >= LEAST_ROUNDS && rounds % ROUNDS_BETWEEN_LOOKS == 0 &&
           ranking_widest_reach(ranking) <= precision;
}

int rollout_move_distinct_games(const RolloutMove *candidate) {
    return match_count_distinct(candidate->hashes, candidate->hash_count);
}
