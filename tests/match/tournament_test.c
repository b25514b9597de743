// `jiuqi tournament` with mock engines on a small board.
#include "base/numbers.h"
#include "match/matches.h"

#include <signal.h>

#define TOURNAMENT_WITH_JOBS(jobs, ...)                                                            \
    JIUQI("tournament", "--engines", "engines.yaml", "--rules", tiny_rules(), "--jobs", jobs,      \
          __VA_ARGS__)
#define TOURNAMENT(...) TOURNAMENT_WITH_JOBS("1", __VA_ARGS__)

// A mock's lines in the engines file. The name is as YAML writes it.
static const char *entry(const char *name, const char *options) {
    return test_format("- name: %s\n  command: \"%s\"\n", name, mock(options));
}

static void list(const char *a, const char *b, const char *c) {
    temp_write("engines.yaml", test_format("%s%s%s", a, b, c));
}

#define WEAK entry("weak", "--seeded")
#define MIDDLING entry("中等", "--seeded --tries 3")
#define STRONG entry("strong", "--seeded --tries 30")

static void assert_same_ratings(Run run, Run whole) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *keys[] = {"points", "elo", "interval.0", "white.points", "against.0.points"};
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < COUNT_OF(keys); i++) {
            const char *path = test_format("standings.%d.%s", row, keys[i]);
            ASSERT_SUMMARY(run, path, summary(whole, path));
        }
}

Test(tournament, ranks_the_engines_alike_with_any_number_of_jobs) {
    list(WEAK, STRONG, MIDDLING);
    Run run = TOURNAMENT("--games", "20", "--json");
    cr_assert_str_empty(run.err);
    cr_assert_eq(count_occurrences(run.out, "\"type\": \"game\""), 60);
    cr_assert_eq(count_occurrences(run.out, "\"white\": \"weak\", \"black\": \"中等\""), 10);
    ASSERT_CONTAINS(run.out, "\"standings\": [{\"name\": \"strong\"");
    ASSERT_SUMMARY(run, "standings.2.black.games", 20);
    cr_assert_gt(summary(run, "standings.0.interval.0"), summary(run, "standings.2.interval.1"));
    cr_assert_eq(summary(run, "standings.0.points") + summary(run, "standings.1.points") +
                     summary(run, "standings.2.points"),
                 60);
    assert_same_ratings(TOURNAMENT_WITH_JOBS("3", "--games", "20", "--json"), run);

    // A pairing is the match between those two.
    Run match = MATCH(mock("--seeded --tries 30"), mock("--seeded"), "--games", "20", "--json");
    ASSERT_SUMMARY(run, "standings.0.against.1.points", 20 * summary(match, "score"));
}

Test(tournament, a_gauntlet_sets_the_first_engine_against_the_others) {
    list(STRONG, WEAK, MIDDLING);
    Run run = TOURNAMENT("--games", "4", "--gauntlet", "--json", "--report", "8");
    ASSERT_SUMMARY(run, "games", 8);
    cr_assert_eq(count_occurrences(run.out, "\"white\": \"strong\""), 4);
    cr_assert_eq(count_occurrences(run.out, "\"black\": \"strong\""), 4);
    ASSERT_CONTAINS(run.err, "8 games: strong ");
}

Test(tournament, every_pair_gets_the_same_openings_and_each_engine_its_own_settings) {
    list(test_format("%s  options: {Move Overhead: 2}\n  depth: 0\n  nodes: 9\n",
                     entry("a", "--log a")),
         entry("b", "--log b"), entry("c", "--log c"));
    temp_write("openings", "c3 d4 a1\nc3 d4 a2\n");
    Run run = TOURNAMENT("--games", "4", "--openings", "openings", "--depth", "5", "--option",
                         "Move Overhead=1");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *logs[] = {log_text("a"), log_text("b"), log_text("c")};
    for (int i = 0; i < COUNT_OF(logs); i++) {
        // It has Black, and so the first move, against each of two others.
        cr_assert_eq(count_occurrences(logs[i], "moves c3 d4 a1\n"), 2);
        cr_assert_eq(count_occurrences(logs[i], "moves c3 d4 a2\n"), 2);
        ASSERT_CONTAINS(logs[i], i ? "value 1\nisready" : "value 2\nisready");
        ASSERT_CONTAINS(logs[i], i ? "\ngo depth 5\n" : "\ngo nodes 9\n");
    }
}

