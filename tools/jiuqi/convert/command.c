// jiuqi convert: checks game records and prints them in another format.
#include "app/html_file.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/file_keep.h"
#include "base/text.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "jiuqi/convert/positions.h"
#include "notation/notation.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "record/reader.h"
#include "record/writer.h"
#include "rules/rules_file.h"

enum { TO_UTF8, TO_GBK };
static const char *const ENCODING_NAMES[] = {"utf-8", "gbk", NULL};

// What --to takes: the formats of records, and then these, which cannot be read back.
enum { TO_HTML = FORMAT_COUNT, TO_POSITIONS };

typedef struct {
    int format;
    int encoding;
    bool strict;
    RecordOptions read_options;
    Destination output;

    // Games go straight to standard output unless they may have to be withheld.
    FILE *stream;
    FILE *scratch;
    Buffer text;
    Buffer encoded;
    HtmlFile html; // written at the end, so that no half of one is

    Progress progress;
    int64_t bytes_done;
    RecordCounts counts;
    int64_t written;
    int64_t lossy_games;
    unsigned losses;
    bool beyond_gbk;
    bool file_failed;
    bool has_other_input;

    // For an output file that is also one of the records:
    bool replaces_input;
    const char *loss_in_place; // what rewriting it would lose, or NULL
    int unkept_line;
} Conversion;

static void warn(void *context, const char *message) {
    ((Conversion *)context)->counts.warnings++;
    cli_warn("%s", message);
}

static bool check_stream(const Conversion *conversion, Error *error) {
    if (!ferror(conversion->stream))
        return true;
    if (conversion->stream == stdout)
        return cli_output_ok();
    return file_flush(conversion->stream) ||
           file_error(error, conversion->scratch ? tr("a scratch file") : conversion->output.path,
                      "write");
}

static bool add_game(Conversion *conversion, const Record *record, const char *path, Error *error) {
    if (conversion->format != TO_POSITIONS) {
        RecordFormat format = (RecordFormat)conversion->format;
        if (!record_write(&conversion->text, record, format, error))
            return false;
        unsigned losses = record_losses(record, format);
        conversion->losses |= losses;
        conversion->lossy_games += losses != 0;
        return true;
    }
    bool scores_fit;
    if (!positions_write(&conversion->text, record, conversion->written + 1, &scores_fit, error))
        return false;
    if (!scores_fit) {
        Error warning;
        error_set(&warning, "%s:%d: the scores are left out, since there is not one for each ply",
                  path, record->line_number);
        warn(conversion, warning.message);
    }
    return true;
}

static bool write_game(Conversion *conversion, const Record *record, const char *path,
                       Error *error) {
    if (conversion->format == TO_HTML) {
        // As in a study, the battle after an irregular layout is a game of its own.
        conversion->written++;
        return html_file_add(&conversion->html, record, error) &&
               (!record->battle || html_file_add(&conversion->html, record->battle, error));
    }
    Buffer *text = &conversion->text;
    buffer_clear(text);
    Error problem;
    if (!add_game(conversion, record, path, &problem)) {
        error_set(&problem, "%s:%d: the game is skipped: %s", path, record->line_number,
                  problem.message);
        warn(conversion, problem.message);
        conversion->counts.read--;
        conversion->counts.cut_short -= record->cut_short;
        conversion->counts.skipped++;
        return true;
    }
    if (conversion->encoding == TO_GBK) {
        buffer_clear(&conversion->encoded);
        if (!encoding_add_gbk(&conversion->encoded, buffer_text(text), &conversion->beyond_gbk,
                              error))
            return false;
        text = &conversion->encoded;
    }
    fwrite(buffer_text(text), 1, text->length, conversion->stream);
    conversion->written++;
    return check_stream(conversion, error);
}

