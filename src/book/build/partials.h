// Games of which a book keeps too little to work their digest out again, as in format 1 or after
// stripping. Each is found by the digest that a whole record of it would have had.
#pragma once

#include "book/build/digest.h"

typedef struct Partial Partial;

// Starts zeroed. Note every partial game, then offer every other, then ask for digests.
typedef struct {
    Partial *items;
    int count, capacity;
    bool sorted;
    bool any_bare;
    GameImage image;
} Partials;

void partials_destroy(Partials *partials);

bool partials_note(Partials *partials, const BookGame *game, Error *error);
bool partials_offer(Partials *partials, const BookGame *game, Error *error);
// The digest under which the game with this one counts.
uint64_t partials_digest(Partials *partials, uint64_t digest);
