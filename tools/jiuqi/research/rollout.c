// jiuqi rollout: compares moves by playing games out from them.
#include "research/rollout.h"
#include "base/file.h"
#include "base/language.h"
#include "book/store/bytes.h"
#include "jiuqi/cli/collection.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "jiuqi/research/reporters.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "rules/fen.h"
#include "train/selfplay_file.h"

#include <string.h>

enum { PROGRESS_STEPS = 1000, PROGRESS_MS = 250 };

static const char RUN_HEADING[] = "# rollout --seed ";

typedef struct {
    Setup setup;
    RolloutSettings settings;
    const char *only;
    int candidates;
    const char *save;
    TextList merged;
    Reporting reporting;
    const char *inputs[MAX_REPEATS + 3];

    Rollout rollout;
    Buffer name; // of the run, in the file that it saves to
    Progress progress;
    double shown_ms;
} RolloutCommand;

static bool count_game(const Record *record, void *rollout, Error *error) {
    return rollout_add_saved_game(rollout, record, error);
}

// A shard that was killed during its first game has nothing to count, and is no mistake.
static bool is_just_begun(const char *path) {
    char start[sizeof RUN_HEADING - 1];
    int count = file_peek(path, start, sizeof start);
    return count >= 0 && memcmp(start, RUN_HEADING, (size_t)count) == 0;
}

static bool read_games(RolloutCommand *command, const char *const *paths, int count, Error *error) {
    Collection collection = {.encoding = command->setup.encoding,
                             .take = count_game,
                             .may_lack_games = is_just_begun,
                             .context = &command->rollout,
                             .reporting = &command->reporting};
    return collection_read(&collection, paths, count, error) &&
           (command->rollout.ranking.games ||
            error_set(error, "the rollout ended before any game did"));
}

// The position and the moves may be long to write, so a checksum stands for them.
static void name_run(RolloutCommand *command) {
    const Rollout *rollout = &command->rollout;
    const RolloutSettings *settings = &rollout->settings;
    Buffer subject = {0};
    buffer_add_text(&subject, fen_text(&rollout->game.position).text);
    for (int i = 0; i < rollout->ranking.count; i++)
        bytes_put_move(&subject, &rollout->ranking.candidates[i].move);
    buffer_printf(&command->name, "rollout %s --shard %d/%d%s, position and moves %08x",
                  rollout->terms, settings->shard.index + 1, settings->shard.count,
                  settings->keeps_all ? " --keep-all" : "",
                  (unsigned)bytes_checksum(0, buffer_text(&subject), subject.length));
    command->name.failed |= subject.failed;
    buffer_destroy(&subject);
}

static bool resume(RolloutCommand *command, Error *error) {
    name_run(command);
    int64_t games;
    return buffer_check(&command->name, error) &&
           selfplay_file_resume(command->save, command->name.data, &games, error) &&
           (!games || read_games(command, &command->save, 1, error));
}

static bool on_game(const Rollout *rollout, Record *record, void *context, Error *error) {
    RolloutCommand *command = context;
    if (command->progress.enabled && clock_now_ms() - command->shown_ms >= PROGRESS_MS) {
        progress_update(&command->progress, (int64_t)(PROGRESS_STEPS * rollout_progress(rollout)),
                        "%lld games", (long long)rollout->ranking.games);
        command->shown_ms = clock_now_ms();
    }
    return !command->save || selfplay_file_add(command->save, command->name.data, record, error);
}

static bool prepare(RolloutCommand *command, Error *error) {
    Game game;
    if (!setup_game(&command->setup, &game, error))
        return false;
    bool ok = rollout_init(&command->rollout, &game, &command->settings, error);
    game_destroy(&game);
    if (ok && command->only)
        return rollout_add_moves(&command->rollout, command->only, error) ||
               error_prefix(error, "--only: ");
    return ok && rollout_add_best_moves(
                     &command->rollout,
                     command->candidates ? command->candidates : USUAL_CANDIDATES, error);
}

static bool play(RolloutCommand *command, Error *error) {
    FileLock lock = {0};
    bool ok = prepare(command, error) &&
              (!command->save ||
               (destination_check(&(Destination){.path = command->save}, error) &&
                file_lock(&lock, command->save, LOCK_TO_OWN, error) && resume(command, error)));
    int resumed = command->rollout.ranking.games;
    progress_init(&command->progress, tr("Rolling out"), PROGRESS_STEPS);
    ok = ok && rollout_run(&command->rollout, on_game, command, error);
    progress_clear(&command->progress);
    file_unlock(&lock);
    int games = command->rollout.ranking.games;
    if (ok && command->save)
        cli_note("%s: games: %d, of which %d are new", command->save, games, games - resumed);
    return ok && (games || error_set(error, "the rollout ended before any game did"));
}

