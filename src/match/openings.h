// Where the pairs of a match start: seeded random placements, or a list that the user gives.
#pragma once

#include "base/buffer.h"
#include "rules/game.h"

enum { MAX_OPENINGS = 100000, MAX_OPENINGS_BYTES = 128 << 20 };

typedef struct {
    Rules rules;
    uint64_t seed;
    int random_plies; // used while the list is empty
    Buffer texts;     // for each listed opening, its FEN and its moves, both ending in a NUL
    size_t *offsets;  // into `texts`, in a shuffled order
    int count, capacity;
    bool has_set_up_position;
} Openings;

void openings_init(Openings *openings, const Rules *rules, uint64_t seed, int random_plies);
void openings_destroy(Openings *openings);

// Whether the game is legal and still open under the match's rules, whatever its own were.
bool openings_can_play(const Openings *openings, const Game *game, Error *error);
// Lists such a game as it stands.
bool openings_add(Openings *openings, const Game *game, Error *error);

// Adds a line that is the same for two sets of openings only if they are.
void openings_describe(const Openings *openings, Buffer *out);

// Initialises `game`, even on failure, to the opening of a pair. A list is gone through in an order
// that the seed fixes, and then again.
bool openings_get(const Openings *openings, int pair, Game *game, Error *error);
