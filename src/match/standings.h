// The totals of a pairing, kept up as games finish in any order.
#pragma once

#include "base/statistics.h"
#include "match/referee.h"

// The two engines. Results are the first one's.
typedef enum { FIRST, SECOND } Seat;

typedef struct {
    int pairing;
    int index; // within it, from 0; games 2n and 2n + 1 are a pair
    const Game *game;
    int opening_plies;
    Ruling ruling;
} MatchGame;

typedef struct {
    int games;
    double points;
} Points;

// Games, whoever played them.
typedef struct {
    int games;
    int resumed; // how many of them an earlier run played
    int white_wins;
    int64_t plies;
    int finishes[FINISH_COUNT];
} GameTally;

// One engine's part in them.
typedef struct {
    int wins, draws, losses;
    Points by_colour[2];
    int forfeits[FORFEIT_COUNT];
    MoveStats move_stats[PERIOD_COUNT]; // without the resumed games
} EngineTally;

typedef struct {
    int8_t half_points; // the first engine's
    bool forfeited;
} GameScore;

typedef struct {
    GameTally tally;
    EngineTally engines[2]; // by seat
    Pairs pairs;
    uint64_t *hashes;  // by index; 0 for a game that is not played yet
    GameScore *scores; // likewise
    int planned;
} Standings;

// The first engine has White in the first game of each pair.
static inline Seat match_game_seat(int index, Colour colour) {
    return (index % 2 == 0) == (colour == WHITE) ? FIRST : SECOND;
}

// For a game that was not drawn.
static inline Colour match_game_loser(const MatchGame *played) {
    return played->ruling.result == RESULT_WHITE_WINS ? BLACK : WHITE;
}

// The first engine's: 0, 1 or 2.
static inline int match_game_half_points(const MatchGame *played) {
    if (played->ruling.result == RESULT_DRAW)
        return 1;
    return match_game_seat(played->index, match_game_loser(played)) == FIRST ? 0 : 2;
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

void game_tally_add(GameTally *sum, const GameTally *part);
void engine_tally_add(EngineTally *sum, const EngineTally *part);

// With both colours.
static inline Points engine_tally_points(const EngineTally *tally) {
    return (Points){tally->wins + tally->draws + tally->losses, tally->wins + tally->draws / 2.0};
}

// From 0 to 1; a half before any game.
static inline double points_share(Points points) {
    return points.games ? points.points / points.games : 0.5;
}
