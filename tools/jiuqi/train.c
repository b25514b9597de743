// jiuqi train: fits evaluation weights to self-play games.
#include "base/file.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "os/interrupt.h"
#include "record/reader.h"
#include "train/battle_file.h"
#include "train/trainer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_EPOCHS = 6, POLICY_EPOCHS = 2, PROGRESS_STEPS = 1000 };

static const char *const PART_NAMES[] = {"layout", "battle", "policy", NULL};

typedef struct {
    Corpus corpus;
    const Network *evaluator; // NULL unless rescoring
    const char *encoding;
    Progress progress;
    bool json;
} Training;

static bool add_game(const ScoredGame *scored, bool new_layout, void *context, Error *error) {
    Training *training = context;
    if (!corpus_add(&training->corpus, scored, new_layout, error))
        return false;
    progress_update(&training->progress, 0, "%d games", training->corpus.count);
    return !interrupt_requested() || error_set(error, "training was stopped");
}

static bool read_records(Training *training, const char *path, Error *error) {
    RecordReader *reader = record_reader_open(
        path, &(RecordOptions){.warn = cli_relay_warning, .encoding = training->encoding}, error);
    bool ok = reader != NULL;
    ScoredGame scored = {0};
    for (Record record; ok && record_reader_next(reader, &record); record_destroy(&record)) {
        ok = scored_game_from_record(&scored, &record, error) ||
             error_prefix(error, "%s:%d: ", path, record.line_number);
        if (ok && training->evaluator)
            rescore_layout(&scored, training->evaluator);
        ok = ok && add_game(&scored, true, training, error);
    }
    ok = ok && record_reader_check(reader, error);
    scored_game_destroy(&scored);
    record_reader_close(reader);
    return ok;
}

static bool read_games(const char *path, void *context, Error *error) {
    return battle_file_recognise(path) ? battle_file_read(path, add_game, context, error)
                                       : read_records(context, path, error);
}

static bool show_progress(NetworkPart part, double done, void *context) {
    Training *training = context;
    progress_update(&training->progress, (int64_t)(done * PROGRESS_STEPS), "%s", PART_NAMES[part]);
    return !interrupt_requested() && cli_output_ok();
}

static json_t *loss_json(double loss) {
    return isnan(loss) ? json_null() : json_real(loss);
}

static void show_epoch(const EpochReport *report, void *context) {
    Training *training = context;
    const char *name = PART_NAMES[report->part];
    progress_clear(&training->progress);
    if (training->json) {
        cli_print_json(json_pack("{s:s,s:i,s:I,s:o,s:o,s:o}", "part", name, "epoch", report->epoch,
                                 "positions", (json_int_t)report->samples, "loss",
                                 loss_json(report->loss), "held_out_loss",
                                 loss_json(report->held_out_loss), "held_out_policy_loss",
                                 loss_json(report->held_out_policy_loss)),
                       NULL);
        return;
    }
    if (report->epoch)
        printf(tr("%s epoch %d: %" PRId64 " positions, loss %.5f"), name, report->epoch,
               report->samples, report->loss);
    else
        printf(tr("%s as given"), name);
    if (!isnan(report->held_out_loss))
        printf(tr(", held out %.5f"), report->held_out_loss);
    if (!isnan(report->held_out_policy_loss))
        printf(tr(", policy %.5f"), report->held_out_policy_loss);
    printf("\n");
}

static void show_calibration(const Training *training) {
    for (int i = 0; i < CALIBRATION_BINS; i++) {
        CalibrationBin bin = training->corpus.calibration[i];
        if (!bin.positions)
            continue;
        double predicted = bin.predicted / (double)bin.positions;
        double won = bin.won / (double)bin.positions;
        if (training->json)
            cli_print_json(json_pack("{s:I,s:f,s:f}", "positions", (json_int_t)bin.positions,
                                     "predicted", predicted, "won", won),
                           NULL);
        else
            printf(tr("predicted %5.1f%%, won %5.1f%% in %" PRId64 " positions\n"), 100 * predicted,
                   100 * won, bin.positions);
    }
}

// A part that starts from random numbers and sees no position would stay random.
static bool check_labels(const Corpus *corpus, const TrainerSettings *settings, Error *error) {
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++)
        if (corpus->count && !settings->continues && settings->trains[phase] &&
            !corpus->has_phase[phase])
            return error_set(
                error, "the games have no scores in the %s; add whole games, or give --continue",
                PHASE_NAMES[phase]);
    return true;
}

