#include "jiuqi/play/play_options.h"

#include "base/text.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/play.h"

#include <math.h>
#include <string.h>

static bool read_time(const char *name, const char *text, double *ms, Error *error) {
    return !text || clock_text_parse(text, ms) ||
           error_set(error, "%s takes seconds, MM:SS or a time such as 15m, not '%s'", name,
                     text_excerpt(text).text);
}

static bool apply_players(const GivenSettings *given, SessionSettings *settings, Error *error) {
    if (given->engine_side >= 0)
        set_engine_side(settings, given->engine_side);
    for (Colour side = WHITE; side <= BLACK; side++) {
        Player *player = &settings->players[side];
        if (given->level && !level_parse(given->level, &player->level))
            return error_set(error, "--level takes %d to %d or a level's name, not '%s'",
                             LEVEL_BEGINNER, LEVEL_FULL, text_excerpt(given->level).text);
        const char *name = given->names[side];
        if (name && (strlen(name) >= MAX_NAME_BYTES || !text_is_utf8(name)))
            return error_set(error, "--%s-name takes up to %d bytes of UTF-8", colour_name(side),
                             MAX_NAME_BYTES - 1);
        if (name)
            snprintf(player->name, MAX_NAME_BYTES, "%s", name);
    }
    return true;
}

// Changes just those settings that a flag gives.
static bool apply_flags(const PlayOptions *options, SessionSettings *settings, Error *error) {
    const GivenSettings *given = &options->given;
    if (given->movetime_ms)
        settings->movetime_ms = given->movetime_ms;
    if (given->depth)
        settings->depth = given->depth;
    if (given->nodes)
        settings->nodes = given->nodes;
    if (given->style >= 0)
        settings->notation.style = (NotationStyle)given->style;
    if (given->view >= 0)
        settings->notation.view = (Symmetry)given->view;
    if (options->engine.has_seed)
        settings->seed = options->engine.seed;
    settings->ponder |= given->ponder;
    return apply_players(given, settings, error) &&
           read_time("--clock", given->clock, &settings->base_ms, error) &&
           read_time("--increment", given->increment, &settings->increment_ms, error) &&
           read_time("--relay", given->relay, &settings->relay_ms, error);
}

static bool check_clock(const GivenSettings *given, const SessionSettings *settings, Error *error) {
    return (!given->clock && !given->increment) || settings->base_ms > 0 ||
           error_set(error, "a timed game needs a --clock of more than 0");
}

bool play_options_settle(const PlayOptions *options, SessionSettings *settings, Error *error) {
    *settings = session_default_settings();
    settings->seed = options->engine.seed;
    if (!apply_flags(options, settings, error))
        return false;
    if (!options->given.relay && settings->players[WHITE].engine != settings->players[BLACK].engine)
        settings->relay_ms = session_usual_relay_ms(settings);
    return options->resume || check_clock(&options->given, settings, error);
}

bool play_options_amend(const PlayOptions *options, Session *session, Error *error) {
    const SessionSettings *saved = session_settings(session);
    SessionSettings settings = *saved;
    if (!apply_flags(options, &settings, error))
        return false;
    if (llround(settings.base_ms) != llround(saved->base_ms))
        return error_set(error, "the saved game has another --clock; leave that out, and correct "
                                "the clocks in the game, as in: clock white 15:00");
    settings.base_ms = saved->base_ms;
    if (!check_clock(&options->given, &settings, error) ||
        !setup_amend_session(&options->setup, session, error))
        return false;
    session_configure(session, &settings);
    return true;
}

int play_options_parse(PlayOptions *options, int argc, char **argv) {
    *options = (PlayOptions){.given = {.engine_side = -1, .style = -1, .view = -1}};
    GivenSettings *given = &options->given;
    const Option flags[] = {
        OPTION_CHOICE("--engine", "SIDE", &given->engine_side, ENGINE_SIDE_NAMES,
                      "the side that the engine plays (default black)"),
        OPTION_TEXT("--level", "N", &given->level,
                    "1 (beginner) to 6 (full strength, the default)"),
        OPTION_TEXT("--clock", "TIME", &given->clock, "each side's time: seconds, 15:00 or 15m"),
        OPTION_TEXT("--increment", "TIME", &given->increment, "time added for each move"),
        OPTION_TEXT("--relay", "TIME", &given->relay,
                    "time kept back for passing on each move (default: up to 2 s)"),
        OPTION_FLAG("--ponder", &given->ponder, "think on the opponent's time"),
        OPTION_CHOICE("--notation", "NAME", &given->style, NOTATION_STYLE_NAMES,
                      "how moves are typed and shown"),
        OPTION_CHOICE("--view", "NAME", &given->view, NOTATION_VIEW_NAMES,
                      "turn or mirror coordinates; mirror-letters gives the other diagonal"),
        OPTION_TEXT("--white-name", "NAME", &given->names[WHITE], "White's name, for the record"),
        OPTION_TEXT("--black-name", "NAME", &given->names[BLACK], "Black's name"),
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
        OPTION_MOVETIME(&given->movetime_ms),
        OPTION_DEPTH(&given->depth),
        OPTION_NODES(&given->nodes),
        OPTIONS_ENGINE(&options->engine),
        OPTION_VARIETY(&options->engine),
        {0}};
    const Usage usage = {
        .command = "play",
        .about =
            N_("A game in the terminal, against a person or a relayed program. Type help in it."),
        .options = flags,
        .examples = "jiuqi play --level 1 --rules small\n"
                    "jiuqi play --engine white --clock 15:00 --ponder\n"
                    "jiuqi play --resume\n"
                    "jiuqi play --engine both --movetime 50 --save game.yaml"};
    cli_parse(&usage, argc, argv);
    setup_usual_variety(&options->engine);
    if (options->no_autosave && (options->resume || options->autosave))
        return cli_usage_error(&usage, "--no-autosave cannot go with --resume or --autosave");
    Error error;
    return play_options_settle(options, &(SessionSettings){0}, &error)
               ? EXIT_DONE
               : cli_usage_error(&usage, "%s", error.message);
}