// A file that cannot be read is reported and the next is tried; only the output's failure is fatal.
static bool convert_file(const char *path, void *context, Error *error) {
    Conversion *conversion = context;
    bool is_output =
        conversion->output.path && file_size(path) >= 0 && file_same(path, conversion->output.path);
    conversion->replaces_input |= is_output;
    conversion->has_other_input |= !is_output;
    int64_t earlier_warnings = conversion->counts.warnings, earlier_lossy = conversion->lossy_games;
    Error problem;
    RecordReader *reader = record_reader_open(path, &conversion->read_options, &problem);
    bool ok = true;
    for (Record record; reader && ok && record_reader_next(reader, &record);) {
        ok = write_game(conversion, &record, path, error) && !interrupt_requested();
        record_destroy(&record);
        progress_update(&conversion->progress,
                        conversion->bytes_done + record_reader_offset(reader), "%lld games",
                        (long long)conversion->written);
    }
    if (interrupt_requested()) {
        ok = error_set(error, "interrupted");
    } else if (ok && !(reader && record_reader_check(reader, &problem))) {
        cli_fail(&problem);
        conversion->file_failed = true;
    }
    if (reader) {
        RecordCounts counts = record_reader_counts(reader);
        conversion->counts.read += counts.read;
        conversion->counts.cut_short += counts.cut_short;
        conversion->counts.skipped += counts.skipped;
        conversion->bytes_done += record_reader_offset(reader);
    }
    if (reader && is_output) {
        conversion->unkept_line = record_reader_origin(reader).unkept_line;
        if (conversion->counts.warnings > earlier_warnings)
            conversion->loss_in_place = tr("what the warnings name");
        else if (conversion->lossy_games > earlier_lossy || conversion->format >= FORMAT_COUNT)
            conversion->loss_in_place = tr("what the format cannot hold");
    }
    record_reader_close(reader);
    return ok;
}

static bool convert_all(Conversion *conversion, char **paths, int count, Error *error) {
    progress_init(&conversion->progress, tr("Converting"), file_total_size(paths, count));
    // A bar would be torn apart by games that scroll past it.
    conversion->progress.enabled &= conversion->stream != stdout || !terminal_is(stdout);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = file_walk(paths[i], convert_file, conversion, error);
    progress_clear(&conversion->progress);
    if (!ok || !conversion->html.games)
        return ok;
    if (!html_file_finish(&conversion->html, error))
        return false;
    fwrite(conversion->html.text.data, 1, conversion->html.text.length, conversion->stream);
    return check_stream(conversion, error);
}

static void summarise(Conversion *conversion) {
    if (conversion->losses) {
        Buffer message = {0};
        record_describe_losses(&message, (RecordFormat)conversion->format, conversion->losses);
        buffer_printf(&message, tr(" (in %lld game%s)"), (long long)conversion->lossy_games,
                      plural_ending(conversion->lossy_games));
        warn(conversion, buffer_text(&message));
        buffer_destroy(&message);
    }
    if (conversion->beyond_gbk)
        warn(conversion, tr("some characters are not in GBK; they are written as in GB18030, which "
                            "older programs may not show"));
    // Run twice, `convert games -o games/all.yaml` doubles every game.
    if (conversion->replaces_input && conversion->has_other_input)
        warn(conversion, tr("the output file is also one of the records, so the games that it held "
                            "are written again with the others"));
    const RecordCounts *counts = &conversion->counts;
    cli_note("%lld game%s read, %lld cut short, %lld skipped", (long long)counts->read,
             plural_ending(counts->read), (long long)counts->cut_short, (long long)counts->skipped);
}

static bool open_output(Conversion *conversion, Error *error) {
    if (conversion->strict && !conversion->output.path)
        conversion->stream = conversion->scratch = file_open_scratch(error);
    else
        conversion->stream = destination_begin(&conversion->output, error);
    return conversion->stream;
}

// Refuses to rewrite one of the records if anything in it would be lost.
static bool check_in_place(const Conversion *conversion, Error *error) {
    const char *path = conversion->output.path;
    if (conversion->loss_in_place)
        return error_set(error, "%s is one of the records, and %s would be lost", path,
                         conversion->loss_in_place);
    return !conversion->unkept_line ||
           error_set(error, "%s:%d: this text, such as a title or a comment, would be lost", path,
                     conversion->unkept_line);
}

// Commits the output file, or prints the games that --strict has withheld.
static bool release_output(Conversion *conversion, Error *error) {
    if (!conversion->scratch)
        return destination_commit(&conversion->output, error);
    if (!file_flush(conversion->stream) || fseek(conversion->stream, 0, SEEK_SET) != 0)
        return file_error(error, tr("a scratch file"), "write");
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, conversion->stream)) > 0;)
        if (fwrite(block, 1, count, stdout) < count)
            return cli_output_ok();
    return !ferror(conversion->stream) || file_error(error, tr("a scratch file"), "read");
}

