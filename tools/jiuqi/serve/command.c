// jiuqi serve: the board in a browser.
#include "app/routes.h"
#include "base/file.h"
#include "jiuqi/cli/engine_options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "jiuqi/serve/http.h"
#include "os/browser.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/system.h"
#include "session/session_file.h"

#include <stdlib.h>

enum {
    DEFAULT_PORT = 1414,
    NO_PORT = -1,

    BUSY_WAIT_MS = 3, // between looks at an engine that is working
    IDLE_WAIT_MS = 50
};

typedef struct {
    int port;
    Setup setup;
    EngineSetup engine;
    int movetime_ms;
    int depth;
    int64_t nodes;
    const char *autosave;
    bool no_autosave;
    bool resume;
    const char *record;
    bool open_browser;
} ServeArguments;

typedef struct {
    Engine *play;
    StudyEngines study;
} Engines;

static bool create_engines(Engines *engines, const ServeArguments *arguments, Error *error) {
    EngineSetup setup = arguments->engine;
    setup.hash_mb = setup.hash_mb ? setup.hash_mb : FITTING_HASH_MB;
    setup.threads = setup.threads ? setup.threads : FITTING_THREADS;
    engines->play = setup_engine(&setup, error);
    if (!engines->play)
        return false;
    setup.no_book = !engine_book(engines->play); // one warning about a bad book is enough
    StudyEngines *study = &engines->study;
    EngineSetup helper = {.no_book = true, .weights = setup.weights};
    study->position = setup_engine(&setup, error);
    study->played_move = study->position ? setup_engine(&helper, error) : NULL;
    study->graph = study->played_move ? setup_engine(&helper, error) : NULL;
    return study->graph != NULL;
}

// What the command line does not give stays as it is.
static SessionSettings with_limits(SessionSettings settings, const ServeArguments *arguments) {
    settings.movetime_ms = arguments->movetime_ms ? arguments->movetime_ms : settings.movetime_ms;
    settings.depth = arguments->depth ? arguments->depth : settings.depth;
    settings.nodes = arguments->nodes ? arguments->nodes : settings.nodes;
    return settings;
}

static bool amend_resumed(Session *session, const ServeArguments *arguments, Error *error) {
    SessionSettings settings = with_limits(*session_settings(session), arguments);
    if (arguments->engine.has_seed)
        settings.seed = arguments->engine.seed;
    if (!setup_amend_session(&arguments->setup, session, error))
        return false;
    session_configure(session, &settings);
    return true;
}

// The page would lose these options if it turned to an unfinished game by itself.
static bool describes_new_game(const ServeArguments *arguments) {
    const Setup *setup = &arguments->setup;
    return setup->rules || setup->fen || setup->moves || arguments->movetime_ms ||
           arguments->depth || arguments->nodes || arguments->engine.has_seed;
}

static bool start_play(PlayMode *play, const ServeArguments *arguments, const Game *opening,
                       Error *error) {
    SessionSettings settings = with_limits(session_default_settings(), arguments);
    settings.seed = arguments->engine.seed;
    setup_note_equipment(&arguments->engine, play->session);
    if (!session_new_game(play->session, &settings, opening, error))
        return false;
    if (arguments->autosave) {
        if (!(arguments->resume ? session_resume : session_autosave)(play->session,
                                                                     arguments->autosave, error))
            return false;
    } else if (!arguments->no_autosave &&
               !(arguments->resume ? session_resume_by_name
                                   : session_autosave_by_name)(play->session, "serve", error)) {
        if (arguments->resume)
            return false;
        cli_warn("%s; nothing will be saved (--autosave names another file)", error->message);
    }
    if (arguments->resume && !amend_resumed(play->session, arguments, error))
        return false;
    const char *path = session_autosave_status(play->session).path;
    play->resumable = path && !arguments->resume && session_file_is_unfinished(path);
    play->untouched = !describes_new_game(arguments);
    play->resumed = arguments->resume;
    return true;
}

// If the saved study is just what the file holds, it goes on from its place.
static bool open_record(StudyMode *mode, const ServeArguments *arguments, Error *error) {
    const char *path = arguments->record;
    RecordOptions options = {.rules = &mode->rules, .encoding = arguments->setup.encoding};
    Buffer bytes = {0};
    StudyGames games;
    bool ok = file_read(path, MAX_REQUEST_BYTES, &bytes, error) &&
              study_games_check_lines(path, &bytes, error) &&
              study_games_read(&games, path, &bytes, options, error);
    buffer_destroy(&bytes);
    if (!ok)
        return false;
    if (!study_games_equal(&games, &mode->study->games) ||
        !json_equal(games.warnings, mode->study->games.warnings))
        return study_mode_open(mode, &games, file_base_name(path), error);
    study_games_swap_sources(&games, &mode->study->games);
    study_games_destroy(&games);
    return true;
}

// What was saved can still be read in a folder that cannot be written.
static void find_kept(Site *site) {
    const char *path = session_autosave_status(site->play.session).path;
    Buffer usual = {0};
    Error error;
    if (!path && session_usual_path("serve", &usual, NULL))
        path = usual.data;
    if (path && !study_mode_autosave(&site->study, path, &error))
        cli_warn("%s; the file is kept, and the study starts empty", error.message);
    site->play.kept_beside = site->study.game_autosave.data;
    buffer_destroy(&usual);
}