static bool fit(Training *training, const TrainerSettings *settings, bool keeps_parts,
                const char *base, Destination *output, Error *error) {
    Buffer file = {0};
    WeightsSet *set = calloc(1, sizeof *set);
    int small = corpus_small_games(&training->corpus);
    BoardClass boards = small && small == training->corpus.count ? BOARDS_SMALL : BOARDS_LARGE;
    if (keeps_parts && small && boards == BOARDS_LARGE)
        cli_warn("the games on small boards (%d) teach the large boards' weights; give them alone "
                 "to train their own",
                 small);
    progress_init(&training->progress, tr("training"), PROGRESS_STEPS);
    bool ok = check_labels(&training->corpus, settings, error) &&
              (set || error_out_of_memory(error)) &&
              (!keeps_parts || weights_load(set, base, error)) &&
              trainer_run(&training->corpus, settings, &set->boards[boards], error);
    // Weights that start from nothing serve every board.
    if (ok && !keeps_parts)
        set->boards[!boards] = set->boards[boards];
    ok = ok && weights_write(set, &file, error) &&
         destination_write(output, file.data, file.length, error);
    buffer_destroy(&file);
    free(set);
    return ok;
}

int command_train(int argc, char **argv) {
    Training training = {0};
    TrainerSettings settings = {
        .pace = 1, .on_progress = show_progress, .on_epoch = show_epoch, .context = &training};
    const char *output = NULL, *base = NULL;
    int epochs = DEFAULT_EPOCHS, only = -1;
    bool untrained = false, calibration = false, rescore = false;
    const Option options[] = {
        OPTION_TEXT("-o, --output", "FILE", &output, "write the weights here"),
        OPTION_INT("--epochs", "N", &epochs, 1, 1000, "passes over the games (default 6)"),
        OPTION_CHOICE("--only", "PART", &only, PART_NAMES,
                      "fit this part, and take the others from --weights"),
        OPTION_WEIGHTS(&base),
        OPTION_FLAG("--continue", &settings.continues,
                    "go on from --weights, or the built-in ones, and not from random numbers"),
        OPTION_DOUBLE("--pace", "FACTOR", &settings.pace, 0.001, 10,
                      "scale the learning rates (default 1)"),
        OPTION_FLAG("--rescore", &rescore, "score the games' layouts afresh with --weights"),
        OPTION_FLAG("--untrained", &untrained, "read no games: write random weights to start from"),
        OPTION_FLAG("--calibration", &calibration,
                    "fit nothing: compare the games' scores with their results"),
        OPTION_FROM_ENCODING(&training.encoding),
        OPTION_THREADS(&settings.threads),
        OPTION_SEED(&settings.seed),
        OPTION_JSON(&training.json),
        {0}};
    const Usage usage = {.command = "train",
                         .synopsis = "-o WEIGHTS GAMES...",
                         .about =
                             N_("Fits evaluation weights to files or folders of self-play games."),
                         .options = options,
                         .max_operands = ANY_NUMBER};
    int source_count = cli_parse(&usage, argc, argv);
    if (!output == !calibration)
        return cli_usage_error(&usage, "give either -o WEIGHTS or --calibration");
    if (!source_count != untrained)
        return cli_usage_error(&usage, "give either games or --untrained");
    if (base && only < 0 && !rescore && !settings.continues)
        return cli_usage_error(&usage, "--weights goes with --continue, --only or --rescore");
    settings.epochs = only == PART_POLICY ? int_min(epochs, POLICY_EPOCHS) : epochs;
    for (int part = 0; part < PART_COUNT; part++)
        settings.trains[part] = only < 0 || only == part;

    interrupt_catch();
    Error error;
    Destination destination = {.path = output,
                               .kind = KIND_WEIGHTS,
                               .inputs = (const char *const *)argv,
                               .input_count = source_count};
    bool ok = (!output || destination_check(&destination, &error)) &&
              (!rescore || (training.evaluator = network_load(base, &error)) != NULL);
    progress_init(&training.progress, tr("reading"), 0);
    for (int i = 0; ok && i < source_count; i++)
        ok = file_walk(argv[i], read_games, &training, &error);
    progress_clear(&training.progress);
    ok = ok && (training.corpus.count || untrained || error_set(&error, "no games were found"));
    if (ok && calibration)
        show_calibration(&training);
    else if (ok)
        ok = fit(&training, &settings, only >= 0 || settings.continues, base, &destination, &error);
    progress_clear(&training.progress);
    network_release(training.evaluator);
    corpus_destroy(&training.corpus);
    return ok ? EXIT_DONE : cli_fail(&error);
}
