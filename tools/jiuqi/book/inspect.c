// `jiuqi book info`, `verify` and `export`: the commands that read a whole book.
#include "base/file.h"
#include "base/file_keep.h"
#include "base/text.h"
#include "book/export.h"
#include "book/verify.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/source_options.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"
#include "os/interrupt.h"
#include "rules/rules_file.h"

typedef struct {
    const char *book;
    const char *output;
    bool json, strip;
} InspectRequest;

typedef bool Inspection(const Book *book, const InspectRequest *request, Error *error);

// The book may also be named without --book.
static int run(Inspection *inspect, Usage usage, const InspectRequest *request, int argc,
               char **argv) {
    usage.synopsis = "[--book BOOK]";
    usage.max_operands = 1;
    int count = cli_parse(&usage, argc, argv);
    if (count > 0 && request->book)
        return cli_usage_error(&usage, "name one book only");
    interrupt_catch();
    Error error;
    Book *book = book_open(count > 0 ? argv[0] : request->book, &error);
    bool ok = book && inspect(book, request, &error);
    book_close(book);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static void print_path(const char *before, const Book *book) {
    Buffer path = {0};
    text_add_printable(&path, book_path(book));
    printf("%s%s", before, buffer_text(&path));
    buffer_destroy(&path);
}

// Those that were read with options.
static bool print_sources(const Book *book, Error *error) {
    SourceList list = {0};
    Buffer line = {0};
    bool ok = book_read_sources(book, &list, error);
    for (int i = 0; ok && i < list.count; i++) {
        if (filter_equal(&list.items[i].filter, &USUAL_FILTER))
            continue;
        buffer_clear(&line);
        text_add_printable(&line, list.items[i].name);
        buffer_add_char(&line, ' ');
        filter_add_flags(&line, &list.items[i].filter);
        printf(tr("source     %s\n"), buffer_text(&line));
    }
    buffer_destroy(&line);
    sources_destroy(&list);
    return ok;
}

static bool show_info(const Book *book, const InspectRequest *request, Error *error) {
    const BookInfo *info = book_info(book);
    int patterns = race_patterns(book_race(book))->count;
    RulesName rules = rules_name(&info->rules);
    if (request->json)
        return cli_print_json(json_pack("{si si sI sI ss si si}", "format", info->format,
                                        "patterns", patterns, "positions",
                                        (json_int_t)info->positions, "games",
                                        (json_int_t)info->games, "rules", rules.text, "size",
                                        info->rules.size, "min_games", info->least_games),
                              error);
    print_path(tr("book       "), book);
    printf(tr("\nformat     %d\nrules      %s (%dx%d)\npatterns   %d\npositions  %lld\ngames      "
              "%lld\n"),
           info->format, rules.text, info->rules.size, info->rules.size, patterns,
           (long long)info->positions, (long long)info->games);
    if (info->least_games > 1)
        printf(tr("min games  %d\n"), info->least_games);
    return print_sources(book, error);
}

int command_book_info(int argc, char **argv) {
    InspectRequest request = {0};
    const Option options[] = {OPTION_BOOK(&request.book), OPTION_JSON(&request.json), {0}};
    const Usage usage = {
        .command = "book info", .about = N_("Counts what a book holds."), .options = options};
    return run(show_info, usage, &request, argc, argv);
}

static bool verify(const Book *book, const InspectRequest *request, Error *error) {
    Progress progress;
    BookListener listener = book_progress_listener(&progress);
    bool ok = book_verify(book, &listener, error);
    progress_clear(&progress);
    if (!ok || request->json)
        return ok && show_info(book, request, error);
    const BookInfo *info = book_info(book);
    print_path("", book);
    printf(tr(": ok, %lld position%s and %lld game%s checked\n"), (long long)info->positions,
           plural_ending(info->positions), (long long)info->games, plural_ending(info->games));
    return true;
}

int command_book_verify(int argc, char **argv) {
    InspectRequest request = {0};
    const Option options[] = {OPTION_BOOK(&request.book), OPTION_JSON(&request.json), {0}};
    const Usage usage = {
        .command = "book verify",
        .about =
            N_("Checks a book's seal, that every move in it is legal and under the right key,\n"
               "and that its counts match its games."),
        .options = options};
    return run(verify, usage, &request, argc, argv);
}

static bool write_text(const Buffer *text, void *context, Error *error) {
    const Destination *output = context;
    FILE *stream = output->file.stream ? output->file.stream : stdout;
    bool written = fwrite(text->data, 1, text->length, stream) == text->length;
    if (stream == stdout)
        return cli_output_ok() || error_set(error, "the export is incomplete");
    return written || file_error(error, output->path, "write");
}

static bool export_book(const Book *book, const InspectRequest *request, Error *error) {
    const char *input = book_path(book);
    Destination output = {.path = request->output, .inputs = &input, .input_count = 1};
    static const char *const ENDINGS[] = {"", ".yaml", ".yml", NULL};
    if (!destination_is_stdout(output.path) &&
        text_find_name(ENDINGS, file_ending(output.path)) < 0)
        cli_warn("%s: an export is YAML, whatever its name", output.path);
    bool ok = destination_begin(&output, error) &&
              book_export(book, request->strip, write_text, &output, error) &&
              destination_commit(&output, error);
    destination_abandon(&output);
    return ok || !cli_output_ok(); // cli_finish() reports that
}

int command_book_export(int argc, char **argv) {
    InspectRequest request = {0};
    const Option options[] = {
        OPTION_BOOK(&request.book),
        OPTION_TEXT("-o, --output", "FILE", &request.output, "write here, whole or not at all"),
        OPTION_STRIP(&request.strip),
        {0}};
    const Usage usage = {
        .command = "book export",
        .about = N_("Prints a book as YAML, from which `book build` makes an equal one."),
        .options = options};
    return run(export_book, usage, &request, argc, argv);
}
