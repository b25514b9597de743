#include "book/build/truncated.h"

#include "base/random.h"

#include <stdlib.h>

// A partial game's fit with a whole record, which beats any with a record's first moves.
static const size_t PERFECT_FIT = SIZE_MAX;

// What a record says besides its moves. 0 is unknown.
typedef struct {
    Result result;
    uint32_t tags[TAG_DETAIL_COUNT]; // hashed
} GameClaims;

typedef struct IncompleteGame {
    uint64_t digest, whole_digest;
    size_t fit;   // of the best whole so far: its length, or PERFECT_FIT; 0 while there is none
    bool is_bare; // a partial game without any detail, so a misprint may have cut it short

    // Of a truncated game:
    int plies;
    uint64_t moves_hash;
    GameClaims claims;
} IncompleteGame;

void incomplete_destroy(IncompleteGames *games) {
    free(games->truncated.items);
    free(games->partial.items);
    buffer_destroy(&games->image.bytes);
}

static bool add(IncompleteList *list, IncompleteGame item, Error *error) {
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    item.whole_digest = item.digest;
    list->items[list->count++] = item;
    list->order = NULL;
    return true;
}

static int by_digest(const void *left, const void *right) {
    const IncompleteGame *a = left, *b = right;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

static int by_moves(const void *left, const void *right) {
    const IncompleteGame *a = left, *b = right;
    return (a->moves_hash > b->moves_hash) - (a->moves_hash < b->moves_hash);
}

// A binary search, after a sort if need be. Of several that match, it always gives the same.
static IncompleteGame *find(IncompleteList *list, IncompleteGame wanted,
                            int order(const void *, const void *)) {
    if (list->count == 0)
        return NULL;
    if (list->order != order)
        qsort(list->items, (size_t)list->count, sizeof wanted, order);
    list->order = order;
    return bsearch(&wanted, list->items, (size_t)list->count, sizeof wanted, order);
}

static void adopt_if_better(IncompleteGame *part, const BookGame *whole, size_t fit) {
    if (fit > part->fit) {
        part->fit = fit;
        part->whole_digest = whole->digest;
    }
}

// ---- Truncated games ----

static GameClaims claims_of(const BookGame *game) {
    GameClaims claims = {.result = game->result};
    for (int i = 0; i < TAG_DETAIL_COUNT; i++) {
        const Buffer *tag = &game->details[i];
        claims.tags[i] = tag->length ? (uint32_t)bytes_checksum(0, tag->data, tag->length) | 1U : 0;
    }
    return claims;
}

// A running hash, so that one pass over a game gives the hash of each of its beginnings.
static uint64_t hash_on(uint64_t hash, char byte) {
    hash = (hash ^ (uint8_t)byte) * RANDOM_STRIDE;
    return RANDOM_FOLD(hash, 29);
}

bool incomplete_note_truncated(IncompleteGames *games, const BookGame *game, Error *error) {
    const Buffer *bytes = &games->image.bytes;
    game_image_whole(&games->image, game, digest_symmetry(game));
    IncompleteGame part = {game->digest, .plies = games->image.plies, .claims = claims_of(game)};
    for (size_t i = 0; i < bytes->length; i++)
        part.moves_hash = hash_on(part.moves_hash, bytes->data[i]);
    games->filter[part.moves_hash % TRUNCATED_FILTER_SIZE] = true;
    return buffer_check(bytes, error) && add(&games->truncated, part, error);
}

// Known results must agree. Within the layout so must known tags, and under TELLING_PLIES all tags.
static bool may_be_one_game(const IncompleteGame *part, const GameClaims *whole, int size) {
    const GameClaims *own = &part->claims;
    if (own->result != whole->result && own->result != RESULT_NONE && whole->result != RESULT_NONE)
        return false;
    for (int i = 0; part->plies < size * size && i < TAG_DETAIL_COUNT; i++) {
        bool unknown = !own->tags[i] || !whole->tags[i];
        if (own->tags[i] != whole->tags[i] && (!unknown || part->plies < TELLING_PLIES))
            return false;
    }
    return true;
}

// Offers the game to the truncated games whose moves have this hash.
static void offer_by_moves(IncompleteGames *games, uint64_t hash, const BookGame *game) {
    IncompleteList *list = &games->truncated;
    IncompleteGame *part = find(list, (IncompleteGame){.moves_hash = hash}, by_moves);
    if (!part)
        return;
    while (part > list->items && part[-1].moves_hash == hash)
        part--;
    GameClaims claims = claims_of(game);
    for (; part < list->items + list->count && part->moves_hash == hash; part++)
        if ((part->plies >= MIRRORED_PLIES || games->image.symmetry == SYMMETRY_IDENTITY) &&
            may_be_one_game(part, &claims, book_game_start(game)->rules.size))
            adopt_if_better(part, game, game->moves.length);
}

// No move's bytes begin another's, so where one game's bytes begin another's, its moves do.
static void offer_image(IncompleteGames *games, const BookGame *game, Symmetry symmetry) {
    const Buffer *bytes = &games->image.bytes;
    game_image_whole(&games->image, game, symmetry);
    uint64_t hash = 0;
    // A truncated game is not the whole of itself, nor of another that is as long.
    for (size_t i = 0; i + game->cut_short < bytes->length; i++) {
        hash = hash_on(hash, bytes->data[i]);
        if (games->filter[hash % TRUNCATED_FILTER_SIZE])
            offer_by_moves(games, hash, game);
    }
}

static void offer_to_truncated(IncompleteGames *games, const BookGame *game) {
    offer_image(games, game, SYMMETRY_IDENTITY);
    Symmetry symmetry = digest_symmetry(game);
    if (symmetry != SYMMETRY_IDENTITY)
        offer_image(games, game, symmetry);
}

// ---- Partial games ----

bool incomplete_note_partial(IncompleteGames *games, const BookGame *game, Error *error) {
    bool is_bare = !book_game_has_details(game, DETAIL_COUNT);
    games->any_bare |= is_bare;
    return add(&games->partial, (IncompleteGame){game->digest, .is_bare = is_bare}, error);
}

static void offer_by_digest(IncompleteGames *games, uint64_t digest, const BookGame *game,
                            size_t fit) {
    IncompleteGame *part = find(&games->partial, (IncompleteGame){.digest = digest}, by_digest);
    if (part && (fit == PERFECT_FIT || part->is_bare))
        adopt_if_better(part, game, fit);
}

// Tries each digest that an earlier format may have given the record.
static void offer_to_partial(IncompleteGames *games, const BookGame *game) {
    GameImage *image = &games->image;
    offer_by_digest(games, game->played_digest, game, PERFECT_FIT);
    int length = book_game_length(game);
    int images = length < MIRRORED_PLIES ? 0 : symmetry_count(book_game_start(game)->phase);
    for (int symmetry = 0; symmetry < images; symmetry++) {
        game_image_whole(image, game, (Symmetry)symmetry);
        offer_by_digest(games, game_image_digest(image), game, PERFECT_FIT);
    }
    // Format 1 kept a truncated game as if it were whole, so each beginning is tried too.
    int least = book_game_has_details(game, TAG_DETAIL_COUNT) ? 1 : TELLING_PLIES;
    game_image_begin(image, game, SYMMETRY_IDENTITY);
    while (games->any_bare && game_image_step(image) && image->plies < length)
        if (image->plies >= least)
            offer_by_digest(games, game_image_digest(image), game, (size_t)length);
}

// ---- Both ----

bool incomplete_offer(IncompleteGames *games, const BookGame *game, Error *error) {
    if (games->truncated.count > 0)
        offer_to_truncated(games, game);
    if (games->partial.count > 0 && game->played_digest)
        offer_to_partial(games, game);
    return buffer_check(&games->image.bytes, error);
}

static uint64_t whole_digest_in(IncompleteList *list, uint64_t digest) {
    const IncompleteGame *part = find(list, (IncompleteGame){.digest = digest}, by_digest);
    return part ? part->whole_digest : digest;
}

uint64_t incomplete_whole_digest(IncompleteGames *games, uint64_t digest) {
    digest = whole_digest_in(&games->partial, digest);
    // The whole of a truncated game may be a partial game too.
    return whole_digest_in(&games->partial, whole_digest_in(&games->truncated, digest));
}
