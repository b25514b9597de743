// jiuqi play: starts or resumes a game, and runs its dialogue.
#include "base/text.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/commands.h"
#include "jiuqi/play/commands/commands.h"
#include "jiuqi/play/play_options.h"
#include "os/clock.h"
#include "os/interrupt.h"

static const char AUTOSAVE_NAME[] = "play";
static const double WAIT_MS = 1;

static bool self_play_is_over(const Play *play) {
    return play_is_self_play(play) && session_status(play->session).outcome.result != RESULT_NONE;
}

// Lets the session run, and reports what has happened. False when it is time to leave.
static bool tick(void *context) {
    Play *play = context;
    if (interrupt_requested() || play->quit)
        return false;
    if (play->offering_resume)
        return true;
    SessionEvent event = session_update(play->session);
    say_notices(play);
    announce_event(play, &event);
    return cli_output_ok() && !self_play_is_over(play);
}

static void prompt(Buffer *out, void *context) {
    add_prompt(out, context);
}

// A script cannot see when the engine has moved, so its next line waits for that.
static bool await_engine(Play *play) {
    while (tick(play)) {
        SessionStatus status = session_status(play->session);
        if (console_is_interactive(play->console) || !(status.thinking || status.hinting))
            return true;
        clock_sleep_ms(WAIT_MS);
    }
    return false;
}

// The likeliest reason for an unfinished game is a crash, after which --resume was forgotten.
static bool offer_resume(Play *play, const char *path) {
    static const char *const ANSWERS[] = {"y", "n", "yes", "no", "是", "否", "", NULL};
    if (!console_is_interactive(play->console) || !session_file_is_unfinished(path))
        return false;
    say_styled(play, STYLE_YELLOW, "%s holds an unfinished game.", path);
    play->offering_resume = true;
    int answer = -1;
    while (answer < 0 && !play->quit) {
        char *line = console_read(play->console);
        play->quit = !line;
        answer = line ? text_find_name(ANSWERS, text_trim(line)) : -1;
    }
    play->offering_resume = false;
    return answer % 2 == 0;
}

static bool start_game(Play *play, const PlayOptions *options, const Game *opening, Error *error) {
    Destination autosave = {
        .path = options->autosave, .inputs = &options->setup.rules, .input_count = 1};
    if (!destination_check(&autosave, error))
        return false;
    // The session is still empty, so claiming the file writes nothing to it.
    if (options->autosave && !session_autosave(play->session, options->autosave, error))
        return false;
    if (!options->autosave && !options->no_autosave &&
        !session_autosave_by_name(play->session, AUTOSAVE_NAME, error))
        cli_warn("the game is not being saved: %s", error->message);
    const char *path = session_autosave_status(play->session).path;
    if (path && offer_resume(play, path))
        return session_resume(play->session, path, error) &&
               play_options_amend(options, play->session, error);
    SessionSettings settings;
    return play->quit || (play_options_settle(options, &settings, error) &&
                          session_new_game(play->session, &settings, opening, error));
}

static bool open_game(Play *play, const PlayOptions *options, Error *error) {
    setup_session_engine(&options->engine, play->session);
    if (options->resume)
        return (options->autosave ? session_resume(play->session, options->autosave, error)
                                  : session_resume_by_name(play->session, AUTOSAVE_NAME, error)) &&
               play_options_amend(options, play->session, error);
    Game opening;
    if (!setup_game(&options->setup, &opening, error))
        return false;
    bool ok = start_game(play, options, &opening, error);
    game_destroy(&opening);
    return ok;
}

static void greet(Play *play) {
    const char *path = session_autosave_status(play->session).path;
    say(play, "Jiu Qi. Type a move such as g7 or h7-g7, or help.");
    if (path)
        say(play, "Autosave: %s", path);
    if (session_settings(play->session)->base_ms > 0)
        cmd_clock(play, (Arguments){0});
    show_game(play);
}

static void say_how_to_resume(Play *play) {
    AutosaveStatus autosave = session_autosave_status(play->session);
    SessionStatus status = session_status(play->session);
    if (autosave.path && !autosave.failure && status.undo_steps &&
        status.outcome.result == RESULT_NONE)
        say_resume_command(play, STYLE_PLAIN, tr("To go on: "), autosave.path);
}

static bool run_game(Play *play, const PlayOptions *options, Error *error) {
    // A bad name for --save should come to light before the game, not after it. Whether it is the
    // autosave is known only once the game is open.
    if (!check_record_path(play, options->save, error) || !open_game(play, options, error) ||
        !check_record_path(play, options->save, error))
        return false;
    if (play->quit)
        return true;
    if (options->save)
        destination_warn_of_yaml(options->save);
    greet(play);
    for (char *line; await_engine(play) && (line = console_read(play->console));)
        take_line(play, line);
    say_how_to_resume(play);
    bool kept = keep_game(play, error);
    return save_kept_games(play, error) && kept;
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
    Play play = {
        .no_board = options.no_board, .setup = &options.setup, .save_on_leaving = options.save};
    play.session = session_create(engine, &error);
    play.console =
        console_create(&(ConsoleHooks){tick, prompt, &play}, options.setup.encoding, &error);
    if (!play.session || !play.console || !run_game(&play, &options, &error))
        status = cli_fail(&error);
    else if (interrupt_requested())
        status = EXIT_INTERRUPTED;
    console_destroy(play.console);
    session_destroy(play.session);
    engine_destroy(engine);
    buffer_destroy(&play.saved_as);
    buffer_destroy(&play.kept_games);
    return status;
}
