// Games between UGI engines, several at a time. A tournament has many pairings, and a match is the
// case of one. See docs/match.md and docs/tournament.md.
#pragma once

#include "match/openings.h"
#include "match/standings.h"

enum { MAX_MATCH_GAMES = 1000000, MAX_MATCH_JOBS = 256 };

// Who meets whom. In a gauntlet the first engine meets each of the others.
typedef enum { MATCH_OF_TWO, MATCH_ROUND_ROBIN, MATCH_GAUNTLET } MatchKind;

typedef struct {
    MatchKind kind;
    PlayerSetup *players; // a match has two, by seat; a tournament's all have names
    int player_count;
    const char *roster_path; // the file that lists a tournament's engines
    const Openings *openings;
    Refereeing refereeing;
    const Sprt *sprt; // ends a match early; may be NULL
    int games;        // for each pairing
    int jobs;
    uint64_t seed;
} MatchSetup;

// Two engines that meet. The games with the same index in all pairings have the same opening.
typedef struct {
    int engines[2]; // by seat, as indices into the setup's players
    Standings standings;
    int next_game;
} Pairing;

// Plays one game at a time. It keeps two engines running, however many take part.
typedef struct {
    MatchPlayer players[2];
    Game game;
    MatchGame played;
} MatchWorker;

typedef struct Match Match;

// Hears of each finished game, on any thread but one call at a time. A failure ends the match.
typedef bool MatchListener(const Match *match, const MatchGame *played, void *context,
                           Error *error);

struct Match {
    const MatchSetup *setup;
    Introduction *introductions; // by engine
    Pairing *pairings;
    int pairing_count;
    MatchWorker *workers;
    int worker_count;
    atomic_bool over;
    MatchListener *listener;
    void *context;
};

int match_pairing_count(const MatchSetup *setup);

// Starts each engine, so that one that cannot play at all is an error rather than a run of losses.
// The match must then stay where it is. Destroy it even after a failure.
bool match_init(Match *match, const MatchSetup *setup, Error *error);
void match_destroy(Match *match);

// Plays until the last game, the end of the test or Ctrl-C. Games under way then do not count.
// Those that the standings hold already are not played again.
bool match_run(Match *match, MatchListener *listener, void *context, Error *error);

// Over all the pairings.
GameTally match_game_tally(const Match *match);
EngineTally match_engine_tally(const Match *match, int engine);
// How many of the games differ from the others of their pairing; -1 without memory.
int match_distinct_games(const Match *match);

static inline bool match_is_tournament(const Match *match) {
    return match->setup->kind != MATCH_OF_TWO;
}

static inline int match_engine_with(const Match *match, const MatchGame *played, Colour colour) {
    return match->pairings[played->pairing].engines[match_game_seat(played->index, colour)];
}

// What the engine calls itself.
static inline const char *match_engine_id(const Match *match, int engine) {
    const char *id = match->introductions[engine].name;
    return *id ? id : "unnamed";
}

// What messages call it: the name that it was given, or else its seat.
static inline const char *match_engine_label(const Match *match, int engine) {
    const char *name = match->setup->players[engine].name;
    return name ? name : tr(seat_name((Seat)engine));
}
