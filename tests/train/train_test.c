// Self-play and training, through the real commands on a small board.
#include "eval/evaluate.h"
#include "record/reader.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"
#include "support/weights.h"
#include "train/samples.h"

#include <jansson.h>
#include <math.h>
#include <signal.h>

#define QUICK "--rules", "small", "--nodes", "30", "--layout-nodes", "8", "--seed", "4"
#define QUICK_WORDS "--rules small --nodes 30 --layout-nodes 8 --seed 4"

static Run succeed(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run;
}

Test(selfplay, gives_the_same_file_whatever_the_threads_or_interruptions) {
    succeed(JIUQI("selfplay", "-o", "whole", "--games", "6", "--threads", "1", QUICK));
    // As after kill -9 in the middle of a write.
    succeed(run_shell("head -c $(($(wc -c < whole) / 2)) whole > resumed"));
    succeed(JIUQI("selfplay", "-o", "resumed", "--games", "6", "--threads", "2", QUICK));
    cr_assert_str_eq(test_read(temp_path("resumed"), NULL), test_read(temp_path("whole"), NULL));
    cr_assert_eq(count_occurrences(test_read(temp_path("whole"), NULL), "\nscores: "), 6);
}

Test(selfplay, games_that_do_not_explore_all_differ) {
    succeed(JIUQI("selfplay", "-o", "games", "--games", "100", "--best", "--finish", "0",
                  "--battle-plies", "1", QUICK));
    succeed(run_shell("\"$JIUQI\" convert games --to moves | sort -u > distinct"));
    cr_assert_eq(count_occurrences(test_read(temp_path("distinct"), NULL), "\n"), 100);
}

Test(selfplay, ctrl_c_leaves_whole_games) {
    Process *process = TALK_TO_JIUQI("selfplay", "-o", "games", "--games", "99999999", QUICK);
    succeed(run_shell("until [ -s games ]; do sleep 0.02; done"));
    process_signal(process, SIGINT);
    Run run = talk_finish(process);
    cr_assert_eq(run.status, 130);
    ASSERT_CONTAINS(run.err, "the same command goes on");
    succeed(JIUQI("convert", "games", "--to", "yaml", "--strict"));
}

Test(selfplay, leaves_any_other_file_alone) {
    temp_write("notes", "my notes\n");
    succeed(JIUQI("selfplay", "-o", "games", "--games", "1", QUICK));
    const char *before = test_read(temp_path("games"), NULL);
    cr_assert_eq(JIUQI("selfplay", "-o", "notes", QUICK).status, 1);
    cr_assert_eq(JIUQI("selfplay", "-o", "games", QUICK, "--best").status, 1);
    cr_assert_str_eq(test_read(temp_path("notes"), NULL), "my notes\n");
    cr_assert_str_eq(test_read(temp_path("games"), NULL), before);
}

// The recipe of docs/machines.md, with this machine as the only one.
Test(selfplay, shards_under_gnu_parallel_are_the_games_of_one_run) {
    succeed(run_shell("mkdir shards && export PARALLEL_HOME=\"$PWD\" && parallel --sshlogin : "
                      "--workdir . --return "
                      "shards/{}.yaml \"$JIUQI\" selfplay -o shards/{}.yaml --shard {}/3 --games 7 "
                      "--threads 1 " QUICK_WORDS " ::: 1 2 3"));
    succeed(JIUQI("selfplay", "-o", "whole", "--games", "7", QUICK));
    const char *whole = succeed(run_shell("\"$JIUQI\" convert whole --to moves | sort")).out;
    cr_assert_eq(count_occurrences(whole, "\n"), 7);
    cr_assert_str_eq(run_shell("\"$JIUQI\" convert shards/* --to moves | sort").out, whole);
    succeed(JIUQI("book", "build", "-o", "book", "--rules", "small", "shards"));
    ASSERT_CONTAINS(succeed(JIUQI("book", "info", "--book", "book", "--json")).out, "\"games\": 7");
}

static double field(const char *lines, int index, const char *key) {
    for (; index > 0; index--)
        lines = strchr(lines, '\n') + 1;
    json_t *object = json_loads(lines, JSON_DISABLE_EOF_CHECK, NULL);
    cr_assert(json_is_real(json_object_get(object, key)), "%s", lines);
    double value = json_real_value(json_object_get(object, key));
    json_decref(object);
    return value;
}

