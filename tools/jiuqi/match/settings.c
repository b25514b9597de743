#include "jiuqi/match/settings.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "match/archive.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

enum {
    NOT_GIVEN = -1,
    DEFAULT_GAMES = 100,
    DEFAULT_MOVETIME_MS = 20,
    DEFAULT_TIMEOUT_S = 30,
    DEFAULT_DECISIVE_PLIES = 8,
    MAX_SPRT_ELO = 1000,
};
static const double DEFAULT_SPRT_RISK = 0.05;

// What is given for every engine.
typedef struct {
    GivenLimits limits;
    TextList options;
    const char *book;
    bool no_book, no_default_book;
    int hash, threads;
    double timeout_s;
} CommonFlags;

// What is given for one engine of a match.
typedef struct {
    const char *name;
    GivenLimits limits;
    TextList options;
} OwnFlags;

// clang-format off
#define OPTIONS_PLAYING(settings, flags) \
    OPTION_INT("-j, --jobs", "N", &(settings)->setup.jobs, 1, MAX_MATCH_JOBS, \
               "games at a time (one a core)"), \
    OPTIONS_SETUP(&(settings)->start), \
    OPTION_SEED(&(settings)->setup.seed), \
    OPTION_INT("--opening-plies", "N", &(settings)->opening_plies, 0, MAX_GAME_PLIES, \
               "length of the random openings (6), or where to cut given ones"), \
    OPTION_TEXT("--openings", "FILE", &(settings)->openings_path, \
                "game records, or one FEN or startpos a line; or just startpos"), \
    OPTION_FROM_ENCODING(&(settings)->start.encoding), \
    OPTION_MOVETIME(&(flags).limits.movetime_ms), \
    OPTION_DEPTH(&(flags).limits.depth), \
    OPTION_NODES(&(flags).limits.nodes), \
    OPTION_DOUBLE("--clock", "S", &(flags).limits.clock_s, 0.001, MAX_LIMIT_SECONDS, \
                  "seconds for each side's game"), \
    OPTION_DOUBLE("--increment", "S", &(flags).limits.increment_s, 0, MAX_LIMIT_SECONDS, \
                  "seconds added after each move"), \
    OPTION_INT("--moves-to-go", "N", &(flags).limits.moves_to_go, 1, MAX_GAME_PLIES, \
               "give the clock's time again after every N moves"), \
    OPTION_LIST("--option", "NAME=VALUE", &(flags).options, \
                "set a UGI option of every engine"), \
    OPTION_HASH(&(flags).hash), \
    OPTION_THREADS(&(flags).threads), \
    OPTION_BOOKS(&(flags).book, ";"), \
    OPTION_NO_DEFAULT_BOOK(&(flags).no_default_book), \
    OPTION_NO_BOOK(&(flags).no_book)

#define OPTIONS_REFEREEING(settings, flags) \
    OPTION_INT("--adjudicate", "SCORE", &(settings)->setup.refereeing.decisive_score, 1, INT16_MAX, \
               "end a game once both engines see this lead, in hundredths of a stone"), \
    OPTION_INT("--adjudicate-plies", "N", &(settings)->setup.refereeing.decisive_plies, 2, MAX_GAME_PLIES, \
               "plies in a row for which they must see it (8)"), \
    OPTION_DOUBLE("--time-margin", "MS", &(settings)->setup.refereeing.time_margin_ms, 0, MAX_LIMIT_SECONDS, \
                  "let a move overdraw the clock by this much (0)"), \
    OPTION_DOUBLE("--timeout", "S", &(flags).timeout_s, 0.001, MAX_LIMIT_SECONDS, \
                  "an engine this late with an answer has hung (30)"), \
    OPTION_TEXT("--save", "FILE", &(settings)->save_path, \
                "add each game to this file, in the format that its ending suggests"), \
    OPTION_FLAG("--resume", &(settings)->resume, "go on from the games that --save holds"), \
    OPTION_INT("--report", "N", &(settings)->report_every, 1, INT_MAX, \
               "log the standings after every N games")

