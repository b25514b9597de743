// Saves the games of a match as they finish, each with all that is needed to count it again.
#pragma once

#include "match/match.h"
#include "record/format.h"
#include "record/record.h"

// The settings that games must share to be one match. Each is a key of a saved game.
typedef enum { TERM_FIRST, TERM_SECOND, TERM_OPENINGS, TERM_REFEREE, TERM_COUNT } MatchTerm;
extern const char *const MATCH_TERM_KEYS[TERM_COUNT];

typedef struct {
    const char *path;
    RecordFormat format;
    const Match *match;
    Buffer terms[TERM_COUNT]; // one line each, for people to read
} Archive;

// Whether a format keeps a game's start, settings and scores.
bool archive_keeps_all(RecordFormat format);

bool archive_add(const Archive *archive, const MatchGame *played, Error *error);

// The index that archive_add() gave a game, or -1 for any other record.
int archive_game_index(const Record *record);
// Reads back how the game ended. False if the record is not whole, as when a crash cut it short.
bool archive_game_ruling(const Record *record, Ruling *ruling);
