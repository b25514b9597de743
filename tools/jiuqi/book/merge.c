// `jiuqi book merge`: joins books.
#include "base/file.h"
#include "book/expand/expand.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/change_report.h"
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

// Each shard has backed up only its own lines, and the positions that they share need them all.
static bool back_up(const char *path, const Rules *rules, Setup setup, int plies, Error *error) {
    Game game;
    setup.fallback = rules;
    bool ok = setup_game(&setup, &game, error);
    if (ok) {
        ok = book_back_up(path, &game.position, plies, error);
        game_destroy(&game);
    }
    return ok || error_prefix(error, "the books are merged, but their scores are not backed up: ");
}

int command_book_merge(int argc, char **argv) {
    const char *output = NULL;
    int least_games = 0, plies = DEFAULT_BOOK_PLIES;
    bool strip = false;
    Setup setup = {0};
    const Option options[] = {OPTION_OUTPUT_BOOK(&output),
                              OPTION_STRIP(&strip),
                              OPTION_MIN_GAMES(&least_games),
                              OPTION_FEN(&setup.fen),
                              OPTION_MOVES(&setup.moves),
                              OPTION_INT("--ply", "N", &plies, 1, MAX_GAME_PLIES,
                                         "back scores up through N plies (default 40)"),
                              {0}};
    const Usage usage = {
        .command = "book merge",
        .synopsis = "-o BOOK BOOK...",
        .about =
            N_("Joins books of one board size. Counts add up, and a game that is in several\n"
               "counts once. What the output holds already is kept. Where scores differ, as in\n"
               "the shards of `book expand`, they are backed up again: give the same --fen,\n"
               "--moves and --ply as there."),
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
    if (strip && file_size(output) > 0) {
        error_set(&error,
                  "%s exists, and --strip would take its names and notes too; name a new file, or "
                  "remove it first",
                  output);
        return cli_fail(&error);
    }
    BookWriter *writer = book_writer_create(output, &error);
    bool ok = writer != NULL;
    ChangeReport conflicts = {0};
    if (ok)
        book_writer_set_options(
            writer, &(WriteOptions){.changes = change_report_listener(&conflicts), .strip = strip});
    for (int i = 0; ok && i < count; i++)
        ok = add_book(writer, argv[i], &error);
    if (ok && least_games > 0)
        book_writer_set_least_games(writer, least_games);
    WriteSummary summary;
    ok = ok && book_commit_and_report(writer, output, &summary, &error) &&
         (!summary.scores_differed ||
          back_up(output, book_writer_rules(writer), setup, plies, &error));
    book_writer_destroy(writer);
    return ok ? EXIT_DONE : cli_fail(&error);
}
