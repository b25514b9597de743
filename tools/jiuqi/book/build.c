// `jiuqi book build`: reads records, exported books and pattern files into a book.
#include "base/file.h"
#include "book/export.h"
#include "book/intake.h"
#include "book/pattern_file.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/change_report.h"
#include "jiuqi/cli/output.h"
#include "os/interrupt.h"
#include "record/reader.h"
#include "rules/rules_file.h"

#include <string.h>

typedef struct {
    const char *output, *rules, *encoding;
    IntakeFilter filter;
    int least_games;
    TextList pattern_files;
    bool strict, sync, dry_run;
} BuildSettings;

typedef struct {
    BuildSettings settings;
    BookWriter *writer;
    Rules rules;        // for records that name none
    const char *source; // as given: a file, or the folder that it was found in
    Progress progress;
    int64_t bytes_done;
    RecordCounts counts;
    int64_t files, passed_over, other_rules;
    bool import_failed;
    ChangeReport changes;
} Build;

static void warn(void *context, const char *message) {
    Build *build = context;
    build->counts.warnings++;
    cli_warn("%s", message);
}

static bool take_document(void *context, const YamlNode *root, bool *taken, Error *error) {
    Build *build = context;
    build->import_failed = !book_import(build->writer, root, taken, error);
    return !build->import_failed;
}

static bool add_record(Build *build, const Record *record, const char *path, Error *error) {
    if (!intake_wants(&build->settings.filter, record)) {
        build->passed_over++;
        return true;
    }
    Error cause;
    if (!book_writer_admit(build->writer, &record->start.rules, &cause)) {
        error_prefix(&cause, "%s:%d: game skipped: ", path, record->line_number);
        warn(build, cause.message);
        build->counts.read--;
        build->counts.skipped++;
        return true;
    }
    build->other_rules += !rules_equal(&record->start.rules, book_writer_rules(build->writer));
    if (!intake_takes_annotations(&build->settings.filter, record, path, &cause))
        warn(build, cause.message);
    return intake_add(build->writer, &build->settings.filter, record, path, error);
}

static bool add_records(Build *build, RecordReader *reader, const char *path, Error *error) {
    Record record;
    bool ok = true;
    while (ok && !interrupt_requested() && record_reader_next(reader, &record)) {
        build->counts.read++;
        ok = add_record(build, &record, path, error);
        record_destroy(&record);
        progress_update(&build->progress, build->bytes_done + record_reader_offset(reader),
                        "%lld games", (long long)build->counts.read);
    }
    build->bytes_done += record_reader_offset(reader);
    build->counts.cut_short += record_reader_counts(reader).cut_short;
    build->counts.skipped += record_reader_counts(reader).skipped;
    return ok && (!interrupt_requested() || error_set(error, "interrupted"));
}

static bool add_file(const char *path, void *context, Error *error) {
    Build *build = context;
    bool in_folder = strcmp(path, build->source) != 0;
    if (in_folder && file_same(path, build->settings.output))
        return true;
    RecordOptions options = {.rules = &build->rules,
                             .warn = warn,
                             .take_document = take_document,
                             .context = build,
                             .encoding = build->settings.encoding};
    RecordReader *reader = record_reader_open(path, &options, error);
    bool ok = !reader || add_records(build, reader, path, error);
    bool readable = ok && reader && record_reader_check(reader, error);
    record_reader_close(reader);
    build->files += readable;
    if (readable || !ok || !in_folder || build->import_failed)
        return readable;
    if (build->settings.sync && error->kind != ERROR_KIND_INPUT)
        return false;            // or a file that is only locked would lose its games
    warn(build, error->message); // folders hold other things than games
    return true;
}

static bool add_sources(Build *build, char **sources, int count, Error *error) {
    progress_init(&build->progress, tr("Reading"), file_total_size(sources, count));
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        int64_t files_before = build->files;
        build->source = sources[i];
        ok = file_walk(sources[i], add_file, build, error) &&
             (build->files > files_before ||
              error_set(error, "%s: no file in this folder has a readable game", sources[i]));
    }
    progress_clear(&build->progress);
    return ok;
}

static bool add_patterns(Build *build, const char *path, Error *error) {
    TextReader *reader = text_reader_open(path, error);
    if (reader && !text_reader_set_encoding(reader, build->settings.encoding, error)) {
        text_reader_close(reader);
        return false;
    }
    return patterns_add_from_reader(book_writer_patterns(build->writer), reader, error);
}

static bool apply_settings(Build *build, Error *error) {
    const BuildSettings *settings = &build->settings;
    build->changes = (ChangeReport){.strict = settings->strict};
    book_writer_set_options(build->writer,
                            &(WriteOptions){settings->sync, settings->dry_run,
                                            change_report_listener(&build->changes)});
    const Rules *own = book_writer_rules(build->writer);
    build->rules = own ? *own : rules_default();
    if (settings->rules &&
        !rules_load_encoded(&build->rules, settings->rules, settings->encoding, error))
        return false;
    if (settings->rules && !book_writer_admit(build->writer, &build->rules, error))
        return error_prefix(error, "--rules %s: ", settings->rules);
    for (int i = 0; i < settings->pattern_files.count; i++)
        if (!add_patterns(build, settings->pattern_files.items[i], error))
            return false;
    return true;
}

