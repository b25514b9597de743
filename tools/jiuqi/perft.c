// jiuqi perft: counts moves, to compare move generators.
#include "rules/perft.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"

#include <inttypes.h>

static void print_move(const Move *move, uint64_t count, void *context) {
    const bool *json = context;
    if (*json)
        cli_print_json(
            json_pack("{s:s,s:I}", "move", move_text(move).text, "nodes", (json_int_t)count), NULL);
    else
        printf("%s: %" PRIu64 "\n", move_text(move).text, count);
}

static bool output_failed(void *context) {
    (void)context;
    return !cli_output_ok();
}

int command_perft(int argc, char **argv) {
    Setup setup = {0};
    bool divide = false, json = false;
    const Option options[] = {OPTION_FLAG("--divide", &divide, "count each first move apart"),
                              OPTIONS_SETUP(&setup),
                              OPTION_FROM_ENCODING(&setup.encoding),
                              OPTION_JSON(&json),
                              {0}};
    const Usage usage = {.command = "perft",
                         .synopsis = "DEPTH",
                         .about = N_("Counts the distinct sequences of DEPTH moves."),
                         .options = options,
                         .min_operands = 1,
                         .max_operands = 1};
    cli_parse(&usage, argc, argv);
    int depth;
    if (!parse_int(argv[0], 0, MAX_PERFT_DEPTH, &depth))
        return cli_usage_error(&usage, "DEPTH must be a number from 0 to %d, not '%s'",
                               MAX_PERFT_DEPTH, text_excerpt(argv[0]).text);

    Error error;
    Game game;
    if (!setup_game(&setup, &game, &error))
        return cli_fail(&error);
    PerftObserver observer = {divide ? print_move : NULL, output_failed, &json};
    uint64_t total;
    bool finished = perft_count(&game.position, depth, &observer, &total);
    game_destroy(&game);
    if (!finished)
        return EXIT_FAILED;
    if (!json)
        printf("nodes %" PRIu64 "\n", total);
    else if (!cli_print_json(json_pack("{s:i,s:I}", "depth", depth, "nodes", (json_int_t)total),
                             &error))
        return cli_fail(&error);
    return EXIT_DONE;
}
