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

void truncated_destroy(TruncatedGames *stumps) {
    free(stumps->items);
    buffer_destroy(&stumps->image.bytes);
}

static GameClaims claims_of(const Opening *opening) {
    GameClaims claims = {.result = opening->result};
    for (int i = 0; i < TAG_DETAIL_COUNT; i++) {
        const Buffer *tag = &opening->details[i];
        claims.tags[i] = tag->length ? (uint32_t)bytes_checksum(0, tag->data, tag->length) | 1U : 0;
    }
    return claims;
}

static uint64_t hash_on(uint64_t hash, char byte) {
    hash = (hash ^ (uint8_t)byte) * RANDOM_STRIDE;
    return RANDOM_FOLD(hash, 29);
}

bool truncated_note(TruncatedGames *stumps, const Opening *opening, Error *error) {
    if (!opening->cut_short)
        return true;
    if (!ARRAY_RESERVE(stumps->items, stumps->capacity, stumps->count + 1, error))
        return false;
    const Buffer *bytes = &stumps->image.bytes;
    game_image_whole(&stumps->image, opening, digest_symmetry(opening));
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes->length; i++)
        hash = hash_on(hash, bytes->data[i]);
    stumps->order = TRUNCATED_UNSORTED;
    stumps->filter[hash % TRUNCATED_FILTER_SIZE] = true;
    stumps->items[stumps->count++] = (TruncatedGame){.moves_hash = hash,
                                                     .digest = opening->digest,
                                                     .whole_digest = opening->digest,
                                                     .claims = claims_of(opening),
                                                     .plies = stumps->image.plies};
    return buffer_check(bytes, error);
}

static bool may_be_one_game(const TruncatedGame *stump, const GameClaims *whole, int size) {
    const GameClaims *part = &stump->claims;
    if (part->result != whole->result && part->result != RESULT_NONE &&
        whole->result != RESULT_NONE)
        return false;
    if (stump->plies >= size * size)
        return true;
    for (int i = 0; i < TAG_DETAIL_COUNT; i++) {
        bool unknown = !part->tags[i] || !whole->tags[i];
        if (part->tags[i] != whole->tags[i] && (!unknown || stump->plies < TELLING_PLIES))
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

// Offers the game to the stumps whose moves have this hash.
static void offer_to(TruncatedGames *stumps, uint64_t hash, const Opening *opening) {
    TruncatedGame *stump = bsearch(&(TruncatedGame){.moves_hash = hash}, stumps->items,
                                   (size_t)stumps->count, sizeof *stump, compare_moves);
    if (!stump)
        return;
    while (stump > stumps->items && stump[-1].moves_hash == hash)
        stump--;
    GameClaims claims = claims_of(opening);
    for (; stump < stumps->items + stumps->count && stump->moves_hash == hash; stump++) {
        bool may_be_mirrored = stump->plies >= MIRRORED_PLIES;
        if ((may_be_mirrored || stumps->image.symmetry == SYMMETRY_IDENTITY) &&
            opening->moves.length > stump->whole_bytes &&
            may_be_one_game(stump, &claims, opening->game.position.rules.size)) {
            stump->whole_bytes = opening->moves.length;
            stump->whole_digest = opening->digest;
        }
    }
}

// No move's bytes begin another's, so where a stump's bytes begin a game's, its moves do.
static void offer_image(TruncatedGames *stumps, const Opening *opening, Symmetry symmetry) {
    const Buffer *bytes = &stumps->image.bytes;
    game_image_whole(&stumps->image, opening, symmetry);
    uint64_t hash = 0;
    // A stump is not the whole of itself, nor of another that is as long.
    for (size_t i = 0; i + opening->cut_short < bytes->length; i++) {
        hash = hash_on(hash, bytes->data[i]);
        if (stumps->filter[hash % TRUNCATED_FILTER_SIZE])
            offer_to(stumps, hash, opening);
    }
}

bool truncated_offer(TruncatedGames *stumps, const Opening *opening, Error *error) {
    if (stumps->count == 0)
        return true;
    if (stumps->order != TRUNCATED_BY_MOVES)
        qsort(stumps->items, (size_t)stumps->count, sizeof(TruncatedGame), compare_moves);
    stumps->order = TRUNCATED_BY_MOVES;
    offer_image(stumps, opening, SYMMETRY_IDENTITY);
    Symmetry symmetry = digest_symmetry(opening);
    if (symmetry != SYMMETRY_IDENTITY)
        offer_image(stumps, opening, symmetry);
    return buffer_check(&stumps->image.bytes, error);
}

uint64_t truncated_digest(TruncatedGames *stumps, uint64_t digest) {
    if (stumps->count == 0)
        return digest;
    if (stumps->order != TRUNCATED_BY_DIGEST)
        qsort(stumps->items, (size_t)stumps->count, sizeof(TruncatedGame), compare_digests);
    stumps->order = TRUNCATED_BY_DIGEST;
    const TruncatedGame *stump = bsearch(&(TruncatedGame){.digest = digest}, stumps->items,
                                         (size_t)stumps->count, sizeof *stump, compare_digests);
    return stump ? stump->whole_digest : digest;
}
