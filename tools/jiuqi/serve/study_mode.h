// Study mode: a record, a place in it and the engine's view of both, behind /api/study.
#pragma once

#include "jiuqi/serve/hand.h"
#include "jiuqi/serve/study_file.h"
#include "session/analyst.h"
#include "session/score_graph.h"
#include "session/study_tree.h"

// Large, so not for the stack. A zeroed value may be destroyed.
typedef struct {
    StudyFile file;
    StudyTree tree; // in one of the file's games
    Hand hand;
    Rules rules; // for records that name none

    Analyst analyst;
    ScoreGraph *graph;
    bool engine_on;
    bool graph_busy;
    double seen_at_ms; // when the state was last asked for

    bool edited;     // since the file was opened
    Record *unsaved; // a game with edits that the autosave lacks, or NULL
    double edited_at_ms;
    Buffer autosave;  // a path; empty for none
    Error save_error; // its message is empty unless the last save failed
} StudyMode;

// The engines must outlive the mode. One searches the position, and the other the whole game.
bool study_mode_init(StudyMode *study, Engine *for_position, Engine *for_graph, const Rules *rules,
                     Error *error);
void study_mode_destroy(StudyMode *study);

// Replaces the study with a record file's games. On failure the old ones stay.
bool study_mode_open(StudyMode *study, const char *name, const Buffer *bytes, const Rules *rules,
                     Error *error);

// Goes on with the game in `path`, if there is one, and keeps the last edited game there.
bool study_mode_autosave(StudyMode *study, const char *path, Error *error);
// Saves any edits now rather than in a moment.
bool study_mode_save(StudyMode *study, Error *error);

// Lets the engines work while someone is looking. Call it every few milliseconds.
void study_mode_update(StudyMode *study);

extern const Action STUDY_ACTIONS[];

json_t *study_mode_json(StudyMode *study, Language language);
