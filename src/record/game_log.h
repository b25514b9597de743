// All that happened in a live game: positions set up, moves and declared results.
#pragma once

#include "record/record.h"

enum { MAX_SESSION_STEPS = MAX_GAME_PLIES };
#define MAX_CLOCK_MS (1000 * 3600 * 1000.0)

typedef enum { STEP_SET_UP, STEP_MOVE, STEP_DECLARE } StepKind;

typedef struct {
    StepKind kind;
    Rules rules; // in force when it was made
    union {
        Position position;
        Move move;
        Result result;
    };
    double clock_ms[2]; // just after it
} Step;

typedef struct {
    Rules rules; // in force now
    Step *steps; // the first sets up the start
    int step_count;
    int step_capacity;
    int current; // the last step in effect; those after it can be redone
} GameLog;

// Initialises `game` as the steps up to `last` leave it, checking each move.
bool game_log_replay(const GameLog *log, int last, Game *game, Error *error);
// `game` is as the steps in effect leave it.
Outcome game_log_outcome(const GameLog *log, const Game *game);

// Starts zeroed.
typedef struct {
    Record *items;
    int count;
    int capacity;
} RecordList;

void record_list_destroy(RecordList *list);

// Where a game takes several records, this tag numbers them from 1.
#define RECORD_PART_TAG "part"

// Initialises `list` with the steps in effect, as one record or more. A record has one start and
// one rule set, so a set-up begins another, and so does a change of rules when no one set allows
// all the moves. `names` are White's and Black's. On failure there is nothing to destroy.
bool game_log_records(const GameLog *log, const char *const names[2], RecordList *list,
                      Error *error);

// What a record calls a player who may have been given no name.
static inline const char *game_log_player_name(const char *name, bool is_engine) {
    return is_engine && !*name ? "jiuqi" : name;
}
