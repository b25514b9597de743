#include "app/shape_search.h"

#include "app/explorer.h"
#include "research/find.h"

// A game of the study is known by its number, as in the study's book.
static bool add_study(GameFinder *finder, const StudyGames *games, Error *error) {
    for (int i = 0; i < games->count; i++) {
        BookGame game = games->items[i].main_line;
        game.source_line = i + 1;
        if (!game.played_digest)
            return error_out_of_memory(error);
        if (!finder_add_game(finder, &game, error))
            return false;
    }
    return true;
}

// A finder that has run, or NULL.
static GameFinder *search(const StudyMode *mode, const json_t *query, int source, Error *error) {
    static const char *const WHERE_NAMES[] = {"anywhere", "here", NULL};
    FindOptions options = {0};
    int here = false;
    if (!field_require(query, "shape", error) ||
        !field_text(query, "shape", &options.shape, error) ||
        !field_text(query, "at", &options.at, error) ||
        !field_choice(query, "where", WHERE_NAMES, &here, error) ||
        !field_choice(query, "phase", FIND_PHASE_NAMES, &options.phase, error))
        return NULL;
    options.anywhere = !here;
    GameFinder *finder = finder_create(&options, error);
    const Book *book = mode->analysis.books.books[0];
    if (finder &&
        (source == EXPLORE_FILE ? add_study(finder, &mode->study->games, error)
                                : !book || finder_add_book(finder, book, error)) &&
        finder_run(finder, error))
        return finder;
    finder_destroy(finder);
    return NULL;
}

json_t *shape_search_json(const StudyMode *mode, const json_t *query, int game_count,
                          Error *error) {
    int source = EXPLORE_BOOK;
    GameFinder *finder = field_choice(query, "source", EXPLORER_SOURCE_NAMES, &source, error)
                             ? search(mode, query, source, error)
                             : NULL;
    json_t *found = finder ? find_matches_json(finder, game_count, error) : NULL;
    json_t *reply = found ? find_summary_json(finder) : NULL;
    if (found && json_object_set_new(reply, "found", found) != 0) {
        json_decref(reply);
        reply = NULL;
        error_out_of_memory(error);
    }
    finder_destroy(finder);
    return reply;
}

static bool take_match(const BookGame *game, const FindMatch *match, void *wanted, Error *error) {
    return wanted_game_take(&(FoundGame){.game = game, .ply = match->ply}, wanted, error);
}

bool shape_search_open_game(StudyMode *mode, const json_t *query, int index, Error *error) {
    GameFinder *finder = search(mode, query, EXPLORE_BOOK, error);
    WantedGame wanted = {.before = index};
    bool ok = finder && finder_visit(finder, index + 1, take_match, &wanted, error);
    finder_destroy(finder);
    if (ok && mode->analysis.books.books[0]) // of which the finder keeps only the board's size
        wanted.record.start.rules = book_info(mode->analysis.books.books[0])->rules;
    ok = ok && wanted_game_open(&wanted, mode, index, error);
    wanted_game_destroy(&wanted);
    return ok;
}