#define OWN_OPTIONS(seat, flags, help) \
    OPTION_INT("--" seat "-movetime", "MS", &(flags).limits.movetime_ms, 0, INT_MAX, \
               help), \
    OPTION_INT("--" seat "-depth", "N", &(flags).limits.depth, 0, MAX_DEPTH, "its depth"), \
    OPTION_INT64("--" seat "-nodes", "N", &(flags).limits.nodes, 0, 1e18, "its nodes"), \
    OPTION_DOUBLE("--" seat "-clock", "S", &(flags).limits.clock_s, 0, MAX_LIMIT_SECONDS, \
                  "its clock"), \
    OPTION_DOUBLE("--" seat "-increment", "S", &(flags).limits.increment_s, 0, MAX_LIMIT_SECONDS, \
                  "its increment"), \
    OPTION_INT("--" seat "-moves-to-go", "N", &(flags).limits.moves_to_go, 0, MAX_GAME_PLIES, \
               "its moves to go"), \
    OPTION_LIST("--" seat "-option", "NAME=VALUE", &(flags).options, "one of its UGI options"), \
    OPTION_TEXT("--" seat "-name", "NAME", &(flags).name, "its name in results and saved games")
// clang-format on

static void add_option(PlayerSetup *player, const char *name, const char *value, bool if_declared) {
    PlayerOption *option = &player->options[player->option_count++];
    *option = (PlayerOption){.value = value, .if_declared = if_declared};
    snprintf(option->name, sizeof option->name, "%.*s", (int)strcspn(name, "="), name);
}

static bool add_listed_options(PlayerSetup *player, const TextList *list, Error *error) {
    for (int i = 0; i < list->count; i++) {
        const char *text = list->items[i];
        size_t length = strcspn(text, "=");
        if (!length || !text[length] || length >= sizeof player->options[0].name)
            return error_set(error, "an option is given as NAME=VALUE, not '%s'",
                             text_excerpt(text).text);
        add_option(player, text, text + length + 1, false);
    }
    return true;
}

// A later value would take the place of an earlier one without a word.
static bool check_repeats(const PlayerSetup *player, int first, Error *error) {
    const PlayerOption *end = player->options + player->option_count;
    for (const PlayerOption *a = player->options + first; a < end; a++)
        for (const PlayerOption *b = a + 1; b < end; b++)
            if (text_equal_any_case(a->name, b->name) && strcmp(a->value, b->value) != 0)
                return error_set(error, "%s is given twice, as '%s' and '%s'; give it once",
                                 a->name, text_excerpt(a->value).text, text_excerpt(b->value).text);
    return true;
}

static bool add_common_options(PlayerSetup *player, const MatchSettings *settings,
                               const CommonFlags *flags, Error *error) {
    if (settings->start.rules)
        add_option(player, "Rules",
                   *settings->rules_text.text ? settings->rules_text.text : settings->start.rules,
                   true);
    if (flags->hash)
        add_option(player, "Hash", settings->hash_text, true);
    if (flags->threads)
        add_option(player, "Threads", settings->threads_text, true);
    if (flags->book)
        add_option(player, "BookFile", flags->book, true);
    if (flags->no_default_book)
        add_option(player, "DefaultBook", "false", true);
    if (flags->no_book)
        add_option(player, "OwnBook", "false", true);
    return add_listed_options(player, &flags->options, error) && check_repeats(player, 0, error);
}

static bool set_limits(PlayerLimits *limits, const GivenLimits *own, const GivenLimits *common,
                       Error *error) {
#define CHOSEN(field) (own->field < 0 ? common->field : own->field)
    *limits = (PlayerLimits){.movetime_ms = CHOSEN(movetime_ms),
                             .depth = CHOSEN(depth),
                             .nodes = CHOSEN(nodes),
                             .clock_ms = 1000 * CHOSEN(clock_s),
                             .increment_ms = 1000 * CHOSEN(increment_s),
                             .moves_to_go = CHOSEN(moves_to_go)};
#undef CHOSEN
    if (limits->clock_ms > 0)
        return true;
    // A common increment is meant for the engines that have a clock.
    limits->increment_ms = 0;
    limits->moves_to_go = 0;
    if (!limits->movetime_ms && !limits->depth && !limits->nodes)
        limits->movetime_ms = DEFAULT_MOVETIME_MS;
    return (own->increment_s <= 0 && own->moves_to_go <= 0) ||
           error_set(error, "an increment or moves to go needs --clock");
}

