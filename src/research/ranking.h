// What the games of a rollout say about its moves: scores, intervals and real differences. It plays
// nothing. All results and chances are for the side that makes those moves.
#pragma once

#include "base/statistics.h"
#include "search/search.h"

enum { MAX_ROLLOUT_MOVES = MAX_MULTIPV, CHANCE_STEPS = 100 };

typedef struct {
    int number;      // among its move's games, from 0
    uint64_t hash;   // the same only for the same game
    int half_points; // 0, 1 or 2
    int chance;      // in CHANCE_STEPS, when the evaluation called it decided; or else -1
    bool stopped;    // at that point, so that `half_points` is only the evaluation's verdict
} PlayoutResult;

typedef struct {
    Move move;
    int games, stopped;
    int results[3];                // by half points
    int chances[CHANCE_STEPS + 1]; // how many games ended with each; certainty, if not stopped
    uint64_t *hashes;              // by the game's number; 0 where there is none
    int hash_count, hash_capacity;
    bool dropped;
} RolloutMove;

// Starts zeroed.
typedef struct {
    RolloutMove *candidates; // in the order of their adding
    int count, capacity;
    int games;
    // Games that were played on though decided show how far the evaluation can be trusted.
    int checks[3];       // by the half points of the side that led
    int expected_upsets; // among those, in CHANCE_STEPS
} Ranking;

void ranking_destroy(Ranking *ranking);
bool ranking_add_move(Ranking *ranking, const Move *move, Error *error);
// Passes over a game whose number the candidate has already.
bool ranking_add_game(Ranking *ranking, int candidate, const PlayoutResult *game, Error *error);

typedef struct {
    const RolloutMove *candidate;
    ScoreEstimate estimate;
} RankedMove;

// Lists the moves, best first.
void ranking_list(const Ranking *ranking, RankedMove order[MAX_ROLLOUT_MOVES]);

// By how much `better` leads `worse`. These intervals hold for all pairs of moves at once, and a
// lead is real if its interval is above 0.
ScoreEstimate ranking_lead(const Ranking *ranking, const RankedMove *better,
                           const RankedMove *worse);

// Call it after each game. Now and then it drops the moves that are clearly worse than the best.
void ranking_drop_losers(Ranking *ranking);
// The furthest that the interval of a move that is still in reaches from its score.
double ranking_widest_reach(const Ranking *ranking);
// Whether that is within `precision`, and this is the end of a round at which to look.
bool ranking_is_precise(const Ranking *ranking, double precision);

// How many of its games differ, or -1 without memory.
int rollout_move_distinct_games(const RolloutMove *candidate);
