// The totals of a match, kept up as games finish in any order.
#pragma once

#include "base/statistics.h"
#include "match/referee.h"

// The two engines. Results are the first one's.
typedef enum { FIRST, SECOND } Seat;

typedef struct {
    int index; // from 0; games 2n and 2n + 1 are a pair
    const Game *game;
    int opening_plies;
    Ruling ruling;
} MatchGame;

typedef struct {
    int games, wins, draws, losses;
    int white_wins;
    int64_t plies;
    Pairs pairs;
    int finishes[FINISH_COUNT];
    int forfeits[2][FORFEIT_COUNT];        // by seat
    MoveStats move_stats[2][PERIOD_COUNT]; // by seat
    uint64_t *hashes;                      // by index; 0 for a game that is not played yet
    int8_t *half_points;                   // likewise
    int planned;
    int resumed; // how many of the games an earlier run played; they are not in `move_stats`
} Standings;

// The first engine has White in the first game of each pair.
static inline Seat match_game_seat(int index, Colour colour) {
    return (index % 2 == 0) == (colour == WHITE) ? FIRST : SECOND;
}

// For a game that was not drawn.
static inline Seat match_game_loser(const MatchGame *played) {
    return match_game_seat(played->index,
                           played->ruling.result == RESULT_WHITE_WINS ? BLACK : WHITE);
}

// The first engine's: 0, 1 or 2.
static inline int match_game_half_points(const MatchGame *played) {
    if (played->ruling.result == RESULT_DRAW)
        return 1;
    return match_game_loser(played) == FIRST ? 0 : 2;
}

static inline const char *seat_name(Seat seat) {
    return seat == FIRST ? N_("first") : N_("second");
}

// The same for two games only if all their positions are. Never 0.
uint64_t match_game_hash(const Game *game);
// Orders two of those, for qsort().
int match_compare_hashes(const void *left, const void *right);
// How many of them differ, leaving out zeros; -1 without memory.
int match_count_distinct(const uint64_t *hashes, int count);

bool standings_init(Standings *standings, int planned, Error *error);
void standings_destroy(Standings *standings);
void standings_add(Standings *standings, const MatchGame *played);

// The first engine's share of the points; a half before any game.
double standings_score(const Standings *standings);
