// jiuqi stats: figures over a collection of games.
#include "research/stats.h"
#include "jiuqi/cli/collection.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"
#include "jiuqi/research/reporters.h"
#include "os/interrupt.h"
#include "rules/rules_file.h"

static bool count_game(const Record *record, void *stats, Error *error) {
    return stats_add(stats, record, error);
}

static void print_warnings(const Stats *stats, const Collection *collection) {
    long long copies = 0, disputes = 0;
    for (int i = 0; i < stats->set_count; i++) {
        copies += stats->sets[i].copies;
        disputes += stats->sets[i].disputes;
    }
    collection_note_counts(&collection->counts, copies);
    if (disputes)
        cli_warn("copies that give another result than the first, which stands: %lld; book build "
                 "names them",
                 disputes);
    if (stats->set_count > 1)
        cli_note("the games have %d rule sets, which are counted apart", stats->set_count);
}

int command_stats(int argc, char **argv) {
    int plies = USUAL_OPENING_PLIES, by = GROUP_BY_NOTHING;
    const char *rules_path = NULL, *shapes_path = NULL;
    Reporting reporting = {0};
    Rules rules;
    Stats stats = {0};
    Collection collection = {&rules, .take = count_game, .context = &stats,
                             .reporting = &reporting};
    const Option options[] = {
        OPTION_INT("--ply", "N", &plies, 0, MAX_STATS_PLIES,
                   "the length of an opening (default 4)"),
        OPTION_CHOICE("--by", "WHAT", &by, GROUPING_NAMES, "also count by this"),
        OPTION_TEXT("--shapes", "FILE", &shapes_path, "also count the named shapes in this file"),
        OPTIONS_REPORTING(&reporting, N_("draw a chart")),
        OPTION_RULES(&rules_path),
        OPTION_FROM_ENCODING(&collection.encoding),
        {0}};
    const Usage usage = {
        .command = "stats",
        .synopsis = "RECORD...",
        .about = N_("Counts the results of the games in files and folders: by colour, by opening\n"
                    "and by pattern, with 95% intervals, and by how they ended."),
        .options = options,
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .examples = "jiuqi stats games --ply 3\n"
                    "jiuqi stats games --by player\n"
                    "jiuqi stats cup.txt league.pgn --csv -o results.csv --svg results.svg"};
    int count = cli_parse(&usage, argc, argv);
    const char **paths = (const char **)argv;
    int input_count = count; // there is room for these, where their options were
    if (shapes_path)
        paths[input_count++] = shapes_path;
    paths[input_count++] = rules_path;
    Error error;
    if (!reporting_check_usage(&reporting, paths, input_count, &error))
        return cli_usage_error(&usage, "%s", error.message);

    interrupt_catch();
    bool ok = reporting_check(&reporting, &error) &&
              rules_load_encoded(&rules, rules_path, collection.encoding, &error) &&
              stats_init(&stats, plies, &error) &&
              (!shapes_path ||
               shapes_load(&stats.options.shapes, shapes_path, collection.encoding, &error));
    stats.options.by = (Grouping)by;
    ok = ok && collection_read(&collection, paths, count, &error) && stats_count(&stats, &error);
    if (ok) {
        print_warnings(&stats, &collection);
        ok = reporting_write(&reporting, &STATS_REPORTER, &stats, &error);
    }
    stats_destroy(&stats);
    return ok ? EXIT_DONE : cli_fail(&error);
}
