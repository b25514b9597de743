#include "jiuqi/match/settings.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "match/archive.h"
#include "os/thread.h"

#include <string.h>

enum {
    NOT_GIVEN = -1,
    DEFAULT_GAMES = 100,
    DEFAULT_MOVETIME_MS = 20,
    DEFAULT_TIMEOUT_S = 30,
    DEFAULT_DECISIVE_PLIES = 8,
    MAX_SECONDS = 1000000,
    MAX_SPRT_ELO = 1000,
};
static const double DEFAULT_SPRT_RISK = 0.05;

// What is given for both engines, or for one of them.
typedef struct {
    int movetime_ms, depth, moves_to_go;
    int64_t nodes;
    double clock_s, increment_s;
    TextList options;
} EngineFlags;

typedef struct {
    EngineFlags both, own[2];
    const char *book, *sprt;
    bool no_book, no_default_book;
    int hash, threads;
    double timeout_s;
} Flags;

// clang-format off
#define OWN_OPTIONS(seat, flags, help) \
    OPTION_INT("--" seat "-movetime", "MS", &(flags).movetime_ms, 0, INT_MAX, \
               help), \
    OPTION_INT("--" seat "-depth", "N", &(flags).depth, 0, MAX_DEPTH, "its depth"), \
    OPTION_INT64("--" seat "-nodes", "N", &(flags).nodes, 0, 1e18, "its nodes"), \
    OPTION_DOUBLE("--" seat "-clock", "S", &(flags).clock_s, 0, MAX_SECONDS, "its clock"), \
    OPTION_DOUBLE("--" seat "-increment", "S", &(flags).increment_s, 0, MAX_SECONDS, "its increment"), \
    OPTION_INT("--" seat "-moves-to-go", "N", &(flags).moves_to_go, 0, MAX_GAME_PLIES, "its moves to go"), \
    OPTION_LIST("--" seat "-option", "NAME=VALUE", &(flags).options, "one of its UGI options")
// clang-format on

static const char ABOUT[] = N_(
    "Plays two UGI engines against each other, each opening with both colours, and measures the\n"
    "first against the second. FIRST and SECOND are command lines; one left out is this program.");
static const char EXAMPLES[] =
    "jiuqi match ./other-engine --games 200 --movetime 20\n"
    "jiuqi match ./new ./old --clock 2 --increment 0.01 --sprt 0,10\n"
    "jiuqi match --first-movetime 40 --second-movetime 10\n"
    "jiuqi match --first-option Level=club --movetime 500 ./ours --save a.yaml --resume\n";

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

static bool set_options(MatchSettings *settings, const Flags *flags, Seat seat, Error *error) {
    PlayerSetup *player = &settings->setup.players[seat];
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
    if (!add_listed_options(player, &flags->both.options, error) ||
        !check_repeats(player, 0, error))
        return false;
    int common = player->option_count; // one engine's own options may overrule these
    if (!add_listed_options(player, &flags->own[seat].options, error) ||
        !check_repeats(player, common, error))
        return false;
    for (int i = 0; i < player->option_count; i++)
        if (strpbrk(player->options[i].name, "\r\n") || strpbrk(player->options[i].value, "\r\n"))
            return error_set(error, "the option %s must fit on one line", player->options[i].name);
    return true;
}

static bool set_limits(PlayerLimits *limits, const Flags *flags, Seat seat, Error *error) {
    const EngineFlags *own = &flags->own[seat], *both = &flags->both;
#define CHOSEN(field) (own->field < 0 ? both->field : own->field)
    *limits = (PlayerLimits){.movetime_ms = CHOSEN(movetime_ms),
                             .depth = CHOSEN(depth),
                             .nodes = CHOSEN(nodes),
                             .clock_ms = 1000 * CHOSEN(clock_s),
                             .increment_ms = 1000 * CHOSEN(increment_s),
                             .moves_to_go = CHOSEN(moves_to_go)};
#undef CHOSEN
    if (limits->clock_ms > 0)
        return true;
    // Where only the other engine has a clock, a common increment is meant for that one.
    bool any_clock = both->clock_s > 0 || flags->own[!seat].clock_s > 0;
    const EngineFlags *stray =
        any_clock || own->increment_s > 0 || own->moves_to_go > 0 ? own : both;
    if (stray->increment_s > 0 || stray->moves_to_go > 0)
        return error_set(error, "an increment or moves to go needs --clock");
    limits->increment_ms = 0;
    limits->moves_to_go = 0;
    if (!limits->movetime_ms && !limits->depth && !limits->nodes)
        limits->movetime_ms = DEFAULT_MOVETIME_MS;
    return true;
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

static bool apply_flags(MatchSettings *settings, const Flags *flags, Error *error) {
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
    MatchSetup *setup = &settings->setup;
    if (!setup->games)
        setup->games = flags->sprt ? MAX_MATCH_GAMES : DEFAULT_GAMES;
    if (!setup->jobs)
        setup->jobs =
            int_clamp(thread_core_count() / int_max(flags->threads, 1), 1, MAX_MATCH_JOBS);
    snprintf(settings->hash_text, sizeof settings->hash_text, "%d", flags->hash);
    snprintf(settings->threads_text, sizeof settings->threads_text, "%d", flags->threads);
    // The engines are told no encoding, so they get the values in place of such a file.
    Rules rules;
    if (settings->start.encoding &&
        rules_load_encoded(&rules, settings->start.rules, settings->start.encoding, NULL))
        settings->rules_text = rules_text(&rules);
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        setup->players[seat].timeout_ms = 1000 * flags->timeout_s;
        if (!set_limits(&setup->players[seat].limits, flags, seat, error) ||
            !set_options(settings, flags, seat, error))
            return false;
    }
    return !flags->sprt || set_sprt(settings, flags->sprt, error);
}

