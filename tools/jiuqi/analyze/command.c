// jiuqi analyze: finds the games to look at, and hands each to the report or the review.
#include "base/numbers.h"
#include "base/thread_start.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "record/reader.h"
#include "rules/rules_file.h"

#include <inttypes.h>

static const double WATCH_MS = 5;

typedef struct {
    Inquiry *inquiry;
    FILE *stream; // for reviews
} InquiryOutput;

static bool review(InquiryOutput *output, Record *record, Error *error) {
    Inquiry *inquiry = output->inquiry;
    if (record->main.count < inquiry->first_ply)
        return true;
    bool ok = inquiry_review(inquiry, record, output->stream, error);
    bool draws = ok && inquiry->reporting.picture.path && inquiry->reviewed == 1;
    return draws ? inquiry_position(inquiry, record, int_min(inquiry->last_ply, record->main.count),
                                    NULL, error)
                 : ok;
}

static bool look_at_record(InquiryOutput *output, Record *record, Error *error) {
    Inquiry *inquiry = output->inquiry;
    if (inquiry->battle && !record->battle)
        return error_set(error,
                         "%s:%d: --battle is for a game whose layout is irregular yet fills "
                         "the board, and this is none",
                         inquiry->record_path, record->line_number);
    // A whole review takes in both parts, but a ply is counted in only one of them.
    bool whole = inquiry->review && inquiry->first_ply == 1 && inquiry->last_ply == INT_MAX;
    Record *also = whole && !inquiry->battle ? record->battle : NULL;
    if (record->battle && !inquiry->battle)
        cli_note(
            "%s:%d: the layout is irregular but fills the board; %s the battle (%d plies) from "
            "there as a set-up position",
            inquiry->record_path, record->line_number,
            also ? tr("the review, like --battle, takes") : tr("--battle takes"),
            record->battle->main.count);
    if (inquiry->battle)
        record = record->battle;
    if (inquiry->review)
        return review(output, record, error) && (!also || review(output, also, error));
    return inquiry_position(inquiry, record, inquiry->ply, inquiry->setup.moves, error);
}

static bool look_at_file(InquiryOutput *output, Error *error) {
    const Inquiry *inquiry = output->inquiry;
    Rules rules;
    if (!rules_load_encoded(&rules, inquiry->setup.rules, inquiry->setup.encoding, error))
        return false;
    RecordOptions options = {.rules = &rules,
                             .warn = cli_relay_warning,
                             .encoding = inquiry->setup.encoding,
                             .keeps_unfinished = true};
    RecordReader *reader = record_reader_open(inquiry->record_path, &options, error);
    if (!reader)
        return false;
    int wanted = inquiry->review ? inquiry->game : int_max(1, inquiry->game), number = 0;
    bool ok = true, found = false;
    for (Record record; ok && !found && record_reader_next(reader, &record);) {
        found = ++number == wanted;
        if (found || !wanted)
            ok = look_at_record(output, &record, error);
        record_destroy(&record);
        ok = ok && (!interrupt_requested() || error_set(error, "interrupted"));
        found |= !cli_output_ok();
    }
    if (ok && !found)
        ok = record_reader_check(reader, error) &&
             (!wanted || error_set(error, "%s: there is no game %d, only %d", inquiry->record_path,
                                   wanted, number));
    RecordCounts counts = record_reader_counts(reader);
    if (ok && counts.warnings)
        cli_note("games: %" PRId64 " read, %" PRId64 " cut short, %" PRId64 " skipped", counts.read,
                 counts.cut_short, counts.skipped);
    record_reader_close(reader);
    return ok;
}

static bool look_at_setup(InquiryOutput *output, Error *error) {
    Inquiry *inquiry = output->inquiry;
    Game game;
    if (!setup_game(&inquiry->setup, &game, error))
        return false;
    Record record = {0};
    bool ok = record_from_game(&record, &game, error) &&
              (inquiry->review ? review(output, &record, error)
                               : inquiry_position(inquiry, &record, inquiry->ply, NULL, error));
    record_destroy(&record);
    game_destroy(&game);
    return ok;
}

static bool run_inquiry(Inquiry *inquiry, Error *error) {
    if (!destination_check(&inquiry->reporting.picture, error))
        return false;
    InquiryOutput output = {inquiry, destination_begin(&inquiry->reporting.output, error)};
    if (!output.stream)
        return false;
    bool ok = inquiry->record_path ? look_at_file(&output, error) : look_at_setup(&output, error);
    if (ok && inquiry->review && !inquiry->reviewed)
        ok = error_set(error, "there is no ply %d to review", inquiry->first_ply);
    ok = ok && destination_commit(&inquiry->reporting.output, error);
    destination_abandon(&inquiry->reporting.output);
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
    Inquiry inquiry;
    int status = inquiry_parse(&inquiry, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    Thread watcher;
    inquiry.engine = setup_engine(&inquiry.engine_setup, &error);
    bool ok = inquiry.engine && thread_start(&watcher, watch, &inquiry.signals, &error);
    if (ok) {
        ok = run_inquiry(&inquiry, &error);
        atomic_store(&inquiry.signals.stop, true);
        thread_join(&watcher);
    }
    review_destroy(&inquiry.last_review);
    engine_destroy(inquiry.engine);
    if (ok)
        return EXIT_DONE;
    // A reader that has seen enough, such as `head`, needs no message.
    return terminal_reader_left(stdout) ? EXIT_FAILED : cli_fail(&error);
}
