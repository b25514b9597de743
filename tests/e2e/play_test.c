// The terminal game, through the real program.
#include "base/file.h"
#include "base/numbers.h"
#include "record/format.h"
#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"

#include <signal.h>

#define PLAY "play", "--lang", "en", "--no-book", "--autosave", "auto.yaml"
#define PEOPLE PLAY, "--engine", "none"

// White's a1 reaches c3 by two chains, and closes a square there.
#define FORK                                                                                       \
    "wwwwwwwwwwwwww/14/bbbbbbbbbbbbbb/14/14/14/14/14/14/14/2ww10/1b1w10/b1b11/wb12 w battle 0"

static Run checked(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run;
}

static void kill_hard(Process *process) {
    process_signal(process, SIGKILL);
    cr_assert_eq(talk_finish(process).status, PROCESS_SIGNAL_BASE + SIGKILL);
}

// The plies from `first` up to `end`, one a line.
static const char *typed(const Game *game, int first, int end) {
    Buffer text = {0};
    for (int ply = first; ply < end; ply++)
        buffer_printf(&text, "%s\n", move_text(&game->plies[ply].move).text);
    return test_keep(text.data);
}

Test(play, a_whole_game_survives_being_killed_midway) {
    Game game = test_random_game(NULL, 2);
    Process *play = TALK_TO_JIUQI(PEOPLE, "--no-board", "--clock", "10h", "--increment", "1h");
    talk_send(play, "%spause\nclock\nfen", typed(&game, 0, 210));
    talk_expect(play, "Paused");
    const char *clocks = talk_line(play);
    ASSERT_CONTAINS(clocks, "White 11"); // ten hours, and one for each of 104 moves
    const char *fen = talk_line(play);
    cr_assert_str_eq(fen, fen_text(game_position_at(&game, 210)).text);
    kill_hard(play);

    const char *rest = test_format("fen\n%s", typed(&game, 210, game.ply_count));
    Run run =
        checked(JIUQI_WITH_INPUT(rest, PLAY, "--resume", "--no-board", "--save", "end.moves"));
    ASSERT_CONTAINS(run.out, clocks);
    ASSERT_CONTAINS(run.out, fen);
    ASSERT_LACKS(run.out, "Not played");
    ASSERT_CONTAINS(run.out, game_outcome(&game).result == RESULT_DRAW ? "Draw: " : " wins: ");
    ASSERT_CONTAINS(test_read(temp_path("end.moves"), NULL),
                    test_moves_text(&game, game.ply_count));
    game_destroy(&game);
}

Test(play, self_play_killed_at_any_moment_loses_no_announced_move) {
    Process *play = TALK_TO_JIUQI(PLAY, "--engine", "both", "--rules", "small", "--nodes", "200");
    const char *announced = talk_expect(play, ">>> 20. ");
    kill_hard(play);
    for (int round = 0; round < 3; round++) {
        play = TALK_TO_JIUQI(PLAY, "--resume");
        talk_expect(play, ">>> ");
        kill_hard(play);
    }
    checked(JIUQI(PLAY, "--resume", "--no-board", "--save", "game.yaml"));
    ASSERT_LACKS(test_read(temp_path("game.yaml"), NULL), "result: unknown");
    Run run = checked(JIUQI("analyze", "game.yaml", "--plies", "20", "--nodes", "50", "--json"));
    ASSERT_CONTAINS(run.out,
                    test_format("\"played\": {\"move\": \"%s\"", strrchr(announced, ' ') + 1));
}

Test(play, takes_a_printed_aba_game_line_by_line_and_saves_every_format) {
    Game game = test_random_game(NULL, 4);
    const char *moves = test_format("%s\n", test_moves_text(&game, game.ply_count));
    temp_write("game.moves", moves);
    Buffer script = {0};
    buffer_add_text(
        &script, checked(JIUQI("convert", "game.moves", "--to", "aba", "--encoding", "gbk")).out);
    for (int format = 0; format < FORMAT_COUNT; format++)
        buffer_printf(&script, "save 'a game %d' %s\r\n", format, RECORD_FORMAT_NAMES[format]);
    checked(JIUQI_WITH_INPUT(test_keep(script.data), "play", "--engine", "none", "--no-autosave",
                             "--no-board", "--from-encoding", "gbk"));
    for (int format = 0; format < FORMAT_COUNT; format++)
        cr_assert_str_eq(
            checked(JIUQI("convert", test_format("a game %d", format), "--to", "moves")).out,
            moves);
    game_destroy(&game);
}