// Each engine begins with what is common, which its own limits and options may overrule.
static bool make_players(MatchSettings *settings, const CommonFlags *flags, int count,
                         Error *error) {
    snprintf(settings->hash_text, sizeof settings->hash_text, "%d", flags->hash);
    snprintf(settings->threads_text, sizeof settings->threads_text, "%d", flags->threads);
    // The engines are told no encoding, so they get the values in place of such a file.
    Rules rules;
    if (settings->start.encoding &&
        rules_load_encoded(&rules, settings->start.rules, settings->start.encoding, NULL))
        settings->rules_text = rules_text(&rules);
    PlayerSetup *players = settings->setup.players = calloc((size_t)count, sizeof *players);
    if (!players)
        return error_out_of_memory(error);
    settings->setup.player_count = count;
    for (int i = 0; i < count; i++) {
        players[i].timeout_ms = 1000 * flags->timeout_s;
        if (!add_common_options(&players[i], settings, flags, error))
            return false;
    }
    return true;
}

static bool check_players(const MatchSetup *setup, const GivenLimits *common, Error *error) {
    bool any_clock = common->clock_s > 0;
    for (const PlayerSetup *player = setup->players; player < setup->players + setup->player_count;
         player++) {
        any_clock |= player->limits.clock_ms > 0;
        for (int i = 0; i < player->option_count; i++)
            if (strpbrk(player->options[i].name, "\r\n") ||
                strpbrk(player->options[i].value, "\r\n"))
                return error_set(error, "the option %s must fit on one line",
                                 player->options[i].name);
    }
    return any_clock || (common->increment_s <= 0 && common->moves_to_go <= 0) ||
           error_set(error, "an increment or moves to go needs --clock");
}

// As many games as leave a core for each thread of the engine that has most.
static int default_jobs(const MatchSetup *setup) {
    int most = 1;
    for (int i = 0, threads; i < setup->player_count; i++)
        if (parse_int(player_option_value(&setup->players[i], "Threads"), 1, INT_MAX, &threads))
            most = int_max(most, threads);
    return int_clamp(thread_core_count() / most, 1, MAX_MATCH_JOBS);
}

static void begin(MatchSettings *settings, CommonFlags *flags) {
    *settings = (MatchSettings){
        .setup = {.seed = 1, .refereeing.decisive_plies = DEFAULT_DECISIVE_PLIES},
        .sprt = {.alpha = DEFAULT_SPRT_RISK, .beta = DEFAULT_SPRT_RISK},
        .opening_plies = NOT_GIVEN,
    };
    *flags = (CommonFlags){.timeout_s = DEFAULT_TIMEOUT_S};
}

static bool check_files(MatchSettings *settings, Error *error) {
    if (settings->openings_path && (settings->start.fen || settings->start.moves))
        return error_set(error, "--openings cannot go with --fen or --moves");
    if (rules_names_stdin(settings->start.rules))
        return error_set(error, "the engines must read --rules too, so it cannot be -");
    if (settings->resume &&
        (!settings->save_path || !archive_keeps_all(record_format_for_path(settings->save_path))))
        return error_set(
            error,
            "--resume needs --save with a YAML or PGN file, since only those keep the settings");
    if (settings->save_path && strcmp(settings->save_path, "-") == 0)
        settings->save_path = "./-"; // a file of that name, not standard input
    return true;
}

// Once the players are complete.
static bool finish(MatchSetup *setup, const CommonFlags *flags, Error *error) {
    if (!setup->games)
        setup->games = setup->sprt ? MAX_MATCH_GAMES : DEFAULT_GAMES;
    if (!setup->jobs)
        setup->jobs = default_jobs(setup);
    int pairings = match_pairing_count(setup);
    if (setup->games > MAX_MATCH_GAMES / pairings)
        return error_set(error, "%d pairs of engines may play at most %d games each, for %d in all",
                         pairings, MAX_MATCH_GAMES / pairings, MAX_MATCH_GAMES);
    return check_players(setup, &flags->limits, error);
}

void match_settings_destroy(MatchSettings *settings) {
    free(settings->setup.players);
    roster_destroy(&settings->roster);
}

