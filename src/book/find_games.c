#include "book/find_games.h"

#include "book/store/sorter.h"
#include "rules/legality.h"
#include "rules/symmetry.h"

#include <string.h>

typedef struct {
    const Book *book;
    Position images[SYMMETRY_COUNT];
    Sorter *sorter;
    BookGame game;
    Buffer item;
    int64_t left; // to visit
    FoundGameVisitor *visit;
    void *context;
} GameSearch;

static int stone_count(const Position *position) {
    return position->count[WHITE] + position->count[BLACK];
}

// Whether a game can no longer come to the position: stones only come in the layout, and only go in
// battle.
static bool is_past(const Position *now, const Position *wanted) {
    if (now->phase != wanted->phase)
        return now->phase == PHASE_BATTLE;
    return now->phase == PHASE_LAYOUT ? stone_count(now) > stone_count(wanted)
                                      : stone_count(now) < stone_count(wanted);
}

// Whether the game comes to the position among its plies that count.
static bool reaches_position(const GameSearch *search, const BookGame *game, FoundGame *found) {
    const Position *wanted = search->images;
    Position now = game->replay.position;
    Bytes moves = bytes_of(&game->moves);
    int last_ply = book_game_counted_plies(game);
    for (int ply = 0; ply <= last_ply && !is_past(&now, wanted); ply++) {
        Move next = moves.size > 0 ? bytes_get_move(&moves) : (Move){0};
        for (int symmetry = 0; symmetry < symmetry_count(wanted->phase); symmetry++) {
            if (!position_same(&now, &search->images[symmetry]))
                continue;
            *found = (FoundGame){
                game, ply, symmetry != SYMMETRY_IDENTITY,
                symmetry_move(symmetry_inverse((Symmetry)symmetry), now.rules.size, &next)};
            return !moves.failed;
        }
        if (moves.failed || next.kind == MOVE_NONE || !position_play(&now, &next, NULL))
            break;
    }
    return false;
}

void game_order_store(uint8_t key[GAME_ORDER_BYTES], const BookGame *game) {
    const Buffer *source = &game->details[DETAIL_SOURCE];
    memset(key, 0, SOURCE_BYTES);
    memcpy(key, buffer_text(source), source->length < SOURCE_BYTES ? source->length : SOURCE_BYTES);
    bytes_store_fixed(key + SOURCE_BYTES, LINE_BYTES, (uint64_t)game->source_line);
}

// The first pass sorts the digests of the games that come there.
static bool gather(BookGame *game, void *context, Error *error) {
    GameSearch *search = context;
    if (!reaches_position(search, game, &(FoundGame){0}))
        return true;
    uint8_t item[GAME_ORDER_BYTES + DIGEST_BYTES];
    game_order_store(item, game);
    bytes_store_fixed(item + GAME_ORDER_BYTES, DIGEST_BYTES, game->digest);
    bytes_copy(&search->item, bytes_at(item, sizeof item));
    return sorter_add(search->sorter, &search->item, error);
}

// The second reads each of those again.
static bool visit_found(Bytes item, void *context, Error *error) {
    GameSearch *search = context;
    if (search->left-- <= 0)
        return true;
    uint64_t digest = bytes_load_fixed(item.data + GAME_ORDER_BYTES, DIGEST_BYTES);
    FoundGame found;
    return book_read_game(search->book, digest, &search->game, error) &&
           (!reaches_position(search, &search->game, &found) ||
            search->visit(&found, search->context, error));
}

bool book_find_games(const Book *book, const Position *position, int64_t most,
                     FoundGameVisitor *visit, void *context, int64_t *total, Error *error) {
    *total = 0;
    if (!book_rules_serve(&book_info(book)->rules, position))
        return true;
    GameSearch search = {.book = book,
                         .sorter = sorter_create(GAME_ORDER_BYTES, SORTER_RUN_BYTES, error),
                         .left = most,
                         .visit = visit,
                         .context = context};
    for (int symmetry = 0; symmetry < symmetry_count(position->phase); symmetry++)
        search.images[symmetry] = symmetry_position((Symmetry)symmetry, position);
    bool ok = search.sorter && book_walk_games(book, REPLAY_NONE, gather, &search, error) &&
              sorter_visit(search.sorter, visit_found, &search, error);
    if (ok)
        *total = sorter_count(search.sorter);
    sorter_destroy(search.sorter);
    book_game_destroy(&search.game);
    buffer_destroy(&search.item);
    return ok;
}