Test(play, asks_which_chain_and_then_which_stone) {
    Run run = checked(
        JIUQI_WITH_INPUT("a1 c3\n7\n２\nd3\nundo\nfen\na1 c3\n2\nN12\n", PEOPLE, "--fen", FORK));
    ASSERT_CONTAINS(run.out, "1) a1xc1xc3");
    ASSERT_CONTAINS(run.out, "Which black stone comes off?");
    ASSERT_CONTAINS(run.out, "d3 has no black stone to remove");
    ASSERT_CONTAINS(run.out, "Dropped the half-entered move.\n" FORK);
    ASSERT_CONTAINS(run.out, "1. White jumps  a1 → a3 → c3   jumped:  a2 b3   removes: n12");
}

Test(play, announces_a_forced_win_in_the_opponents_coordinates) {
    const char *rules = temp_write("rules.yaml", "lose_below: 1\nfly_at: 0\n");
    Run run = checked(JIUQI(PLAY, "--rules", rules, "--depth", "3", "--view", "mirror-letters",
                            "--fen", "14/14/14/14/14/14/14/14/14/14/14/14/2w11/bw12 b battle 0"));
    ASSERT_CONTAINS(run.out, ">>> 1. Black jumps  n1 → l1 → l3\n>>>      jumped:  m1 l2\n");
    ASSERT_CONTAINS(run.out, "Black wins");
}

Test(play, obeys_the_referee) {
    temp_write("taken", "mine");
    Run run = checked(JIUQI_WITH_INPUT(
        "rules small\nrules fly_at=99\nrules strict-jumps quiet_draw=0\nclock black 3:20 w 1m\n"
        "setup clear battle white a1 b1 c1 d1 black a5 b5 c5 d5 e5 empty e5 turn black\nfen\n"
        "resign\nundo\nresult draw\nsave a.yaml\nsave a.yaml\nsave taken\nsave auto.yaml replace\n",
        PEOPLE, "--moves", "g7 h8"));
    cr_assert_eq(count_occurrences(run.out, "The rules are unchanged"), 2);
    ASSERT_CONTAINS(run.out, "single_jump_ban=both repetition_draw=3 quiet_draw=0");
    ASSERT_CONTAINS(run.out, "Black 3:20");
    ASSERT_CONTAINS(run.out, "/bbbb10/14/14/14/wwww10 b battle 0");
    ASSERT_CONTAINS(run.out, "White wins, by resignation");
    cr_assert_eq(count_occurrences(run.out, "Not saved"), 2);
    ASSERT_CONTAINS(test_read(temp_path("a.yaml"), NULL), "result: draw");
    cr_assert_str_eq(test_read(temp_path("taken"), NULL), "mine");
}

Test(play, follows_the_locale_and_the_usual_autosave) {
    const char *state = test_format("XDG_STATE_HOME=%s", temp_path("state"));
    const char *const *chinese = ARGUMENTS(state, "LC_ALL=", "LC_MESSAGES=", "LANG=zh_CN.UTF-8");
    Run run = checked(
        run_program(ARGUMENTS(JIUQI_BINARY, "play", "--depth", "1"), chinese, "a1\nＧ７\n提示\n"));
    ASSERT_CONTAINS(run.out, "头两子必须下在中心点 g7 和 h8 上");
    ASSERT_CONTAINS(run.out, ">>> 2. 黑方布子  h8");
    ASSERT_CONTAINS(run.out, "提示：白方布子");
    run = checked(run_program(ARGUMENTS(JIUQI_BINARY, "play", "--resume"),
                              ARGUMENTS(state, "LC_ALL=C", "LANG=zh_CN.UTF-8"), ""));
    ASSERT_CONTAINS(run.out, "Last move: 2. Black places  h8");
}

Test(play, on_a_terminal_it_edits_lines_and_stops_the_engine) {
    const char *command =
        "exec '" JIUQI_BINARY "' play --lang en --no-book --no-autosave --movetime 3600000";
    Process *play = talk_start(
        ARGUMENTS("script", "-qefc", test_format("%s --moves 'g7 h8'", command), "/dev/null"),
        ARGUMENTS("TERM=xterm", "SHELL=/bin/sh"));
    talk_expect(play, "Last move");
    talk_send(play, "３\001ｂ"); // Ctrl-A goes to the start of the line
    talk_expect(play, "3. White places  b3");
    talk_send(play, "c3");
    talk_expect(play, "the engine is thinking");
    talk_send(play, "stop");
    talk_expect(play, ">>> 4. Black places");
    talk_send(play, "quit");
    cr_assert_eq(talk_finish(play).status, 0);
}

