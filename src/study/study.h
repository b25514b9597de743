// A study: the games of a file, a place in each, and edits that can be undone.
#pragma once

#include "study/study_games.h"
#include "study/study_tree.h"

enum { MAX_STUDY_UNDOS = 200, MAX_STUDY_UNDO_BYTES = 64 << 20, MAX_DETAIL_BYTES = 1024 };

// An entry of the undo stack: the game's other text. Undo and redo both swap it with the current
// one.
typedef struct {
    int game;
    Buffer text;
    StudyPlace place;       // where the board goes with `text`
    StudyPlace other_place; // and with the text that it is swapped for
    StudyGames games;       // a correction swaps all the games instead; else it has none
} StudyEdit;

// Read the fields freely, and move about with the functions of study_tree.h that add nothing.
typedef struct {
    uint64_t id; // stays with the study when it is saved
    Buffer name; // of the file that it came from, if any
    bool edited; // since then

    StudyGames games;
    int game; // the one on the board, which is `record`
    Record record;
    StudyTree tree;

    // Counters for caches. They start at random, so they differ from one run to the next.
    uint64_t text_version;    // changes with every edit,
    uint64_t book_version;    // with moves, marks and summaries, but not with notes,
    uint64_t summary_version; // and with summaries alone

    StudyEdit edits[MAX_STUDY_UNDOS];
    int edit_count;
    int undo_count; // the edits after these can be redone
    bool typing;    // the last edit was to a note, and more of that note may join it
} Study;

// Takes over `games`, even on failure, and opens `game` at its place. NULL on failure.
Study *study_create(StudyGames *games, int game, const char *name, Error *error);
void study_destroy(Study *study);

// Whether there is nothing in it but an empty board.
bool study_is_blank(const Study *study);

// Brings the open game's entry in `games` up to date with the tree's place.
void study_remember_place(Study *study);
// Goes to the place where that game was left.
bool study_open_game(Study *study, int game, Error *error);
// Goes to a ply of the line that starts with `way` and takes no further variation. On failure the
// place stays.
bool study_go(Study *study, const char *way, int ply, Error *error);

// ---- Edits. One that fails changes nothing.

// As in study_tree.h.
bool study_play(Study *study, const Move *move, Error *error);
bool study_delete(Study *study, Error *error);
bool study_promote(Study *study, Error *error);

// Marks and notes the last move of `way` in any game, or with an empty way notes the game itself,
// and leaves the board where it is. Moves that the game lacks are added, so that no note is lost.
// NULL leaves the mark or the note as it is.
bool study_annotate(Study *study, int game, const char *way, const Mark *mark, const char *note,
                    Error *error);

// Has `change` work on the record of any game, as one edit, and leaves the board where it is. It
// may add to the record, but not take moves away.
typedef bool RecordChange(Record *record, void *context, Error *error);
bool study_edit_game(Study *study, int game, RecordChange *change, void *context, Error *error);

// Sets the open game's result and tags. `values` go with STUDY_DETAIL_KEYS; NULL leaves one alone.
bool study_set_details(Study *study, const char *const *values, Result result, Error *error);

// Reads the file again with one line replaced, as in correction.h, and goes to the move at which
// the changed game had stopped.
bool study_correct(Study *study, int line, const char *text, Error *error);

// Both go to the game and the place of the edit.
bool study_undo(Study *study, Error *error);
bool study_redo(Study *study, Error *error);
