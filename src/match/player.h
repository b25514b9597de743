// One engine in a match: a child process that is spoken to in UGI.
#pragma once

#include "base/process.h"
#include "match/engine_output.h"

#include <stdatomic.h>
#include <stdint.h>

enum { MAX_PLAYER_OPTIONS = 160, PLAYER_NAME_SIZE = 64 };

// Why an engine loses a game that the rules have not ended.
typedef enum {
    FORFEIT_NONE,
    FORFEIT_CRASH,
    FORFEIT_HANG,
    FORFEIT_TIME,
    FORFEIT_ILLEGAL,
    FORFEIT_COUNT
} Forfeit;

// 0 is no limit.
typedef struct {
    int movetime_ms;
    int depth;
    int64_t nodes;
    double clock_ms;
    double increment_ms;
    int moves_to_go; // the clock gains `clock_ms` again after every so many moves
} PlayerLimits;

typedef struct {
    char name[PLAYER_NAME_SIZE];
    const char *value;
    bool if_declared; // passed over for an engine that does not list it
} PlayerOption;

typedef struct {
    const char *name;                         // as the user gave it; may be NULL
    int line;                                 // in the engines file, if there is one
    const char *command;                      // NULL for this program
    PlayerOption options[MAX_PLAYER_OPTIONS]; // set in this order
    int option_count;
    PlayerLimits limits;
    double timeout_ms; // silence beyond a move's own time that counts as a hang
} PlayerSetup;

// What an engine says of itself when it starts.
typedef struct {
    char name[PLAYER_NAME_SIZE];       // from `id name`
    bool declares[MAX_PLAYER_OPTIONS]; // for each option of the setup
} Introduction;

// Starts zeroed but for the first two.
typedef struct {
    const PlayerSetup *setup;
    const atomic_bool *abandon; // once set, every wait fails at once; so it does after Ctrl-C
    Process process;
    Introduction introduction;
    bool takes_seed;
    int64_t lowest_seed, highest_seed;
    Error last_error; // its last `info string error`, if any
} MatchPlayer;

typedef struct {
    const char *move; // valid until the player is next used
    double elapsed_ms;
    EngineInfo info;
} Reply;

// The value that the engine is left with, or "".
const char *player_option_value(const PlayerSetup *setup, const char *name);

// Asks the engine to quit, and kills it if it does not.
void player_destroy(MatchPlayer *player);

// The next three explain a forfeit in `error`, and leave the engine stopped after one.

// Starts the engine and sets its options, unless it is running.
Forfeit player_start(MatchPlayer *player, Error *error);
// Starts the engine if need be. `seed` goes to its Seed option, unless the setup fixes that.
Forfeit player_new_game(MatchPlayer *player, uint64_t seed, Error *error);
// Sends `request`, whole lines of which the last is `go`, and waits for the move.
Forfeit player_think(MatchPlayer *player, const Buffer *request, double allowed_ms, Reply *reply,
                     Error *error);

bool player_abandoned(const MatchPlayer *player);

// "crash", "hang", "time", "illegal" or "none".
const char *forfeit_name(Forfeit forfeit);
