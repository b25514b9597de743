// The engines file, which lists a tournament's engines in YAML. See docs/tournament.md.
#pragma once

#include "match/player.h"
#include "match/ratings.h"

enum {
    ROSTER_FORMAT = 1,
    MAX_ENTRANT_OPTIONS = 64,
    MAX_ENTRANT_TEXT_BYTES = 4096, // of a command or an option's value, which every game repeats
    MAX_LIMIT_SECONDS = 1000000,
};

// Limits as a user gives them. 0 lifts one, and a negative one is left to the common limits.
typedef struct {
    int movetime_ms, depth, moves_to_go;
    int64_t nodes;
    double clock_s, increment_s;
} GivenLimits;

#define NO_GIVEN_LIMITS ((GivenLimits){-1, -1, -1, -1, -1, -1})

typedef struct {
    char *name;
    char *command; // NULL for this program
    struct {
        char *name, *value;
    } options[MAX_ENTRANT_OPTIONS];
    int option_count;
    GivenLimits limits;
    int line;
} Entrant;

typedef struct {
    Entrant *entrants; // from 2 to MAX_RATED_ENGINES
    int count;
} Roster;

// `encoding` may be NULL. Destroy the roster even after a failure.
bool roster_load(Roster *roster, const char *path, const char *encoding, Error *error);
void roster_destroy(Roster *roster);

// Whether the text can be an engine's name, in tables and saved games.
bool roster_check_name(const char *name, Error *error);
