// jiuqi find: the games that hold a shape, a pattern or a position.
#include "base/file.h"
#include "base/text.h"
#include "jiuqi/cli/collection.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/commands.h"
#include "jiuqi/research/reporters.h"
#include "os/interrupt.h"
#include "record/writer.h"
#include "rules/rules_file.h"

typedef struct {
    FindOptions options;
    Setup setup;
    const char *shapes_path;
    Reporting reporting;
    Collection collection;
    FindReport report;

    // For -o, unless that takes the table:
    bool writes_games;
    RecordFormat format;
    FILE *games;
    Buffer text;
    int64_t written;
    unsigned losses;
} FindCommand;

static bool take_record(const Record *record, void *context, Error *error) {
    FindCommand *command = context;
    return finder_add_record(command->report.finder, record, command->collection.path, error);
}

static bool take_book(const Book *book, void *context, Error *error) {
    return finder_add_book(((FindCommand *)context)->report.finder, book, error);
}

static bool write_game(const Record *record, void *context, Error *error) {
    FindCommand *command = context;
    buffer_clear(&command->text);
    if (!record_write(&command->text, record, command->format, error))
        return false;
    fwrite(command->text.data, 1, command->text.length, command->games);
    command->written++;
    command->losses |= record_losses(record, command->format);
    return true;
}

static bool create_finder(FindCommand *command, Error *error) {
    FindOptions options = command->options;
    const Setup *setup = &command->setup;
    Game game = {0};
    if (setup->fen || setup->moves)
        options.position = &game.position;
    if ((!options.position || setup_game(setup, &game, error)) &&
        (!command->shapes_path ||
         shapes_load(&options.names, command->shapes_path, setup->encoding, error)))
        command->report.finder = finder_create(&options, error);
    shapes_destroy(&options.names);
    game_destroy(&game);
    return command->report.finder;
}

static bool begin_games(FindCommand *command, Error *error) {
    command->report.finder->keep = write_game;
    command->report.finder->keep_context = command;
    command->games = destination_begin(&command->reporting.output, error);
    return command->games;
}

static bool finish_games(FindCommand *command, Error *error) {
    if (!destination_commit(&command->reporting.output, error))
        return false;
    if (command->losses) {
        buffer_clear(&command->text);
        record_describe_losses(&command->text, command->format, command->losses);
        cli_warn("%s", buffer_text(&command->text));
    }
    cli_note("games written: %lld", (long long)command->written);
    return true;
}

static bool print_report(FindCommand *command, Error *error) {
    const GameFinder *finder = command->report.finder;
    collection_note_counts(&command->collection.counts, finder->summary.copies);
    if (finder->mixes_rules)
        cli_note("the games have several rule sets, which are counted together");
    Reporting reporting = command->reporting;
    if (command->writes_games)
        reporting.output = (Destination){0};
    bool ok = command->games == stdout
                  ? reporting_write_picture(&reporting, &FIND_REPORTER, &command->report, error)
                  : reporting_write(&reporting, &FIND_REPORTER, &command->report, error);
    return command->report.failed ? error_copy(error, &command->report.failure) : ok;
}

static int run(FindCommand *command, const char *const *paths, int count) {
    Rules rules;
    Error error;
    command->setup.encoding = command->collection.encoding;
    command->collection.rules = &rules;
    interrupt_catch();
    bool ok = reporting_check(&command->reporting, &error) &&
              rules_load_encoded(&rules, command->setup.rules, command->setup.encoding, &error) &&
              create_finder(command, &error) &&
              (!command->writes_games || begin_games(command, &error)) &&
              collection_read(&command->collection, paths, count, &error) &&
              finder_run(command->report.finder, &error) &&
              (!command->writes_games || finish_games(command, &error)) &&
              print_report(command, &error);
    destination_abandon(&command->reporting.output);
    finder_destroy(command->report.finder);
    buffer_destroy(&command->text);
    return ok ? EXIT_DONE : cli_fail(&error);
}

// -o takes the games, or with --csv and a name such as found.csv the table.
static bool check_output(FindCommand *command, Error *error) {
    const Reporting *reporting = &command->reporting;
    const char *path = reporting->output.path;
    command->writes_games =
        path && !(reporting->csv && text_equal_any_case(file_ending(path), ".csv"));
    if (!command->writes_games)
        return true;
    command->format = record_format_for_path(path);
    if (!destination_is_stdout(path))
        return record_format_check_path(path, error);
    return !(reporting->json || reporting->csv || reporting_is_picture_alone(reporting)) ||
           error_set(error, "with -o - the games take standard output");
}

