// UGI: the handshake, options, positions, queries and bad commands.
#include "base/numbers.h"
#include "base/text_reader.h"
#include "e2e/ugi_talk.h"
#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

#include <stdlib.h>

#define START_FEN "14/14/14/14/14/14/14/14/14/14/14/14/14/14 w layout 0"
#define CORNERS "bbbb10/14/14/14/14/14/14/14/14/14/14/14/14/wwww10"
#define THERE_AND_BACK " a1-a2 a14-a13 a2-a1 a13-a14"

Test(ugi_commands, introduces_itself_with_or_without_the_command_name) {
    Run run = JIUQI_WITH_INPUT("ugi\n", "ugi");
    cr_assert_eq(run.status, 0);
    cr_assert_str_empty(run.err);
    cr_assert_str_eq(run_program(ARGUMENTS(JIUQI_BINARY), NULL, "ugi\n").out, run.out);
    cr_assert_eq(strstr(run.out, "id name jiuqi"), run.out);
    ASSERT_CONTAINS(run.out, "\nid author ");
    const char *options[] = {"Hash type spin",
                             "Threads type spin default 1 ",
                             "MultiPV type spin default 1 ",
                             "Ponder type check default false",
                             "MoveOverhead type spin",
                             "OwnBook type check default true",
                             "BookFile type string",
                             "EvalFile type string",
                             "BookVariety type spin default 0 ",
                             "Rules type string default competition"};
    for (int i = 0; i < COUNT_OF(options); i++)
        ASSERT_CONTAINS(run.out, test_format("\noption name %s", options[i]));
    cr_assert_str_eq(strstr(run.out, "ugiok"), "ugiok\n");
}

// A graphical front end sends every option back with its default.
Test(ugi_commands, takes_its_options_without_the_command_name) {
    Run run = JIUQI_WITH_INPUT("query fen\n", "--rules", "small");
    cr_assert_str_eq(run.out, "response 8/8/8/8/8/8/8/8 w layout 0\n", "%s", run.err);
}

Test(ugi_commands, takes_each_of_its_defaults_under_a_name_in_any_case) {
    Process *engine = gui_start();
    const char *listing = gui_say(engine, "ugi");
    for (const char *next = listing; (next = strstr(next, "option name ")); next++) {
        const char *line = test_format("%.*s", (int)strcspn(next, "\n"), next);
        gui_tell(engine, test_format("setoption name %s value %s", word_after(line, "name"),
                                     word_after(line, "default")));
    }
    gui_tell(engine, "setoption name HASH value 2\nsetoption name ownbook value FALSE");
    cr_assert_str_empty(talk_finish(engine).err);
}

Test(ugi_commands, follows_a_whole_game) {
    Process *engine = gui_start();
    cr_assert_str_eq(gui_query(engine, "fen"), START_FEN);
    Game game = test_random_game(NULL, 1);
    const int plies[] = {0, 1, 195, 196, 197, 250, game.ply_count - 1, game.ply_count};
    for (int i = 0; i < COUNT_OF(plies); i++) {
        const Position *position = game_position_at(&game, plies[i]);
        gui_tell(engine,
                 test_format("position startpos moves %s", test_moves_text(&game, plies[i])));
        cr_assert_str_eq(gui_query(engine, "fen"), fen_text(position).text);
        cr_assert_str_eq(gui_query(engine, "p1turn"), position->side == WHITE ? "true" : "false");
        cr_assert_str_eq(gui_query(engine, "gameover"),
                         plies[i] == game.ply_count ? "true" : "false");
    }
    game_destroy(&game);
}

Test(ugi_commands, knows_every_result) {
    const char *cases[][2] = {
        {"startpos", "none"},
        {"fen " CORNERS " w battle 99 moves", "none"},
        {"fen " CORNERS " w battle 99 moves a1-a2", "draw"},
        {"fen " CORNERS " w battle 0 moves" THERE_AND_BACK THERE_AND_BACK, "draw"},
        {"fen " CORNERS " w battle 0 moves C1-A2 a14-a13 d1-b2/A13", "p1win"},
        {"fen " CORNERS " b battle 0 moves c14-a13 a1-a2 d14-b13/a2", "p2win"},
    };
    Process *engine = gui_start();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        gui_tell(engine, test_format("position %s", cases[i][0]));
        cr_assert_str_eq(gui_query(engine, "result"), cases[i][1], "%s", cases[i][0]);
    }
}

