// `jiuqi book merge`: joins books.
#include "jiuqi/book/book_commands.h"
#include "jiuqi/cli/output.h"
#include "os/interrupt.h"

static bool add_book(BookWriter *writer, const char *path, Error *error) {
    Book *book = book_open(path, error);
    bool ok = book && book_writer_add_book(writer, book, error);
    if (ok && !rules_equal(&book_info(book)->rules, book_writer_rules(writer)))
        cli_warn("%s: its rules differ from the merged book's, so only its layout is taken", path);
    book_close(book);
    return ok;
}

int command_book_merge(int argc, char **argv) {
    const char *output = NULL;
    int least_games = 0;
    const Option options[] = {OPTION_OUTPUT_BOOK(&output), OPTION_MIN_GAMES(&least_games), {0}};
    const Usage usage = {
        .command = "book merge",
        .synopsis = "-o BOOK BOOK...",
        .about = "Joins books of one board size. Counts add up, and a game that is in several\n"
                 "counts once. What the output holds already is kept.",
        .options = options,
        .min_operands = 1,
        .max_operands = ANY_NUMBER};
    int count = cli_parse(&usage, argc, argv);
    if (!output)
        return cli_usage_error(&usage, "name the merged book with -o BOOK");

    interrupt_catch();
    Error error;
    if (!book_check_destination(output, &error))
        return cli_fail(&error);
    BookWriter *writer = book_writer_create(output, &error);
    bool ok = writer != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = add_book(writer, argv[i], &error);
    if (ok && least_games > 0)
        book_writer_set_least_games(writer, least_games);
    ok = ok && book_commit_and_report(writer, output, &error);
    book_writer_destroy(writer);
    return ok ? EXIT_DONE : cli_fail(&error);
}
