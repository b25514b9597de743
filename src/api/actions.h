// A position as a network meets it: the choices of rules/choice.h under the fixed numbering of
// jiuqi.h, and its planes. Boards and batches both go through these.
#pragma once

#include "api/jiuqi.h"
#include "rules/movegen.h"

// Actions and planes lie on the full board, whatever the size.
enum { GRID_SIZE = 14, GRID_POINTS = GRID_SIZE * GRID_SIZE };
enum { ACTION_KIND_COUNT = JIUQI_ACTION_COUNT / GRID_POINTS };

_Static_assert((int)MAX_BOARD_SIZE <= GRID_SIZE, "every point needs a number");
_Static_assert(EAST == 0 && WEST == 1 && NORTH == 2 && SOUTH == 3, "jiuqi.h promises this order");

typedef uint16_t ActionNumber;

// The actions of a game, in the order in which they were taken.
typedef struct {
    ActionNumber *items;
    int count;
    int capacity;
} ActionList;

static inline int grid_number(Point point) {
    return point_row(point) * GRID_SIZE + point_column(point);
}

static inline Point action_point(int action) {
    return point_at(action % GRID_SIZE, action % GRID_POINTS / GRID_SIZE);
}

// Steps and hops have a heading. The kind of one that goes east, or 0 for any other kind.
static inline int action_kind_eastward(int kind) {
    if (kind < JIUQI_ACTION_STEP || kind >= JIUQI_ACTION_STOP)
        return 0;
    return kind < JIUQI_ACTION_HOP ? JIUQI_ACTION_STEP : JIUQI_ACTION_HOP;
}

// The kind of a choice of one point, which follows from the stage.
static inline int action_kind_of_point(const Position *position) {
    static const int KINDS[] = {[STAGE_START] = JIUQI_ACTION_FLY_TO,
                                [STAGE_CHAIN] = JIUQI_ACTION_STOP,
                                [STAGE_FLIGHT] = JIUQI_ACTION_FLY_FROM,
                                [STAGE_REMOVAL] = JIUQI_ACTION_REMOVE};
    return position->phase == PHASE_LAYOUT ? JIUQI_ACTION_PLACE : KINDS[position->turn.stage];
}

// actions.c. Whether the game is already over is for the caller to ask.

ActionNumber action_number(const Position *position, Choice choice);
// NO_CHOICE unless the action is legal. Takes any number.
Choice action_choice(const Position *position, int64_t action);
// Says why that gave NO_CHOICE, and returns false.
bool action_refuse(int64_t action, Error *error);
// The actions that make up a legal move. Returns how many.
int actions_of_move(const Position *position, const Move *move,
                    ActionNumber actions[MAX_MOVE_CHOICES]);

// planes.c

// Fills JIUQI_ACTION_COUNT entries.
void planes_write_mask(const Position *position, uint8_t *mask);
// Fills JIUQI_OBSERVATION_SIZE entries. `occurrences` is as game_occurrences() gives it.
void planes_write_observation(const Position *position, int occurrences, uint8_t *observation);
