#include "research/find.h"

#include "book/find_games.h"
#include "research/distinct_games.h"

#include <stdlib.h>

// A match is sorted by its game's number, and among a book's games, which share one, by their
// source. Then come the digest, the board's size, the match and the game.
enum { NUMBER_BYTES = 8, MATCH_KEY_BYTES = NUMBER_BYTES + GAME_ORDER_BYTES };

static const char LETTERS[] = "ABCDEFGHIJKL";

GameFinder *finder_create(const FindOptions *options, Error *error) {
    GameFinder *finder = calloc(1, sizeof *finder);
    if (!finder)
        error_out_of_memory(error);
    else if (find_query_init(&finder->query, options, error))
        return finder;
    free(finder);
    return NULL;
}

static void clear_results(GameFinder *finder) {
    free(finder->summary.continuations);
    finder->summary = (FindSummary){0};
    sorter_destroy(finder->matches);
    finder->matches = NULL;
}

void finder_destroy(GameFinder *finder) {
    if (!finder)
        return;
    clear_results(finder);
    for (int i = 0; i < BOARD_SIZES; i++)
        copies_destroy(&finder->games[i]);
    find_query_destroy(&finder->query);
    free(finder);
}

// ---- Adding games ----

static bool add_game(GameFinder *finder, BookGame *game, Error *error) {
    const Rules *rules = &book_game_start(game)->rules;
    if (!finder->first_rules.size)
        finder->first_rules = *rules;
    finder->mixes_rules |= !rules_equal(rules, &finder->first_rules);
    return copies_add(&finder->games[size_index(rules->size)], game,
                      distinct_rank(finder->added, 0), false, error);
}

bool finder_add_game(GameFinder *finder, BookGame *game, Error *error) {
    finder->added++;
    return add_game(finder, game, error);
}

static bool is_to_keep(const GameFinder *finder, const BookGame *game) {
    return finder->keep && find_in_game(&finder->query, game, &(FindMatch){0});
}

bool finder_add_record(GameFinder *finder, const Record *record, const char *source, Error *error) {
    BookGame game;
    if (!book_game_from_record(&game, record, source, (int[]){0, 0}, error))
        return false;
    game.source_line = record->line_number;
    bool ok = (digest_set(&game) || error_out_of_memory(error)) &&
              finder_add_game(finder, &game, error) &&
              (!is_to_keep(finder, &game) || finder->keep(record, finder->keep_context, error));
    book_game_destroy(&game);
    return ok;
}

static bool add_stored_game(BookGame *game, void *context, Error *error) {
    GameFinder *finder = context;
    Record record = {0};
    bool ok = add_game(finder, game, error) &&
              (!is_to_keep(finder, game) || (book_game_to_record(game, &record, error) &&
                                             finder->keep(&record, finder->keep_context, error)));
    record_destroy(&record);
    return ok;
}

bool finder_add_book(GameFinder *finder, const Book *book, Error *error) {
    finder->added++;
    return book_walk_games(book, REPLAY_NONE, add_stored_game, finder, error);
}

// ---- Searching ----

static bool count_continuation(FindSummary *summary, const FindMatch *match, Result result,
                               Error *error) {
    Continuation wanted = {match->continuation, .by_holder = match->mover == match->side};
    int index = 0;
    while (index < summary->continuation_count &&
           (summary->continuations[index].by_holder != wanted.by_holder ||
            !move_equal(&summary->continuations[index].move, &wanted.move)))
        index++;
    if (index == summary->continuation_count) {
        if (!ARRAY_RESERVE(summary->continuations, summary->continuation_capacity, index + 1,
                           error))
            return false;
        summary->continuations[summary->continuation_count++] = wanted;
    }
    tally_add(&summary->continuations[index].tally, result, 1);
    return true;
}

static bool list_match(GameFinder *finder, const DistinctGame *distinct, const FindMatch *match,
                       Error *error) {
    uint8_t head[MATCH_KEY_BYTES + DIGEST_BYTES];
    bytes_store_fixed(head, NUMBER_BYTES, (uint64_t)distinct->number);
    game_order_store(head + NUMBER_BYTES, &distinct->game);
    bytes_store_fixed(head + MATCH_KEY_BYTES, DIGEST_BYTES, distinct->game.digest);
    Buffer item = {0};
    buffer_add(&item, head, sizeof head);
    bytes_put_number(&item, book_game_start(&distinct->game)->rules.size);
    buffer_add(&item, match, sizeof *match);
    book_game_encode(&distinct->game, &item);
    bool ok = sorter_add(finder->matches, &item, error);
    buffer_destroy(&item);
    return ok;
}