// The engine's integer evaluation, measured as the trainer measures its floating-point one.
static double held_out_battle_loss(const char *games, const char *weights) {
    Corpus corpus = {0};
    ScoredGame scored = {0};
    RecordReader *reader = record_reader_open(games, NULL, NULL);
    for (Record record; record_reader_next(reader, &record); record_destroy(&record))
        cr_assert(scored_game_from_record(&scored, &record, NULL) &&
                  corpus_add(&corpus, &scored, true, NULL));
    record_reader_close(reader);
    scored_game_destroy(&scored);
    const Network *network = network_load(weights, NULL);
    Samples *samples = samples_create(&corpus, 0, 1, NULL);
    samples_rewind(samples, PART_BATTLE, true, (Random){0});
    double total = 0;
    int count = 0;
    for (const Sample *sample; (sample = samples_next(samples)) != NULL;) {
        if (!sample->label.trains_value)
            continue;
        count++;
        double p = score_plain_chance(evaluate(network, &sample->position));
        double t = score_plain_chance(sample->label.target);
        total += t * log(t / p) + (1 - t) * log((1 - t) / (1 - p));
    }
    samples_destroy(samples);
    network_release(network);
    corpus_destroy(&corpus);
    return total / count;
}

Test(train, learns_repeatably_and_the_engine_computes_what_was_learned) {
    succeed(JIUQI("selfplay", "-o", "games", "--games", "100", QUICK));
    const char *log = succeed(JIUQI("train", "-o", "a", "games", "--only", "battle", "--json")).out;
    double first = field(log, 0, "held_out_loss"), last = field(log, 5, "held_out_loss");
    cr_assert_lt(last, first);
    cr_assert_float_eq(held_out_battle_loss(temp_path("games"), temp_path("a")), last, 0.02 * last);
    succeed(JIUQI("train", "-o", "b", "games", "--only", "battle"));
    succeed(run_shell("cmp a b"));

    log = succeed(JIUQI("train", "-o", "c", "games", "--only", "policy", "--json")).out;
    cr_assert_lt(field(log, 1, "loss"), field(log, 0, "loss"));
}

Test(train, learns_value_and_policy_from_battles_on_two_threads) {
    succeed(JIUQI("selfplay", "-o", "battles", "--games", "40", "--battles", "25", "--battle-plies",
                  "15", "--finish", "0", QUICK));
    const char *log = succeed(JIUQI("train", "-o", "a", "battles", "--only", "battle", "--epochs",
                                    "2", "--threads", "2", "--json"))
                          .out;
    cr_assert_lt(field(log, 1, "loss"), field(log, 0, "loss"));
    cr_assert_lt(field(log, 1, "held_out_policy_loss"), field(log, 0, "held_out_policy_loss"));
    succeed(JIUQI("train", "-o", "b", "battles", "--only", "battle", "--epochs", "2", "--threads",
                  "2"));
    succeed(run_shell("cmp a b"));
    Run run = JIUQI("train", "-o", "c", "battles");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "no scores in the layout");
}

Test(selfplay, knows_weights_by_their_contents) {
    succeed(JIUQI("selfplay", "-o", "games", "--games", "1", "--weights", test_noisy_weights(2),
                  QUICK));
    succeed(run_shell("mv noisy.weights moved"));
    succeed(JIUQI("selfplay", "-o", "games", "--games", "2", "--weights", "moved", QUICK));
    succeed(run_shell(test_format("mv '%s' moved", test_noisy_weights(1))));
    Run run = JIUQI("selfplay", "-o", "games", "--games", "3", "--weights", "moved", QUICK);
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "name a new file");
}

Test(train, goes_on_from_exactly_the_given_weights) {
    // Short battles, since the engine alone steadies the score of a game that is won.
    succeed(JIUQI("selfplay", "-o", "games", "--games", "200", "--finish", "0", "--battle-plies",
                  "6", QUICK));
    const char *log =
        succeed(JIUQI("train", "-o", "w", "games", "--continue", "--only", "battle", "--json")).out;
    double given = held_out_battle_loss(temp_path("games"), NULL);
    cr_assert_float_eq(field(log, 0, "held_out_loss"), given, 0.03 * given, "%f %s", given, log);
    cr_assert_lt(field(log, 6, "loss"), field(log, 1, "loss"));
}

static bool same_weights(const char *path, BoardClass boards) {
    static WeightsSet given, trained;
    cr_assert(weights_load(&given, NULL, NULL) && weights_load(&trained, temp_path(path), NULL));
    return !memcmp(&given.boards[boards], &trained.boards[boards], sizeof(Weights));
}

Test(train, games_teach_only_the_weights_of_their_class_of_board) {
    succeed(JIUQI("selfplay", "-o", "small", "--games", "3", "--rules", "small", "--nodes", "20"));
    succeed(JIUQI("selfplay", "-o", "large", "--games", "3", "--nodes", "20"));
    succeed(JIUQI("train", "-o", "a", "small", "--continue", "--only", "policy"));
    cr_assert(same_weights("a", BOARDS_LARGE) && !same_weights("a", BOARDS_SMALL));
    ASSERT_CONTAINS(
        succeed(JIUQI("train", "-o", "b", "small", "large", "--continue", "--only", "policy")).err,
        "the games on small boards (3) teach the large boards' weights");
    cr_assert(!same_weights("b", BOARDS_LARGE) && same_weights("b", BOARDS_SMALL));
}