static int run(Conversion *conversion, char **paths, int count) {
    Error error;
    if (!open_output(conversion, &error))
        return cli_fail(&error);
    bool ok = convert_all(conversion, paths, count, &error);
    if (!cli_output_ok())
        return EXIT_FAILED;
    if (!ok)
        return cli_fail(&error);
    summarise(conversion);
    if (conversion->file_failed)
        return conversion->stream == stdout ? EXIT_FAILED : cli_error("nothing was written");
    if (conversion->strict && conversion->counts.warnings > 0)
        return cli_error("--strict allows no warning; nothing was written");
    if (!check_in_place(conversion, &error))
        return cli_error("%s; nothing was written, so give -o another name", error.message);
    if (conversion->written == 0)
        return cli_error("there is no game to write");
    if (release_output(conversion, &error))
        return EXIT_DONE;
    return cli_output_ok() ? cli_fail(&error) : EXIT_FAILED;
}

static int ask_for_format(const Usage *usage, const char *const *targets) {
    Buffer names = {0};
    text_add_names(&names, targets);
    int status = cli_usage_error(usage, "--to FORMAT is needed: %s", buffer_text(&names));
    buffer_destroy(&names);
    return status;
}

int command_convert(int argc, char **argv) {
    const char *targets[TO_POSITIONS + 2] = {[TO_HTML] = "html", [TO_POSITIONS] = "positions"};
    for (int format = 0; format < FORMAT_COUNT; format++)
        targets[format] = RECORD_FORMAT_NAMES[format];
    Rules rules;
    Conversion conversion = {
        .format = -1,
        .read_options = {
            .rules = &rules, .warn = warn, .context = &conversion, .keeps_unfinished = true}};
    const char *rules_named = NULL;
    int view = SYMMETRY_IDENTITY;
    const Option options[] = {
        OPTION_CHOICE("--to", "FORMAT", &conversion.format, targets, "the format to write"),
        OPTION_TEXT("-o, --output", "FILE", &conversion.output.path,
                    "write to a file, whole or not at all; its ending can stand for --to"),
        OPTION_CHOICE("--encoding", "NAME", &conversion.encoding, ENCODING_NAMES,
                      "the encoding to write"),
        OPTION_FROM_ENCODING(&conversion.read_options.encoding),
        OPTION_CHOICE("--view", "NAME", &view, NOTATION_VIEW_NAMES,
                      "how the records' board is turned"),
        OPTION_FLAG("--strict", &conversion.strict, "on any warning, fail and write nothing"),
        OPTION_RULES(&rules_named),
        {0}};
    const Usage usage = {
        .command = "convert",
        .synopsis = "RECORD... --to FORMAT",
        .about =
            N_("Checks game records and prints them in another format. A RECORD is a file in any\n"
               "format, a folder of them, or - for standard input."),
        .options = options,
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .examples = "jiuqi convert game.txt --to yaml\n"
                    "jiuqi convert games/ --to aba --encoding gbk -o all.txt\n"
                    "jiuqi convert old.txt --from-encoding gbk -o old.yaml\n"
                    "jiuqi convert theirs.pgn --view mirror-letters -o ours.pgn\n"
                    "jiuqi convert lesson.yaml --to html -o lesson.html\n"
                    "jiuqi convert selfplay.yaml --to positions -o positions.jsonl"};
    int count = cli_parse(&usage, argc, argv);
    conversion.read_options.view = (Symmetry)view;
    if (destination_is_stdout(conversion.output.path))
        conversion.output.path = NULL;
    if (conversion.format < 0 && !conversion.output.path)
        return ask_for_format(&usage, targets);
    if (conversion.format < 0 && text_equal_any_case(file_ending(conversion.output.path), ".html"))
        conversion.format = TO_HTML;
    if (conversion.format == TO_HTML && conversion.encoding != TO_UTF8)
        return cli_usage_error(&usage, "a web page is always in UTF-8, so leave out --encoding");
    Error error;
    if (conversion.format < 0 && !record_format_check_path(conversion.output.path, &error))
        return cli_usage_error(&usage, "%s, or give --to FORMAT", error.message);
    if (conversion.format < 0)
        conversion.format = (int)record_format_for_path(conversion.output.path);
    if (!destination_check_usage(&conversion.output, &error))
        return cli_usage_error(&usage, "%s", error.message);

    if (!rules_load_encoded(&rules, rules_named, conversion.read_options.encoding, &error))
        return cli_fail(&error);
    interrupt_catch();
    int status = run(&conversion, argv, count);
    if (conversion.scratch)
        fclose(conversion.scratch);
    destination_abandon(&conversion.output);
    buffer_destroy(&conversion.text);
    buffer_destroy(&conversion.encoded);
    buffer_destroy(&conversion.html.text);
    return status;
}
