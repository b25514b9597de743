// `jiuqi book probe`: what a book says about one position.
#include "book/probe.h"
#include "base/numbers.h"
#include "book/advice.h"
#include "book/book_json.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/book_text.h"
#include "jiuqi/cli/board_view.h"
#include "jiuqi/cli/output.h"
#include "rules/fen.h"

typedef struct {
    BookQuery query;
    bool no_default_book;
} ProbeRequest;

static bool print_json(const BookStack *named, const Position *position, Error *error) {
    const Book *book = book_stack_shown(named, position);
    RaceVerdict verdict = race_solve(book_race(named->books[0]), position);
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

static void print_search(const BookStack *books, const Position *position) {
    Exclusions exclusions;
    exclusions_find(&exclusions, books, position);
    Move other;
    Buffer text = {0};
    if (exclusions.entry.count > 0 && exclusions_list_others(&exclusions, &other, 1) != 0) {
        exclusions_explain(&exclusions, &text);
        printf(tr("\nThe engine searches, but %s\n"), buffer_text(&text));
    } else {
        puts(tr("\nThe engine searches every move."));
    }
    buffer_destroy(&text);
    exclusions_destroy(&exclusions);
}

// Lists the moves of `book`, and says what an engine with `books` does.
static bool print_text(const Book *book, const BookStack *books, const Game *game, Error *error) {
    const Position *position = &game->position;
    BookEntry entry = {0};
    if (!book_probe(book, position, &entry)) {
        entry_destroy(&entry);
        return error_out_of_memory(error);
    }
    print_board(game, &entry);
    printf("\n%s\n\n", fen_text(position).text);
    if (entry.count == 0)
        printf(tr("The book has no moves for %s here.\n"), tr(colour_name(position->side)));
    move_table_print(stdout, &entry);

    Advice advice = book_advise_in_game(books, game, &(AdviceTerms){0});
    if (advice.kind == ADVICE_SEARCH)
        print_search(books, position);
    else if (advice.kind == ADVICE_PLAY)
        printf(tr("\nThe engine plays the book %s\n"), advice.reason);
    else if (advice.may_be_overruled)
        printf(tr("\nThe engine plays one of these, unless it finds a clearly better move (%s)\n"),
               advice.reason);
    else
        printf(tr("\nThe engine searches only these (%s)\n"), advice.reason);
    // No score is as large as a search without limits.
    const BookMove *move = advice.book && book_probe(advice.book, position, &entry)
                               ? entry_find(&entry, advice.moves, 1, position->rules.size)
                               : NULL;
    if (move && rating_ground_against(move, &(SearchSize){0}) == GROUND_NONE)
        printf(tr("It searches instead if its limits buy more than that search's %lld nodes.\n"),
               (long long)move->nodes);
    entry_destroy(&entry);
    return true;
}

static bool probe(const BookStack *named, const Game *game, void *context, Error *error) {
    const ProbeRequest *request = context;
    if (request->query.json)
        return print_json(named, &game->position, error);
    bool wants_default = request->query.path && !request->no_default_book;
    Book *default_book = wants_default ? book_open(NULL, error) : NULL;
    if (wants_default && !default_book)
        cli_warn("%s", error->message);
    BookStack books = book_stack_over(named, default_book);
    bool ok = print_text(book_stack_shown(named, &game->position), &books, game, error);
    book_close(default_book);
    return ok;
}

int command_book_probe(int argc, char **argv) {
    ProbeRequest request = {.query.ply = -1};
    const Option options[] = {OPTION_BOOKS(&request.query.path, BOOK_PATH_SEPARATOR),
                              OPTION_NO_DEFAULT_BOOK(&request.no_default_book),
                              OPTIONS_BOOK_QUERY(&request.query),
                              {0}};
    const Usage usage = {
        .command = "book probe",
        .about =
            N_("Shows a position with the book's moves, best first, and what the engine would\n"
               "do. Without --rules, the book's own rules hold."),
        .options = options,
        .examples = "jiuqi book probe --book team.book --moves \"g7 h8\""};
    cli_parse(&usage, argc, argv);
    if (request.no_default_book && !request.query.path)
        return cli_usage_error(&usage, "name the book with --book BOOK");
    return book_run_query(&request.query, probe, &request);
}