// Fails if what was read should not be written.
static bool report_reading(const Build *build, Error *error) {
    const RecordCounts *counts = &build->counts;
    if (counts->read + counts->skipped > 0)
        cli_note("%lld game%s read from %lld file%s: %lld cut short, %lld skipped",
                 (long long)counts->read, plural_ending(counts->read), (long long)build->files,
                 plural_ending(build->files), (long long)counts->cut_short,
                 (long long)counts->skipped);
    if (build->passed_over > 0)
        cli_note("%lld of them had no move by the player or colour asked for",
                 (long long)build->passed_over);
    if (build->other_rules > 0)
        cli_note("%lld of them had other rules than the book, so only their layout was taken",
                 (long long)build->other_rules);
    if (build->settings.strict && counts->warnings > 0)
        return error_set(error, "nothing was written, because of --strict and the warnings above");
    if (counts->read == 0 && counts->skipped > 0)
        return error_set(error, "nothing was written, because every game was skipped");
    if (build->settings.sync && counts->read > 0 && build->passed_over == counts->read)
        return error_set(error, "nothing was written, because --player or --colour left no game");
    return true;
}

static bool run(Build *build, char **sources, int count, Error *error) {
    if (!apply_settings(build, error) || !add_sources(build, sources, count, error) ||
        !report_reading(build, error))
        return false;
    if (count == 0)
        cli_note("no records were named; - reads them from standard input");
    if (build->settings.least_games > 0)
        book_writer_set_least_games(build->writer, build->settings.least_games);
    WriteSummary summary;
    if (!book_commit_and_report(build->writer, build->settings.output, &summary, error))
        return false;
    if (build->settings.sync)
        change_report_print(&build->changes);
    if (build->settings.dry_run)
        cli_note("nothing was written, because of --dry-run");
    return true;
}

int command_book_build(int argc, char **argv) {
    static const char *const COLOURS[] = {"white", "black", "both", NULL};
    BuildSettings settings = {.filter.plies = DEFAULT_BOOK_PLIES};
    int colour = NO_COLOUR;
    const Option options[] = {
        OPTION_OUTPUT_BOOK(&settings.output),
        OPTION_FLAG("--sync", &settings.sync,
                    "make the book hold these sources and no others; scores stay"),
        OPTION_FLAG("--repertoire", &settings.filter.repertoire,
                    "have the engine play these lines, with no need for a !"),
        OPTION_INT("--ply", "N", &settings.filter.plies, 1, MAX_GAME_PLIES,
                   "take each game's first N plies (default 40)"),
        OPTION_MIN_GAMES(&settings.least_games),
        OPTION_CHOICE("--colour", "COLOUR", &colour, COLOURS, "take only white's or black's moves"),
        OPTION_TEXT("--player", "NAME", &settings.filter.player, "take only this player's moves"),
        OPTION_LIST("--patterns", "FILE", &settings.pattern_files, "add the patterns in this file"),
        OPTION_RULES(&settings.rules),
        OPTION_FROM_ENCODING(&settings.encoding),
        OPTION_FLAG("--strict", &settings.strict, "write nothing if there is any warning"),
        OPTION_FLAG("--dry-run", &settings.dry_run, "report as usual, but write nothing"),
        {0}};
    const Usage usage = {
        .command = "book build",
        .synopsis = "-o BOOK [SOURCE...]",
        .about =
            N_("Creates a book or adds to one. A source is a file of game records in any\n"
               "format, an exported book, a pattern file, a folder of these, or - for standard\n"
               "input. With --sync, corrected marks, notes and results replace the old ones,\n"
               "and games that are not in the sources go."),
        .options = options,
        .max_operands = ANY_NUMBER,
        .examples = "jiuqi book build -o team.book records/\n"
                    "jiuqi book build -o team.book --sync records/\n"
                    "jiuqi book build -o rival.book --player 乙队 --ply 20 2025/ 2026/"};
    int count = cli_parse(&usage, argc, argv);
    if (!settings.output)
        return cli_usage_error(&usage, "name the book with -o BOOK");
    if (settings.sync && count == 0)
        return cli_usage_error(&usage, "--sync needs all the sources that the book is to follow");
    settings.filter.colour = (Colour)colour;

    interrupt_catch();
    Error error;
    if (!book_check_destination(settings.output, &error))
        return cli_fail(&error);
    Build build = {.settings = settings, .writer = book_writer_create(settings.output, &error)};
    bool ok = build.writer && run(&build, argv, count, &error);
    book_writer_destroy(build.writer);
    change_report_destroy(&build.changes);
    return ok ? EXIT_DONE : cli_fail(&error);
}
