// The opening explorer: what the engine's book, or the study's own games, say of the position.
#pragma once

#include "app/study_mode.h"
#include "book/build/import.h"
#include "book/find_games.h"

enum { DEFAULT_EXPLORER_GAMES = 20, MAX_EXPLORER_GAMES = 1000 };

typedef enum { EXPLORE_BOOK, EXPLORE_FILE } ExplorerSource;
extern const char *const EXPLORER_SOURCE_NAMES[]; // ends with NULL

// As docs/routes.md describes it, with the first `game_count` games. NULL on failure.
json_t *explorer_json(StudyMode *mode, ExplorerSource source, int game_count, Error *error);

// One game of a listing, to be opened as a new study. Starts zeroed, but for `before`.
typedef struct {
    int before; // games still to pass over
    Record record;
    Buffer source;
    int ply;
} WantedGame;

// A FoundGameVisitor for the listing, up to and with that game.
bool wanted_game_take(const FoundGame *visit, void *context, Error *error);
// Fails if the listing ended before game `index`.
bool wanted_game_open(WantedGame *wanted, StudyMode *mode, int index, Error *error);
void wanted_game_destroy(WantedGame *wanted);

// Opens one of the games that the engine's book lists here as a new study, at this position.
bool explorer_open_game(StudyMode *mode, int index, Error *error);

// Goes on with a move that the study's own games list here, in a main line or a variation. It turns
// to another game if this one lacks the move, and never edits one.
bool explorer_follow(Study *study, const Move *move, Error *error);
