// A position with the moves that led to it, which the draw rules need.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

enum { MAX_GAME_PLIES = 20000 };

typedef enum { RESULT_NONE, RESULT_WHITE_WINS, RESULT_BLACK_WINS, RESULT_DRAW } Result;
typedef enum {
    ENDING_NONE,
    ENDING_STONES,
    ENDING_BLOCKED,
    ENDING_REPETITION,
    ENDING_QUIET,
    ENDING_DALIANS,
    ENDING_COUNT
} Ending;

typedef struct {
    Result result;
    Ending ending;
} Outcome;

typedef struct {
    Position before;
    Move move;
} Ply;

typedef struct {
    Position position; // after the last move
    Ply *plies;
    int ply_count;
    int capacity;
} Game;

static inline Result result_won_by(Colour winner) {
    return winner == WHITE ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

void game_init(Game *game, const Position *start);
void game_destroy(Game *game);

// Replaces `copy`, which must have been initialised (or zeroed), and is unchanged on failure.
bool game_copy(Game *copy, const Game *original, Error *error);

// After `ply` moves, from 0 to `ply_count`.
const Position *game_position_at(const Game *game, int ply);

// These change nothing on failure. A draw does not stop them, since referees may rule otherwise:
// ask game_outcome() first where it should.
bool game_play(Game *game, const Move *move, Error *error);
// Move texts split by white space. The error says which move failed.
bool game_play_text(Game *game, const char *moves, Error *error);

// Takes back every move after the first `ply_count`.
void game_rewind(Game *game, int ply_count);

// How often the present position has stood, this time included.
int game_occurrences(const Game *game);

Outcome game_outcome(const Game *game);
// The same, for a caller that counts the occurrences by itself.
Outcome position_outcome(const Position *position, int occurrences);

// "stones", "dalians", "blocked", "repetition", "quiet" or "none".
const char *ending_name(Ending ending);
