// Games counted by player or by event.
#pragma once

#include "book/store/book_game.h"
#include "research/opening_list.h"

#include <jansson.h>

typedef enum { GROUP_BY_NOTHING, GROUP_BY_PLAYER, GROUP_BY_EVENT, GROUP_BY_RULES } Grouping;
// In that order, and then NULL.
extern const char *const GROUPING_NAMES[];

enum { FAVOURITE_OPENINGS = 3 };

typedef struct {
    Buffer name;        // as the first of its games spells it
    int64_t first_game; // the number of that
    ResultTally all;    // for White; a player counts as White, see result_as_white()
    // Only for a player, by the colour played:
    ResultTally by_colour[2];
    OpeningList openings[2];
} Group;

// Starts zeroed.
typedef struct {
    Group *items;
    int count, capacity;
    json_t *indexes; // a hash map from names in lower case, until the list is sorted
} GroupList;

void groups_destroy(GroupList *list);
// Counts the game that comes `number`th, which must have been played to the end of its opening of
// `plies`. Players without a name are left out.
bool groups_add(GroupList *list, Grouping by, const BookGame *game, int plies, int64_t number,
                Error *error);
// Puts the groups with the most games first. Nothing may be added afterwards.
void groups_sort(GroupList *list);
