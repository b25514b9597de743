// A match between two UGI engines: pairs of games, several at a time. See docs/match.md.
#pragma once

#include "match/openings.h"
#include "match/standings.h"

enum { MAX_MATCH_GAMES = 1000000, MAX_MATCH_JOBS = 256 };

typedef struct {
    PlayerSetup players[2]; // by seat
    const Openings *openings;
    Refereeing refereeing;
    const Sprt *sprt; // ends the match early; may be NULL
    int games;
    int jobs;
    uint64_t seed;
} MatchSetup;

typedef struct Match Match;

// Hears of each finished game, on any thread but one call at a time. A failure ends the match.
typedef bool MatchListener(const Match *match, const MatchGame *played, void *context,
                           Error *error);

// Plays one game at a time, with engines that stay from game to game.
typedef struct {
    MatchPlayer players[2]; // by seat
    Game game;
    MatchGame played;
} MatchWorker;

struct Match {
    const MatchSetup *setup;
    char names[2][PLAYER_NAME_SIZE]; // by seat, as the engines gave them
    MatchWorker *workers;
    int worker_count;
    int next_game;
    atomic_bool over;
    MatchListener *listener;
    void *context;
    Standings standings;
};

// Starts the engines, so that one that cannot play at all is an error rather than a run of losses.
// The match must then stay where it is. Destroy it even after a failure.
bool match_init(Match *match, const MatchSetup *setup, Error *error);
void match_destroy(Match *match);

// Plays until the last game, the end of the test or Ctrl-C. Games under way then do not count.
// Those that the standings hold already are not played again.
bool match_run(Match *match, MatchListener *listener, void *context, Error *error);
