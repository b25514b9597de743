// jiuqi play: starts or resumes a game, and runs its dialogue.
#include "base/text.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/commands.h"
#include "jiuqi/play/order.h"
#include "jiuqi/play/play_options.h"
#include "os/clock.h"
#include "os/interrupt.h"

static const char AUTOSAVE_NAME[] = "play";
static const double WAIT_MS = 1;

static bool self_play_is_over(const PlayTable *table) {
    return table_is_self_play(table) &&
           session_status(table->session).outcome.result != RESULT_NONE;
}

// False when it is time to leave.
static bool tick(void *context) {
    PlayTable *table = context;
    if (interrupt_requested() || table->quit)
        return false;
    if (table->offering_resume)
        return true;
    SessionEvent event = session_update(table->session);
    say_news(table);
    announce_event(table, &event);
    return cli_output_ok() && !self_play_is_over(table);
}

static void prompt(Buffer *out, void *context) {
    add_prompt(out, context);
}

// A script cannot see when the engine has moved, so its next line waits for that.
static bool await_engine(PlayTable *table) {
    while (tick(table)) {
        SessionStatus status = session_status(table->session);
        if (console_is_interactive(table->console) || !(status.thinking || status.hinting))
            return true;
        clock_sleep_ms(WAIT_MS);
    }
    return false;
}

// The likeliest reason for an unfinished game is a crash, after which --resume was forgotten.
static bool offer_resume(PlayTable *table, const char *path) {
    static const char *const ANSWERS[] = {"y", "n", "yes", "no", "是", "否", "", NULL};
    if (!console_is_interactive(table->console) || !session_file_is_unfinished(path))
        return false;
    say_styled(table, STYLE_YELLOW, "%s holds an unfinished game.", path);
    table->offering_resume = true;
    int answer = -1;
    while (answer < 0 && !table->quit) {
        char *line = console_read(table->console);
        table->quit = !line;
        answer = line ? text_find_name(ANSWERS, text_trim(line)) : -1;
    }
    table->offering_resume = false;
    return answer % 2 == 0;
}

static bool start_game(PlayTable *table, const PlayOptions *options, const Game *opening,
                       Error *error) {
    Destination autosave = {
        .path = options->autosave, .inputs = &options->setup.rules, .input_count = 1};
    if (!destination_check(&autosave, error))
        return false;
    // The session is still empty, so claiming the file writes nothing to it.
    if (options->autosave && !session_autosave(table->session, options->autosave, error))
        return false;
    if (!options->autosave && !options->no_autosave &&
        !session_autosave_by_name(table->session, AUTOSAVE_NAME, error))
        cli_warn("the game is not being saved: %s", error->message);
    const char *path = session_autosave_status(table->session).path;
    if (path && offer_resume(table, path))
        return session_resume(table->session, path, error) &&
               play_options_amend(options, table->session, error);
    SessionSettings settings;
    return table->quit || (play_options_settle(options, &settings, error) &&
                           session_new_game(table->session, &settings, opening, error));
}

static bool open_game(PlayTable *table, const PlayOptions *options, Error *error) {
    setup_session_engine(&options->engine, table->session);
    if (options->resume)
        return (options->autosave ? session_resume(table->session, options->autosave, error)
                                  : session_resume_by_name(table->session, AUTOSAVE_NAME, error)) &&
               play_options_amend(options, table->session, error);
    Game opening;
    if (!setup_game(&options->setup, &opening, error))
        return false;
    bool ok = start_game(table, options, &opening, error);
    game_destroy(&opening);
    return ok;
}

static void greet(PlayTable *table) {
    const char *path = session_autosave_status(table->session).path;
    say(table, "Jiu Qi. Type a move such as g7 or h7-g7, or help.");
    if (path)
        say(table, "Autosave: %s", path);
    if (session_settings(table->session)->base_ms > 0)
        order_clock(table, (OrderWords){0});
    show_game(table);
}

static void take_leave(PlayTable *table) {
    AutosaveStatus autosave = session_autosave_status(table->session);
    SessionStatus status = session_status(table->session);
    if (autosave.path && !autosave.failure && status.undo_steps &&
        status.outcome.result == RESULT_NONE)
        say_resume_command(table, STYLE_PLAIN, tr("To go on: "), autosave.path);
}

static bool run_game(PlayTable *table, const PlayOptions *options, Error *error) {
    // A bad name for --save should come to light before the game, not after it. Whether it is the
    // autosave is known only once the game is open.
    if (!check_record_path(table, options->save, error) || !open_game(table, options, error) ||
        !check_record_path(table, options->save, error))
        return false;
    if (table->quit)
        return true;
    if (options->save)
        destination_warn_of_yaml(options->save);
    greet(table);
    for (char *line; await_engine(table) && (line = console_read(table->console));)
        take_line(table, line);
    take_leave(table);
    bool kept = keep_game(table, error);
    return save_kept_games(table, error) && kept;
}

int command_play(int argc, char **argv) {
    PlayOptions options;
    int status = play_options_parse(&options, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    if (!options.engine.hash_mb)
        options.engine.hash_mb = FITTING_HASH_MB;
    if (!options.engine.threads)
        options.engine.threads = FITTING_THREADS;
    Engine *engine = setup_engine(&options.engine, &error);
    if (!engine)
        return cli_fail(&error);
    engine_book(engine); // opened now, so that no clock pays for it
    PlayTable table = {
        .no_board = options.no_board, .setup = &options.setup, .save_on_leaving = options.save};
    table.session = session_create(engine, &error);
    table.console =
        console_create(&(ConsoleHooks){tick, prompt, &table}, options.setup.encoding, &error);
    if (!table.session || !table.console || !run_game(&table, &options, &error))
        status = cli_fail(&error);
    else if (interrupt_requested())
        status = EXIT_INTERRUPTED;
    console_destroy(table.console);
    session_destroy(table.session);
    engine_destroy(engine);
    buffer_destroy(&table.saved_as);
    buffer_destroy(&table.kept_games);
    return status;
}