int match_settings_read(MatchSettings *settings, int argc, char **argv) {
    *settings = (MatchSettings){
        .setup = {.seed = 1, .refereeing.decisive_plies = DEFAULT_DECISIVE_PLIES},
        .sprt = {.alpha = DEFAULT_SPRT_RISK, .beta = DEFAULT_SPRT_RISK},
        .opening_plies = NOT_GIVEN,
    };
    const EngineFlags none = {NOT_GIVEN, NOT_GIVEN, NOT_GIVEN,         NOT_GIVEN,
                              NOT_GIVEN, NOT_GIVEN, .options.count = 0};
    Flags flags = {.own = {none, none}, .timeout_s = DEFAULT_TIMEOUT_S};
    MatchSetup *setup = &settings->setup;
    Refereeing *refereeing = &setup->refereeing;
    const Option options[] = {
        OPTION_INT("--games", "N", &setup->games, 1, MAX_MATCH_GAMES,
                   "games to play (100; with --sprt, until it is decided)"),
        OPTION_INT("-j, --jobs", "N", &setup->jobs, 1, MAX_MATCH_JOBS,
                   "games at a time (one a core)"),
        OPTIONS_SETUP(&settings->start),
        OPTION_SEED(&setup->seed),
        OPTION_INT("--opening-plies", "N", &settings->opening_plies, 0, MAX_GAME_PLIES,
                   "length of the random openings (6), or where to cut given ones"),
        OPTION_TEXT("--openings", "FILE", &settings->openings_path,
                    "game records, or one FEN or startpos a line; or just startpos"),
        OPTION_FROM_ENCODING(&settings->start.encoding),
        OPTION_MOVETIME(&flags.both.movetime_ms),
        OPTION_DEPTH(&flags.both.depth),
        OPTION_NODES(&flags.both.nodes),
        OPTION_DOUBLE("--clock", "S", &flags.both.clock_s, 0.001, MAX_SECONDS,
                      "seconds for each side's game"),
        OPTION_DOUBLE("--increment", "S", &flags.both.increment_s, 0, MAX_SECONDS,
                      "seconds added after each move"),
        OPTION_INT("--moves-to-go", "N", &flags.both.moves_to_go, 1, MAX_GAME_PLIES,
                   "give the clock's time again after every N moves"),
        OPTION_LIST("--option", "NAME=VALUE", &flags.both.options,
                    "set a UGI option of both engines"),
        OPTION_HASH(&flags.hash),
        OPTION_THREADS(&flags.threads),
        OPTION_BOOKS(&flags.book, ";"),
        OPTION_NO_DEFAULT_BOOK(&flags.no_default_book),
        OPTION_NO_BOOK(&flags.no_book),
        OWN_OPTIONS("first", flags.own[FIRST],
                    N_("each of these is for the first engine alone; 0 lifts the limit")),
        OWN_OPTIONS("second", flags.own[SECOND],
                    N_("each of these is for the second engine alone; 0 lifts the limit")),
        OPTION_TEXT("--sprt", "ELO0,ELO1", &flags.sprt,
                    "stop once one of these (logistic Elo) is accepted"),
        OPTION_DOUBLE("--alpha", "P", &settings->sprt.alpha, 1e-6, 0.4,
                      "chance of wrongly accepting ELO1 (0.05)"),
        OPTION_DOUBLE("--beta", "P", &settings->sprt.beta, 1e-6, 0.4,
                      "chance of wrongly accepting ELO0 (0.05)"),
        OPTION_INT("--adjudicate", "SCORE", &refereeing->decisive_score, 1, INT16_MAX,
                   "end a game once both engines see this lead, in hundredths of a stone"),
        OPTION_INT("--adjudicate-plies", "N", &refereeing->decisive_plies, 2, MAX_GAME_PLIES,
                   "plies in a row for which they must see it (8)"),
        OPTION_DOUBLE("--time-margin", "MS", &refereeing->time_margin_ms, 0, MAX_SECONDS,
                      "let a move overdraw the clock by this much (0)"),
        OPTION_DOUBLE("--timeout", "S", &flags.timeout_s, 0.001, MAX_SECONDS,
                      "an engine this late with an answer has hung (30)"),
        OPTION_TEXT("--save", "FILE", &settings->save_path,
                    "add each game to this file, in the format that its ending suggests"),
        OPTION_FLAG("--resume", &settings->resume, "go on with the match whose games --save holds"),
        OPTION_INT("--report", "N", &settings->report_every, 1, INT_MAX,
                   "log the standings after every N games"),
        OPTION_JSON(&settings->json),
        {0},
    };
    const Usage usage = {.command = "match",
                         .synopsis = "[[FIRST] SECOND]",
                         .about = ABOUT,
                         .options = options,
                         .max_operands = 2,
                         .examples = EXAMPLES};
    int operands = cli_parse(&usage, argc, argv);
    setup->players[FIRST].command = operands == 2 ? argv[0] : NULL;
    setup->players[SECOND].command = operands ? argv[operands - 1] : NULL;
    Error error;
    return apply_flags(settings, &flags, &error) ? EXIT_DONE
                                                 : cli_usage_error(&usage, "%s", error.message);
}
