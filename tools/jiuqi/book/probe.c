// `jiuqi book probe`: what a book says about one position.
#include "book/probe.h"
#include "base/numbers.h"
#include "book/advice.h"
#include "book/book_json.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/move_table.h"
#include "jiuqi/cli/board_view.h"
#include "jiuqi/cli/output.h"
#include "rules/fen.h"

static bool print_json(const Book *book, const Position *position, Error *error) {
    RaceVerdict verdict = race_solve(book_race(book), position);
    return cli_print_json(json_pack("{ss so so}", "fen", fen_text(position).text, "moves",
                                    book_moves_json(book, position), "race", race_json(&verdict)),
                          error);
}

static void print_board(const Game *game, const BookEntry *entry) {
    static const char *const RANKS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *marks[POINT_LIMIT] = {0};
    for (int i = int_min(entry->count, COUNT_OF(RANKS)) - 1; i >= 0; i--)
        marks[move_to(&entry->moves[i].move)] = RANKS[i];
    const Move *last = game->ply_count > 0 ? &game->plies[game->ply_count - 1].move : NULL;
    board_view_print(stdout,
                     &(BoardView){.position = &game->position, .last_move = last, .marks = marks});
}

static void print_text(const Book *book, const Game *game) {
    const Position *position = &game->position;
    BookEntry entry = {0};
    book_probe(book, position, &entry);
    print_board(game, &entry);
    printf("\n%s\n\n", fen_text(position).text);
    if (entry.count == 0)
        printf("The book has no moves for %s here.\n", colour_name(position->side));
    move_table_print(stdout, &entry);
    entry_destroy(&entry);

    Advice advice = book_advise_in_game(book, game, 0, NULL);
    if (advice.kind == ADVICE_SEARCH)
        puts("\nThe engine searches every move.");
    else if (advice.kind == ADVICE_PLAY)
        printf("\nThe engine plays the book %s\n", advice.reason);
    else
        printf("\nThe engine searches only these (%s)\n", advice.reason);
}

static bool probe(const Book *book, Setup setup, int ply, bool json, Error *error) {
    Game game;
    setup.fallback = &book_info(book)->rules;
    if (!setup_game(&setup, &game, error))
        return false;
    bool ok = ply <= game.ply_count ||
              error_set(error, "--ply %d: there are only %d moves", ply, game.ply_count);
    if (ok && ply >= 0)
        game_rewind(&game, ply);
    if (ok && json)
        ok = print_json(book, &game.position, error);
    else if (ok)
        print_text(book, &game);
    game_destroy(&game);
    return ok;
}

int command_book_probe(int argc, char **argv) {
    const char *path = NULL;
    Setup setup = {0};
    int ply = -1;
    bool json = false;
    const Option options[] = {
        OPTION_BOOK(&path), OPTIONS_SETUP(&setup), OPTION_FROM_ENCODING(&setup.encoding),
        OPTION_PLY(&ply),   OPTION_JSON(&json),    {0}};
    const Usage usage = {
        .command = "book probe",
        .about = "Shows a position with the book's moves, best first, and what the engine would\n"
                 "do. Without --rules, the book's own rules hold.",
        .options = options,
        .examples = "jiuqi book probe --book team.book --moves \"g7 h8\""};
    cli_parse(&usage, argc, argv);
    Error error;
    Book *book = book_open(path, &error);
    bool ok = book && probe(book, setup, ply, json, &error);
    book_close(book);
    return ok ? EXIT_DONE : cli_fail(&error);
}
