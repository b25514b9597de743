// A game as it is written down: who played, the moves, and marks, notes and variations.
#pragma once

#include "notation/notation.h"
#include "rules/game.h"

enum {
    MAX_VARIATION_DEPTH = 64,
    MAX_RECORD_MOVES = 100000, // variations included
    MAX_RECORD_TAGS = 100,
};

typedef struct RecordMove RecordMove;

// Moves that follow one another. Starts zeroed.
typedef struct {
    RecordMove *moves;
    int count;
    int capacity;
} RecordLine;

struct RecordMove {
    Move move;
    Mark mark;
    char *note;             // NULL if there is none
    RecordLine *variations; // each one starts with a move to play instead of this one
    int variation_count;
    int variation_capacity;
};

// "white", "black", "event", "date", "place", "duration", "note", or any other key but those that
// the YAML format uses itself: format, rules, fen, result and moves.
typedef struct {
    char *key;
    char *value;
} RecordTag;

// The tag in which an engine's game has a word for each ply; see record/annotation.h.
#define SCORES_TAG "scores"
// How the `event` of a match's game begins.
#define MATCH_EVENT_START "Engine match, game "

// All text is UTF-8. A zeroed Record may be destroyed.
typedef struct Record {
    Position start; // carries the rules
    RecordLine main;
    Result result; // RESULT_NONE is "unknown"
    RecordTag *tags;
    int tag_count;
    int tag_capacity;

    // Set by the reader:
    int line_number;       // where the game starts in its file
    bool cut_short;        // the main line stops before a bad move; the result is still as stated
    bool unfinished;       // its writing was broken off; see RecordOptions.keeps_unfinished
    struct Record *battle; // if an irregular layout filled the board: the game from there; or NULL
} Record;

void record_init(Record *record, const Position *start);
void record_destroy(Record *record);

// Initialises `record` with the game's moves and the result that the rules give.
bool record_from_game(Record *record, const Game *game, Error *error);
// Initialises `game` with the main line. On failure, neither leaves anything to destroy.
bool record_to_game(const Record *record, Game *game, Error *error);

// After the main line, whose moves must be legal; RESULT_NONE if the game could go on.
bool record_result_by_rules(const Record *record, Result *result, Error *error);

// Who moves at a ply, counted from 0.
Colour record_mover(const Record *record, int ply);

// Whether the game starts from another position than the empty board.
bool record_is_set_up(const Record *record);

// "" if the record has no such tag.
const char *record_tag(const Record *record, const char *key);
// Copies both; NULL or "" removes the tag.
bool record_set_tag(Record *record, const char *key, const char *value, Error *error);

// The key that a Chinese one stands for, such as "white" for 白方; or NULL.
const char *record_key_for(const char *chinese);

// These check neither legality nor depth. Each returns what it added, which stays in place until
// the next addition to the same line or move; or NULL.
RecordMove *record_line_add(RecordLine *line, const Move *move, Error *error);
RecordLine *record_move_add_variation(RecordMove *move, Error *error);
// Copies the note; NULL or "" removes it.
bool record_move_set_note(RecordMove *move, const char *note, Error *error);
void record_move_remove_variation(RecordMove *move, int index);
// Swaps the moves of `line` from `ply` on with variation `index` of the move there.
bool record_line_promote(RecordLine *line, int ply, int index, Error *error);
// Keeps the first `count` moves. With 0 it frees everything.
void record_line_truncate(RecordLine *line, int count);

// "white", "black", "draw" or "unknown".
const char *result_name(Result result);
// Takes those names in any case, the Chinese words, and scores such as 1-0.
bool result_parse(const char *text, Result *result);
