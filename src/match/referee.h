// Plays one game between two engines, keeping their clocks and judging every move.
#pragma once

#include "match/player.h"
#include "rules/game.h"

typedef struct {
    double time_margin_ms; // how far a clock may be overdrawn on one move
    int decisive_score;    // a game ends once both engines see this lead; 0 is never
    int decisive_plies;    // ... for so many plies in a row
} Refereeing;

// The rules' own endings come first, with the values that they have in Ending.
typedef enum {
    FINISH_ADJUDICATED = ENDING_COUNT,
    FINISH_LENGTH, // a draw at MAX_GAME_PLIES
    FINISH_FORFEIT,
    FINISH_COUNT
} Finish;

// What one engine's moves in one period took.
typedef struct {
    int64_t moves;
    int64_t depth_sum;
    double total_ms;
    double longest_ms;
} MoveStats;

typedef struct {
    Result result; // RESULT_NONE if the game was abandoned
    Finish finish;
    Forfeit forfeit;                       // by the loser
    Error cause;                           // of the forfeit
    MoveStats move_stats[2][PERIOD_COUNT]; // by colour
    Buffer scores; // the engines' own, as the record's tag: see record/annotation.h
} Ruling;

// Plays `game` on from its opening. `players` is by colour. Fails only for want of memory.
// The caller destroys `ruling->scores`, even then.
bool referee_play(const Refereeing *refereeing, MatchPlayer *const players[2], uint64_t seed,
                  Game *game, Ruling *ruling, Error *error);

void move_stats_add(MoveStats *sum, const MoveStats *part);

static inline double move_stats_mean_ms(const MoveStats *stats) {
    return stats->moves ? stats->total_ms / (double)stats->moves : 0;
}

static inline double move_stats_mean_depth(const MoveStats *stats) {
    return stats->moves ? (double)stats->depth_sum / (double)stats->moves : 0;
}

const char *finish_name(Finish finish);
const char *period_name(Period period);
