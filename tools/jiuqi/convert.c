// jiuqi convert: checks game records and prints them in another format.
#include "base/encoding.h"
#include "base/file.h"
#include "base/file_write.h"
#include "jiuqi/cli/options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "record/reader.h"
#include "record/writer.h"
#include "rules/rules_file.h"

#include <string.h>

enum { TO_UTF8, TO_GBK };
static const char *const ENCODING_NAMES[] = {"utf-8", "gbk", NULL};

typedef struct {
    int format;
    int encoding;
    bool strict;
    const char *output_path;
    Rules rules;

    // Games go straight to standard output unless they may have to be withheld.
    FILE *stream;
    Replacement replacement;
    Buffer text;
    Buffer encoded;

    Progress progress;
    int64_t bytes_done;
    RecordCounts counts;
    int64_t written;
    int64_t lossy_games;
    unsigned losses;
    bool beyond_gbk;
    bool file_failed;
    bool replaces_input;
    bool has_other_input;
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
    return file_error(error, conversion->output_path ? conversion->output_path : "a scratch file",
                      "write");
}

static bool write_game(Conversion *conversion, const Record *record, const char *path,
                       Error *error) {
    RecordFormat format = (RecordFormat)conversion->format;
    Buffer *text = &conversion->text;
    buffer_clear(text);
    Error problem;
    if (!record_write(text, record, format, &problem)) {
        error_set(&problem, "%s:%d: the game is skipped: %s", path, record->line_number,
                  problem.message);
        warn(conversion, problem.message);
        conversion->counts.read--;
        conversion->counts.cut_short -= record->cut_short;
        conversion->counts.skipped++;
        return true;
    }
    unsigned losses = record_losses(record, format);
    conversion->losses |= losses;
    conversion->lossy_games += losses != 0;
    if (conversion->encoding == TO_GBK) {
        buffer_clear(&conversion->encoded);
        if (!encoding_add_gbk(&conversion->encoded, text->data, &conversion->beyond_gbk, error))
            return false;
        text = &conversion->encoded;
    }
    fwrite(text->data, 1, text->length, conversion->stream);
    conversion->written++;
    return check_stream(conversion, error);
}

// A file that cannot be read is reported and the next is tried; only the output's failure is fatal.
static bool convert_file(const char *path, void *context, Error *error) {
    Conversion *conversion = context;
    bool is_output = conversion->output_path && file_same(path, conversion->output_path);
    conversion->replaces_input |= is_output;
    conversion->has_other_input |= !is_output;
    RecordOptions options = {.rules = &conversion->rules, .warn = warn, .context = conversion};
    Error problem;
    RecordReader *reader = record_reader_open(path, &options, &problem);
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
    record_reader_close(reader);
    return ok;
}

static bool convert_all(Conversion *conversion, char **paths, int count, Error *error) {
    progress_init(&conversion->progress, "Converting", file_total_size(paths, count));
    // A bar would be torn apart by games that scroll past it.
    conversion->progress.enabled &= conversion->stream != stdout || !terminal_is(stdout);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = file_walk(paths[i], convert_file, conversion, error);
    progress_clear(&conversion->progress);
    return ok;
}

static void summarise(Conversion *conversion) {
    if (conversion->losses) {
        Buffer message = {0};
        buffer_printf(&message, "the %s format drops ", RECORD_FORMAT_NAMES[conversion->format]);
        record_describe_losses(&message, conversion->losses);
        buffer_printf(&message, " (in %lld game%s)", (long long)conversion->lossy_games,
                      plural_ending(conversion->lossy_games));
        warn(conversion, buffer_text(&message));
        buffer_destroy(&message);
    }
    if (conversion->beyond_gbk)
        warn(conversion, "some characters are not in GBK; they are written as in GB18030, which "
                         "older programs may not show");
    // Run twice, `convert games -o games/all.yaml` doubles every game.
    if (conversion->replaces_input && conversion->has_other_input)
        warn(conversion, "the output file is also one of the records, so the games that it held "
                         "are written again with the others");
    const RecordCounts *counts = &conversion->counts;
    cli_note("%lld game%s read, %lld cut short, %lld skipped", (long long)counts->read,
             plural_ending(counts->read), (long long)counts->cut_short, (long long)counts->skipped);
}

static bool open_output(Conversion *conversion, Error *error) {
    if (conversion->output_path) {
        replacement_begin(&conversion->replacement, conversion->output_path, error);
        conversion->stream = conversion->replacement.stream;
    } else {
        conversion->stream = conversion->strict ? file_open_scratch(error) : stdout;
    }
    return conversion->stream;
}

static bool release_output(Conversion *conversion, Error *error) {
    if (conversion->output_path)
        return replacement_commit(&conversion->replacement, error);
    if (conversion->stream == stdout)
        return true;
    if (fflush(conversion->stream) != 0 || fseek(conversion->stream, 0, SEEK_SET) != 0)
        return file_error(error, "a scratch file", "write");
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, conversion->stream)) > 0;)
        if (fwrite(block, 1, count, stdout) < count)
            return cli_output_ok();
    return !ferror(conversion->stream) || file_error(error, "a scratch file", "read");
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
    if (conversion->replaces_input && conversion->counts.cut_short + conversion->counts.skipped > 0)
        return cli_error("%s is one of the records, and moves would be lost; nothing was written",
                         conversion->output_path);
    if (conversion->written == 0)
        return cli_error("there is no game to write");
    if (release_output(conversion, &error))
        return EXIT_DONE;
    return cli_output_ok() ? cli_fail(&error) : EXIT_FAILED;
}

int command_convert(int argc, char **argv) {
    Conversion conversion = {.format = -1};
    const char *rules = NULL;
    const Option options[] = {
        OPTION_CHOICE("--to", "FORMAT", &conversion.format, RECORD_FORMAT_NAMES,
                      "the format to write"),
        OPTION_TEXT("-o, --output", "FILE", &conversion.output_path,
                    "write to a file, whole or not at all; its ending can stand for --to"),
        OPTION_CHOICE("--encoding", "NAME", &conversion.encoding, ENCODING_NAMES,
                      "the encoding to write"),
        OPTION_FLAG("--strict", &conversion.strict, "on any warning, fail and write nothing"),
        OPTION_RULES(&rules),
        {0}};
    const Usage usage = {
        .command = "convert",
        .synopsis = "RECORD... --to FORMAT",
        .about =
            "Checks game records and prints them in another format. A RECORD is a file in any\n"
            "format and encoding, a folder of them, or - for standard input.",
        .options = options,
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .examples = "jiuqi convert game.txt --to yaml\n"
                    "jiuqi convert games/ --to aba --encoding gbk -o all.txt"};
    int count = cli_parse(&usage, argc, argv);
    if (conversion.output_path && strcmp(conversion.output_path, "-") == 0)
        conversion.output_path = NULL;
    if (conversion.format < 0 && !conversion.output_path)
        return cli_usage_error(&usage, "--to FORMAT is needed: yaml, moves, amdo, aba or stage");
    if (conversion.format < 0)
        conversion.format = (int)record_format_for_path(conversion.output_path);

    Error error;
    if (!rules_load(&conversion.rules, rules, &error))
        return cli_fail(&error);
    interrupt_catch();
    int status = run(&conversion, argv, count);
    if (!conversion.output_path && conversion.stream && conversion.stream != stdout)
        fclose(conversion.stream);
    replacement_abandon(&conversion.replacement);
    buffer_destroy(&conversion.text);
    buffer_destroy(&conversion.encoded);
    return status;
}
