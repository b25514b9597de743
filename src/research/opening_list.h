// Games counted by their opening: the position after so many plies, in any mirror image.
#pragma once

#include "base/buffer.h"
#include "book/store/key.h"
#include "research/tally.h"

typedef struct {
    uint8_t key[KEY_BYTES]; // the book's
    ResultTally tally;
    int64_t first_game; // whose moves these are,
    uint8_t *moves;     // as bytes_put_move() writes them
    size_t moves_size;
} OpeningTally;

// Starts zeroed.
typedef struct {
    OpeningTally *items;
    int count, capacity, merged_count;
} OpeningList;

void opening_list_destroy(OpeningList *list);
// Counts the game that comes `number`th, unless it is shorter than `plies` or was set up.
bool opening_list_add(OpeningList *list, const Game *game, int plies, Result result, int64_t number,
                      Error *error);
// Leaves one item for each opening, the commonest first.
void opening_list_sort(OpeningList *list);

void opening_tally_add_moves(Buffer *out, const OpeningTally *opening);