static bool set_sprt(MatchSettings *settings, const char *text, Error *error) {
    char first[32];
    size_t length = strcspn(text, ",");
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    Sprt *sprt = &settings->sprt;
    settings->setup.sprt = sprt;
    return (text[length] && parse_double(first, -MAX_SPRT_ELO, MAX_SPRT_ELO, &sprt->elo0) &&
            parse_double(text + length + 1, -MAX_SPRT_ELO, MAX_SPRT_ELO, &sprt->elo1) &&
            sprt->elo0 < sprt->elo1) ||
           error_set(error, "--sprt takes two rising Elo values within %d of 0, such as 0,10",
                     MAX_SPRT_ELO);
}

static bool seat_engines(MatchSettings *settings, const CommonFlags *flags, const OwnFlags own[2],
                         Error *error) {
    if (!make_players(settings, flags, 2, error))
        return false;
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        PlayerSetup *player = &settings->setup.players[seat];
        int common = player->option_count;
        player->name = own[seat].name;
        if ((player->name && !roster_check_name(player->name, error)) ||
            !set_limits(&player->limits, &own[seat].limits, &flags->limits, error) ||
            !add_listed_options(player, &own[seat].options, error) ||
            !check_repeats(player, common, error))
            return false;
    }
    return !own[FIRST].name || !own[SECOND].name ||
           !text_equal_any_case(own[FIRST].name, own[SECOND].name) ||
           error_set(error, "the two engines need different names");
}

static const char MATCH_ABOUT[] = N_(
    "Plays two UGI engines against each other, each opening with both colours, and measures the\n"
    "first against the second. FIRST and SECOND are command lines; one left out is this program.");
static const char MATCH_EXAMPLES[] =
    "jiuqi match ./other-engine --games 200 --movetime 20\n"
    "jiuqi match ./new ./old --clock 2 --increment 0.01 --sprt 0,10\n"
    "jiuqi match --first-movetime 40 --second-movetime 10\n"
    "jiuqi match --first-option Level=club --movetime 500 ./ours --save a.yaml --resume\n";

int match_settings_read(MatchSettings *settings, int argc, char **argv) {
    CommonFlags flags;
    begin(settings, &flags);
    OwnFlags own[2] = {{.limits = NO_GIVEN_LIMITS}, {.limits = NO_GIVEN_LIMITS}};
    const char *sprt = NULL;
    MatchSetup *setup = &settings->setup;
    const Option options[] = {
        OPTION_INT("--games", "N", &setup->games, 1, MAX_MATCH_GAMES,
                   "games to play (100; with --sprt, until it is decided)"),
        OPTIONS_PLAYING(settings, flags),
        OWN_OPTIONS("first", own[FIRST],
                    N_("each of these is for the first engine alone; 0 lifts the limit")),
        OWN_OPTIONS("second", own[SECOND],
                    N_("each of these is for the second engine alone; 0 lifts the limit")),
        OPTION_TEXT("--sprt", "ELO0,ELO1", &sprt,
                    "stop once one of these (logistic Elo) is accepted"),
        OPTION_DOUBLE("--alpha", "P", &settings->sprt.alpha, 1e-6, 0.4,
                      "chance of wrongly accepting ELO1 (0.05)"),
        OPTION_DOUBLE("--beta", "P", &settings->sprt.beta, 1e-6, 0.4,
                      "chance of wrongly accepting ELO0 (0.05)"),
        OPTIONS_REFEREEING(settings, flags),
        OPTION_JSON(&settings->reporting.json),
        {0},
    };
    const Usage usage = {.command = "match",
                         .synopsis = "[[FIRST] SECOND]",
                         .about = MATCH_ABOUT,
                         .options = options,
                         .max_operands = 2,
                         .examples = MATCH_EXAMPLES};
    int operands = cli_parse(&usage, argc, argv);
    Error error;
    if (!check_files(settings, &error) || !seat_engines(settings, &flags, own, &error) ||
        (sprt && !set_sprt(settings, sprt, &error)) || !finish(setup, &flags, &error))
        return cli_usage_error(&usage, "%s", error.message);
    setup->players[FIRST].command = operands == 2 ? argv[0] : NULL;
    setup->players[SECOND].command = operands ? argv[operands - 1] : NULL;
    return EXIT_DONE;
}

