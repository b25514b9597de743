// The alpha-beta search, as the rest of the program sees it. docs/architecture.md says how it
// works.
#pragma once

#include "eval/score.h"
#include "rules/game.h"

#include <stdatomic.h>
#include <stddef.h>

enum {
    MAX_DEPTH = 64,
    MAX_PV_MOVES = 24,
    MAX_MULTIPV = 200,    // enough to score every placement
    MAX_ONLY_MOVES = 600, // more than a position has choices
    MAX_THREADS = 64,
    FITTING_THREADS = -1, // the cores for a search by time, and one where nodes or depth limit it
    MAX_HASH_MB = 65536,
    DEFAULT_HASH_MB = 16,
    FITTING_HASH_MB = -1 // starts at the default, and grows to suit the limits and the machine
};

// The mover's clock.
typedef struct {
    bool running;
    double remaining_ms;
    double increment_ms;
    int moves_to_go; // 0 for the rest of the game
} SearchClock;

// The search ends at the first limit that it meets. 0 is no limit, so a zeroed value searches every
// move until it is stopped or reaches MAX_DEPTH.
typedef struct {
    int depth;
    uint64_t nodes;
    double movetime_ms;
    SearchClock clock;
    double overhead_ms;     // lost on every move outside the search, and kept back from the clock
    int multipv;            // how many best lines to find; at least one is
    const Move *only_moves; // search only these; any that are illegal are left out
    int only_move_count;    // at most MAX_ONLY_MOVES
    const Move *first_move; // tried first, if it is among those searched; may be NULL
    const Move *favoured;   // placements that a search by trials gives up only for a clear gain
    int favoured_count;
} SearchLimits;

// Set by any thread to steer a running search.
typedef struct {
    atomic_bool stop;
    atomic_bool pondering; // limits of time apply only from when this is cleared
} SearchSignals;

typedef struct {
    int score;
    double win_chance;
    int depth;
    int length;
    Move moves[MAX_PV_MOVES]; // whole legal moves, the first being the move to play
} SearchLine;

typedef struct {
    const SearchLine *lines; // best first; valid until this Search is next used
    int line_count;          // 0 only if there is no legal move
    uint64_t nodes;          // positions entered after a complete move
    double elapsed_ms;
    int hash_permille; // how full the table is
} SearchReport;

// Hears of each depth that is the deepest finished so far, and otherwise once a second. Any of the
// searching threads may call it, but one at a time.
typedef void SearchListener(const SearchReport *report, void *context);

typedef struct {
    const Game *game;
    SearchLimits limits;
    SearchSignals *signals;   // may be NULL
    SearchListener *listener; // may be NULL
    void *context;
} SearchRequest;

// What can be switched off, to measure its worth or to compare with plain minimax.
typedef enum {
    SEARCH_NEGASCOUT = 1,
    SEARCH_TABLE = 2,
    SEARCH_HISTORY = 4,
    SEARCH_PRUNING = 8, // reductions, and all else that can change the score
    SEARCH_QUIESCENCE = 16,
    SEARCH_TRIALS = 32, // battles that take the place of the tree in the layout
    SEARCH_EVERYTHING = 63
} SearchFeature;

// A hash table and the threads' memories. It runs one search at a time.
typedef struct Search Search;

// Zero is the default for each: DEFAULT_HASH_MB, one thread and the built-in weights.
typedef struct {
    int hash_mb, threads;
    const char *weights;
} SearchSetup;

Search *search_create(SearchSetup setup, Error *error);
void search_destroy(Search *search);

// On failure the old setting stays.
bool search_set_hash(Search *search, int megabytes, Error *error);
bool search_set_threads(Search *search, int threads, Error *error);
// NULL as the path gives the built-in weights.
bool search_set_weights(Search *search, const char *path, Error *error);
void search_set_features(Search *search, unsigned features);

// The static score, for the side to move.
int search_evaluate(const Search *search, const Position *position);

// Forgets all that earlier searches learned.
void search_clear(Search *search);

// Whether trial battles would take the place of the tree, as in most searches of the layout.
bool search_plays_trials(const Search *search, const SearchRequest *request);

// Returns when the search is over. It gives a move whenever there is one, even if stopped at once.
SearchReport search_run(Search *search, const SearchRequest *request);
