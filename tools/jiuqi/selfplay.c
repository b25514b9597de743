// jiuqi selfplay: plays games for `train` and `book build`.
#include "train/selfplay.h"
#include "base/file_write.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "base/thread_start.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/thread.h"
#include "rules/rules_file.h"
#include "train/selfplay_file.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_GAMES = 1000,
    DEFAULT_NODES = 400,
    DEFAULT_LAYOUT_NODES = 60,
    DEFAULT_FINISH_PERCENT = 10,
    DEFAULT_BATTLE_PLIES = 150,
    HASH_MB = 1,
    MAX_SHARDS = 1000000,
    MAX_GAMES_AHEAD = 256 // of the oldest that is still being played
};

typedef struct {
    SelfplaySettings settings;
    const char *path, *weights;
    char name[400];
    int shard, shard_count;
    int64_t games; // in this shard

    // Games are written in order, so the file is the same however many threads play.
    Monitor monitor;
    int64_t begun, written;
    Buffer waiting[MAX_GAMES_AHEAD];
    Progress progress;
    bool failed;
    Error error;
} SelfplayRun;

static bool should_stop(const SelfplayRun *run) {
    return run->failed || interrupt_requested();
}

// Call with the lock held.
static void write_waiting_games(SelfplayRun *run) {
    for (Buffer *next;
         !run->failed && (next = &run->waiting[run->written % MAX_GAMES_AHEAD])->length;) {
        run->failed = !file_append(run->path, next->data, next->length, &run->error);
        run->written += !run->failed;
        buffer_destroy(next);
        progress_update(&run->progress, run->written, "%" PRId64 " games", run->written);
    }
}

static bool play_game(SelfplayRun *run, Search *search, int64_t index, Buffer *text, Error *error) {
    Record record;
    bool played = selfplay_game(search, &run->settings, index * run->shard_count + run->shard - 1,
                                &record, error) &&
                  selfplay_file_format(text, &record, run->name, error);
    record_destroy(&record);
    return played;
}

static void play_games(void *context) {
    SelfplayRun *run = context;
    Error error;
    Search *search = search_create(&error);
    bool ok = search && search_set_hash(search, HASH_MB, &error) &&
              (!run->weights || search_set_weights(search, run->weights, &error));
    monitor_lock(&run->monitor);
    while (ok && !should_stop(run) && run->begun < run->games) {
        if (run->begun - run->written == MAX_GAMES_AHEAD) {
            monitor_wait(&run->monitor);
            continue;
        }
        int64_t index = run->begun++;
        monitor_unlock(&run->monitor);
        Buffer text = {0};
        ok = play_game(run, search, index, &text, &error);
        if (!ok)
            buffer_destroy(&text);
        monitor_lock(&run->monitor);
        run->waiting[index % MAX_GAMES_AHEAD] = text;
        write_waiting_games(run);
        monitor_wake_all(&run->monitor);
    }
    if (!ok && !run->failed) {
        run->failed = true;
        run->error = error;
    }
    monitor_wake_all(&run->monitor);
    monitor_unlock(&run->monitor);
    search_destroy(search);
}

static bool play_shard(SelfplayRun *run, int thread_count) {
    if (!selfplay_file_resume(run->path, run->name, &run->written, &run->error))
        return false;
    int64_t resumed = run->begun = run->written;
    double started_ms = clock_now_ms();
    progress_init(&run->progress, "self-play", run->games);
    monitor_init(&run->monitor);
    Thread threads[MAX_THREADS];
    int started = 1;
    while (started < thread_count && thread_start(&threads[started], play_games, run, NULL))
        started++;
    play_games(run);
    for (int i = 1; i < started; i++)
        thread_join(&threads[i]);
    monitor_destroy(&run->monitor);
    for (int i = 0; i < MAX_GAMES_AHEAD; i++)
        buffer_destroy(&run->waiting[i]);

    progress_clear(&run->progress);
    cli_note("%s: %" PRId64 " game%s, %" PRId64 " new in %.1f s", run->path, run->written,
             plural_ending(run->written), run->written - resumed,
             (clock_now_ms() - started_ms) / 1000);
    return !run->failed && (run->written >= run->games ||
                            error_set(&run->error, "stopped; the same command goes on from here"));
}