static const char *conflict(const RolloutCommand *command) {
    if (command->only && command->candidates)
        return tr("give --only or --candidates, not both");
    if (command->merged.count &&
        (command->only || command->candidates || command->save || command->setup.fen ||
         command->setup.moves || command->settings.games))
        return tr("--merge plays nothing, and takes the position and the moves from the games");
    if (!command->save)
        return NULL;
    const char *output = command->reporting.output.path, *picture = command->reporting.picture.path;
    bool taken = destination_is_stdout(command->save) ||
                 (output && file_same_place(output, command->save)) ||
                 (picture && file_same_place(picture, command->save));
    return taken ? tr("--save needs a file of its own") : NULL;
}

static int check_usage(RolloutCommand *command, const Usage *usage) {
    if (conflict(command))
        return cli_usage_error(usage, "%s", conflict(command));
    if (command->save && (record_format_for_path(command->save) != FORMAT_YAML ||
                          !record_format_check_path(command->save, NULL)))
        return cli_usage_error(usage,
                               "%s: a rollout saves its games as YAML, so end the name in .yaml",
                               command->save);
    int count = command->merged.count;
    memcpy(command->inputs, command->merged.items, sizeof command->merged.items);
    command->inputs[count++] = command->save;
    command->inputs[count++] = command->setup.rules;
    command->inputs[count++] = command->settings.weights;
    Error error;
    return reporting_check_usage(&command->reporting, command->inputs, count, &error)
               ? EXIT_DONE
               : cli_usage_error(usage, "%s", error.message);
}

static int parse(RolloutCommand *command, int argc, char **argv) {
    RolloutSettings *settings = &command->settings;
    int64_t nodes = 0, layout_nodes = 0;
    double points = 0;
    bool no_book = false;
    const Option options[] = {
        OPTIONS_SETUP(&command->setup),
        OPTION_INT("--candidates", "N", &command->candidates, 1, MAX_ROLLOUT_MOVES,
                   "compare the search's best N moves (default 4)"),
        OPTION_TEXT("--only", "MOVES", &command->only, "compare these moves, as in \"g8 h9\""),
        OPTION_INT("--games", "N", &settings->games, 1, MAX_ROLLOUT_GAMES,
                   "for each move, in all shards together (default 200)"),
        OPTION_DOUBLE("--time", "SECONDS", &settings->seconds, 0.001, 1e9,
                      "stop after so many seconds"),
        OPTION_DOUBLE("--precision", "POINTS", &points, 0.1, 50,
                      "stop once the scores are known to so many percentage points"),
        OPTION_FLAG("--keep-all", &settings->keeps_all, "go on with moves that are clearly worse"),
        OPTION_FLAG("--plain", &settings->plain, "keep all moves, and play every game to its end"),
        OPTION_NODES(&nodes),
        OPTION_INT64("--layout-nodes", "N", &layout_nodes, 1, 1e18, "the same for a placement"),
        OPTION_DEPTH(&settings->play.depth),
        OPTION_MOVETIME(&settings->play.movetime_ms),
        OPTION_TEXT("--save", "FILE", &command->save, "write the games here, or go on with these"),
        OPTION_SHARD(&settings->shard, "play every Nth game, from the Ith"),
        OPTION_LIST("--merge", "PATH", &command->merged, "report on the saved games of shards"),
        OPTIONS_REPORTING(&command->reporting, N_("draw a chart")),
        OPTION_FLAG("--no-book", &no_book, "changes nothing, as a rollout uses no book"),
        OPTION_WEIGHTS(&settings->weights),
        OPTION_FROM_ENCODING(&command->setup.encoding),
        OPTION_THREADS(&settings->threads),
        OPTION_HASH(&settings->hash_mb),
        OPTION_SEED(&settings->play.seed),
        {0}};
    const Usage usage = {
        .command = "rollout",
        .about = N_("Plays games out from each of some moves, on all cores, and ranks the moves\n"
                    "by their scores, with 95% intervals."),
        .options = options,
        .examples = "jiuqi rollout --moves \"g7 h8\" --only \"g8 f6\"\n"
                    "jiuqi rollout --moves \"g7 h8\" --precision 2 --save games.yaml\n"
                    "jiuqi rollout --merge shards --csv -o moves.csv --svg moves.svg"};
    cli_parse(&usage, argc, argv);
    settings->play.nodes = (uint64_t)nodes;
    settings->play.layout_nodes = (uint64_t)layout_nodes;
    settings->precision = points / 100;
    return check_usage(command, &usage);
}

int command_rollout(int argc, char **argv) {
    RolloutCommand command = {.settings = rollout_defaults()};
    int status = parse(&command, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    bool ok = reporting_check(&command.reporting, &error) &&
              (command.merged.count
                   ? read_games(&command, command.merged.items, command.merged.count, &error)
                   : play(&command, &error)) &&
              reporting_write(&command.reporting, &ROLLOUT_REPORTER, &command.rollout, &error);
    if (ok && interrupt_requested())
        ok = command.save ? error_set(&error, "stopped; the same command goes on from here")
                          : error_set(&error, "interrupted");
    rollout_destroy(&command.rollout);
    buffer_destroy(&command.name);
    return ok ? EXIT_DONE : cli_fail(&error);
}
