// jiuqi rollout, through the real program on a small board.
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/json.h"
#include "support/records.h"
#include "support/run.h"

#include <signal.h>

#define SMALL "rollout", "--rules", "small", "--moves", "d4 e5", "--nodes", "30"
#define QUICK SMALL, "--only", "d5 a1"
// Whoever closes a square first wins, and both can.
#define DUEL "bb12/b13/14/14/14/7b6/14/14/14/4w9/14/14/w13/ww12 w battle 0"

static json_t *place(Run run, size_t index) {
    return json_array_get(json_object_get(run_json(run), "moves"), index);
}

Test(rollout, finds_a_win_drops_the_loser_and_says_so) {
    Run run =
        JIUQI("rollout", "--fen", DUEL, "--only", "e5-e6，E5-B2/h9", "--games", "50", "--json");
    ASSERT_JSON(place(run, 0), "{'move': 'e5-b2/h9', 'games': 50, 'distinct': 1, 'wins': 50, "
                               "'score': 1.0, 'better_than': ['e5-e6']}");
    ASSERT_JSON(place(run, 1), "{'games': 32, 'losses': 32, 'score': 0.0, 'dropped': true}");
    run = JIUQI("rollout", "--fen", DUEL, "--only", "e5-e6 e5-b2/h9", "--games", "50");
    ASSERT_CONTAINS(run.out, "e5-b2/h9 is better than e5-e6, by 100.0 points");
    ASSERT_CONTAINS(run.out, "follow few lines (1)");
}

Test(rollout, mirror_images_are_one_move_and_the_games_differ) {
    Run run = JIUQI(SMALL, "--only", "d5 e4", "--games", "20", "--json");
    ASSERT_JSON(place(run, 0), "{'move': 'd5', 'mirrors': ['e4'], 'games': 20, 'distinct': 20}");
    cr_assert_null(place(run, 1));
    run = JIUQI(SMALL, "--candidates", "3", "--games", "1", "--json");
    cr_assert(place(run, 2) && !place(run, 3));
    for (size_t i = 0; i < 3; i++) {
        const char *move = json_string_value(json_object_get(place(run, i), "move"));
        ASSERT_LACKS(run.out, test_format("\"mirrors\": [\"%s\"]", move));
    }
    ASSERT_CONTAINS(JIUQI(QUICK, "--games", "1").out, "cannot be told apart");
}

Test(rollout, is_the_same_whatever_the_threads_or_interruptions) {
    Run whole = JIUQI(QUICK, "--games", "8", "--threads", "1", "--save", "whole");
    // As after kill -9 in the middle of a write.
    run_shell("head -c $(($(wc -c < whole) / 2)) whole > resumed");
    Run resumed = JIUQI(QUICK, "--games", "8", "--threads", "3", "--save", "resumed");
    ASSERT_LACKS(resumed.err, "16 are new");
    cr_assert_str_eq(resumed.out, whole.out);
    cr_assert_str_eq(test_read(temp_path("resumed"), NULL), test_read(temp_path("whole"), NULL));
    cr_assert_eq(JIUQI(SMALL, "--only", "d5 a2", "--save", "whole").status, 1);

    cr_assert_eq(JIUQI("book", "build", "--strict", "-o", "my.book", "whole").status, 0);
    ASSERT_JSON(run_json(JIUQI("book", "info", "--book", "my.book", "--json")), "{'games': 16}");
}

Test(rollout, shards_merge_into_the_whole_run) {
    temp_write("shards/notes.txt", "Nothing to see.\n");
    for (int i = 1; i <= 3; i++)
        run_json(JIUQI(QUICK, "--games", "8", "--shard", test_format("%d/3", i), "--save",
                       test_format("shards/%d.yaml", i), "--json"));
    Run merged = JIUQI("rollout", "--merge", "shards", "--merge", "shards/2.yaml", "--json");
    cr_assert(json_equal(run_json(merged), run_json(JIUQI(QUICK, "--games", "8", "--json"))));

    JIUQI(QUICK, "--games", "1", "--seed", "9", "--save", "shards/4.yaml");
    merged = JIUQI("rollout", "--merge", "shards");
    cr_assert_eq(merged.status, 1);
    ASSERT_CONTAINS(merged.err, "shards/4.yaml:");
    ASSERT_CONTAINS(merged.err, "other settings");
}