Test(play, ends_cleanly_on_ctrl_c_a_closed_pipe_and_bad_input) {
    Process *play = TALK_TO_JIUQI(PLAY, "--movetime", "3600000", "--moves", "g7 h8 f6");
    talk_expect(play, "Last move");
    process_signal(play, SIGINT);
    Run run = talk_finish(play);
    cr_assert_eq(run.status, 130);
    ASSERT_CONTAINS(run.out, "--resume");
    cr_assert(!file_exists(temp_path(".auto.yaml.lock")));

    run =
        run_shell("{ \"$JIUQI\" play --engine both --no-autosave; echo ended $? >&2; } | head -1");
    ASSERT_CONTAINS(run.err, "ended 1");
    // The book, which is opened next, must not take the place of the input.
    run = checked(run_shell("\"$JIUQI\" play --lang en --no-autosave --no-board <&-"));
    cr_assert_eq(count_occurrences(run.out, "\n"), 1, "%s", run.out);

    run = checked(JIUQI_WITH_INPUT(test_format("%9000s\n\033[2J\nundo x\ng7\n", "g7"), PEOPLE,
                                   "--white-name", "\033[2J"));
    ASSERT_CONTAINS(run.out, "at most 4096 bytes");
    ASSERT_LACKS(run.out, "\033");
    cr_assert_eq(count_occurrences(run.out, "White places"), 1);

    static const char *const BAD[][2] = {
        {"--clock", "1:75"}, {"--clock", "0"}, {"--level", "7"}, {"--relay", "soon"}};
    for (int i = 0; i < COUNT_OF(BAD); i++)
        cr_assert_eq(JIUQI(PLAY, BAD[i][0], BAD[i][1]).status, 2, "%s", BAD[i][1]);
    cr_assert_eq(JIUQI("play", "--resume", "--autosave", "none.yaml").status, 1);
}

Test(play, refuses_a_record_that_it_could_not_save_before_the_game) {
    Run run = JIUQI("play", "--no-autosave", "--save", "absent/game.yaml");
    cr_assert_eq(run.status, 1);
    cr_assert_str_empty(run.out);
    ASSERT_CONTAINS(run.err, "absent/game.yaml: cannot write");
}

Test(play, the_record_saved_on_leaving_holds_every_game) {
    for (int i = 0; i < 2; i++) {
        const char *path = i ? "all.yaml" : "all.txt";
        checked(JIUQI_WITH_INPUT("g7\nh8\nresult draw\nnew\nh8\nresult draw\nnew\nquit\n", PEOPLE,
                                 "--save", path));
        cr_assert_str_eq(checked(JIUQI("convert", path, "--to", "moves")).out, "g7 h8\nh8\n");
    }
}

Test(play, the_resume_command_can_be_pasted_into_a_shell) {
    Run run = checked(JIUQI_WITH_INPUT("g7\n", "play", "--lang", "en", "--engine", "none",
                                       "--autosave", "第 1 轮 Tashi's $game.yaml"));
    const char *options = strstr(run.out, "jiuqi play --resume");
    cr_assert_not_null(options, "%s", run.out);
    run = checked(run_shell(test_format("echo fen | \"$JIUQI\"%s", options + strlen("jiuqi"))));
    ASSERT_CONTAINS(run.out, "/6w7/");
}

#define RESUME "play", "--lang", "en", "--resume", "--autosave", "auto.yaml"

Test(play, a_resumed_game_keeps_its_book_weights_and_threads) {
    checked(JIUQI_WITH_INPUT("moves: g7 h8 f6 a1!", "book", "build", "-", "-o", "team.book"));
    run_shell("cp '" JIUQI_SOURCE "/src/eval/default.weights' ours; mkdir elsewhere");
    Run run = checked(JIUQI_WITH_INPUT("g7\n", "play", "--autosave", "auto.yaml", "--nodes", "50",
                                       "--book", "team.book", "--weights", "ours", "--threads", "2",
                                       "--hash", "3", "--variety", "1", "--save", "out.yaml"));
    ASSERT_CONTAINS(run.out, "--resume --autosave auto.yaml --save out.yaml\n");
    checked(run_shell(
        "cd elsewhere; echo f6 | \"$JIUQI\" play --resume --autosave ../auto.yaml --variety 0"));
    const char *saved = test_read(temp_path("auto.yaml"), NULL);
    ASSERT_CONTAINS(saved, "{move: a1,"); // which only that book would play
    ASSERT_CONTAINS(saved, "/ours\n  no_book: 'false'\n  variety: 0\n  threads: 2\n  hash_mb: 3\n");

    run_shell("mv team.book moved.book; echo damaged >ours");
    ASSERT_CONTAINS(JIUQI(RESUME).err, "give --book or --no-book");
    ASSERT_CONTAINS(JIUQI(RESUME, "--no-book").err, "/ours: not a jiuqi weights file");
    cr_assert_str_eq(test_read(temp_path("auto.yaml"), NULL), saved);
    const char *weights = JIUQI_SOURCE "/src/eval/default.weights";
    checked(JIUQI(RESUME, "--book", "moved.book", "--weights", weights));
    checked(JIUQI(RESUME));
}