#define RETRAIN_IN_SHARDS(count)                                                                   \
    "export JIUQI PARALLEL_HOME=\"$PWD\" START=nothing RULES=small MATCH_GAMES=2 "                 \
    "MATCH_OPTIONS='--nodes 20' SELFPLAY_OPTIONS='--nodes 20 --battles 2' SHARDS=" #count          \
    "; '" JIUQI_SOURCE "/tools/retrain.sh' "
#define RETRAIN RETRAIN_IN_SHARDS(1)

Test(train, the_loop_keeps_only_winners_and_resumes) {
    succeed(run_shell(RETRAIN "work 1 3"));
    ASSERT_LACKS(succeed(run_shell(RETRAIN "work 2 3")).out, "generation 1 of");
    int best = 0;
    for (int generation = 1; generation <= 2; generation++) {
        const char *match = test_read(temp_path(test_format("work/%d.match", generation)), NULL);
        best = field(match, 0, "score") > 0.5 ? generation : best;
        cr_assert_str_eq(test_read(temp_path(test_format("work/%d.best", generation)), NULL),
                         test_format("%d\n", best));
    }
    succeed(run_shell(test_format("cmp work/best.weights work/%d.weights", best)));
}

// Another machine is a second home folder, behind a stand-in for ssh. Like sshd it sets SHELL,
// without which GNU parallel starts no job there.
static void set_up_far_machine(void) {
    temp_write("ssh", "#!/bin/sh\n"
                      "while [ \"$1\" != far ]; do shift; done; shift; [ \"$1\" != -- ] || shift\n"
                      "cd \"$HOME/far\" && HOME=$PWD SHELL=/bin/sh exec sh -c \"$*\"\n");
    temp_write("machines", "1/far\n");
    succeed(run_shell("chmod +x ssh && mkdir far && ln -s \"$JIUQI\" jiuqi"));
}

#define USE_FAR_MACHINE "export HOME=\"$PWD\" PATH=\"$PWD:$PATH\" MACHINES=machines; "

Test(train, the_loop_plays_a_shard_that_does_not_come_back) {
    set_up_far_machine();
    Run run = succeed(run_shell(
        USE_FAR_MACHINE
        "export PARALLEL_RSYNC_OPTS='-rlDzR --exclude=*-2'; " RETRAIN_IN_SHARDS(2) "work 1 3"));
    ASSERT_CONTAINS(run.err, "-1: 2 games, 0 new");
    ASSERT_LACKS(run.err, "-2: 1 game, 0 new");
    succeed(run_shell(RETRAIN_IN_SHARDS(2) "near 1 3 && cmp near/1.weights work/1.weights"));
}

Test(train, the_loop_learns_the_same_from_another_machine_that_has_served_an_earlier_run) {
    set_up_far_machine();
    const char *afar = USE_FAR_MACHINE RETRAIN "work 1 3";
    succeed(run_shell(afar));
    succeed(run_shell("mv work first && mkdir work near && ls far/work/1.games/* && "
                      "cp first/1.weights work/0.weights && cp work/0.weights near"));
    // Only their contents now tell the two runs' weights apart.
    succeed(run_shell("touch -r far/work/0.weights work/0.weights"));
    succeed(run_shell(afar));
    succeed(run_shell(RETRAIN "near 1 3 && cmp near/1.weights work/1.weights"));
}

Test(train, learns_from_even_a_few_games_and_reports_their_calibration) {
    succeed(JIUQI("selfplay", "-o", "games", "--games", "10", "--best", "--finish", "100", QUICK));
    ASSERT_LACKS(test_read(temp_path("games"), NULL), "?");
    const char *log = succeed(JIUQI("train", "-o", "w", "games", "--only", "battle", "--json")).out;
    cr_assert_lt(field(log, 5, "loss"), field(log, 0, "loss"));
    const char *table = succeed(JIUQI("train", "--calibration", "games", "--json")).out;
    cr_assert_lt(field(table, 0, "predicted"), 0.1);
    cr_assert_lt(field(table, 0, "won"), 0.5);
}

Test(train, names_the_game_that_has_no_scores) {
    temp_write("plain", "moves: g7 h8\n");
    Run run = JIUQI("train", "-o", "w", "plain");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "plain:1: the game has no scores");
    temp_write("short", "moves: g7 h8 a1\nscores: . 12?\n");
    ASSERT_CONTAINS(JIUQI("train", "-o", "w", "short").err, "word 3 is missing");
}
