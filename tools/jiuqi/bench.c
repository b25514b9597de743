// jiuqi bench: a fixed search, whose node count tells versions apart and whose speed tells builds
// and machines apart.
#include "base/numbers.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "rules/rules_file.h"
#include "search/search.h"

#include <inttypes.h>
#include <math.h>

enum { BENCH_DEPTH = 10 };

// From games of the engine against itself.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a position is longer than a line
static const char *const BENCH_POSITIONS[] = {
    "14/14/14/14/4w9/9b4/7bwb4/4w1w2b4/4w9/8b5/14/14/14/14 w layout 0",
    "5wb2wb3/5wwbwbb3/5bwwbbw3/6bw1w4/5wbb1bw3/3w1bbbw1b3/3w1wbbb1w3/3bbwwwwwbb2/3w1bbwww4/6wwb"
    "5/6wbw5/7bb5/7b6/14 w layout 0",
    "4bwwb2w3/1wbwwwww2wb2/bbwwwbwbbwbwb1/wbwb2bbwwb1b1/1wbbwbw1wwwbwb/1bbbbwwbbbwwb1/1wbw1wbbb"
    "wbwww/2wwbbwbbbwbwb/bwbbwbbw1w2b1/1wbw2wbbbwbb1/2wbwbwwbwb1w1/1b1b2b2bwwb1/wbwwww1wwwwbb1/"
    "2bwwb1b1b4 w layout 0",
    "wwbwwwwwbwbbb1/bwwbbwwbwbwbwb/bbwwbbwbbbwbwb/wbbwwbbwwwwbbb/wwbbbbwwbwbbww/wbwbwwbbbwbwwb/"
    "bbwwbwbbbbwwbb/bbbwbwwwbbwwwb/wwbwwwwwwbwbbw/wbwwbbbwwwwwbb/1wbbwbwwbbwwbw/bwbwbwbwbwbwb1/"
    "wbwbbbbbbwbww1/bwwbwbbw1bwwb1 w layout 0",
    "wbwbbbbbwbwbbb/wbbwbwbwwbwbww/wwbbwwbbwwbbbb/wbbwwwwwwwbwww/bwwwwbwbwbwbbw/wwbwbwbwbbbwbb/"
    "bwwbwww1wbwwbb/wbwwww1wbbbwww/bwwwwbwwwbwbwb/bwwwwbbbbbbwwb/bwbbwwbbbbbbbb/bwbwwbbbbwbwww/"
    "bbwwbbwbbwbbbw/wbbwbwbbbwwwwb b battle 0",
    "bwbbbwbbwbwbbw/wwwwwbbwwbwbwb/wwwbbbbwbwwbbw/wwbwbbwwbwwbbb/bwwbwbwbwbwbww/wwbbwbbbwwbwbb/"
    "bwbbbbb1bbwwbw/1bwww1bbwwwbbb/6bbwwbwbb/wwbwwbbwwbbwwb/bwbwbwwwbbbbww/bbwbbwbwbbb1bw/bwbbw"
    "wbwwbbwbb/wwwbwwbbwwwwwb w battle 0",
    "wwbwwwwbwbbwbb/bwbbbwbbwwbbww/2bbbbwbwbwwwb/bwbwbwbwww1bwb/wbb1w1ww2wwbb/wbbw2bbbbwbbw/bw1"
    "w1bbbbbwbwb/ww3bbb2wbwb/wwb2bb1wwbbwb/wbbwbwbwbbwbww/bbbbbbwbbwwbwb/3wbwbbwwbwbw/3bbbwwwbw"
    "wwb/bwbwwwbwwbbbbw b battle 0",
    "wwbwbwwwbwbwbw/bwbbbwbwbbwbbw/wwbwbbbwwwwbww/wbww2wbwbbwbb/bbwwbbb1bwwbwb/wbbwwbbw2bwbb/wb"
    "bbb2bbwbbwb/bbb2www2wwbb/1wbw1wwb2bbbw/bb3ww2wwwwb/wbb4bbbbwww/bbwwb3bbwwbw/bwb1w3bwbwbb/b"
    "www1w1bwbwwbw b battle 0",
    "wwwbwbbbwwbwbw/wbwbwwwbwwwbbb/b2b2wb1bwwbb/b2w3w2bwbb/wbwwww3wbb1b/w3ww2bbbw1w/bb6wbwwbb/w"
    "bb1ww2wb2ww/wwb1ww1bbb1wbb/bbwwwwwbbbwbbw/wwb5b3wb/bw2wwbbwbb2b/wbw1b1bb1bbb1w/wbw1bwbbwbw"
    "b1w b battle 0",
    "wwwbwwbbbwbbww/b3w1b2b3b/1ww1w2w1b1w1w/2ww1w3b4/w1wwww2ww2ww/ww1ww3wwb3/ww4b3bbbw/b1b4wwwb"
    "bbb/bwbwb1b2w1wwb/bwb1b1wb2wbbw/bwbwwbw2b1bwb/bwwwbbwbbb1bwb/bbbwwwb1w1w2b/wwwbwbbwbb1b2 b"
    " battle 0",
    "4ww8/w8b4/w2w7ww1/w10ww1/4w9/3w3w6/2ww2w1w3wb/1wbw4w5/1wwb5bb3/2ww4w4w/1w6ww1w2/11w2/4ww4wbbw/"
    "1wwwbw1ww1wwww w battle 0",
    "b4w2bb1b1w/5w2bbbb2/4w4b1b2/1bbb10/2bb3w3bbb/1w12/6bbw4b/4w1bb1w3b/2w7b2b/6w6w/2w1bb7b/12wb/"
    "1bb1b3bbbb2/1bb1b4b1b2 w battle 0",
    "7w4bb/b11w1/b8b4/1w3w8/2w7b1bb/7bb1bbbb/12b1/8b4b/6bb6/1b5bbw3b/7bb5/bb11b/bbw10b/3ww2w6 b "
    "battle 0",
    "1b4bb3wbb/w13/7w4bb/6bbw4b/1bb1b1bb6/1bbwb9/b1b4b6/bb11b/b6bb5/6w1b5/4bb4bwb1/w3bb4bbbb/"
    "2w2b2b1bwbb/w5wbb3bb w battle 2",
    NULL,
};
// NOLINTEND(bugprone-suspicious-missing-comma)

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
    Search *search = search_create((SearchSetup){hash, threads, weights}, &error);
    bool ok = search != NULL;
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
