#include "jiuqi/play/play_options.h"

#include "base/text.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/table.h"
#include "os/clock.h"

#include <string.h>

// Options as given, before they become settings.
typedef struct {
    int engine_side, style, view, movetime_ms;
    const char *level, *clock, *increment, *relay, *names[2];
} Given;

static bool read_time(const char *name, const char *text, double *ms, Error *error) {
    return !text || clock_text_parse(text, ms) ||
           error_set(error, "%s takes seconds, MM:SS or a time such as 15m, not '%s'", name,
                     text_excerpt(text).text);
}

static bool read_players(const Given *given, SessionSettings *settings, Error *error) {
    int level = LEVEL_FULL;
    if (given->level && !level_parse(given->level, &level))
        return error_set(error, "--level takes %d to %d or a level's name, not '%s'",
                         LEVEL_BEGINNER, LEVEL_FULL, text_excerpt(given->level).text);
    seat_engine(settings, given->engine_side);
    for (Colour side = WHITE; side <= BLACK; side++) {
        const char *name = given->names[side] ? given->names[side] : "";
        if (strlen(name) >= MAX_NAME_BYTES || !text_is_utf8(name))
            return error_set(error, "--%s-name takes up to %d bytes of UTF-8", colour_name(side),
                             MAX_NAME_BYTES - 1);
        snprintf(settings->players[side].name, MAX_NAME_BYTES, "%s", name);
        settings->players[side].level = level;
    }
    return true;
}

static bool read_settings(const Given *given, SessionSettings *settings, Error *error) {
    if (!read_players(given, settings, error) ||
        !read_time("--clock", given->clock, &settings->base_ms, error) ||
        !read_time("--increment", given->increment, &settings->increment_ms, error))
        return false;
    if ((given->clock || given->increment) && settings->base_ms <= 0)
        return error_set(error, "a timed game needs a --clock of more than 0");
    if (settings->players[WHITE].engine != settings->players[BLACK].engine)
        settings->relay_ms = session_usual_relay_ms(settings);
    settings->movetime_ms = given->movetime_ms;
    settings->notation = (Notation){(NotationStyle)given->style, (Symmetry)given->view};
    return read_time("--relay", given->relay, &settings->relay_ms, error);
}

int play_options_parse(PlayOptions *options, int argc, char **argv) {
    *options = (PlayOptions){.settings = session_default_settings()};
    SessionSettings *settings = &options->settings;
    options->engine.seed = (uint64_t)(clock_now_ms() * 1000); // each game differs, unless --seed
    Given given = {.engine_side = BLACK};
    const Option table[] = {
        OPTION_CHOICE("--engine", "SIDE", &given.engine_side, ENGINE_SIDE_NAMES,
                      "the side that the engine plays (default black)"),
        OPTION_TEXT("--level", "N", &given.level, "1 (beginner) to 6 (full strength, the default)"),
        OPTION_TEXT("--clock", "TIME", &given.clock, "each side's time: seconds, 15:00 or 15m"),
        OPTION_TEXT("--increment", "TIME", &given.increment, "time added for each move"),
        OPTION_TEXT("--relay", "TIME", &given.relay,
                    "time kept back for passing on each move (default: up to 2 s)"),
        OPTION_FLAG("--ponder", &settings->ponder, "think on the opponent's time"),
        OPTION_CHOICE("--notation", "NAME", &given.style, NOTATION_STYLE_NAMES,
                      "how moves are typed and shown"),
        OPTION_CHOICE("--view", "NAME", &given.view, NOTATION_VIEW_NAMES,
                      "turn or mirror coordinates; mirror-letters gives the other diagonal"),
        OPTION_TEXT("--white-name", "NAME", &given.names[WHITE], "White's name, for the record"),
        OPTION_TEXT("--black-name", "NAME", &given.names[BLACK], "Black's name"),
        OPTION_FLAG("--resume", &options->resume,
                    "go on with the autosaved game, with its own settings and clocks"),
        OPTION_TEXT("--autosave", "FILE", &options->autosave,
                    "autosave here (default: ~/.local/state/jiuqi/play.yaml)"),
        OPTION_FLAG("--no-autosave", &options->no_autosave, "keep no autosave"),
        OPTION_TEXT("--save", "FILE", &options->save,
                    "write the games on leaving, in the format that the name suggests"),
        OPTION_FLAG("--no-board", &options->no_board, "draw the board only when asked"),
        OPTIONS_SETUP(&options->setup),
        OPTION_FROM_ENCODING(&options->setup.encoding),
        OPTION_MOVETIME(&given.movetime_ms),
        OPTION_DEPTH(&settings->depth),
        OPTION_NODES(&settings->nodes),
        OPTIONS_ENGINE(&options->engine),
        OPTION_VARIETY(&options->engine),
        {0}};
    const Usage usage = {
        .command = "play",
        .about =
            N_("A game in the terminal, against a person or a relayed program. Type help in it."),
        .options = table,
        .examples = "jiuqi play --level 1 --rules small\n"
                    "jiuqi play --engine white --clock 15:00 --ponder\n"
                    "jiuqi play --resume\n"
                    "jiuqi play --engine both --movetime 50 --save game.yaml"};
    cli_parse(&usage, argc, argv);
    settings->seed = options->engine.seed;
    if (options->no_autosave && (options->resume || options->autosave))
        return cli_usage_error(&usage, "--no-autosave goes with neither --resume nor --autosave");
    Error error;
    return read_settings(&given, settings, &error) ? EXIT_DONE
                                                   : cli_usage_error(&usage, "%s", error.message);
}
