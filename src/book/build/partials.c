#include "book/build/partials.h"

#include <limits.h>
#include <stdlib.h>

// A match with the whole of a record beats any with its first moves.
enum { WHOLE_RECORD = INT_MAX };

struct Partial {
    uint64_t digest, whole_digest;
    int match;    // the length of the longest game that it begins, or WHOLE_RECORD; 0 for none
    bool is_bare; // without any detail, so a misprint may have cut it short
};

void partials_destroy(Partials *partials) {
    free(partials->items);
    buffer_destroy(&partials->image.bytes);
}

bool partials_note(Partials *partials, const BookGame *game, Error *error) {
    if (!ARRAY_RESERVE(partials->items, partials->capacity, partials->count + 1, error))
        return false;
    bool is_bare = !book_game_has_details(game, DETAIL_COUNT);
    partials->items[partials->count++] = (Partial){game->digest, game->digest, 0, is_bare};
    partials->any_bare |= is_bare;
    partials->sorted = false;
    return true;
}

static int compare_digests(const void *left, const void *right) {
    const Partial *a = left, *b = right;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

// Of several with one digest, it always gives the same.
static Partial *find(Partials *partials, uint64_t digest) {
    if (partials->count == 0)
        return NULL;
    if (!partials->sorted)
        qsort(partials->items, (size_t)partials->count, sizeof(Partial), compare_digests);
    partials->sorted = true;
    return bsearch(&(Partial){.digest = digest}, partials->items, (size_t)partials->count,
                   sizeof(Partial), compare_digests);
}

static void offer_as(Partials *partials, uint64_t digest, const BookGame *game, int match) {
    Partial *partial = find(partials, digest);
    if (partial && match > partial->match && (match == WHOLE_RECORD || partial->is_bare)) {
        partial->match = match;
        partial->whole_digest = game->digest;
    }
}

// Format 1 kept a record that a misprint cut short as if it were a whole game.
static void offer_beginnings(Partials *partials, const BookGame *game, int length) {
    GameImage *image = &partials->image;
    int least = book_game_has_details(game, TAG_DETAIL_COUNT) ? 1 : TELLING_PLIES;
    game_image_begin(image, game, SYMMETRY_IDENTITY);
    while (game_image_step(image) && image->plies < length)
        if (image->plies >= least)
            offer_as(partials, game_image_digest(image), game, length);
}

bool partials_offer(Partials *partials, const BookGame *game, Error *error) {
    if (partials->count == 0)
        return true;
    offer_as(partials, game->played_digest, game, WHOLE_RECORD);
    int length = book_game_length(game);
    int images =
        length < MIRRORED_PLIES ? 0 : symmetry_count(game_position_at(&game->replay, 0)->phase);
    for (int symmetry = 0; symmetry < images; symmetry++) {
        game_image_whole(&partials->image, game, (Symmetry)symmetry);
        offer_as(partials, game_image_digest(&partials->image), game, WHOLE_RECORD);
    }
    if (partials->any_bare)
        offer_beginnings(partials, game, length);
    return buffer_check(&partials->image.bytes, error);
}

uint64_t partials_digest(Partials *partials, uint64_t digest) {
    const Partial *partial = find(partials, digest);
    return partial ? partial->whole_digest : digest;
}