Test(play, a_flag_with_resume_takes_effect_or_is_refused) {
#define FIRST_LINE                                                                                 \
    "--engine", "none", "--clock", "15:00", "--moves", "g7 h8", "--rules", "two-dalians"
    checked(JIUQI_WITH_INPUT("f6\nclock white 9:00\n", PLAY, FIRST_LINE, "--white-name", "Red"));
    ASSERT_CONTAINS(checked(JIUQI(RESUME, FIRST_LINE)).out, "White 9:00");
#undef FIRST_LINE
    checked(JIUQI(RESUME, "--engine", "white", "--level", "2", "--increment", "3", "--relay", "1",
                  "--ponder", "--view", "half-turn", "--notation", "aba", "--black-name", "Blue",
                  "--depth", "4", "--nodes", "70", "--movetime", "9", "--seed", "0", "--rules",
                  "quiet_draw=7"));
    const char *saved = test_read(temp_path("auto.yaml"), NULL);
    const char *parts[] = {"white: {engine: 'true', level: 2, name: Red}", "name: Blue}",
                           "increment_ms: 3000\nrelay_ms: 1000\nmovetime_ms: 9\ndepth: 4\n",
                           "nodes: 70\nponder: 'true'\nseed: '0'\nnotation: aba\nview: half-turn",
                           "  quiet_draw: 7\n  line_capture: 0\n  dalians_to_win: 2\n"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(saved, parts[i]);

    const char *refused[][3] = {{"--clock", "10:00", "another --clock"},
                                {"--moves", "h8 g7", "did not begin with"},
                                {"--rules", "small", "--rules: "}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        Run run = JIUQI(RESUME, refused[i][0], refused[i][1]);
        cr_assert_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, refused[i][2]);
    }
}

Test(play, resumes_a_saved_game_of_format_2) {
    temp_write("auto.yaml", test_read(JIUQI_FIXTURES "/session/format-2.yaml", NULL));
    ASSERT_CONTAINS(checked(JIUQI_WITH_INPUT("fen\n", RESUME)).out, "/6w7/");
    ASSERT_CONTAINS(test_read(temp_path("auto.yaml"), NULL),
                    "no_book: 'true'\n  variety: 5\n  threads: 2\n");
}

Test(play, a_finished_game_keeps_its_result_whatever_follows) {
    const char *const sequels[] = {"new\nh8\n", "setup white a1 black a2\nb1\n"};
    for (int i = 0; i < COUNT_OF(sequels); i++) {
        const char *lines = test_format("g7\nh8\nresult black\n%s", sequels[i]);
        checked(JIUQI_WITH_INPUT(lines, PEOPLE, "--no-board", "--save", "games.yaml"));
        const char *games = test_read(temp_path("games.yaml"), NULL);
        ASSERT_CONTAINS(games, "result: black\nmoves:\n- g7 h8\n---");
        cr_assert_eq(count_occurrences(games, "result: unknown"), 1, "%s", games);
    }
}

Test(play, a_game_that_the_format_cannot_hold_is_saved_as_yaml) {
    const char *lines = "g7\nh8\nsetup white a1 black a2\nb1\nresult draw\nnew\nh8\n";
    Run run = checked(JIUQI_WITH_INPUT(lines, PEOPLE, "--no-board", "--save", "games.txt"));
    ASSERT_CONTAINS(run.err, "so this game is written as yaml");
    run = checked(JIUQI("convert", "games.txt", "--to", "yaml", "--strict"));
    ASSERT_CONTAINS(run.err, "3 games read");
}

Test(play, help_keeps_its_columns_apart) {
    Process *play = TALK_TO_JIUQI(PEOPLE, "--no-board");
    talk_send(play, "help");
    Run run = checked(talk_finish(play));
    ASSERT_CONTAINS(run.out, "standard|aba|amdo|hex     how moves");
    ASSERT_CONTAINS(run.out, "[gbk] [replace] as yaml");
}
