// A self-play game that ends with its layout. Each stone goes to the best of a few points that the
// policy suggests, and one brief search of the battle stands for the result. That takes about a
// fiftieth of the time of a whole game, and the layout's networks need millions of them.
#pragma once

#include "base/random.h"
#include "eval/network.h"
#include "search/search.h"

typedef enum {
    PLACED_SCORED = 1,   // the score holds
    PLACED_EXPLORES = 2, // the stone did not go to the best point found
    PLACED_WIDELY = 4    // so many points were tried that the policy can learn from the choice
} PlacedFlag;

typedef struct {
    uint8_t point;
    uint8_t flags;
    int16_t score; // of the best point found, for the side that places
} Placed;

typedef struct {
    int32_t size;
    Placed placed[MAX_BOARD_SIZE * MAX_BOARD_SIZE]; // size * size; the last has the battle's score
} QuickLayout;

// Most of the time goes to the placements, but only battles tell anything new. So a game comes
// with offshoots: the board is filled again from one of its early positions, as in a trial battle,
// and only the last placement has a score.
enum { QUICK_LAYOUTS_PER_GAME = 7 };

// `search` judges the battles, with so many nodes. The layouts depend on nothing but the arguments.
void quick_layouts_play(QuickLayout layouts[QUICK_LAYOUTS_PER_GAME], const Network *network,
                        Search *search, const Rules *rules, uint64_t nodes, Random random);