static bool parse_shard(SelfplayRun *run, const char *text) {
    char index[16] = "";
    size_t length = strcspn(text, "/");
    if (length >= sizeof index || !text[length])
        return false;
    memcpy(index, text, length);
    return parse_int(text + length + 1, 1, MAX_SHARDS, &run->shard_count) &&
           parse_int(index, 1, run->shard_count, &run->shard);
}

int command_selfplay(int argc, char **argv) {
    SelfplayRun run = {.settings = {.finish_percent = DEFAULT_FINISH_PERCENT,
                                    .battle_plies = DEFAULT_BATTLE_PLIES}};
    SelfplaySettings *settings = &run.settings;
    const char *rules = NULL, *encoding = NULL, *shard = "1/1";
    int64_t games = DEFAULT_GAMES, nodes = DEFAULT_NODES, layout_nodes = DEFAULT_LAYOUT_NODES;
    int threads = int_min(thread_core_count(), MAX_THREADS);
    const Option options[] = {
        OPTION_TEXT("-o, --output", "FILE", &run.path, "write the games here, or go on with these"),
        OPTION_INT64("--games", "N", &games, 1, 1e12, "in all shards together (default 1000)"),
        OPTION_TEXT("--shard", "I/N", &shard, "play every Nth game, from the Ith"),
        OPTION_NODES(&nodes),
        OPTION_INT64("--layout-nodes", "N", &layout_nodes, 1, 1e18, "the same for a placement"),
        OPTION_INT("--finish", "PERCENT", &settings->finish_percent, 0, 100,
                   "of games are played to the end, not only until decided (default 10)"),
        OPTION_INT("--battle-plies", "N", &settings->battle_plies, 0, 1000,
                   "stop the other games this far into the battle (default 150; 0 is never)"),
        OPTION_INT("--thin", "PERCENT", &settings->thin_percent, 0, 100,
                   "of games start from a battle with few stones (default 0)"),
        OPTION_FLAG("--best", &settings->plays_best, "make no exploring moves"),
        OPTION_WEIGHTS(&run.weights),
        OPTION_RULES(&rules),
        OPTION_FROM_ENCODING(&encoding),
        OPTION_THREADS(&threads),
        OPTION_SEED(&settings->seed),
        {0}};
    const Usage usage = {.command = "selfplay",
                         .synopsis = "-o FILE",
                         .about = "Plays the engine against itself, on all cores, and saves the "
                                  "games with their scores.",
                         .options = options};
    cli_parse(&usage, argc, argv);
    if (!run.path || strcmp(run.path, "-") == 0)
        return cli_usage_error(&usage, "-o must name a file");
    if (!parse_shard(&run, shard))
        return cli_usage_error(&usage, "--shard takes I/N, with I from 1 to N");
    if (!rules_load_encoded(&settings->rules, rules, encoding, &run.error))
        return cli_fail(&run.error);
    settings->nodes = (uint64_t)nodes;
    settings->layout_nodes = (uint64_t)layout_nodes;
    run.games = (games - run.shard + run.shard_count) / run.shard_count;
    snprintf(run.name, sizeof run.name,
             "selfplay --seed %" PRIu64 " --shard %d/%d --rules %s --nodes %" PRId64
             " --layout-nodes %" PRId64 " --finish %d --battle-plies %d --thin %d --weights %s%s",
             settings->seed, run.shard, run.shard_count, rules_name(&settings->rules).text, nodes,
             layout_nodes, settings->finish_percent, settings->battle_plies, settings->thin_percent,
             run.weights ? text_excerpt(run.weights).text : "built-in",
             settings->plays_best ? " --best" : "");

    interrupt_catch();
    FileLock lock = {0};
    bool ok = destination_check(&(Destination){.path = run.path}, &run.error) &&
              file_lock(&lock, run.path, false, &run.error) && play_shard(&run, threads);
    file_unlock(&lock);
    return ok ? EXIT_DONE : cli_fail(&run.error);
}
