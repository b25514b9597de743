// `jiuqi book games`: the games that reached a position.
#include "book/book_json.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/book_text.h"
#include "jiuqi/cli/output.h"

typedef struct {
    BookQuery query;
    int limit;
    bool any_without_source;
} GameListing;

static bool print_game(const FoundGame *found, void *context, Error *error) {
    GameListing *listing = context;
    listing->any_without_source |= found->game->details[DETAIL_SOURCE].length == 0;
    if (listing->query.json)
        return cli_print_json(found_game_json(found), error);
    Buffer line = {0};
    game_text_add(&line, found->game);
    if (found->next.kind != MOVE_NONE)
        buffer_printf(&line, tr("; then %s"), move_text(&found->next).text);
    if (found->mirrored)
        buffer_add_text(&line, tr(" (mirror image)"));
    bool ok = buffer_check(&line, error);
    if (ok)
        puts(buffer_text(&line));
    buffer_destroy(&line);
    return ok;
}

static bool list_games(const BookStack *books, const Game *game, void *context, Error *error) {
    const Book *book = books->books[0];
    GameListing *listing = context;
    int64_t total;
    if (!book_find_games(book, &game->position, listing->limit, print_game, listing, &total, error))
        return false;
    if (listing->query.json || !cli_output_ok())
        return true;
    cli_note("games that reached this position: %lld of %lld", (long long)total,
             (long long)book_info(book)->games);
    if (listing->any_without_source)
        cli_note(
            "games from standard input, a stripped book or one of format 1 have no source; build "
            "the book from their files to add it");
    return true;
}

int command_book_games(int argc, char **argv) {
    GameListing listing = {.query.ply = -1, .limit = INT_MAX};
    const Option options[] = {
        OPTION_BOOK(&listing.query.path),
        OPTIONS_BOOK_QUERY(&listing.query),
        OPTION_INT("--limit", "N", &listing.limit, 0, INT_MAX, "list only the first N games"),
        {0}};
    const Usage usage = {
        .command = "book games",
        .about =
            N_("Lists the games of a book that reached a position, by any order of moves and in\n"
               "any mirror image, with their source, players, event, result and next move."),
        .options = options,
        .examples = "jiuqi book games --book team.book --moves \"g7 h8 f6\""};
    cli_parse(&usage, argc, argv);
    return book_run_query(&listing.query, list_games, &listing);
}
