// One game of the engine against itself, with the scores that training learns from.
#pragma once

#include "record/record.h"
#include "search/search.h"

typedef struct {
    Rules rules;
    uint64_t seed;
    uint64_t nodes;        // for a battle move
    uint64_t layout_nodes; // for a placement
    int finish_percent;    // of games are played to the end; the rest stop once they are decided
    int battle_plies;      // or after this many plies of battle; 0 is no limit
    int thin_percent;      // of games start from a battle with many stones already gone
    bool plays_best;       // makes no exploring moves
} SelfplaySettings;

// Initialises `record`, even on failure. The game depends only on the settings, `number` and the
// search's weights and hash size.
bool selfplay_game(Search *search, const SelfplaySettings *settings, int64_t number, Record *record,
                   Error *error);
