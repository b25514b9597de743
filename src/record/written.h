// A move as the amdo, aba and stage notations spell it. They do not say whether it is a jump or a
// flight, so it takes a position to make a Move of it. Internal to src/record.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

enum { NO_INDEX = -1, MAX_LISTED_POINTS = MAX_PATH_POINTS + MAX_REMOVALS };

typedef struct {
    int count;
    uint8_t points[MAX_LISTED_POINTS];
    uint8_t colours[MAX_LISTED_POINTS]; // NO_COLOUR where the notation does not say
} WrittenPoints;

typedef struct {
    int index;
    WrittenPoints path;
    WrittenPoints jumped;
    WrittenPoints removed;
    bool one_list; // as in amdo: `removed` starts with the jumped stones
} WrittenMove;

void written_init(WrittenMove *written);
bool written_add(WrittenPoints *list, Point point, Colour colour, Error *error);

// Checks that each stated colour is the right one when `mover` makes the move.
bool written_check_colours(const WrittenMove *written, Colour mover, Error *error);

// Checks the jumped stones against the path, and leaves the rest of legality to the caller.
bool written_resolve(const WrittenMove *written, const Position *position, Move *move,
                     Error *error);
