// A cursor in a record's tree of variations: the line on show, a ply in it, and edits made there.
// A "way" is a path from the root as text, as in "g7 h8 2:a1 a2", where a1 starts variation 2.
#pragma once

#include "base/buffer.h"
#include "record/record.h"

// One ply of the line. Its alternatives are `line->moves[index]` (branch 0) and the first move of
// each of that one's variations (branch 1 and up).
typedef struct {
    RecordLine *line;
    int index;
    int branch;
    int depth; // how many variations deep `line` lies
} Fork;

// Starts zeroed.
typedef struct {
    Record *record;
    Game line; // from the start to the end of the variation that was last entered
    Fork forks[MAX_GAME_PLIES + 1];
    int ply;
} StudyTree;

// Starts on the main line of a record, which must outlive its use here. On failure the tree holds
// as much of that line as there was memory for.
bool study_tree_open(StudyTree *tree, Record *record, Error *error);
void study_tree_destroy(StudyTree *tree);

// The game up to the current ply. It shares the tree's memory: only read it.
Game study_tree_game(const StudyTree *tree);

// How many variations deep the last move played lies; 0 in the main line.
static inline int study_tree_depth(const StudyTree *tree) {
    return tree->forks[tree->ply].depth;
}

int fork_branch_count(const Fork *fork);
RecordMove *fork_move(const Fork *fork, int branch);
// Moves the fork past the move, and gives that. From a move that the record lacks on, it gives
// NULL.
const RecordMove *fork_follow(Fork *fork, const Move *move);

// Changes the line at the fork before move number `ply` (from 1), and goes to that move.
bool study_tree_take_branch(StudyTree *tree, int ply, int branch, Error *error);

// Follows a legal move if the record has it here, and else adds it and sets `*added`.
bool study_tree_play(StudyTree *tree, const Move *move, bool *added, Error *error);

// Adds the way of the line's first `plies` moves.
void study_tree_add_way(const StudyTree *tree, int plies, Buffer *out);
// Goes along a way from the start. It goes by the moves, so it finds them after a promotion
// too. At a move that the record lacks it fails, unless it may `add` it.
bool study_tree_follow(StudyTree *tree, const char *way, bool add, Error *error);
// Whether it would succeed without adding.
bool study_record_has_way(const Record *record, const char *way);

// Of the last move played or, at the start, of the game. NULL leaves the mark or the note alone.
const char *study_tree_note(const StudyTree *tree);
bool study_tree_annotate(StudyTree *tree, const Mark *mark, const char *note, Error *error);

// How many moves study_tree_delete() would take, variations included.
int study_tree_count_deleted(const StudyTree *tree);
// Deletes the last move played, with all that follows it. Like promoting, it keeps the result.
bool study_tree_delete(StudyTree *tree, Error *error);
// Swaps the variation that holds the last move played with the line that it branches from.
bool study_tree_promote(StudyTree *tree, Error *error);
