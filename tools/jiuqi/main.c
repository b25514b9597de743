// The jiuqi program: picks a command and makes sure that its output arrived.
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"
#include "os/interrupt.h"
#include "os/system.h"
#include "os/terminal.h"

#include <string.h>

static const Command commands[] = {
    {"play", command_play, N_("play in the terminal, against a person or a relayed program")},
    {"analyze", command_analyze, N_("study a position, or review a game")},
    {"rollout", command_rollout, N_("compare moves by playing games out from them")},
    {"stats", command_stats, N_("count results by colour, opening and pattern")},
    {"find", command_find, N_("find the games that hold a shape, a pattern or a position")},
    {"serve", command_serve, N_("play and study on a board in the browser")},
    {"match", command_match, N_("play two engines against each other and measure the difference")},
    {"tournament", command_tournament, N_("play several engines against each other and rate them")},
    {"convert", command_convert, N_("check game records and print them in another format")},
    {"book", command_book, N_("build, read and grow opening books")},
    {"ugi", command_ugi, N_("speak the engine protocol (the default)")},
    {"perft", command_perft, N_("count moves")},
    {"bench", command_bench, N_("time a fixed search")},
    {"selfplay", command_selfplay, N_("play games to learn from")},
    {"train", command_train, N_("fit the evaluation to self-play games")},
    {0},
};

// Match runners start an engine without a command, and perhaps with options.
static bool lacks_command(int argc, char **argv) {
    return argc < 2 || (strncmp(argv[1], "--", 2) == 0 && strcmp(argv[1], "--help") != 0);
}

int main(int argc, char **argv) {
    terminal_prepare();
    system_arguments(&argc, &argv);
    interrupt_ignore_write_signals();
    cli_take_language(&argc, argv);
    const char *about = N_("An engine for Tibetan Jiu Qi (久棋). Without a command it runs `ugi`.");
    return cli_finish(lacks_command(argc, argv)
                          ? command_ugi(argc, argv)
                          : cli_dispatch("jiuqi", about, commands, argc, argv));
}
