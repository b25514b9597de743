// jiuqi serve: the board in a browser.
#include "base/file.h"
#include "jiuqi/cli/engine_options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "jiuqi/serve/http.h"
#include "os/browser.h"
#include "os/interrupt.h"
#include "os/system.h"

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

static bool describes_new_game(const ServeArguments *arguments) {
    const Setup *setup = &arguments->setup;
    return setup->rules || setup->fen || setup->moves || arguments->movetime_ms ||
           arguments->depth || arguments->nodes || arguments->engine.has_seed;
}

static bool open_record(App *app, const ServeArguments *arguments, Error *error) {
    Buffer bytes = {0};
    bool ok = file_read(arguments->record, MAX_REQUEST_BYTES, &bytes, error) &&
              study_mode_open_file(&app->study, arguments->record, &bytes,
                                   arguments->setup.encoding, error);
    buffer_destroy(&bytes);
    return app->opens_in_study = ok;
}

static bool start_app(App *app, const ServeArguments *arguments, Error *error) {
    Game opening;
    AppOptions options = {.engine = arguments->engine,
                          .warn = cli_relay_warning,
                          .opening = &opening,
                          .settings = with_limits(session_default_settings(), arguments),
                          .game_chosen = describes_new_game(arguments),
                          .autosave = arguments->autosave,
                          .no_autosave = arguments->no_autosave,
                          .resume = arguments->resume};
    options.settings.seed = arguments->engine.seed;
    bool ok = setup_game(&arguments->setup, &opening, error) && app_init(app, &options, error);
    if (ok)
        setup_session_engine(&arguments->engine, app->play.session);
    ok = ok && app_start(app, &options, error) &&
         (!arguments->resume || amend_resumed(app->play.session, arguments, error)) &&
         (!arguments->record || open_record(app, arguments, error));
    game_destroy(&opening);
    return ok;
}

static void serve_until_interrupted(HttpServer *server, bool open_browser) {
    char address[sizeof "http://127.0.0.1:65535/"];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/", (uint16_t)server->port);
    puts(address);
    if (!cli_output_ok())
        return;
    if (open_browser && !browser_open(address))
        cli_warn("no browser could be started");
    cli_note("Open that address in a browser. Ctrl-C stops the server.");
    while (!interrupt_requested())
        http_poll(server, app_update(server->app) ? BUSY_WAIT_MS : IDLE_WAIT_MS);
}

// Another program may hold the usual port, and Windows may have reserved it.
static bool listen_on(HttpServer *server, int port, Error *error) {
    if (port != NO_PORT)
        return http_start(server, port, error);
    if (http_start(server, DEFAULT_PORT, NULL))
        return true;
    cli_note("port %d is not free, so another is used", DEFAULT_PORT);
    return http_start(server, 0, error);
}

static bool serve(App *app, const ServeArguments *arguments, Error *error) {
    HttpServer server = {.app = app};
    // The port first: if it is taken, no saved game has been touched.
    if (!listen_on(&server, arguments->port, error))
        return false;
    bool ok = start_app(app, arguments, error);
    if (ok)
        serve_until_interrupted(&server, arguments->open_browser);
    http_stop(&server);
    ok = ok && app_finish(app, error);
    app_destroy(app);
    return ok;
}

int command_serve(int argc, char **argv) {
    ServeArguments arguments = {.port = NO_PORT};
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
    setup_usual_variety(&arguments.engine);
    if (arguments.no_autosave && (arguments.resume || arguments.autosave))
        return cli_usage_error(&usage, "--no-autosave cannot go with --resume or --autosave");

    interrupt_catch();
    Error error;
    static App app; // too large for the stack
    return serve(&app, &arguments, &error) ? EXIT_DONE : cli_fail(&error);
}
