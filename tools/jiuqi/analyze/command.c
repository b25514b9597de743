// jiuqi analyze: finds the games to look at, and hands each to the report or the review.
#include "base/file_write.h"
#include "base/numbers.h"
#include "jiuqi/analyze/study.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "os/thread.h"
#include "record/reader.h"
#include "rules/rules_file.h"

#include <inttypes.h>

static const double WATCH_MS = 5;

typedef struct {
    Study *study;
    FILE *stream; // for reviews
    int reviewed;
} Job;

static bool review(Job *job, Record *record, Error *error) {
    Study *study = job->study;
    if (record->main.count < study->first_ply)
        return true;
    Buffer text = {0};
    bool ok = study_review(study, record, &text, error);
    if (ok)
        fwrite(buffer_text(&text), 1, text.length, job->stream);
    buffer_destroy(&text);
    bool draws = ok && study->svg_path && !job->reviewed;
    job->reviewed++;
    return draws ? study_position(study, record, int_min(study->last_ply, record->main.count), NULL,
                                  error)
                 : ok;
}

static bool look_at_record(Job *job, Record *record, Error *error) {
    Study *study = job->study;
    if (study->battle && !record->battle)
        return error_set(error,
                         "%s:%d: --battle is for a game whose layout is irregular yet fills "
                         "the board, and this is none",
                         study->record_path, record->line_number);
    // A whole review takes in both parts, but a ply is counted in only one of them.
    bool whole = study->review && study->first_ply == 1 && study->last_ply == INT_MAX;
    Record *also = whole && !study->battle ? record->battle : NULL;
    if (record->battle && !study->battle)
        cli_note(
            "%s:%d: the layout is irregular but fills the board; %s the battle (%d plies) from "
            "there as a set-up position",
            study->record_path, record->line_number,
            also ? "the review, like --battle, takes" : "--battle takes",
            record->battle->main.count);
    if (study->battle)
        record = record->battle;
    if (study->review)
        return review(job, record, error) && (!also || review(job, also, error));
    return study_position(study, record, study->ply, study->setup.moves, error);
}

static bool look_at_file(Job *job, Error *error) {
    const Study *study = job->study;
    Rules rules;
    if (!rules_load(&rules, study->setup.rules, error))
        return false;
    RecordReader *reader = record_reader_open(
        study->record_path, &(RecordOptions){.rules = &rules, .warn = cli_relay_warning}, error);
    if (!reader)
        return false;
    int wanted = study->review ? study->game : int_max(1, study->game), number = 0;
    bool ok = true, found = false;
    for (Record record; ok && !found && record_reader_next(reader, &record);) {
        found = ++number == wanted;
        if (found || !wanted)
            ok = look_at_record(job, &record, error);
        record_destroy(&record);
        ok = ok && (!interrupt_requested() || error_set(error, "interrupted"));
        found |= !cli_output_ok();
    }
    if (ok && !found)
        ok = record_reader_check(reader, error) &&
             (!wanted || error_set(error, "%s: there is no game %d, only %d", study->record_path,
                                   wanted, number));
    RecordCounts counts = record_reader_counts(reader);
    if (ok && counts.warnings)
        cli_note("games: %" PRId64 " read, %" PRId64 " cut short, %" PRId64 " skipped", counts.read,
                 counts.cut_short, counts.skipped);
    record_reader_close(reader);
    return ok;
}

static bool look_at_setup(Job *job, Error *error) {
    Study *study = job->study;
    Game game;
    if (!setup_game(&study->setup, &game, error))
        return false;
    Record record = {0};
    bool ok = record_from_game(&record, &game, error) &&
              (study->review ? review(job, &record, error)
                             : study_position(study, &record, study->ply, NULL, error));
    record_destroy(&record);
    game_destroy(&game);
    return ok;
}

static bool run_study(Study *study, Error *error) {
    Replacement output = {0};
    if (study->output_path && !replacement_begin(&output, study->output_path, error))
        return false;
    Job job = {study, study->output_path ? output.stream : stdout, 0};
    bool ok = study->record_path ? look_at_file(&job, error) : look_at_setup(&job, error);
    if (ok && study->review && !job.reviewed)
        ok = error_set(error, "there is no ply %d to review", study->first_ply);
    if (ok && study->output_path)
        return replacement_commit(&output, error);
    replacement_abandon(&output);
    return ok;
}

// Turns Ctrl-C, or the reader of our output leaving, into the search's own signal. It ends when
// that is set, by whomever.
static void watch(void *context) {
    SearchSignals *signals = context;
    while (!atomic_load(&signals->stop) && !interrupt_requested() && !terminal_reader_left(stdout))
        clock_sleep_ms(WATCH_MS);
    atomic_store(&signals->stop, true);
}

int command_analyze(int argc, char **argv) {
    Study study;
    int status = study_parse(&study, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    Thread watcher;
    study.engine = setup_engine(&study.engine_setup, &error);
    bool ok = study.engine && thread_start(&watcher, watch, &study.signals, &error);
    if (ok) {
        ok = run_study(&study, &error);
        atomic_store(&study.signals.stop, true);
        thread_join(&watcher);
    }
    engine_destroy(study.engine);
    if (ok)
        return EXIT_DONE;
    // A reader that has seen enough, such as `head`, needs no message.
    return terminal_reader_left(stdout) ? EXIT_FAILED : cli_fail(&error);
}