Test(rollout, a_stopped_game_is_the_start_of_the_plain_one) {
    JIUQI(SMALL, "--only", "d5", "--games", "4", "--save", "stopped");
    JIUQI(SMALL, "--only", "d5", "--games", "4", "--save", "plain", "--plain");
    ReadBack stopped = read_back(test_read(temp_path("stopped"), NULL));
    ReadBack plain = read_back(test_read(temp_path("plain"), NULL));
    cr_assert(stopped.count == 4 && plain.count == 4);
    int saved_plies = 0;
    for (int i = 0; i < 4; i++) {
        const RecordLine *part = &stopped.games[i].main, *whole = &plain.games[i].main;
        cr_assert(i ? part->count <= whole->count : part->count == whole->count);
        cr_assert(
            move_equal(&part->moves[part->count - 1].move, &whole->moves[part->count - 1].move));
        saved_plies += whole->count - part->count;
    }
    cr_assert_gt(saved_plies, 0);
    read_back_destroy(&stopped);
    read_back_destroy(&plain);
}

Test(rollout, stops_at_a_precision_a_time_or_ctrl_c) {
    // With no loss in n games the interval reaches 3.7 / n, and it is looked at every 8 games.
    Run run = JIUQI("rollout", "--fen", DUEL, "--only", "e5-b2/h9", "--precision", "2", "--json");
    ASSERT_JSON(place(run, 0), "{'games': 184}");
    run = JIUQI("rollout", "--only", "g7", "--time", "0.001", "--nodes", "1000000");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "ended before any game");

    Process *process = TALK_TO_JIUQI(QUICK, "--games", "1000000", "--save", "games");
    run_shell("until [ -s games ]; do sleep 0.02; done");
    process_signal(process, SIGINT);
    run = talk_finish(process);
    cr_assert_eq(run.status, 130);
    ASSERT_CONTAINS(run.out, "d5 = e4");
    ASSERT_CONTAINS(run.err, "the same command goes on");
}

Test(rollout, reads_its_first_format_and_gives_csv_and_a_chart) {
    const char *path = JIUQI_FIXTURES "/rollout/format-1.yaml";
    Run run = JIUQI("rollout", "--merge", path, "--csv", "--svg", "chart.svg");
    ASSERT_CONTAINS(run.out, "\xEF\xBB\xBFmove,mirrors,games,");
    ASSERT_CONTAINS(run.out, "\r\nd5,e4,2,2,");
    cr_assert_eq(count_occurrences(test_read(temp_path("chart.svg"), NULL), "<circle"), 1);
    temp_write("newer", replaced(test_read(path, NULL), "format: '1'", "format: '3'"));
    ASSERT_CONTAINS(JIUQI("rollout", "--merge", "newer").err, "newer jiuqi");
}

Test(rollout, every_form_names_the_rules) {
    Run run = JIUQI(QUICK, "--rules", "quiet_draw=40", "--games", "1", "--save", "games", "--svg",
                    "chart.svg");
    ASSERT_CONTAINS(run.out, "\nRules: size=8,quiet_draw=40\n");
    ASSERT_CONTAINS(test_read(temp_path("chart.svg"), NULL), ">Rules: size=8,quiet_draw=40<");
    ASSERT_CONTAINS(JIUQI("rollout", "--merge", "games", "--csv").out,
                    ",\"size=8,quiet_draw=40\"\r\n");
    ASSERT_JSON(run_json(JIUQI(QUICK, "--games", "1", "--json")), "{'rules': 'small'}");
}

Test(rollout, knows_weights_and_rules_by_their_contents) {
    run_shell("cp '" JIUQI_SOURCE "/src/eval/default.weights' ours");
    temp_write("rules", "quiet_draw: 40\n");
    run_json(JIUQI(QUICK, "--rules", "./rules", "--games", "1", "--save", "games", "--json"));
#define GO_ON()                                                                                    \
    JIUQI(QUICK, "--rules", "./rules", "--weights", "ours", "--games", "2", "--save", "games")
    ASSERT_CONTAINS(GO_ON().err, "games: 4, of which 2 are new"); // a copy of the built-in ones
    temp_write("rules", "quiet_draw: 41\n");
    ASSERT_CONTAINS(GO_ON().err, "another position or rule set");
    temp_write("rules", "quiet_draw: 40\n");
    run_shell("gunzip <'" JIUQI_FIXTURES "/weights/format-2.weights.gz' >ours");
    Run run = GO_ON();
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "other weights");
#undef GO_ON
    const char *first = JIUQI_FIXTURES "/rollout/format-1.yaml",
               *second = JIUQI_FIXTURES "/rollout/format-2.yaml";
    ASSERT_JSON(run_json(JIUQI("rollout", "--merge", first, "--json")), "{'weights': null}");
    ASSERT_JSON(run_json(JIUQI("rollout", "--merge", second, "--json")),
                "{'weights': '09ec55fa4c4320c3', 'games': 2}");
    ASSERT_CONTAINS(JIUQI("rollout", "--merge", first, "--merge", second).err,
                    "do not name their weights");
}

