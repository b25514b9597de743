// jiuqi selfplay: plays games for `train` and `book build`.
#include "train/selfplay.h"
#include "base/file.h"
#include "base/file_write.h"
#include "base/text.h"
#include "eval/weights.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "record/format.h"
#include "rules/rules_file.h"
#include "train/battle_file.h"
#include "train/game_pool.h"
#include "train/selfplay_file.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_GAMES = 1000, DEFAULT_FINISH_PERCENT = 10, DEFAULT_BATTLE_PLIES = 150 };

typedef struct {
    SelfplaySettings settings;
    const char *path, *weights;
    char name[500];
    Shard shard;
    int64_t games; // in this shard
    int64_t written;
    Progress progress;
    Error error;
} SelfplayRun;

// With --battles a game is a block of a battle file, and otherwise a record.
static bool play_game(void *context, Search *search, int64_t number, PlayedGame *game,
                      Error *error) {
    const SelfplayRun *run = context;
    number = shard_game_number(run->shard, number);
    if (!run->settings.battles)
        return selfplay_game(search, &run->settings, number, &game->record, error);
    return battle_block_begin(&game->bytes, run->name, &run->settings.rules, error) &&
           selfplay_battles(search, &run->settings, number, &game->bytes, error) &&
           battle_block_finish(&game->bytes, error);
}

static bool write_game(void *context, PlayedGame *game, Error *error) {
    SelfplayRun *run = context;
    if (!(run->settings.battles
              ? file_append(run->path, game->bytes.data, game->bytes.length, error)
              : selfplay_file_add(run->path, run->name, &game->record, error)))
        return false;
    run->written++;
    progress_update(&run->progress, run->written, "%" PRId64 " games", run->written);
    return true;
}

static bool play_shard(SelfplayRun *run, int threads) {
    if (!(run->settings.battles ? battle_file_resume : selfplay_file_resume)(
            run->path, run->name, &run->written, &run->error))
        return false;
    GamePoolSetup setup = {.settings = &run->settings,
                           .threads = threads,
                           .weights = run->weights,
                           .first = run->written,
                           .end = run->games,
                           .play = play_game,
                           .take = write_game,
                           .context = run};
    double started_ms = clock_now_ms();
    progress_init(&run->progress, tr("self-play"), run->games);
    bool ok = game_pool_run(&setup, &run->error);
    progress_clear(&run->progress);
    cli_note("%s: %" PRId64 " game%s, %" PRId64 " new in %.1f s", run->path, run->written,
             plural_ending(run->written), run->written - setup.first,
             (clock_now_ms() - started_ms) / 1000);
    return ok && (run->written >= run->games ||
                  error_set(&run->error, "stopped; the same command goes on from here"));
}

// All that decides the games, so that a file goes on only as it began.
static bool name_run(SelfplayRun *run) {
    const SelfplaySettings *settings = &run->settings;
    Fingerprint weights;
    if (!weights_fingerprint(run->weights, &weights, &run->error))
        return false;
    snprintf(run->name, sizeof run->name,
             "selfplay --seed %" PRIu64 " --shard %d/%d --rules %s --nodes %" PRIu64
             " --layout-nodes %" PRIu64
             " --finish %d --battle-plies %d --thin %d --battles %d%s, weights %s",
             settings->seed, run->shard.index + 1, run->shard.count,
             rules_text(&settings->rules).text, settings->nodes, settings->layout_nodes,
             settings->finish_percent, settings->battle_plies, settings->thin_percent,
             settings->battles, settings->plays_best ? " --best" : "", weights.text);
    return true;
}

int command_selfplay(int argc, char **argv) {
    SelfplayRun run = {.settings = {.finish_percent = DEFAULT_FINISH_PERCENT,
                                    .battle_plies = DEFAULT_BATTLE_PLIES},
                       .shard = WHOLE_RUN};
    SelfplaySettings *settings = &run.settings;
    const char *rules = NULL, *encoding = NULL;
    int64_t games = DEFAULT_GAMES, nodes = SELFPLAY_NODES, layout_nodes = SELFPLAY_LAYOUT_NODES;
    int threads = 0;
    const Option options[] = {
        OPTION_TEXT("-o, --output", "FILE", &run.path, "write the games here, or go on with these"),
        OPTION_INT64("--games", "N", &games, 1, 1e12, "in all shards together (default 1000)"),
        OPTION_SHARD(&run.shard, "play every Nth game, from the Ith"),
        OPTION_INT("--battles", "N", &settings->battles, 0, MAX_BATTLES_IN_BLOCK,
                   "play N battles from each game's layout, and keep only those, compactly"),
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
                         .about = N_("Plays the engine against itself, on all cores, and saves the "
                                     "games with their scores."),
                         .options = options};
    cli_parse(&usage, argc, argv);
    if (!run.path || strcmp(run.path, "-") == 0)
        return cli_usage_error(&usage, "-o must name a file");
    if (settings->battles ? *file_ending(run.path) && record_format_check_path(run.path, NULL)
                          : record_format_for_path(run.path) != FORMAT_YAML ||
                                !record_format_check_path(run.path, NULL))
        return cli_usage_error(
            &usage, "%s: end the name in .yaml for games, and in .battles with --battles",
            run.path);
    if (!rules_load_encoded(&settings->rules, rules, encoding, &run.error))
        return cli_fail(&run.error);
    settings->nodes = (uint64_t)nodes;
    settings->layout_nodes = (uint64_t)layout_nodes;
    run.games = shard_games(run.shard, games);
    if (!name_run(&run))
        return cli_fail(&run.error);

    interrupt_catch();
    FileLock lock = {0};
    bool ok = destination_check(&(Destination){.path = run.path}, &run.error) &&
              file_lock(&lock, run.path, LOCK_TO_OWN, &run.error) && play_shard(&run, threads);
    file_unlock(&lock);
    return ok ? EXIT_DONE : cli_fail(&run.error);
}