static bool check_tournament_files(MatchSettings *settings, Error *error) {
    const char *roster = settings->setup.roster_path;
    if (!roster)
        return error_set(error, "give --engines FILE, a YAML list of engines such as --help shows");
    const char **inputs = settings->inputs;
    inputs[0] = roster;
    inputs[1] = settings->save_path;
    inputs[2] = settings->openings_path;
    inputs[3] = settings->start.rules;
    Reporting *reporting = &settings->reporting;
    if (!check_files(settings, error) ||
        !reporting_check_usage(reporting, inputs, COUNT_OF(settings->inputs), error))
        return false;
    const char *others[] = {roster, reporting->output.path, reporting->picture.path};
    for (int i = 0; settings->save_path && i < COUNT_OF(others); i++)
        if (others[i] && file_same_place(others[i], settings->save_path))
            return error_set(error, "--save needs a file of its own");
    return true;
}

static bool enter_engines(MatchSettings *settings, const CommonFlags *flags, Error *error) {
    for (int i = 0; i < settings->roster.count; i++) {
        const Entrant *entrant = &settings->roster.entrants[i];
        PlayerSetup *player = &settings->setup.players[i];
        player->name = entrant->name;
        player->line = entrant->line;
        player->command = entrant->command;
        for (int option = 0; option < entrant->option_count; option++)
            add_option(player, entrant->options[option].name, entrant->options[option].value,
                       false);
        if (!set_limits(&player->limits, &entrant->limits, &flags->limits, error))
            return error_prefix(error, "%s:%d: ", settings->setup.roster_path, entrant->line);
    }
    return true;
}

static const char TOURNAMENT_ABOUT[] =
    N_("Plays a match between each two UGI engines of a list, on the same openings, and fits a\n"
       "rating to each. In the list, an engine without a command is this program.");
static const char TOURNAMENT_EXAMPLES[] =
    "jiuqi tournament --engines engines.yaml --games 40 --save games.yaml --resume\n"
    "jiuqi tournament --engines engines.yaml --gauntlet --clock 10 --svg ratings.svg\n"
    "# engines.yaml\n"
    "- {name: ours, command: ./our-engine --fast}\n"
    "- {name: quick, movetime: 5}\n"
    "- {name: club, options: {Level: club}}\n";

int tournament_settings_read(MatchSettings *settings, int argc, char **argv) {
    CommonFlags flags;
    begin(settings, &flags);
    bool gauntlet = false;
    MatchSetup *setup = &settings->setup;
    const Option options[] = {
        OPTION_TEXT("--engines", "FILE", &setup->roster_path,
                    "a YAML list with each engine's name, command, options and limits"),
        OPTION_FLAG("--gauntlet", &gauntlet, "play only the first engine against each other one"),
        OPTION_INT("--games", "N", &setup->games, 1, MAX_MATCH_GAMES,
                   "games for each pair of engines (100)"),
        OPTIONS_PLAYING(settings, flags),
        OPTIONS_REFEREEING(settings, flags),
        OPTIONS_REPORTING(&settings->reporting, N_("draw a chart")),
        {0},
    };
    const Usage usage = {.command = "tournament",
                         .synopsis = "--engines FILE",
                         .about = TOURNAMENT_ABOUT,
                         .options = options,
                         .examples = TOURNAMENT_EXAMPLES};
    cli_parse(&usage, argc, argv);
    setup->kind = gauntlet ? MATCH_GAUNTLET : MATCH_ROUND_ROBIN;
    Error error;
    if (!check_tournament_files(settings, &error))
        return cli_usage_error(&usage, "%s", error.message);
    if (!roster_load(&settings->roster, setup->roster_path, settings->start.encoding, &error))
        return cli_fail(&error);
    if (!make_players(settings, &flags, settings->roster.count, &error))
        return cli_usage_error(&usage, "%s", error.message);
    if (!enter_engines(settings, &flags, &error))
        return cli_fail(&error);
    return finish(setup, &flags, &error) ? EXIT_DONE : cli_usage_error(&usage, "%s", error.message);
}
