// `jiuqi book build`: reads records, exported books and pattern files into a book.
#include "base/file.h"
#include "book/build/import.h"
#include "book/export.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/change_report.h"
#include "jiuqi/book/source_options.h"
#include "jiuqi/cli/output.h"
#include "os/interrupt.h"
#include "patterns/pattern_file.h"
#include "record/reader.h"
#include "rules/rules_file.h"

#include <string.h>

typedef struct {
    const char *output, *rules, *encoding;
    FilterFlags flags;
    int least_games;
    TextList pattern_files;
    bool strict, sync, force, dry_run;
} BuildSettings;

typedef struct {
    BuildSettings settings;
    BookWriter *writer;
    Rules rules;        // for records that name none
    const char *source; // as given: a file, or the folder that it was found in
    SourceOptions source_options;
    // Of the file being read:
    ImportFilter filter;
    const char *name; // as the book keeps it
    ExportReader export_reader;
    int64_t other_documents; // sound YAML that is no game, such as a rule set

    Progress progress;
    int64_t bytes_done;
    RecordCounts counts;
    int64_t files, without_moves, passed_over, other_rules, unread_games;
    bool export_failed;
    ChangeReport changes;
} Build;

static void warn(void *context, const char *message) {
    Build *build = context;
    build->counts.warnings++;
    cli_warn("%s", message);
}

// Offers each YAML document to the reader of exports and pattern files, before it is read as a
// game.
static bool take_document(void *context, const YamlNode *root, bool *taken, Error *error) {
    Build *build = context;
    build->export_failed = !export_read(&build->export_reader, root, taken, error);
    build->other_documents +=
        !*taken && root->kind == NODE_MAPPING && !yaml_node_find(root, "moves");
    return !build->export_failed;
}

static bool add_record(Build *build, const Record *record, const char *path, Error *error) {
    if (!import_wants(&build->filter, record)) {
        build->without_moves += record->main.count == 0;
        build->passed_over += record->main.count > 0;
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
    bool has_other_rules = !rules_equal(&record->start.rules, book_writer_rules(build->writer));
    build->other_rules += has_other_rules;
    if (has_other_rules && !build->settings.rules &&
        rules_equal(&record->start.rules, &build->rules))
        book_writer_assume_default_rules(build->writer);
    if (!import_takes_annotations(&build->filter, record, path, &cause))
        warn(build, cause.message);
    return import_add(build->writer, &build->filter, record, build->name, error);
}

static bool add_records(Build *build, RecordReader *reader, const char *path, Error *error) {
    Record record;
    bool ok = true;
    while (ok && !interrupt_requested() && record_reader_next(reader, &record)) {
        build->counts.read++;
        ok = source_options_keep(&build->source_options, error) &&
             add_record(build, &record, path, error);
        record_destroy(&record);
        progress_update(&build->progress, build->bytes_done + record_reader_offset(reader),
                        "%lld games", (long long)build->counts.read);
    }
    build->bytes_done += record_reader_offset(reader);
    build->counts.cut_short += record_reader_counts(reader).cut_short;
    build->counts.skipped += record_reader_counts(reader).skipped;
    return ok && (!interrupt_requested() || error_set(error, "interrupted"));
}

// Tells a sync of a file that was not read in full, whose games it must not take for deleted.
static void note_read_failures(Build *build, const char *path, const RecordReader *reader,
                               bool readable) {
    RecordCounts counts = reader ? record_reader_counts(reader) : (RecordCounts){0};
    if (!build->settings.sync || build->settings.force || (readable && counts.warnings == 0))
        return;
    sync_guard_note_bad_file(&build->changes.guard, path, counts.read > 0);
    if (counts.read == 0 && counts.skipped <= build->other_documents)
        return; // no record, unless the guard finds that the book has games from it
    build->unread_games += counts.skipped + (!readable && counts.read > 0);
}

// Reads one file. Within a folder, one that holds no games is only warned of.
static bool add_file(const char *path, void *context, Error *error) {
    Build *build = context;
    bool in_folder = strcmp(path, build->source) != 0;
    if (in_folder && file_same(path, build->settings.output))
        return true;
    // A new book may just have taken another board from its first game.
    const Rules *own = book_writer_rules(build->writer);
    if (own && own->size != build->rules.size)
        build->rules = *own;
    if (!source_options_find(&build->source_options, path, &build->filter, &build->name, error))
        return false;
    // An export that lies among the records may be older than they are.
    build->export_reader = (ExportReader){.writer = build->writer, .scores_only = in_folder};
    build->other_documents = 0;
    RecordOptions options = {.rules = &build->rules,
                             .warn = warn,
                             .take_document = take_document,
                             .context = build,
                             .encoding = build->settings.encoding};
    RecordReader *reader = record_reader_open(path, &options, error);
    bool ok = !reader || add_records(build, reader, path, error);
    bool readable = ok && reader && record_reader_check(reader, error);
    note_read_failures(build, path, reader, readable);
    record_reader_close(reader);
    if (build->export_reader.left_out)
        cli_note("%s: an export inside a folder gives only its scores and patterns; name it to "
                 "take its games, marks and notes",
                 path);
    build->files += readable;
    if (readable || !ok || !in_folder || build->export_failed)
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
        ok = source_options_enter(&build->source_options, sources[i], error) &&
             file_walk(sources[i], add_file, build, error) &&
             (build->files > files_before ||
              error_set(error, "%s: no file in this folder has a readable game", sources[i]));
    }
    progress_clear(&build->progress);
    return ok;
}

