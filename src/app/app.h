// The page's whole back end: a game in play, a study, and the routes of docs/routes.md. It knows no
// socket. A front end passes each request to app_handle(), and calls app_update() in between.
#pragma once

#include "app/play_mode.h"
#include "app/request.h"
#include "app/study_mode.h"

typedef struct {
    EngineSetup engine;
    EngineWarning *warn; // hears what goes wrong without stopping the app; may be NULL
    const Game *opening; // of the first game; the study takes its rules
    SessionSettings settings;
    bool game_chosen;     // by the user, so the page must not turn to an unfinished one by itself
    const char *autosave; // NULL for the usual place
    bool no_autosave;
    bool resume; // the autosaved game, in place of `opening`
} AppOptions;

typedef struct {
    Engine *engine; // of the game in play
    PlayMode play;
    StudyMode study;
    bool opens_in_study;
} App;

// Makes the engines, in a zeroed app that must then stay where it is. Destroy it even on failure.
bool app_init(App *app, const AppOptions *options, Error *error);
void app_destroy(App *app);

// Starts or resumes the game, and opens the saved study.
bool app_start(App *app, const AppOptions *options, Error *error);
// Ends a running review or rollout, and saves the study. Fails if edits are lost.
bool app_finish(App *app, Error *error);

// Collects the engines' results and saves what is due. True if it is worth calling again within a
// few milliseconds.
bool app_update(App *app);

// routes.c
void app_handle(App *app, const HttpRequest *request, HttpReply *reply);
// practice.c: their `mode` is a `json_t **`, which on success is given the answer.
extern const Action PRACTICE_ACTIONS[];