Test(tournament, keeps_two_engines_running_for_each_job) {
    const char *engines = "";
    for (int i = 0; i < 8; i++)
        engines = test_format("%s%s", engines, entry(test_format("e%d", i), "--log all"));
    temp_write("engines.yaml", engines);
    ASSERT_SUMMARY(TOURNAMENT_WITH_JOBS("2", "--games", "2", "--json"), "games", 56);
    int running = 0, most = 0;
    for (const char *line = log_text("all"); *line; line = strchr(line, '\n') + 1) {
        running += (strncmp(line, "ugi\n", 4) == 0) - (strncmp(line, "quit\n", 5) == 0);
        most = int_max(most, running);
    }
    cr_assert_eq(most, 4);
    cr_assert_eq(running, 0);
}

Test(tournament, a_fault_loses_that_game_and_no_other) {
    // Its first start is the trial before play. It misbehaves only after the second.
    const char *faults[][2] = {{"die", "crash"}, {"illegal", "illegal"}, {"hang", "hang"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        temp_write("once.sh", test_format("[ \"$(cat starts 2>/dev/null)\" = . ] && fault=%s\n"
                                          "printf . >>starts; exec %s --fault ${fault:-none}\n",
                                          faults[i][0], mock("")));
        run_shell("rm -f starts");
        list("- {name: shaky, command: sh once.sh}\n", WEAK, MIDDLING);
        Run run = TOURNAMENT("--games", "4", "--timeout", i == 2 ? "5" : "60");
        cr_assert_eq(run.status, 0, "%s", run.err);
        ASSERT_CONTAINS(run.out, "Games    12 ");
        ASSERT_CONTAINS(run.out, test_format("Faults   shaky %s 1\n", faults[i][1]));
        ASSERT_CONTAINS(run.err, test_format("shaky engine, %s: ", faults[i][1]));
    }
}

Test(tournament, refuses_before_any_game_what_cannot_be_played) {
    const char *cases[][2] = {
        {"- {name: c, command: ./missing}", "engines.yaml:5: the c engine: cannot start ./missing"},
        {"- {name: c, options: {Hsah: 1}}", "engines.yaml:5: the c engine: it refused an option"},
        {"- {name: c, options: {BookFile: x}}", "engines.yaml:5: the c engine: x: cannot open"},
        {"- {name: c, increment: 1}", "engines.yaml:5: an increment or moves to go needs --clock"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        list(entry("a", "--log a"), WEAK, cases[i][0]);
        Run run = TOURNAMENT("--json");
        cr_assert_eq(run.status, 1);
        cr_assert_str_empty(run.out);
        ASSERT_CONTAINS(run.err, cases[i][1]);
    }
    ASSERT_LACKS(log_text("a"), "uginewgame");

    list(WEAK, STRONG, MIDDLING);
    const struct {
        Run run;
        int status;
        const char *message;
    } usages[] = {
        {JIUQI("tournament"), 2, "give --engines FILE"},
        {TOURNAMENT("--games", "333334"), 2, "at most 333333 games each"},
        {TOURNAMENT("--save", "engines.yaml"), 2, "--save needs a file of its own"},
        {TOURNAMENT("--save", "a.yaml", "-o", "a.yaml"), 2, "--save needs a file of its own"},
        {TOURNAMENT("-o", "engines.yaml"), 2, "would replace this input"},
        {TOURNAMENT("--svg", "no/folder.svg", "--json"), 1, "no/folder.svg"},
    };
    for (int i = 0; i < COUNT_OF(usages); i++) {
        ASSERT_CONTAINS(usages[i].run.err, usages[i].message);
        cr_assert_eq(usages[i].run.status, usages[i].status, "%s", usages[i].message);
        cr_assert_str_empty(usages[i].run.out);
    }
}

Test(tournament, shows_a_cross_table_in_which_names_stay_text) {
    // The first two agree that Black wins, and the third never moves.
    list(entry("'=1+1,\"x\"'", "--score -900"), entry("<script>&", "--score -900"),
         entry("坏", "--fault nonsense"));
    Run run = TOURNAMENT("--games", "2", "--adjudicate", "500", "--svg", "a.svg");
    ASSERT_CONTAINS(run.out, "  Points against    1    2    3  Total\n"
                             "  1 =1+1,\"x\"        -  1/2  2/2    3/4\n"
                             "  2 <script>&     1/2    -  2/2    3/4\n"
                             "  3 坏            0/2  0/2    -    0/4\n");
    ASSERT_CONTAINS(run.out, "  50%  75.0%       1/2       2/2\n");
    ASSERT_CONTAINS(run.out, "Black's advantage is +");
    ASSERT_CONTAINS(log_text("a.svg"), ">&#60;script&#62;&#38;</text>");
    ASSERT_CONTAINS(log_text("a.svg"), ", n = 4</text>");

    run = TOURNAMENT("--games", "2", "--adjudicate", "500", "--csv", "-o", "a.csv");
    cr_assert_str_empty(run.out);
    ASSERT_CONTAINS(log_text("a.csv"), "against_3\r\n1,\"'=1+1,\"\"x\"\"\",");
    ASSERT_CONTAINS(log_text("a.csv"), ",0.5000,4,3,3,0,1,2,1,2,2,0,");
    ASSERT_CONTAINS(log_text("a.csv"), ",,1,2\r\n2,<script>&,");
}

Test(tournament, repeated_games_do_not_narrow_the_intervals) {
    list(entry("a", ""), entry("b", "--tries 3"), entry("c", "--tries 30"));
    Run once = TOURNAMENT("--games", "2", "--openings", "startpos", "--json");
    Run often = TOURNAMENT("--games", "8", "--openings", "startpos", "--json");
    ASSERT_SUMMARY(often, "rated", 6);
    ASSERT_SUMMARY(often, "standings.0.interval.0", summary(once, "standings.0.interval.0"));
    ASSERT_CONTAINS(often.err, "the ratings leave out 18 games");
}

Test(tournament, resumes_after_a_kill) {
    const char *names[] = {"games.yaml", "games.pgn"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        // While the file `stall` is there it hangs in its second game, so the run cannot finish.
        temp_write("stall", "");
        temp_write("stall.sh", test_format("[ -e stall ] && fault=hang\n"
                                           "exec %s --on uginewgame --at 2 --fault ${fault:-none}",
                                           mock("--seeded")));
        list("- {name: 'a \"b\" \\ [c]', command: sh stall.sh}\n", STRONG, MIDDLING);
        Process *first =
            TALK_TO_JIUQI("tournament", "--engines", "engines.yaml", "--rules", tiny_rules(), "-j2",
                          "--games", "6", "--timeout", "600", "--json", "--save", names[i]);
        talk_expect(first, "\"game\"");
        talk_expect(first, "\"game\"");
        process_signal(first, SIGKILL);
        process_destroy(first);
        run_shell("rm stall");
        Run run =
            TOURNAMENT_WITH_JOBS("2", "--games", "6", "--json", "--save", names[i], "--resume");
        cr_assert(summary(run, "resumed") >= 2 && summary(run, "resumed") < 18);
        Run whole = TOURNAMENT("--games", "6", "--json");
        assert_same_ratings(run, whole);
        cr_assert_eq(count_saved(names[i], ""), 18);

        const char *text = log_text(names[i]);
        temp_write_bytes(names[i], text, strlen(text) - 30);
        run = TOURNAMENT("--games", "6", "--json", "--save", names[i], "--resume");
        ASSERT_SUMMARY(run, "resumed", 17);
        assert_same_ratings(run, whole);
        cr_assert_eq(count_saved(names[i], ""), 18);
    }
    cr_assert_eq(count_occurrences(log_text("games.yaml"), "\nwhite: 中等\n"), 6);
}

#define RESUME(...)                                                                                \
    TOURNAMENT("--games", "2", "--save", "games.yaml", "--resume", "--json", __VA_ARGS__)

Test(tournament, engines_may_join_leave_or_change_places) {
    list(WEAK, STRONG, "");
    RESUME("--");
    list(MIDDLING, STRONG, WEAK);
    Run run = RESUME("--");
    ASSERT_SUMMARY(run, "resumed", 2);
    assert_same_ratings(run, TOURNAMENT("--games", "2", "--json"));
    list(MIDDLING, WEAK, "");
    run = RESUME("--");
    ASSERT_SUMMARY(run, "resumed", 2);
    ASSERT_CONTAINS(run.err, "do not meet in this tournament; the results leave out 4 such games");
    cr_assert_eq(count_saved("games.yaml", ""), 6);
}

Test(tournament, resuming_refuses_a_changed_engine_or_setting) {
    temp_write("engine.sh", test_format("exec %s\n", mock("")));
    const char *script = "- name: c\n  command: sh engine.sh\n";
    list(WEAK, STRONG, script);
    RESUME("--");
    const char *saved = log_text("games.yaml");
    Run runs[4] = {RESUME("--seed", "2")};
    list(WEAK, STRONG, test_format("%s  depth: 3\n", script));
    runs[1] = RESUME("--");
    list(entry("x", ""), entry("y", ""), "");
    runs[2] = RESUME("--");
    list(WEAK, STRONG, script);
    run_shell("echo >>engine.sh");
    runs[3] = RESUME("--");
    const char *causes[] = {"seed 2'", "(sh engine.sh), depth 3", "do not meet",
                            "'files: engine.sh"};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        cr_assert_eq(runs[i].status, 1, "%s", causes[i]);
        ASSERT_CONTAINS(runs[i].err, causes[i]);
        ASSERT_CONTAINS(runs[i].err, "--resume needs the same settings");
    }
    cr_assert_str_eq(log_text("games.yaml"), saved);
}
