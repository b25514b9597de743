// `jiuqi match` with mock engines on a small board.
#include "base/numbers.h"
#include "match/engine_output.h"
#include "match/matches.h"

#include <signal.h>
#include <stdlib.h>

Test(match, finds_the_stronger_engine_and_the_same_result_in_parallel) {
    const char *strong = mock("--seeded --tries 30"), *weak = mock("--seeded");
    Run run = MATCH(strong, weak, "--games", "20", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_empty(run.err);
    cr_assert_eq(count_occurrences(run.out, "\"type\": \"game\""), 20);
    cr_assert_eq(count_occurrences(run.out, "\"white\": \"first\""), 10);
    ASSERT_SUMMARY(run, "distinct", 20);
    cr_assert_gt(summary(run, "interval.0"), 0);
    cr_assert_gt(summary(run, "second.phases.flying.moves"), 0);
    ASSERT_SUMMARY(run, "first.phases.layout.moves", 20 * 15);
    ASSERT_SUMMARY(run, "first.phases.layout.depth", 3);

    Run parallel = MATCH_WITH_JOBS("3", strong, weak, "--games", "20", "--json");
    const char *same[] = {"wins", "draws", "pairs.2", "pairs.4", "first.phases.battle.moves"};
    for (int i = 0; i < COUNT_OF(same); i++)
        ASSERT_SUMMARY(parallel, same[i], summary(run, same[i]));
}

Test(match, pairs_cancel_out_between_twins_and_repeats_are_counted) {
    Run run = MATCH(mock(""), mock(""), "--games", "7", "--json");
    ASSERT_SUMMARY(run, "pairs.2", 3);
    ASSERT_SUMMARY(run, "elo", 0);
    ASSERT_SUMMARY(run, "distinct", 4);
    run = MATCH(mock(""), mock(""), "--games", "6", "--opening-plies", "2", "--report", "3");
    ASSERT_CONTAINS(run.out, "Mock 久棋");
    ASSERT_CONTAINS(run.out, "6 (1 distinct)");
    ASSERT_CONTAINS(run.out, "Faults   none");
    cr_assert_eq(count_occurrences(run.err, " games: +"), 2);
}

Test(match, takes_names_and_gives_the_scores_by_colour) {
    const char *sure = mock("--score -900");
#define BLACK_WINS(...) MATCH(sure, sure, "--games", "3", "--adjudicate", "900", __VA_ARGS__)
    Run run = BLACK_WINS("--first-name", "新版", "--save", "games.yaml");
    ASSERT_CONTAINS(run.out, "First    新版: Mock");
    ASSERT_CONTAINS(run.out,
                    "Colours  新版 0/2 as White, 1/1 as Black; second 0/1 as White, 2/2 as");
    ASSERT_CONTAINS(log_text("games.yaml"), "white: 新版\nblack: Mock 久棋 (second)\n");
    run = BLACK_WINS("--second-name", "old", "--save", "games.yaml", "--resume", "--json");
    ASSERT_SUMMARY(run, "resumed", 3);
    ASSERT_CONTAINS(run.out, "\"second\": {\"name\": \"old\"");
    ASSERT_SUMMARY(run, "first.white.games", 2);
    ASSERT_SUMMARY(run, "second.black.points", 2);
    cr_assert_eq(BLACK_WINS("--first-name", "a", "--second-name", "A").status, 2);
    cr_assert_eq(BLACK_WINS("--first-name", "a\033[2J").status, 2);
#undef BLACK_WINS
}

Test(match, keeps_engines_running_and_gives_each_its_options_limits_and_seeds) {
    Run run = MATCH(mock("--log a --seeded"), mock("--log b"), "--games", "4", "--depth", "5",
                    "--first-nodes", "700", "--second-depth", "0", "--second-movetime", "900",
                    "--option", "Move Overhead=1", "--second-option", "Move Overhead=2=3", "--hash",
                    "8", "--moves", "d4 c3 a1");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(run.err, "the first engine does not list the option Hash");
    const char *first = log_text("a"), *second = log_text("b");
    cr_assert_eq(count_occurrences(first, "ugi\n"), 1);
    cr_assert_eq(count_occurrences(first, "uginewgame\n"), 4);
    cr_assert_eq(count_occurrences(first, "setoption name Seed value "), 4);
    ASSERT_CONTAINS(first, "Move Overhead value 1\nisready\n");
    ASSERT_CONTAINS(first, "position startpos moves d4 c3 a1\ngo depth 5 nodes 700\n");
    ASSERT_CONTAINS(first, "quit\n");
    ASSERT_CONTAINS(second, "Move Overhead value 2=3\nisready\n");
    ASSERT_CONTAINS(second, "\ngo movetime 900\n");
    ASSERT_LACKS(second, "Seed");
    ASSERT_LACKS(second, "Hash");
}

static void assert_forfeits(const char *mock_options, const char *fault, const char *message) {
    // Only a test of hanging may be impatient: a busy machine can delay any answer.
    bool hangs = strcmp(fault, "hang") == 0;
    Run run = MATCH_WITH_JOBS(hangs ? "2" : "1", mock(""), mock(mock_options), "--games", "2",
                              "--json", "--timeout", hangs ? "2" : "60");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_SUMMARY(run, "wins", 2);
    ASSERT_SUMMARY(run, test_format("second.faults.%s", fault), 2);
    ASSERT_CONTAINS(run.err, test_format("game 2, second engine, %s: ", fault));
    ASSERT_CONTAINS(run.err, message);
    ASSERT_LACKS(run.err, "\033");
}

Test(match, a_crash_loses_the_game_and_the_match_goes_on) {
    assert_forfeits("--fault exit --at 5", "crash", "exited with status 3 before bestmove");
    assert_forfeits("--fault die --on position", "crash", "signal 9 ended it");
    assert_forfeits("--fault exit --on uginewgame", "crash", "before readyok");
    assert_forfeits("--fault flood", "crash", "a line of more than");
}

Test(match, the_cause_of_a_forfeit_follows_the_language) {
    Run run = MATCH(mock(""), mock("--fault exit --at 5"), "--games", "2", "--lang", "zh");
    ASSERT_CONTAINS(run.err, "它以状态 3 退出");
}

Test(match, silence_loses_the_game) {
    assert_forfeits("--fault hang --at 3", "hang", "no bestmove came in time");
}

Test(match, endless_talk_loses_the_game) {
    assert_forfeits("--fault chatter", "hang", "no bestmove came in time");
}

Test(match, an_illegal_move_loses_the_game) {
    assert_forfeits("--fault illegal --at 17", "illegal", "a1-a1 is illegal");
    assert_forfeits("--fault nonsense", "illegal", "is not a move");
    assert_forfeits("--fault pass", "illegal", "'0000' is not a move");
    assert_forfeits("--fault empty", "illegal", "'' is not a move");
}

Test(match, an_engine_is_restarted_with_its_options_after_a_fault) {
    Run run = MATCH(mock("--fault exit --on uginewgame --at 2 --log a"), mock(""), "--games", "3",
                    "--json");
    ASSERT_SUMMARY(run, "games", 3);
    ASSERT_SUMMARY(run, "endings.forfeit", 1);
    cr_assert_eq(count_occurrences(log_text("a"), "setoption name Rules"), 2);
}

Test(match, a_clock_runs_out_over_several_moves) {
    Run run = MATCH(mock("--delay 20"), mock(""), "--games", "2", "--clock", "60", "--first-clock",
                    "0.05", "--json");
    ASSERT_SUMMARY(run, "first.faults.time", 2);
    ASSERT_SUMMARY(run, "losses", 2);
    run = MATCH(mock("--delay 2"), mock(""), "--games", "1", "--clock", "0.001", "--time-margin",
                "60000", "--json");
    ASSERT_SUMMARY(run, "endings.forfeit", 0);
}

Test(match, clocks_gain_their_increments_and_periods) {
    MATCH(mock("--log a"), mock(""), "--games", "1", "--clock", "1000", "--second-clock", "500",
          "--first-increment", "100", "--first-moves-to-go", "2");
    const char *go = log_text("a");
    const int expected_seconds[] = {1000, 1100, 2200, 2300};
    for (int move = 0; move < COUNT_OF(expected_seconds); move++) {
        ASSERT_CONTAINS(go, "go p1time ");
        char *rest;
        double seconds = strtod(strstr(go, "go p1time ") + strlen("go p1time "), &rest) / 1000;
        cr_assert(seconds <= expected_seconds[move] && seconds > expected_seconds[move] - 50);
        const char *line = test_format("%.*s", (int)strcspn(rest, "\n"), rest);
        ASSERT_CONTAINS(line, move ? " p2time 4" : " p2time 500000");
        ASSERT_CONTAINS(line, test_format("p1inc 100000 p2inc 0 movestogo %d", 2 - move % 2));
        go = rest;
    }
}

Test(match, adjudicates_only_on_request_and_when_both_engines_agree) {
    const char *sure = mock("--score -900");
    Run run = MATCH(sure, sure, "--games", "2", "--json", "--adjudicate", "900");
    ASSERT_SUMMARY(run, "endings.adjudicated", 2);
    cr_assert_eq(count_occurrences(run.out, "\"result\": \"black\""), 2);
    ASSERT_CONTAINS(run.out, "\"plies\": 14");
    run = MATCH(sure, sure, "--games", "2", "--json");
    ASSERT_SUMMARY(run, "endings.adjudicated", 0);
    const char *doubters[] = {mock("--score -899"), mock("--score 900")};
    for (int i = 0; i < COUNT_OF(doubters); i++) {
        run = MATCH(sure, doubters[i], "--games", "2", "--json", "--adjudicate", "900",
                    "--adjudicate-plies", "2");
        ASSERT_SUMMARY(run, "endings.adjudicated", 0);
    }
}

Test(match, a_bound_is_no_score) {
    const char *bounded = mock("--bound 900");
    Run run = MATCH(bounded, bounded, "--games", "2", "--json", "--adjudicate", "500");
    ASSERT_SUMMARY(run, "endings.adjudicated", 0);

    EngineInfo thinking = {0};
    output_info("depth 2 score cp 700 lowerbound", &thinking);
    cr_assert_not(thinking.has_score);
    output_info("depth 2 score cp 800 pv a1 upperbound", &thinking);
    output_info("depth 3 score upperbound mate 4", &thinking);
    cr_assert(thinking.has_score && thinking.score == 800);
    output_info("depth 3 score cp 100 upperbound", &thinking); // so it is no longer 800
    cr_assert_not(thinking.has_score);
}

Test(match, does_not_start_without_the_book_that_it_names) {
    temp_write("damaged.book", "This is no book.");
    JIUQI_WITH_INPUT("g7 h8", "book", "build", "-", "-o", "large.book");
    const char *cases[][3] = {
        {"--first-option", "BookFile=typo.book", "typo.book: cannot open"},
        {"--book", "typo.book", "typo.book: cannot open"},
        {"--book", "damaged.book", "BookFile cannot be used"},
        {"--book", "large.book", "is for the 14x14 board, but the match is on 6x6"},
        {"--", "'" JIUQI_BINARY "' ugi --book typo.book", "BookFile cannot be used"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = MATCH("--games", "2", "--nodes", "20", cases[i][0], cases[i][1]);
        cr_assert_eq(run.status, 1, "%s", cases[i][1]);
        cr_assert_str_empty(run.out);
        ASSERT_CONTAINS(run.err, cases[i][2]);
    }
}

Test(match, a_sequential_test_ends_the_match) {
    const char *strong = mock("--seeded --tries 30"), *weak = mock("--seeded");
    ASSERT_CONTAINS(MATCH_WITH_JOBS("2", strong, weak, "--sprt", "0,100").out, "passed (H1)");
    Run run = MATCH(weak, strong, "--sprt", "-50,50", "--json");
    ASSERT_CONTAINS(run.out, "\"verdict\": \"H0\"");
    cr_assert_lt(summary(run, "games"), 100);
}

Test(match, adds_games_to_a_file_that_can_serve_as_openings) {
    MATCH(mock(""), mock("--fault nonsense --at 9"), "--games", "2", "--save", "games.yaml");
    cr_assert_eq(count_saved("games.yaml", "illegal: "), 2);
    ASSERT_CONTAINS(log_text("games.yaml"), "Mock 久棋 (second)");
    Run run = MATCH(mock(""), mock(""), "--games", "2", "--openings", "games.yaml",
                    "--opening-plies", "10", "--save", "games.yaml", "--json");
    ASSERT_SUMMARY(run, "first.phases.layout.moves", 2 * 13);
    cr_assert_eq(count_saved("games.yaml", ""), 4);

    const char *fen = "bbbbb1/6/6/6/6/wwwww1 b battle 3";
    run = JIUQI_WITH_INPUT(fen, "match", mock("--log a"), mock(""), "--rules", tiny_rules(),
                           "--jobs", "1", "--openings", "-", "--games", "2");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(log_text("a"), test_format("position fen %s\ngo", fen));
}

Test(match, ctrl_c_keeps_the_finished_games_and_blames_nobody) {
    Process *match =
        TALK_TO_JIUQI("match", mock(""), mock("--fault hang --on uginewgame --at 3"), "--rules",
                      tiny_rules(), "--jobs", "1", "--json", "--save", "games.yaml");
    talk_expect(match, "\"game\": 2");
    process_signal(match, SIGINT);
    Run run = talk_finish(match);
    cr_assert_eq(run.status, 130);
    ASSERT_SUMMARY(run, "games", 2);
    ASSERT_SUMMARY(run, "endings.forfeit", 0);
    cr_assert_eq(count_saved("games.yaml", ""), 2);
}

Test(match, a_closed_pipe_or_a_full_disk_ends_it) {
    const char *endless = test_format("\"$JIUQI\" match \"%s\" \"%s\" --rules '%s' --games 1000000",
                                      mock(""), mock(""), tiny_rules());
    Run run = run_shell(test_format("(%s; echo status $? >&2) | head -n 1", endless));
    cr_assert_str_eq(run.err, "status 1\n");
    run = run_shell(test_format("%s --save /dev/full", endless));
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "No space left");
}

Test(match, refuses_to_start_what_cannot_be_played) {
    const struct {
        Run run;
        int status;
        const char *message;
    } cases[] = {
        {MATCH(mock(""), "./missing"), 1, "the second engine: cannot start ./missing"},
        {MATCH("true", mock("")), 1, "the first engine: it exited with status 0 before ugiok"},
        {MATCH("cat", mock(""), "--timeout", "0.01"), 1, "no ugiok came in time"},
        {MATCH(mock(""), mock(""), "--option", "Hsah=1"), 1, "refused an option: bad option Hsah"},
        {MATCH(mock(""), mock(""), "--save", "no/folder"), 1, "no/folder: cannot"},
        {MATCH("--fen", "6/6/6/6/6/6 w battle 0"), 1, "the game is over"},
        {MATCH("--option", "Hash"), 2, "NAME=VALUE"},
        {MATCH("--option", "Hash=1\nquit"), 2, "one line"},
        {MATCH("--increment", "1"), 2, "needs --clock"},
        {MATCH("--sprt", "5,0"), 2, "two rising Elo values"},
        {MATCH("--openings", "a", "--moves", "c3"), 2, "cannot go with"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(cases[i].run.err, cases[i].message);
        cr_assert_eq(cases[i].run.status, cases[i].status, "%s", cases[i].message);
        cr_assert_str_empty(cases[i].run.out);
    }
}

Test(match, startpos_is_the_empty_board) {
    Run run = MATCH(mock("--log a"), mock(""), "--games", "1", "--openings", "startpos");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(log_text("a"), "position startpos\ngo");
}

Test(match, reads_openings_in_a_named_encoding) {
    // In Big5 this is one character, whose second byte is a backslash.
    temp_write("list", "\xb3\x5c 6/6/6/6/6/6 w layout 0\n\xb3\x5c\n");
    Run run = MATCH(mock(""), mock(""), "--openings", "list", "--from-encoding", "big5");
    ASSERT_CONTAINS(run.err, "list:2: expected a FEN, startpos or moves, not '許'");
    temp_write("games", "\xb3\x5c\nmoves: c3 d4\n");
    run = MATCH(mock(""), mock(""), "--openings", "games", "--from-encoding", "ascii");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "games:1: ");
}

Test(match, a_higher_level_of_this_program_beats_a_lower) {
    Run run = JIUQI("match", "--rules", "small", "--games", "4", "--jobs", "1", "--nodes",
                    "1000000", "--first-option", "Level=novice", "--second-option", "Level=1",
                    "--json", "--timeout", "600");
    cr_assert_str_empty(run.err);
    cr_assert_geq(summary(run, "wins"), 3);
}