Test(ugi_commands, takes_thousands_of_moves_under_a_users_rules) {
    Buffer command = {0};
    buffer_add_text(&command, "position fen " CORNERS " w battle 0 moves");
    for (int i = 0; i < 2000; i++)
        buffer_add_text(&command, THERE_AND_BACK);
    Process *engine = gui_start();
    const char *rules = temp_write("no draws 规则.yaml", "repetition_draw: 0\nquiet_draw: 0\n");
    gui_tell(engine, test_format("setoption name Rules value %s", rules));
    gui_tell(engine, test_keep(command.data));
    cr_assert_str_eq(gui_query(engine, "fen"), CORNERS " w battle 8000");
    cr_assert_str_eq(gui_query(engine, "result"), "none");
    ASSERT_LACKS(gui_go(engine, "depth 2"), "bestmove 0000");

    gui_tell(engine, "setoption name Rules value small\nposition startpos moves e5");
    cr_assert_str_eq(gui_query(engine, "fen"), "8/8/8/4w3/8/8/8/8 b layout 0");
}

Test(ugi_commands, counts_moves) {
    Process *engine = gui_start();
    talk_send(engine, "position startpos moves g7\ngo perft 3");
    cr_assert_str_eq(talk_expect(engine, "nodes "), "nodes 37442");
    talk_send(engine, "go perft 20\nstop");
    ASSERT_LACKS(gui_say(engine, ""), "nodes");
}

Test(ugi_commands, a_bad_command_is_explained_and_changes_nothing) {
    temp_write("bad.yaml", "size: 8\nfly: 3\n");
    const char *cases[][2] = {
        {"castle", "castle"},
        {"\033[2J", "unknown"},
        {"position", "position"},
        {"position startpos g7", "moves"},
        {"position startpos moves g7 h8 h8", "h8 is not empty"},
        {"position startpos moves g7 z9", "z9"},
        {"position fen 14/14 w layout 0", "FEN"},
        {"position fen " CORNERS " w battle 0 moves a1", "illegal"},
        {"setoption", "setoption"},
        {"setoption name Colour value red", "Colour"},
        {"setoption name Hash value 0", "Hash"},
        {"setoption name Hash value 99999999999999999999", "Hash"},
        {"setoption name Threads value many", "Threads"},
        {"setoption name Ponder value maybe", "Ponder"},
        {"setoption name Rules value missing", "missing"},
        {"setoption name Rules value bad.yaml", "bad.yaml:2: "},
        {"setoption name Rules value -", "standard input"},
        {"go depth", "depth"},
        {"go depth -1", "depth"},
        {"go movetime soon", "movetime"},
        {"go perft 99", "perft"},
        {"go quickly", "quickly"},
        {"go searchmoves g7", "g7 is not empty"},
        {"query", "query"},
        {"query weather", "query"},
    };
    Process *engine = gui_start();
    gui_tell(engine, "position startpos moves g7 h8 c3");
    const char *fen = gui_query(engine, "fen");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *output = gui_say(engine, cases[i][0]);
        cr_assert_eq(strstr(output, "info string error: "), output, "%s: %s", cases[i][0], output);
        cr_assert_eq(count_occurrences(output, "\n"), 1, "%s", output);
        ASSERT_CONTAINS(output, cases[i][1]);
        ASSERT_LACKS(output, "\033");
        cr_assert_str_eq(gui_query(engine, "fen"), fen, "%s", cases[i][0]);
    }
    Run run = talk_finish(engine);
    cr_assert(run.status == 0 && !*run.out, "%s", run.out);
}

Test(ugi_commands, survives_an_overlong_line) {
    char *line = test_keep(calloc(MAX_LINE_BYTES + 2, 1));
    memset(line, 'x', MAX_LINE_BYTES + 1);
    Process *engine = gui_start();
    const char *output = gui_say(engine, line);
    ASSERT_CONTAINS(output, "info string error: ");
    cr_assert_eq(count_occurrences(output, "\n"), 1);
    cr_assert_str_eq(gui_query(engine, "fen"), START_FEN);
}

Test(ugi_commands, takes_input_as_windows_sends_it) {
    Run run = JIUQI_WITH_INPUT("\xEF\xBB\xBFisready\r\n\r\n  position\tstartpos  moves G7 \r\n"
                               "setoption name Hash value 1\r\nquery p1turn",
                               "ugi");
    cr_assert_str_eq(run.out, "readyok\nresponse false\n");
}