static bool search_game(DistinctGame *distinct, void *context, Error *error) {
    GameFinder *finder = context;
    FindSummary *summary = &finder->summary;
    summary->games++;
    summary->copies += distinct->copies;
    FindMatch match;
    if (!find_in_game(&finder->query, &distinct->game, &match))
        return true;
    Result result = result_as_white(distinct->game.result, match.side);
    tally_add(&summary->matches, result, 1);
    return (match.next.kind == MOVE_NONE || count_continuation(summary, &match, result, error)) &&
           list_match(finder, distinct, &match, error);
}

static int by_games(const void *left, const void *right) {
    const Continuation *a = left, *b = right;
    if ((a->move.kind == MOVE_NONE) != (b->move.kind == MOVE_NONE))
        return a->move.kind == MOVE_NONE ? 1 : -1;
    if (a->tally.games != b->tally.games)
        return a->tally.games > b->tally.games ? -1 : 1;
    int order = strcmp(move_text(&a->move).text, move_text(&b->move).text);
    return order ? order : b->by_holder - a->by_holder;
}

// Moves that land on one point share its letter.
static void rank_continuations(FindSummary *summary) {
    if (!summary->continuation_count)
        return;
    qsort(summary->continuations, (size_t)summary->continuation_count, sizeof(Continuation),
          by_games);
    char letters[POINT_LIMIT] = {0};
    const char *unused = LETTERS;
    for (int i = 0; i < summary->continuation_count; i++) {
        Continuation *continuation = &summary->continuations[i];
        if (continuation->move.kind == MOVE_NONE)
            break;
        char *letter = &letters[move_to(&continuation->move)];
        if (!*letter && *unused)
            *letter = *unused++;
        continuation->letter = *letter;
    }
}

// Stored games need no more of their rules than the board's size.
static Rules rules_of_size(int size) {
    Rules rules = rules_default();
    rules.size = size;
    return rules;
}

bool finder_run(GameFinder *finder, Error *error) {
    clear_results(finder);
    finder->matches = sorter_create(MATCH_KEY_BYTES, SORTER_RUN_BYTES, error);
    bool ok = finder->matches, fits = false;
    for (int size = MIN_BOARD_SIZE; ok && size <= MAX_BOARD_SIZE; size += 2) {
        Copies *games = &finder->games[size_index(size)];
        if (!copies_count(games))
            continue;
        Rules rules = rules_of_size(size);
        finder->summary.largest_size = size;
        fits |= find_query_fits(&finder->query, size);
        ok = distinct_games_visit(games, &rules, search_game, finder, error);
    }
    rank_continuations(&finder->summary);
    int size = finder->summary.largest_size;
    return ok && (fits || !size ||
                  error_set(error, "what is to be found does not fit the %dx%d board of the games",
                            size, size));
}

// ---- Listing ----

typedef struct {
    int64_t left;
    BookGame game;
    MatchVisitor *visit;
    void *context;
} MatchListing;

static bool visit_match(Bytes item, void *context, Error *error) {
    MatchListing *listing = context;
    if (listing->left-- <= 0)
        return true;
    const uint8_t *digest = bytes_take(&item, MATCH_KEY_BYTES + DIGEST_BYTES) + MATCH_KEY_BYTES;
    Rules rules = rules_of_size(bytes_get_int(&item, MAX_BOARD_SIZE));
    FindMatch match;
    memcpy(&match, bytes_take(&item, sizeof match), sizeof match);
    return (book_game_decode(&listing->game, &rules, digest, item) || error_out_of_memory(error)) &&
           listing->visit(&listing->game, &match, listing->context, error);
}

bool finder_visit(GameFinder *finder, int64_t most, MatchVisitor *visit, void *context,
                  Error *error) {
    MatchListing listing = {most, .visit = visit, .context = context};
    bool ok = sorter_visit(finder->matches, visit_match, &listing, error);
    book_game_destroy(&listing.game);
    return ok;
}