static bool check_usage(FindCommand *command, int source_count, Error *error) {
    const FindOptions *options = &command->options;
    if (!source_count)
        return error_set(error, "name the files, folders or books to search");
    if (!!options->shape + !!options->pattern + (command->setup.fen || command->setup.moves) != 1)
        return error_set(error, "give one of --shape, --pattern, and --moves or --fen");
    if (options->at && !options->shape)
        return error_set(error, "only a shape can be fixed to a point");
    return check_output(command, error);
}

int command_find(int argc, char **argv) {
    FindCommand command = {.collection = {.take = take_record,
                                          .take_book = take_book,
                                          .context = &command,
                                          .reporting = &command.reporting},
                           .report.limit = INT_MAX};
    FindOptions *wanted = &command.options;
    Reporting *reporting = &command.reporting;
    const char *book = NULL;
    const Option options[] = {
        OPTION_TEXT("--shape", "ROWS|NAME", &wanted->shape,
                    "such as \"XX?/XO.\", square, single-gate, double-gate or dalian"),
        OPTION_TEXT("--at", "POINT", &wanted->at, "fix the shape's top left point"),
        OPTION_TEXT("--shapes", "FILE", &command.shapes_path, "read named shapes from this file"),
        OPTION_INT("--pattern", "N", &wanted->pattern, 1, BUILT_IN_PATTERNS,
                   "one of the 16 patterns"),
        OPTION_TEXT("--moves", "MOVES", &command.setup.moves, "the position after these moves"),
        OPTION_TEXT("--fen", "FEN", &command.setup.fen, "this position"),
        OPTION_TEXT("--player", "NAME", &wanted->player, "only where this player has it"),
        OPTION_CHOICE("--colour", "SIDE", &wanted->colour, FIND_COLOUR_NAMES,
                      "the side that has it"),
        OPTION_CHOICE("--result", "RESULT", &wanted->result, FIND_RESULT_NAMES,
                      "of the game, or for that side"),
        OPTION_CHOICE("--phase", "PHASE", &wanted->phase, FIND_PHASE_NAMES, "where to look"),
        OPTION_TEXT("--book", "PATH", &book, "search this book's games"),
        OPTION_INT("--limit", "N", &command.report.limit, 0, INT_MAX,
                   "list only the first N games"),
        OPTION_JSON(&reporting->json),
        OPTION_FLAG("--csv", &reporting->csv, "print a table for a spreadsheet"),
        OPTION_TEXT("-o, --output", "FILE", &reporting->output.path,
                    "write the games here; with --csv, a .csv file gets the table"),
        OPTION_TEXT("--svg", "FILE", &reporting->picture.path,
                    "draw the shape with the moves that followed"),
        OPTION_RULES(&command.setup.rules),
        OPTION_FROM_ENCODING(&command.collection.encoding),
        {0}};
    const Usage usage = {
        .command = "find",
        .synopsis = "RECORD...",
        .about =
            N_("Finds the games in files, folders and books that hold a shape, a pattern or a\n"
               "position, for either side and in any mirror image, and shows what followed.\n"
               "A shape is rows from the top: X is a stone of one side, O of the other, . an\n"
               "empty point and ? anything."),
        .options = options,
        .max_operands = ANY_NUMBER,
        .examples = "jiuqi find games --shape \"XX?/XO.\" --phase layout\n"
                    "jiuqi find games --shape dalian --colour white -o dalians.yaml\n"
                    "jiuqi find team.book --moves \"g7 h8 g8\" --svg g8.svg"};
    int count = cli_parse(&usage, argc, argv);
    // There is room for these, where their options were.
    const char **paths = (const char **)argv;
    if (book)
        paths[count++] = book;
    int input_count = count;
    if (command.shapes_path)
        paths[input_count++] = command.shapes_path;
    paths[input_count++] = command.setup.rules;
    Error error;
    if (!check_usage(&command, count, &error) ||
        !reporting_check_usage(reporting, paths, input_count, &error))
        return cli_usage_error(&usage, "%s", error.message);
    return run(&command, paths, count);
}
