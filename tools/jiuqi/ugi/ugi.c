// Reads the commands, and answers the simple ones.
#include "jiuqi/ugi/ugi.h"

#include "base/text.h"
#include "base/text_reader.h"
#include "jiuqi/cli/engine_options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "os/keyboard.h"
#include "rules/fen.h"

#include <stdlib.h>
#include <string.h>

static void identify(Ugi *ugi) {
    ugi_print(ugi, "id name jiuqi %s", JIUQI_VERSION);
    ugi_print(ugi, "id author The jiuqi authors");
    ugi_list_options(ugi);
    ugi_print(ugi, "ugiok");
}

static bool set_position(Ugi *ugi, char *arguments, Error *error) {
    const char *kind = ugi_next_word(&arguments), *moves = "";
    char *keyword = strstr(arguments, "moves");
    if (keyword) {
        *keyword = '\0';
        moves = keyword + strlen("moves");
    }
    Position start;
    position_init(&start, &ugi->game.position.rules);
    if (strcmp(kind, "fen") == 0) {
        if (!fen_parse(&start, &ugi->game.position.rules, arguments, error))
            return false;
    } else if (strcmp(kind, "startpos") != 0 || *ugi_next_word(&arguments)) {
        return error_set(error, "expected 'position startpos|fen FEN [moves ...]'");
    }
    Game game;
    game_init(&game, &start);
    bool played = game_play_text(&game, moves, error);
    game_destroy(played ? &ugi->game : &game);
    if (played)
        ugi->game = game;
    return played;
}

static bool query(Ugi *ugi, char *arguments, Error *error) {
    static const char *const RESULTS[] = {"none", "p1win", "p2win", "draw"};
    const char *question = ugi_next_word(&arguments);
    Result result = game_outcome(&ugi->game).result;
    if (strcmp(question, "p1turn") == 0)
        ugi_print(ugi, "response %s", ugi->game.position.side == WHITE ? "true" : "false");
    else if (strcmp(question, "gameover") == 0)
        ugi_print(ugi, "response %s", result != RESULT_NONE ? "true" : "false");
    else if (strcmp(question, "result") == 0)
        ugi_print(ugi, "response %s", RESULTS[result]);
    else if (strcmp(question, "fen") == 0)
        ugi_print(ugi, "response %s", fen_text(&ugi->game.position).text);
    else
        return error_set(error, "expected 'query p1turn|gameover|result|fen'");
    return true;
}

// Now, rather than on the clock. A match must not measure the engine without the book it was given.
static void open_book(Ugi *ugi) {
    if (!ugi->own_book)
        return;
    if (!engine_book(ugi->engine) && ugi->book_unchecked)
        ugi_print(ugi, "info string error: BookFile cannot be used; playing without a book");
    ugi->book_unchecked = false;
}

// Returns false for a bad command, and sets `*quit` for `quit`.
static bool obey(Ugi *ugi, char *line, bool *quit, Error *error) {
    const char *command = ugi_next_word(&line);
    if (strcmp(command, "position") == 0)
        return set_position(ugi, line, error);
    if (strcmp(command, "go") == 0)
        return ugi_go(ugi, line, error);
    if (strcmp(command, "query") == 0)
        return query(ugi, line, error);
    if (strcmp(command, "setoption") == 0)
        return ugi_setoption(ugi, line, error);

    if (strcmp(command, "ugi") == 0) {
        identify(ugi);
    } else if (strcmp(command, "isready") == 0) {
        if (!ugi->job.running)
            open_book(ugi);
        ugi_print(ugi, "readyok");
    } else if (strcmp(command, "uginewgame") == 0) {
        ugi_finish_job(ugi);
        engine_new_game(ugi->engine);
    } else if (strcmp(command, "ponderhit") == 0) {
        ugi_ponderhit(ugi);
    } else if (strcmp(command, "stop") == 0 || strcmp(command, "quit") == 0) {
        ugi_stop_job(ugi);
        *quit = strcmp(command, "quit") == 0;
    } else if (*command) {
        return error_set(error, "unknown command '%s'", text_excerpt(command).text);
    }
    return true;
}

// Returns false at the end of input. A line that cannot be a command is read to its end, and
// explained in `*fault`.
static bool read_line(FILE *input, Buffer *line, const char **fault) {
    buffer_clear(line);
    *fault = NULL;
    int byte;
    while ((byte = getc(input)) != EOF && byte != '\n') {
        if (byte == '\0')
            *fault = "a command must be UTF-8 text, without NUL bytes";
        else if (line->length >= MAX_LINE_BYTES)
            *fault = "a command may be at most 4 MB long";
        else
            buffer_add_char(line, byte == '\r' ? ' ' : (char)byte);
    }
    if (strncmp(buffer_text(line), BYTE_ORDER_MARK, 3) == 0) // PowerShell pipes begin with one
        buffer_drop_front(line, 3);
    if (line->failed)
        *fault = "out of memory";
    return byte != EOF || line->length;
}

void ugi_converse(Ugi *ugi, FILE *input) {
    ugi_default_options(ugi);
    monitor_init(&ugi->released);
    Buffer line = {0};
    const char *fault;
    for (bool quit = false; !quit && cli_output_ok() && read_line(input, &line, &fault);) {
        Error error;
        if (fault || (line.length && !obey(ugi, line.data, &quit, &error)))
            ugi_print(ugi, "info string error: %s", fault ? fault : error.message);
    }
    buffer_destroy(&line);
    ugi_finish_job(ugi);
    monitor_destroy(&ugi->released);
}

int command_ugi(int argc, char **argv) {
    Setup setup = {0};
    EngineSetup settings = {0};
    const char *level_text = "full";
    const Option options[] = {OPTION_RULES(&setup.rules),
                              OPTION_FROM_ENCODING(&setup.encoding),
                              OPTIONS_ENGINE(&settings),
                              OPTION_TEXT("--level", "LEVEL", &level_text,
                                          "play at 1 (beginner) to 6 (full, the default)"),
                              {0}};
    const Usage usage = {.command = "ugi",
                         .about =
                             N_("Speaks the UGI engine protocol on standard input and output."),
                         .options = options};
    cli_parse(&usage, argc, argv);

    Error error;
    int level;
    if (!ugi_read_level(level_text, &level, &error))
        return cli_usage_error(&usage, "%s", error.message);
    Ugi *ugi = calloc(1, sizeof *ugi);
    if (!ugi)
        return cli_error("out of memory");
    ugi->level = level;
    ugi->seed = settings.seed;
    ugi->own_book = !settings.no_book;
    ugi->book_unchecked = settings.book != NULL;
    bool ready = setup_game(&setup, &ugi->game, &error) &&
                 (ugi->engine = setup_engine(&settings, &error)) != NULL;
    if (ready) {
        language_set(LANGUAGE_ENGLISH); // programs read the protocol
        ugi_converse(ugi, keyboard_stream());
    }
    engine_destroy(ugi->engine);
    game_destroy(&ugi->go.game);
    game_destroy(&ugi->game);
    free(ugi);
    return ready ? EXIT_DONE : cli_fail(&error);
}
