// Saves the games of a match as they finish, each with all that is needed to count it again. Each
// pairing of a tournament is saved as a match of its own.
#pragma once

#include "match/match.h"
#include "record/format.h"
#include "record/record.h"

enum { MAX_ARCHIVE_BYTES = 1 << 30 }; // of a file that a match adds to

// The settings that games must share to be one match. Each is a key of a saved game.
typedef enum {
    TERM_FIRST,
    TERM_SECOND,
    TERM_OPENINGS,
    TERM_REFEREE,
    TERM_FILES,
    TERM_COUNT
} MatchTerm;
extern const char *const MATCH_TERM_KEYS[TERM_COUNT];

// An engine's part of the terms.
typedef struct {
    Buffer description, files;
} EngineTerms;

// Each term is one line, for people to read.
typedef struct {
    const char *path;
    RecordFormat format;
    const Match *match;
    EngineTerms *engines;
    Buffer openings, referee;
    bool files_are_older; // than the archive; for games of release 1.1, which list no files
} Archive;

void archive_add_term(Buffer *out, const Archive *archive, int pairing, MatchTerm term);

// Whether a format keeps a game's start, settings and scores.
bool archive_keeps_all(RecordFormat format);

bool archive_add(const Archive *archive, const MatchGame *played, Error *error);

// How the file ends. Only YAML and PGN show that.
typedef struct {
    int64_t whole_length; // without its last game, if a crash has left that half written
    bool is_ours;         // it is UTF-8, and that length ends with a game just as we saved it
} ArchiveEnd;

bool archive_find_end(const Archive *archive, ArchiveEnd *end, Error *error);

// The index that archive_add() gave a game, or -1 for any other record.
int archive_game_index(const Record *record);
// The pairing that such a game belongs to, or -1 if its engines do not meet in this tournament.
int archive_game_pairing(const Archive *archive, const Record *record, int index);
// Reads back how the game ended. False if the record is not whole, as when a crash cut it short.
bool archive_game_ruling(const Record *record, Ruling *ruling);
