// Compares moves by playing many games on from each. docs/rollouts.md gives the method.
//     RolloutSettings settings = rollout_defaults();
//     bool ok = rollout_init(&rollout, &game, &settings, error) &&
//               rollout_add_best_moves(&rollout, 4, error) &&
//               rollout_run(&rollout, NULL, NULL, error);
#pragma once

#include "base/buffer.h"
#include "base/fingerprint.h"
#include "base/shard.h"
#include "research/ranking.h"
#include "train/game_pool.h"

#include <jansson.h>

enum { MAX_ROLLOUT_GAMES = 1000000, USUAL_ROLLOUT_GAMES = 200, USUAL_CANDIDATES = 4 };

typedef struct {
    // Its seed, limits and signals count. With no limit there are self-play's usual nodes, and
    // `layout_nodes`, if 0, keeps its usual share of `nodes`.
    SelfplaySettings play;
    int games;        // for each move; 0 is the usual number, or with `seconds` or `precision` any
    double seconds;   // stops after this long; 0 is never
    double precision; // stops once no interval reaches further from its score; 0 is never
    bool keeps_all;   // drops no move
    bool plain;       // nor stops a game before its end
    Shard shard;
    int threads;         // 0 is one for each core; may be NO_THREADS
    int hash_mb;         // for each thread; may be 0
    const char *weights; // NULL for the built-in ones; must outlive the rollout
} RolloutSettings;

static inline RolloutSettings rollout_defaults(void) {
    return (RolloutSettings){.shard = WHOLE_RUN};
}

typedef struct Rollout Rollout;

// Hears of each game once it is counted, on any thread but one at a time. It may read the rollout
// and tag the record. If it fails, so does the rollout.
typedef bool RolloutListener(const Rollout *rollout, Record *record, void *context, Error *error);

// A zeroed one may be destroyed.
struct Rollout {
    Game game;
    RolloutSettings settings;
    char terms[256];     // the seed and the size of the search
    Fingerprint weights; // zeroed for games of the first format, which do not say
    Ranking ranking;
    double started_ms;

    // While it runs:
    RolloutListener *listener;
    void *context;
};

// Copies both. It fails if the game is over.
bool rollout_init(Rollout *rollout, const Game *game, const RolloutSettings *settings,
                  Error *error);
void rollout_destroy(Rollout *rollout);

// These name the moves to compare, and pass over the mirror images of those named already.
// Move texts split by spaces or commas:
bool rollout_add_moves(Rollout *rollout, const char *moves, Error *error);
// The best of a search, which is always the same:
bool rollout_add_best_moves(Rollout *rollout, int count, Error *error);

// Plays until a limit is met or the signals stop it. The ranking then holds what was played.
bool rollout_run(Rollout *rollout, RolloutListener *listener, void *context, Error *error);
// From 0 to 1, towards the nearest limit. With a precision it is as slow as rollout_json().
double rollout_progress(const Rollout *rollout);

// Counts a game that a listener was given, unless it is counted already. A zeroed rollout becomes
// that of the game, and can then take more games but not be run.
bool rollout_add_saved_game(Rollout *rollout, const Record *record, Error *error);

// rollout_report.c

// The object of docs/json.md, or NULL without memory. It takes about a millisecond a move.
json_t *rollout_json(const Rollout *rollout);
// Adds sentences, one a line, on which differences are real.
void rollout_add_verdict(Buffer *out, const Rollout *rollout);
