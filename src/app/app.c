#include "app/app.h"

#include "session/session_file.h"

static const char AUTOSAVE_NAME[] = "serve";

bool app_init(App *app, const AppOptions *options, Error *error) {
    EngineSetup setup = options->engine;
    setup.hash_mb = setup.hash_mb ? setup.hash_mb : FITTING_HASH_MB;
    setup.threads = setup.threads ? setup.threads : FITTING_THREADS;
    study_books_sweep();
    app->engine = engine_from_setup(&setup, options->warn, error);
    if (!app->engine)
        return false;
    setup.no_book = !engine_book(app->engine); // one warning about a bad book is enough
    app->study.research.setup = (EngineSetup){
        .no_book = true, .weights = setup.weights, .threads = options->engine.threads};
    return play_mode_init(&app->play, app->engine, error) &&
           study_mode_init(&app->study, &setup, &options->opening->position.rules, error);
}

void app_destroy(App *app) {
    study_mode_destroy(&app->study);
    play_mode_destroy(&app->play);
    engine_destroy(app->engine);
}

static void warn(const AppOptions *options, const Error *warning) {
    if (options->warn)
        options->warn(NULL, warning->message);
}

// A usual place that cannot be written is only a warning, since the user did not ask for it.
static bool open_game_autosave(Session *session, const AppOptions *options, Error *error) {
    if (options->autosave)
        return (options->resume ? session_resume : session_autosave)(session, options->autosave,
                                                                     error);
    if (options->resume)
        return session_resume_by_name(session, AUTOSAVE_NAME, error);
    Error cause, warning;
    if (!session_autosave_by_name(session, AUTOSAVE_NAME, &cause)) {
        error_set(&warning, "%s; nothing will be saved (--autosave names another file)",
                  cause.message);
        warn(options, &warning);
    }
    return true;
}

// Without a `game_path` the folder cannot be written, but what was saved there can still be read.
static void open_study_autosave(App *app, const char *game_path, const AppOptions *options) {
    Buffer usual = {0};
    Error cause, warning;
    if (!game_path && session_usual_path(AUTOSAVE_NAME, &usual, NULL))
        game_path = usual.data;
    if (game_path && !study_mode_autosave(&app->study, game_path, &cause)) {
        error_set(&warning, "%s; the file is kept, and the study starts empty", cause.message);
        warn(options, &warning);
    }
    app->play.kept_beside = app->study.game_autosave.data;
    buffer_destroy(&usual);
}

bool app_start(App *app, const AppOptions *options, Error *error) {
    PlayMode *play = &app->play;
    if (!session_new_game(play->session, &options->settings, options->opening, error) ||
        (!options->no_autosave && !open_game_autosave(play->session, options, error)))
        return false;
    const char *path = session_autosave_status(play->session).path;
    play->resumable = path && !options->resume && session_file_is_unfinished(path);
    play->untouched = !options->game_chosen;
    play->resumed = options->resume;
    if (!options->no_autosave)
        open_study_autosave(app, path, options);
    return true;
}

bool app_finish(App *app, Error *error) {
    research_conclude(&app->study.research, app->study.study);
    return study_mode_save(&app->study, error);
}

bool app_update(App *app) {
    play_mode_update(&app->play);
    bool graph_busy = study_mode_update(&app->study);
    return graph_busy || session_status(app->play.session).thinking;
}