Test(rollout, a_shard_that_is_cut_at_any_byte_merges_and_counts_its_whole_games) {
#define DUELS(shard, path)                                                                         \
    JIUQI("rollout", "--fen", DUEL, "--only", "e5-e6", "--games", "4", "--nodes", "30",            \
          "--threads", "1", "--shard", shard, "--save", path)
    DUELS("1/2", "first.yaml");
    DUELS("2/2", "second.yaml");
    const char *text = test_read(temp_path("second.yaml"), NULL);
    int second = (int)(strstr(text, "...\n#") - text);
    for (int cut = 0; text[cut]; cut += cut < second ? 7 : 1) {
        const char *start = test_format("%.*s", cut, text);
        temp_write("second.yaml", start);
        Run run = JIUQI("rollout", "--merge", "first.yaml", "--merge", "second.yaml", "--json");
        ASSERT_QUIETLY(run.status == 0, "cut at %d: %s", cut, run.err);
        // A game that lacks no more than the line which ends it may count.
        int games = (int)json_integer_value(json_object_get(run_json(run), "games")) - 2;
        int closed = count_occurrences(start, "\n...\n");
        int nearly = count_occurrences(test_format("%.*s", cut + 5, text), "\n...\n");
        ASSERT_QUIETLY(games >= closed && games <= nearly, "cut at %d: %d games", cut, games);
        if (cut % 32 == 0) {
            cr_assert_eq(DUELS("2/2", "second.yaml").status, 0);
            cr_assert_str_eq(test_read(temp_path("second.yaml"), NULL), text);
        }
    }
#undef DUELS
}

Test(rollout, a_report_replaces_an_earlier_one_in_the_folder_but_no_shard) {
    for (int i = 1; i <= 2; i++)
        JIUQI(QUICK, "--games", "2", "--shard", test_format("%d/2", i), "--save",
              temp_path(test_format("shards/%d.yaml", i)));
    const char *shard = test_read(temp_path("shards/1.yaml"), NULL);
    Run run = JIUQI("rollout", "--merge", "shards", "-o", "shards/1.yaml");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "the output would replace this input");
    cr_assert_str_eq(test_read(temp_path("shards/1.yaml"), NULL), shard);

    const char *forms[] = {"--no-book", "--csv", "--json", "--lang=zh", "--no-book"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        run = JIUQI("rollout", "--merge", "shards", forms[i], "-o", "shards/report", "--svg",
                    "shards/chart.svg");
        cr_assert_eq(run.status, 0, "%s", run.err);
    }
}

Test(rollout, refuses_what_makes_no_sense) {
    static const struct {
        int status;
        const char *option, *value, *message;
    } CASES[] = {{1, "--only", "d4", "--only: d4 is illegal"},
                 {1, "--only", " ", "no move is named"},
                 {1, "--save", "notes", "name a new file"},
                 {1, "-o", "no/such/folder", "no/such/folder"},
                 {2, "--candidates", "2", "not both"},
                 {2, "--merge", "notes", "plays nothing"},
                 {2, "--svg", "chart.png", ".svg"},
                 {2, "--save", "games.pgn", "end the name in .yaml"},
                 {2, "--save", "games.html", "end the name in .yaml"},
                 {2, "--shard", "3/2", "I/N"}};
    temp_write("notes", "my notes\n");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Run run = i < 2 ? JIUQI(SMALL, CASES[i].option, CASES[i].value)
                        : JIUQI(QUICK, CASES[i].option, CASES[i].value);
        cr_assert_eq(run.status, CASES[i].status, "%s", run.err);
        ASSERT_CONTAINS(run.err, CASES[i].message);
        cr_assert_str_empty(run.out);
    }
    ASSERT_CONTAINS(JIUQI("rollout", "--fen", DUEL, "--moves", "e5-b2/h9").err, "the game is over");
}
