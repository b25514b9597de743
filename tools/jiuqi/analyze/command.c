// jiuqi analyze: finds the games to look at, and hands each to the report or the review.
#include "base/numbers.h"
#include "base/thread_start.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/collection.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "record/reader.h"
#include "rules/rules_file.h"

#include <inttypes.h>

static const double WATCH_MS = 5;

// Reviews the record if it is long enough, and draws the first game reviewed.
static bool review(Analyzer *analyzer, Record *record, Error *error) {
    if (record->main.count < analyzer->options.first_ply)
        return true;
    bool ok = analyzer_review(analyzer, record, error);
    bool draws = ok && analyzer->options.reporting.picture.path && analyzer->reviewed == 1;
    return draws ? analyzer_show_position(analyzer, record,
                                          int_min(analyzer->options.last_ply, record->main.count),
                                          NULL, error)
                 : ok;
}

static bool analyze_record(Analyzer *analyzer, Record *record, Error *error) {
    const AnalyzeOptions *options = &analyzer->options;
    if (options->battle && !record->battle)
        return error_set(error,
                         "%s:%d: --battle is for a game whose layout is irregular yet fills "
                         "the board, and this is none",
                         options->record_path, record->line_number);
    // A whole review takes in both parts, but a ply is counted in only one of them.
    bool whole = options->review && options->first_ply == 1 && options->last_ply == INT_MAX;
    Record *also = whole && !options->battle ? record->battle : NULL;
    if (record->battle && !options->battle)
        cli_note(
            "%s:%d: the layout is irregular but fills the board; %s the battle (%d plies) from "
            "there as a set-up position",
            options->record_path, record->line_number,
            also ? tr("the review, like --battle, takes") : tr("--battle takes"),
            record->battle->main.count);
    if (options->battle)
        record = record->battle;
    if (options->review)
        return review(analyzer, record, error) && (!also || review(analyzer, also, error));
    return analyzer_show_position(analyzer, record, options->ply, options->setup.moves, error);
}

// Takes the one game that is wanted, or for a review every game.
static bool analyze_file(Analyzer *analyzer, Error *error) {
    const AnalyzeOptions *options = &analyzer->options;
    Rules rules;
    if (!rules_load_encoded(&rules, options->setup.rules, options->setup.encoding, error))
        return false;
    RecordOptions reading = {.rules = &rules,
                             .warn = cli_relay_warning,
                             .encoding = options->setup.encoding,
                             .keeps_unfinished = true};
    RecordReader *reader = record_reader_open(options->record_path, &reading, error);
    if (!reader)
        return false;
    int wanted = options->review ? options->game : int_max(1, options->game), number = 0;
    bool ok = true, found = false;
    for (Record record; ok && !found && record_reader_next(reader, &record);) {
        found = ++number == wanted;
        if (found || !wanted)
            ok = analyze_record(analyzer, &record, error);
        record_destroy(&record);
        ok = ok && (!interrupt_requested() || error_set(error, "interrupted"));
        found |= !cli_output_ok();
    }
    if (ok && !found)
        ok = record_reader_check(reader, error) &&
             (!wanted || error_set(error, "%s: there is no game %d, only %d", options->record_path,
                                   wanted, number));
    RecordCounts counts = record_reader_counts(reader);
    if (ok)
        collection_note_counts(&counts, 0);
    record_reader_close(reader);
    return ok;
}

// Takes the game that --fen and --moves give.
static bool analyze_setup(Analyzer *analyzer, Error *error) {
    Game game;
    if (!setup_game(&analyzer->options.setup, &game, error))
        return false;
    Record record = {0};
    bool ok = record_from_game(&record, &game, error) &&
              (analyzer->options.review
                   ? review(analyzer, &record, error)
                   : analyzer_show_position(analyzer, &record, analyzer->options.ply, NULL, error));
    record_destroy(&record);
    game_destroy(&game);
    return ok;
}

static bool run(Analyzer *analyzer, Error *error) {
    AnalyzeOptions *options = &analyzer->options;
    if (!destination_check(&options->reporting.picture, error))
        return false;
    analyzer->out = destination_begin(&options->reporting.output, error);
    if (!analyzer->out)
        return false;
    bool ok = options->record_path ? analyze_file(analyzer, error) : analyze_setup(analyzer, error);
    if (ok && options->review && !analyzer->reviewed)
        ok = error_set(error, "there is no ply %d to review", options->first_ply);
    ok = ok && destination_commit(&options->reporting.output, error);
    destination_abandon(&options->reporting.output);
    return ok;
}

// A thread that turns Ctrl-C, or the reader of our output leaving, into the search's stop signal.
// It ends once that is set.
static void watch(void *context) {
    SearchSignals *signals = context;
    while (!atomic_load(&signals->stop) && !interrupt_requested() && !terminal_reader_left(stdout))
        clock_sleep_ms(WATCH_MS);
    atomic_store(&signals->stop, true);
}

int command_analyze(int argc, char **argv) {
    Analyzer analyzer = {0};
    int status = analyze_options_parse(&analyzer.options, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    Thread watcher;
    analyzer.engine = setup_engine(&analyzer.options.engine_setup, &error);
    bool ok = analyzer.engine && thread_start(&watcher, watch, &analyzer.signals, &error);
    if (ok) {
        ok = run(&analyzer, &error);
        atomic_store(&analyzer.signals.stop, true);
        thread_join(&watcher);
    }
    review_destroy(&analyzer.last_review);
    engine_destroy(analyzer.engine);
    if (ok)
        return EXIT_DONE;
    // A reader that has seen enough, such as `head`, needs no message.
    return terminal_reader_left(stdout) ? EXIT_FAILED : cli_fail(&error);
}