static bool start_site(Site *site, const Engines *engines, const ServeArguments *arguments,
                       Error *error) {
    Game opening;
    if (!setup_game(&arguments->setup, &opening, error))
        return false;
    bool ok = play_mode_init(&site->play, engines->play, error) &&
              study_mode_init(&site->study, engines->study, &opening.position.rules, error) &&
              start_play(&site->play, arguments, &opening, error);
    game_destroy(&opening);
    if (ok && !arguments->no_autosave)
        find_kept(site);
    site->study.research.setup = (EngineSetup){.no_book = true,
                                               .weights = arguments->engine.weights,
                                               .threads = arguments->engine.threads};
    site->opens_in_study = arguments->record != NULL;
    return ok && (!arguments->record || open_record(&site->study, arguments, error));
}

static void serve_until_interrupted(HttpServer *server, Site *site, bool open_browser) {
    char address[sizeof "http://127.0.0.1:65535/"];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/", (uint16_t)server->port);
    puts(address);
    if (!cli_output_ok())
        return;
    if (open_browser && !browser_open(address))
        cli_warn("no browser could be started");
    cli_note("Open that address in a browser. Ctrl-C stops the server.");
    while (!interrupt_requested()) {
        play_mode_update(&site->play);
        study_mode_update(&site->study);
        bool busy = session_status(site->play.session).thinking || site->study.graph_busy;
        http_poll(server, busy ? BUSY_WAIT_MS : IDLE_WAIT_MS);
    }
}

// Another program may hold the usual port, and Windows may have reserved it.
static bool listen_on(HttpServer *server, int port, Site *site, Error *error) {
    if (port != NO_PORT)
        return http_start(server, port, routes_handle, site, error);
    if (http_start(server, DEFAULT_PORT, routes_handle, site, NULL))
        return true;
    cli_note("port %d is not free, so another is used", DEFAULT_PORT);
    return http_start(server, 0, routes_handle, site, error);
}

static bool serve(Site *site, const ServeArguments *arguments, Error *error) {
    HttpServer server;
    Engines engines = {0};
    // The port first: if it is taken, no saved game has been touched.
    if (!listen_on(&server, arguments->port, site, error))
        return false;
    study_books_sweep();
    bool ok =
        create_engines(&engines, arguments, error) && start_site(site, &engines, arguments, error);
    if (ok)
        serve_until_interrupted(&server, site, arguments->open_browser);
    http_stop(&server);
    research_conclude(&site->study.research, site->study.study);
    ok = ok && study_mode_save(&site->study, error);
    study_mode_destroy(&site->study);
    play_mode_destroy(&site->play);
    engine_destroy(engines.study.graph);
    engine_destroy(engines.study.played_move);
    engine_destroy(engines.study.position);
    engine_destroy(engines.play);
    return ok;
}

int command_serve(int argc, char **argv) {
    ServeArguments arguments = {.port = NO_PORT};
    arguments.engine.seed = (uint64_t)(clock_now_ms() * 1000); // each run differs, unless --seed
    const Option options[] = {
        OPTION_INT("--port", "N", &arguments.port, 0, UINT16_MAX,
                   "listen on this port (default 1414, or else a free one); 0 picks a free one"),
        OPTION_FLAG("--open", &arguments.open_browser, "show the page in the default browser"),
        OPTION_FLAG("--resume", &arguments.resume, "go on with the game in the autosave"),
        OPTION_TEXT("--autosave", "FILE", &arguments.autosave,
                    SYSTEM_IS_WINDOWS
                        ? N_("save here (default %LOCALAPPDATA%\\jiuqi\\serve.yaml)")
                        : N_("save the game here (default ~/.local/state/jiuqi/serve.yaml)")),
        OPTION_FLAG("--no-autosave", &arguments.no_autosave, "keep no autosave"),
        OPTIONS_SETUP(&arguments.setup),
        OPTION_FROM_ENCODING(&arguments.setup.encoding),
        OPTION_MOVETIME(&arguments.movetime_ms),
        OPTION_DEPTH(&arguments.depth),
        OPTION_NODES(&arguments.nodes),
        OPTIONS_ENGINE(&arguments.engine),
        OPTION_VARIETY(&arguments.engine),
        {0},
    };
    const Usage usage = {.command = "serve",
                         .synopsis = "[RECORD]",
                         .about =
                             N_("Serves a board for play and study to a browser on this machine, "
                                "and prints its address.\nA RECORD is opened for study."),
                         .options = options,
                         .max_operands = 1};
    if (cli_parse(&usage, argc, argv) == 1)
        arguments.record = argv[0];
    if (arguments.no_autosave && (arguments.resume || arguments.autosave))
        return cli_usage_error(&usage, "--no-autosave cannot go with --resume or --autosave");

    interrupt_catch();
    Error error;
    Site *site = calloc(1, sizeof *site);
    bool ok = site ? serve(site, &arguments, &error) : error_set(&error, "out of memory");
    free(site);
    return ok ? EXIT_DONE : cli_fail(&error);
}
