// Study mode: a study (study/study.h), its autosave and the engine's view of it, behind
// /api/study.
#pragma once

#include "app/move_input.h"
#include "app/research.h"
#include "study/live_analysis.h"
#include "study/score_graph.h"
#include "study/study_book.h"
#include "study/study_file.h"

// A zeroed value may be destroyed.
typedef struct {
    Study *study;
    MoveInput input;
    Rules rules; // for records that name none

    Engine *engines[3]; // two for the analysis and one for the graph, as their searches overlap
    LiveAnalysis analysis;
    ScoreGraph *graph;
    StudyBookCache book_cache;
    Research research;
    bool engine_on;
    double polled_at_ms; // when the state was last asked for

    Buffer game_autosave; // the path that studies and games are kept beside; empty for none
    StudyFile file;
    bool save_due;
    double saved_at_ms; // or tried to
    Error save_error;   // its message is empty unless the last save failed
} StudyMode;

// `setup` is for the analysis of the position on the board.
bool study_mode_init(StudyMode *mode, const EngineSetup *setup, const Rules *rules, Error *error);
void study_mode_destroy(StudyMode *mode);

// From now on keeps the study beside a game's autosave, and goes on with the one that is there.
// If that cannot be read it fails, but the file is kept and saving works.
bool study_mode_autosave(StudyMode *mode, const char *game_autosave, Error *error);
// Saves what has changed. Fails only if edits remain unsaved.
bool study_mode_save(StudyMode *mode, Error *error);
// After an action: saves an edit at once, so that the reply can vouch for it, and a place soon.
void study_mode_save_soon(StudyMode *mode);

// These open another study. The one before is kept under a numbered name, with the results so far
// of its review or rollout; on failure it stays open.

// Takes over `games`.
bool study_mode_open(StudyMode *mode, StudyGames *games, const char *name, Error *error);
// A record file's bytes. If the study holds just that already, it goes on from its place.
bool study_mode_open_file(StudyMode *mode, const char *path, const Buffer *bytes,
                          const char *encoding, Error *error);
// As link_read() takes it.
bool study_mode_open_link(StudyMode *mode, const char *link, Error *error);
// A study or a game that app/kept.h lists.
bool study_mode_reopen(StudyMode *mode, const char *name, Error *error);

// Lets the engines work while someone is looking. True while the graph is being filled in.
bool study_mode_update(StudyMode *mode);

// study_actions.c: what can be posted to /api/study. Their mode is a StudyMode.
extern const Action STUDY_ACTIONS[];
// Adds the state's `place`, "STUDY/GAME/WAY". An action that gives it as "at" means that move,
// however late it arrives.
void study_add_address(const Study *study, Buffer *out);

// study_json.c: the state. A caller that holds the `games` of `known_version` gets null for them.
json_t *study_mode_json(StudyMode *mode, const char *known_version);

static inline const Position *study_mode_position(const StudyMode *mode) {
    return game_position_at(&mode->study->tree.line, mode->study->tree.ply);
}
