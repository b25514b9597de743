// One game of the engine against itself, with the scores that training learns from.
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "record/record.h"
#include "search/search.h"

enum { SELFPLAY_NODES = 400, SELFPLAY_LAYOUT_NODES = 60 }; // the usual ones

typedef struct {
    Rules rules;
    uint64_t seed;
    uint64_t nodes;        // for a battle move
    uint64_t layout_nodes; // for a placement
    int depth;             // further limits for either; 0 is none
    int movetime_ms;
    int finish_percent; // of games are played to the end; the rest stop once they are decided
    int battle_plies;   // or after this many plies of battle; 0 is no limit
    int thin_percent;   // of games start from a battle with many stones already gone
    int battles;        // from each layout, for selfplay_battles()
    bool plays_best;    // makes no exploring moves

    SearchSignals *signals; // may be NULL
    double deadline_ms;     // by clock_now_ms(); 0 is none
} SelfplaySettings;

// By the signals, the deadline or Ctrl-C. A game that returns after that may be unfinished.
bool selfplay_is_halted(const SelfplaySettings *settings);

// Initialises `record`, even on failure. The game depends only on the settings, `number` and the
// search's weights and hash size.
bool selfplay_game(Search *search, const SelfplaySettings *settings, int64_t number, Record *record,
                   Error *error);

// Likewise one layout, and many battles from its stages, which are added to a block of
// train/battle_file.h.
bool selfplay_battles(Search *search, const SelfplaySettings *settings, int64_t number,
                      Buffer *block, Error *error);

// A game that goes on from a given one as well as the search can, yet differs with the seed.
typedef struct {
    const Game *before;
    Move move; // is played first
    Random random;
    bool finishes; // does not stop once it is decided

    // Set by playing:
    bool stopped;       // for being decided
    bool decided;       // at some point, even if it went on
    double lead_chance; // White's chance of winning at that point
} Playout;

// As selfplay_game(). Of the settings it takes the limits of the search, and when to halt.
bool selfplay_playout(Search *search, const SelfplaySettings *settings, Playout *playout,
                      Record *record, Error *error);
