#include "book/build/truncated.h"

#include "base/random.h"

#include <stdlib.h>

// What a record says besides its moves. 0 is unknown.
typedef struct {
    Result result;
    uint32_t tags[TAG_DETAIL_COUNT];
} GameClaims;

struct TruncatedGame {
    uint64_t moves_hash, digest;
    uint64_t whole_digest;
    size_t whole_bytes; // of that game's moves; 0 while there is none
    GameClaims claims;
    int plies;
};

void truncated_destroy(TruncatedGames *truncated) {
    free(truncated->items);
    buffer_destroy(&truncated->image.bytes);
}

static GameClaims claims_of(const BookGame *game) {
    GameClaims claims = {.result = game->result};
    for (int i = 0; i < TAG_DETAIL_COUNT; i++) {
        const Buffer *tag = &game->details[i];
        claims.tags[i] = tag->length ? (uint32_t)bytes_checksum(0, tag->data, tag->length) | 1U : 0;
    }
    return claims;
}

static uint64_t hash_on(uint64_t hash, char byte) {
    hash = (hash ^ (uint8_t)byte) * RANDOM_STRIDE;
    return RANDOM_FOLD(hash, 29);
}

bool truncated_note(TruncatedGames *truncated, const BookGame *game, Error *error) {
    if (!game->cut_short)
        return true;
    if (!ARRAY_RESERVE(truncated->items, truncated->capacity, truncated->count + 1, error))
        return false;
    const Buffer *bytes = &truncated->image.bytes;
    game_image_whole(&truncated->image, game, digest_symmetry(game));
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes->length; i++)
        hash = hash_on(hash, bytes->data[i]);
    truncated->order = TRUNCATED_UNSORTED;
    truncated->filter[hash % TRUNCATED_FILTER_SIZE] = true;
    truncated->items[truncated->count++] = (TruncatedGame){.moves_hash = hash,
                                                           .digest = game->digest,
                                                           .whole_digest = game->digest,
                                                           .claims = claims_of(game),
                                                           .plies = truncated->image.plies};
    return buffer_check(bytes, error);
}

static bool may_be_one_game(const TruncatedGame *part, const GameClaims *whole, int size) {
    const GameClaims *known = &part->claims;
    if (known->result != whole->result && known->result != RESULT_NONE &&
        whole->result != RESULT_NONE)
        return false;
    if (part->plies >= size * size)
        return true;
    for (int i = 0; i < TAG_DETAIL_COUNT; i++) {
        bool unknown = !known->tags[i] || !whole->tags[i];
        if (known->tags[i] != whole->tags[i] && (!unknown || part->plies < TELLING_PLIES))
            return false;
    }
    return true;
}

static int order_of(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_moves(const void *a, const void *b) {
    return order_of(((const TruncatedGame *)a)->moves_hash, ((const TruncatedGame *)b)->moves_hash);
}

static int compare_digests(const void *a, const void *b) {
    return order_of(((const TruncatedGame *)a)->digest, ((const TruncatedGame *)b)->digest);
}

// Offers the game to the truncated whose moves have this hash.
static void offer_to(TruncatedGames *truncated, uint64_t hash, const BookGame *game) {
    TruncatedGame *part = bsearch(&(TruncatedGame){.moves_hash = hash}, truncated->items,
                                  (size_t)truncated->count, sizeof *part, compare_moves);
    if (!part)
        return;
    while (part > truncated->items && part[-1].moves_hash == hash)
        part--;
    GameClaims claims = claims_of(game);
    for (; part < truncated->items + truncated->count && part->moves_hash == hash; part++) {
        bool may_be_mirrored = part->plies >= MIRRORED_PLIES;
        if ((may_be_mirrored || truncated->image.symmetry == SYMMETRY_IDENTITY) &&
            game->moves.length > part->whole_bytes &&
            may_be_one_game(part, &claims, game->replay.position.rules.size)) {
            part->whole_bytes = game->moves.length;
            part->whole_digest = game->digest;
        }
    }
}

// No move's bytes begin another's, so where a part's bytes begin a game's, its moves do.
static void offer_image(TruncatedGames *truncated, const BookGame *game, Symmetry symmetry) {
    const Buffer *bytes = &truncated->image.bytes;
    game_image_whole(&truncated->image, game, symmetry);
    uint64_t hash = 0;
    // A part is not the whole of itself, nor of another that is as long.
    for (size_t i = 0; i + game->cut_short < bytes->length; i++) {
        hash = hash_on(hash, bytes->data[i]);
        if (truncated->filter[hash % TRUNCATED_FILTER_SIZE])
            offer_to(truncated, hash, game);
    }
}

bool truncated_offer(TruncatedGames *truncated, const BookGame *game, Error *error) {
    if (truncated->count == 0)
        return true;
    if (truncated->order != TRUNCATED_BY_MOVES)
        qsort(truncated->items, (size_t)truncated->count, sizeof(TruncatedGame), compare_moves);
    truncated->order = TRUNCATED_BY_MOVES;
    offer_image(truncated, game, SYMMETRY_IDENTITY);
    Symmetry symmetry = digest_symmetry(game);
    if (symmetry != SYMMETRY_IDENTITY)
        offer_image(truncated, game, symmetry);
    return buffer_check(&truncated->image.bytes, error);
}

uint64_t truncated_digest(TruncatedGames *truncated, uint64_t digest) {
    if (truncated->count == 0)
        return digest;
    if (truncated->order != TRUNCATED_BY_DIGEST)
        qsort(truncated->items, (size_t)truncated->count, sizeof(TruncatedGame), compare_digests);
    truncated->order = TRUNCATED_BY_DIGEST;
    const TruncatedGame *part = bsearch(&(TruncatedGame){.digest = digest}, truncated->items,
                                        (size_t)truncated->count, sizeof *part, compare_digests);
    return part ? part->whole_digest : digest;
}