static bool apply_settings(Build *build, Error *error) {
    const BuildSettings *settings = &build->settings;
    build->changes = (ChangeReport){.strict = settings->strict};
    book_writer_set_options(build->writer, &(WriteOptions){settings->sync, settings->dry_run,
                                                           change_report_listener(&build->changes),
                                                           .strip = false});
    if (!source_options_init(&build->source_options, &settings->flags, settings->output,
                             book_writer_sources(build->writer), error))
        return false;
    if (settings->sync && !settings->force)
        build->changes.guard.watched = source_options_unknown(&build->source_options);
    build->rules = book_writer_assumed_rules(build->writer);
    if (settings->rules &&
        !rules_load_encoded(&build->rules, settings->rules, settings->encoding, error))
        return false;
    if (settings->rules && !book_writer_admit(build->writer, &build->rules, error))
        return error_prefix(error, "--rules %s: ", settings->rules);
    for (int i = 0; i < settings->pattern_files.count; i++)
        if (!patterns_add_file(book_writer_patterns(build->writer),
                               settings->pattern_files.items[i], build->settings.encoding, error))
            return false;
    return true;
}

// Prints the counts, and fails if what was read should not be written.
static bool report_reading(const Build *build, Error *error) {
    const RecordCounts *counts = &build->counts;
    if (counts->read + counts->skipped > 0)
        cli_note("%lld game%s read from %lld file%s: %lld cut short, %lld skipped",
                 (long long)counts->read, plural_ending(counts->read), (long long)build->files,
                 plural_ending(build->files), (long long)counts->cut_short,
                 (long long)counts->skipped);
    if (build->without_moves > 0)
        cli_note("%lld of them had no moves, as after a forfeit, and so gave the book nothing",
                 (long long)build->without_moves);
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
    bool none_taken = counts->read > 0 && build->without_moves + build->passed_over == counts->read;
    if (build->settings.sync && none_taken)
        return build->passed_over > 0
                   ? error_set(error,
                               "nothing was written, because --player or --colour left no game")
                   : error_set(error, "nothing was written, because no game has a move");
    if (build->unread_games > 0)
        return error_set(
            error,
            "nothing was written, because a sync needs every game and %lld could not be read; "
            "mend what the warnings above name, or add --force",
            (long long)build->unread_games);
    return !build->settings.sync || build->settings.force ||
           source_options_check_sync(&build->source_options, error);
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
    BuildSettings settings = {.flags.colour = COLOUR_NOT_GIVEN};
    const Option options[] = {
        OPTION_OUTPUT_BOOK(&settings.output),
        OPTION_FLAG("--sync", &settings.sync,
                    "make the book hold these sources and no others; scores stay"),
        OPTION_FLAG("--force", &settings.force, "with --sync: remove even what could not be read"),
        OPTION_FLAG("--repertoire", &settings.flags.repertoire,
                    "have the engine play these lines, with no need for a !"),
        OPTION_FLAG("--no-repertoire", &settings.flags.no_repertoire,
                    "undo a --repertoire that the book remembers"),
        OPTION_INT("--ply", "N", &settings.flags.plies, 1, MAX_GAME_PLIES,
                   "take each game's first N plies (default 40)"),
        OPTION_MIN_GAMES(&settings.least_games),
        OPTION_CHOICE("--colour", "COLOUR", &settings.flags.colour, FILTER_COLOURS,
                      "take only white's or black's moves"),
        OPTION_TEXT("--player", "NAME", &settings.flags.player, "take only this player's moves"),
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
               "and games that are not in the sources go. The book remembers each source's\n"
               "--repertoire, --ply, --colour and --player."),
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
    if (settings.force && !settings.sync)
        return cli_usage_error(&usage, "--force goes with --sync");
    if (settings.flags.repertoire && settings.flags.no_repertoire)
        return cli_usage_error(&usage, "give --repertoire or --no-repertoire, not both");

    interrupt_catch();
    Error error;
    if (!book_check_destination(settings.output, &error))
        return cli_fail(&error);
    Build build = {.settings = settings, .writer = book_writer_create(settings.output, &error)};
    bool ok = build.writer && run(&build, argv, count, &error);
    book_writer_destroy(build.writer);
    source_options_destroy(&build.source_options);
    change_report_destroy(&build.changes);
    return ok ? EXIT_DONE : cli_fail(&error);
}
