// UGI: stopping, pondering, the book's part, and the end of a session.
#include "base/numbers.h"
#include "e2e/ugi_talk.h"
#include "support/check.h"
#include "support/files.h"

// White completes a square on f6 at once, so the book needs no search.
#define BOOK_POSITION "position startpos moves g7 h8 g6 a1 f7 a3 g8 a5"
#define WON_POSITION "position fen 12bb/13b/14/7b6/14/14/14/14/14/14/14/6w7/w13/ww12 w battle 0"
#define OPEN_POSITION "setoption name OwnBook value false\nposition startpos moves g7 h8"

static void assert_holds_back(Process *engine, const char *go) {
    ASSERT_LACKS(gui_say(engine, go), "bestmove");
    ASSERT_LACKS(talk_listen(engine, LISTEN_MS), "bestmove");
    ASSERT_LACKS(gui_say(engine, ""), "bestmove");
}

static const char *release(Process *engine, const char *command) {
    talk_send(engine, "%s", command);
    const char *move = word_after(talk_expect(engine, "bestmove"), "bestmove");
    cr_assert_str_neq(move, "0000");
    return move;
}

Test(ugi_control, infinite_waits_for_stop_even_with_nothing_left_to_search) {
    const char *positions[] = {"position startpos moves g7", BOOK_POSITION, WON_POSITION,
                               OPEN_POSITION};
    Process *engine = gui_start();
    for (int i = 0; i < COUNT_OF(positions); i++) {
        gui_tell(engine, positions[i]);
        assert_holds_back(engine, "go infinite");
        release(engine, "stop");
    }
    gui_tell(engine, "stop\nponderhit");
}

Test(ugi_control, pondering_waits_even_on_a_book_move) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name Ponder value true\n" BOOK_POSITION);
    assert_holds_back(engine, "go ponder p1time 50 p2time 50");
    cr_assert_str_eq(release(engine, "ponderhit"), "f6");
    gui_tell(engine, OPEN_POSITION);
    assert_holds_back(engine, "go ponder movetime 10");
    release(engine, "ponderhit");
    assert_holds_back(engine, "go ponder depth 1");
    release(engine, "stop");
}

Test(ugi_control, every_go_gets_one_move_however_soon_it_is_stopped) {
    enum { ROUNDS = 30 };
    const char *script = OPEN_POSITION "\n";
    for (int i = 0; i < ROUNDS; i++)
        script = test_format("%ssetoption name Threads value %d\ngo infinite\nstop\ngo depth 60\n"
                             "stop\nstop\ngo ponder nodes 50\nponderhit\n",
                             script, 1 + i % 2);
    Run run = JIUQI_WITH_INPUT(script, "ugi");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_eq(count_occurrences(run.out, "bestmove "), 3 * ROUNDS);
    ASSERT_LACKS(run.out, "bestmove 0000");
    ASSERT_LACKS(run.out, "error");
}

Test(ugi_control, an_early_stop_does_not_cut_the_next_search_short) {
    Process *engine = gui_start();
    gui_tell(engine, OPEN_POSITION "\nstop");
    cr_assert_eq(number_after(gui_go(engine, "depth 3"), "info depth"), 3);
}

Test(ugi_control, answers_while_it_searches) {
    Process *engine = gui_start();
    gui_tell(engine, OPEN_POSITION);
    const char *output = gui_say(engine, "go movetime 9000000\nquery p1turn\nnonsense");
    ASSERT_CONTAINS(output, "response true\n");
    ASSERT_CONTAINS(output, "info string error: ");
    ASSERT_LACKS(output, "bestmove");
    release(engine, "stop");
}

Test(ugi_control, the_end_of_input_finishes_a_bounded_search_and_stops_any_other) {
    Run run = JIUQI_WITH_INPUT(OPEN_POSITION "\ngo depth 4\n", "ugi");
    cr_assert_eq(number_after(run.out, "info depth"), 4);
    cr_assert(run.status == 0 && count_occurrences(run.out, "bestmove") == 1);
    const char *unbounded[] = {"go", "go infinite", "go ponder movetime 9000000"};
    for (int i = 0; i < COUNT_OF(unbounded); i++) {
        run = JIUQI_WITH_INPUT(test_format(OPEN_POSITION "\n%s\n", unbounded[i]), "ugi");
        cr_assert(run.status == 0 && count_occurrences(run.out, "bestmove") == 1, "%s", run.out);
    }
}

Test(ugi_control, quit_ends_any_search_and_hears_nothing_more) {
    Run run = JIUQI_WITH_INPUT(OPEN_POSITION "\ngo movetime 9000000\nquit\nisready\n", "ugi");
    cr_assert_eq(run.status, 0);
    ASSERT_LACKS(run.out, "readyok");
}

Test(ugi_control, ends_when_its_output_has_nowhere_to_go) {
    const char *script = temp_write("script", OPEN_POSITION "\ngo movetime 9000000\n");
    Run run = run_shell(test_format("\"$JIUQI\" < '%s' > /dev/full", script));
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "No space left");
}

Test(ugi_control, says_when_the_book_decides_and_only_then) {
    Process *engine = gui_start();
    gui_tell(engine, BOOK_POSITION);
    const char *output = gui_go(engine, "depth 2");
    cr_assert_eq(count_occurrences(output, "info string book "), 1);
    ASSERT_CONTAINS(output, "bestmove f6\n");
    gui_tell(engine, WON_POSITION);
    ASSERT_LACKS(gui_go(engine, "depth 2"), "info string book");
    gui_tell(engine, "setoption name OwnBook value false\n" BOOK_POSITION);
    ASSERT_LACKS(gui_go(engine, "depth 2"), "info string book");
}

Test(ugi_control, warns_once_of_an_unusable_book_and_plays_on) {
    const char *paths[] = {temp_path("missing.book"), temp_write("foreign.book", "not a book\n")};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Run run = JIUQI_WITH_INPUT(test_format("setoption name BookFile value %s\n" BOOK_POSITION
                                               "\ngo depth 1\nuginewgame\nisready\ngo depth 1\n",
                                               paths[i]),
                                   "ugi");
        cr_assert_eq(run.status, 0);
        cr_assert_eq(count_occurrences(test_format("%s%s", run.out, run.err), paths[i]), 1);
        cr_assert_eq(count_occurrences(run.out, "bestmove "), 2);
        ASSERT_LACKS(run.out, "info string book");
    }
}

Test(ugi_control, plays_whole_games_against_itself) {
    Run run = JIUQI("match", "--games", "2", "--nodes", "100", "--jobs", "1");
    cr_assert_eq(run.status, 0);
    cr_assert_str_empty(run.err);
    ASSERT_CONTAINS(run.out, "Games    2 ");
    ASSERT_CONTAINS(run.out, "Faults   none");
}
