// The moves and notes of a game, variations included, by Zobrist key. With it the explorer finds a
// move among thousands of games without parsing them.
#pragma once

#include "rules/symmetry.h"
#include "study/study_tree.h"

#include <jansson.h>

// Half from the hash of the position before the move, and half from that of the one after.
typedef uint64_t MoveKey;

// Starts zeroed.
typedef struct {
    MoveKey *keys;
    int count, capacity;
    json_t *notes; // by key, in the order of the record; NULL if there is none
    uint64_t hash; // of the moves and their marks, but not of the notes
} MoveIndex;

// Replaces what the index holds. Without memory it lacks some moves.
void move_index_build(MoveIndex *index, const Record *record);
void move_index_destroy(MoveIndex *index);

bool move_index_has(const MoveIndex *index, MoveKey key);
// NULL if the move has none.
const char *move_index_note(const MoveIndex *index, MoveKey key);
// Goes to the move, from the start of the tree's main line. False if the record lacks it.
bool move_index_seek(StudyTree *tree, MoveKey key);

// The key of a move under each symmetry of the board.
typedef struct {
    MoveKey keys[SYMMETRY_COUNT];
    int count;
} MoveImages;

// Fails if the move is illegal.
bool move_images_init(MoveImages *images, const Position *position, const Move *move, Error *error);
