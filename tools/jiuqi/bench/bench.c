// jiuqi bench: a fixed search, whose node count tells versions apart and whose speed tells builds
// and machines apart.
#include "base/numbers.h"
#include "jiuqi/bench/positions.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "rules/rules_file.h"
#include "search/search.h"

#include <inttypes.h>
#include <math.h>

enum { BENCH_DEPTH = 10 };

// Each adds one technique to the one before.
static const char *const METHOD_NAMES[] = {"alpha-beta", "negascout", "table",
                                           "history",    "full",      NULL};
static const unsigned METHODS[] = {0, SEARCH_NEGASCOUT, SEARCH_NEGASCOUT | SEARCH_TABLE,
                                   SEARCH_NEGASCOUT | SEARCH_TABLE | SEARCH_HISTORY,
                                   SEARCH_EVERYTHING};

// A group for each period of the game, and one for all.
enum { TOTAL = PERIOD_COUNT, GROUP_COUNT };
static const char *const GROUP_NAMES[GROUP_COUNT] = {"layout", "battle", "flying", "total"};

typedef struct {
    uint64_t nodes;
    double ms;
} BenchTotals;

static bool measure(Search *search, const Setup *setup, const SearchLimits *limits,
                    BenchTotals *tallies, Error *error) {
    Game game;
    if (!setup_game(setup, &game, error))
        return false;
    search_clear(search);
    SearchReport report = search_run(search, &(SearchRequest){.game = &game, .limits = *limits});
    const int groups[] = {(int)position_period(&game.position), TOTAL};
    for (int i = 0; i < COUNT_OF(groups); i++) {
        tallies[groups[i]].nodes += report.nodes;
        tallies[groups[i]].ms += report.elapsed_ms;
    }
    game_destroy(&game);
    return true;
}

static bool print_tally(int group, BenchTotals tally, bool json, Error *error) {
    double speed = (double)tally.nodes * 1000 / fmax(tally.ms, 0.001);
    if (json)
        return cli_print_json(json_pack("{s:s,s:I,s:I,s:I}", "phase", GROUP_NAMES[group], "nodes",
                                        (json_int_t)tally.nodes, "ms", (json_int_t)tally.ms, "nps",
                                        (json_int_t)speed),
                              error);
    printf("%-6s  nodes %-10" PRIu64 " time %-6.0f nps %.0f\n", GROUP_NAMES[group], tally.nodes,
           tally.ms, speed);
    return true;
}

int command_bench(int argc, char **argv) {
    Setup setup = {0};
    int depth = 0, movetime = 0, threads = 1, hash = DEFAULT_HASH_MB;
    int method = COUNT_OF(METHODS) - 1;
    int64_t nodes = 0;
    const char *weights = NULL;
    bool json = false;
    const Option options[] = {OPTION_DEPTH(&depth),
                              OPTION_NODES(&nodes),
                              OPTION_MOVETIME(&movetime),
                              OPTION_THREADS(&threads),
                              OPTION_HASH(&hash),
                              OPTION_CHOICE("--search", "METHOD", &method, METHOD_NAMES,
                                            "use only the techniques up to this one"),
                              OPTIONS_SETUP(&setup),
                              OPTION_FROM_ENCODING(&setup.encoding),
                              OPTION_WEIGHTS(&weights),
                              OPTION_JSON(&json),
                              {0}};
    const Usage usage = {.command = "bench",
                         .about =
                             N_("Searches fixed positions from all phases, or the one given, and "
                                "prints nodes and speed."),
                         .options = options};
    cli_parse(&usage, argc, argv);
    SearchLimits limits = {.depth = depth || nodes || movetime ? depth : BENCH_DEPTH,
                           .nodes = (uint64_t)nodes,
                           .movetime_ms = movetime};

    Error error;
    BenchTotals tallies[GROUP_COUNT] = {0};
    Search *search = search_create(&error);
    bool ok = search && search_set_hash(search, hash, &error) &&
              search_set_threads(search, threads, &error) &&
              (!weights || search_set_weights(search, weights, &error));
    if (ok)
        search_set_features(search, METHODS[method]);
    Rules rules;
    ok = ok && rules_load_encoded(&rules, setup.rules, setup.encoding, &error);
    if (setup.fen || setup.moves) {
        ok = ok && measure(search, &setup, &limits, tallies, &error);
    } else {
        for (int i = 0; ok && (setup.fen = BENCH_POSITIONS[i]) != NULL; i++)
            ok =
                measure(search, &setup, &limits, tallies, &error) ||
                error_set(&error,
                          "the fixed positions need a 14x14 board; give one with --fen or --moves");
    }
    for (int group = 0; ok && group < GROUP_COUNT; group++)
        ok = (!tallies[group].nodes && group != TOTAL) ||
             print_tally(group, tallies[group], json, &error);
    search_destroy(search);
    return ok ? EXIT_DONE : cli_fail(&error);
}
