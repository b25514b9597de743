#include "book/build/copies.h"

// An item is the digest and the rank, by which it is sorted, then the digest as played, a byte that
// says whether the game is leaving, and the game.
enum { FIELD_BYTES = 8, RANK_AT = 8, PLAYED_AT = 16, LEAVING_AT = 24, HEAD_BYTES = 25 };

void copies_destroy(Copies *copies) {
    sorter_destroy(copies->sorter);
    truncated_destroy(&copies->truncated);
    partials_destroy(&copies->partials);
    buffer_destroy(&copies->item);
}

int64_t copies_count(const Copies *copies) {
    return copies->sorter ? sorter_count(copies->sorter) : 0;
}

static bool put(Copies *copies, uint64_t key, const BookGame *game, uint64_t rank, bool is_leaving,
                Error *error) {
    uint8_t head[HEAD_BYTES] = {[LEAVING_AT] = is_leaving};
    bytes_store_fixed(head, FIELD_BYTES, key);
    bytes_store_fixed(head + RANK_AT, FIELD_BYTES, rank);
    bytes_store_fixed(head + PLAYED_AT, FIELD_BYTES, game->played_digest);
    buffer_clear(&copies->item);
    buffer_add(&copies->item, head, sizeof head);
    book_game_encode(game, &copies->item);
    if (!copies->sorter)
        copies->sorter = sorter_create(PLAYED_AT, SORTER_RUN_BYTES, error);
    return copies->sorter && sorter_add(copies->sorter, &copies->item, error);
}

// A stored game that is whole gets the digest of today's format. Any other keeps its own.
static bool renew_digest(Copies *copies, BookGame *game, Error *error) {
    uint64_t stored = game->digest;
    if (!digest_set(game))
        return error_out_of_memory(error);
    if (!game->is_format_1 && (stored == game->digest || stored == game->played_digest))
        return true;
    game->digest = stored;
    game->played_digest = 0;
    return partials_note(&copies->partials, game, error);
}

bool copies_add(Copies *copies, BookGame *game, uint64_t rank, bool is_leaving, Error *error) {
    return (game->played_digest || renew_digest(copies, game, error)) &&
           (is_leaving || truncated_note(&copies->truncated, game, error)) &&
           put(copies, game->digest, game, rank, is_leaving, error);
}

bool copies_add_under(Copies *copies, uint64_t key, const BookGame *game, uint64_t rank,
                      Error *error) {
    return put(copies, key, game, rank, false, error);
}

// One pass over the games.
typedef struct {
    Copies *copies;
    const Rules *rules;
    BookGame game;
    bool is_leaving;
    CopyVisitor *visit;
    void *context;
} CopyPass;

static bool read_item(Bytes item, void *context, Error *error) {
    CopyPass *pass = context;
    const uint8_t *head = bytes_take(&item, HEAD_BYTES);
    if (!book_game_read(&pass->game, pass->rules, head, item))
        return error_out_of_memory(error);
    pass->game.played_digest = bytes_load_fixed(head + PLAYED_AT, FIELD_BYTES);
    pass->is_leaving = head[LEAVING_AT];
    return pass->visit(&pass->game, bytes_load_fixed(head + RANK_AT, FIELD_BYTES), pass->context,
                       error);
}

static bool run_pass(CopyPass *pass, Sorter *sorter, CopyVisitor *visit, void *context,
                     Error *error) {
    pass->visit = visit;
    pass->context = context;
    return !sorter || sorter_visit(sorter, read_item, pass, error);
}

static bool offer(BookGame *game, uint64_t rank, void *context, Error *error) {
    (void)rank;
    const CopyPass *pass = context;
    return pass->is_leaving ||
           (truncated_offer(&pass->copies->truncated, game, error) &&
            (!game->played_digest || partials_offer(&pass->copies->partials, game, error)));
}

typedef struct {
    Copies *from;
    Sorter *into;
} Regrouping;

static bool regroup(Bytes item, void *context, Error *error) {
    const Regrouping *regrouping = context;
    Copies *copies = regrouping->from;
    uint64_t digest = partials_digest(&copies->partials, bytes_load_fixed(item.data, FIELD_BYTES));
    // The whole of a part may be a partial game too.
    digest = partials_digest(&copies->partials, truncated_digest(&copies->truncated, digest));
    buffer_clear(&copies->item);
    buffer_add(&copies->item, item.data, item.size);
    if (!copies->item.failed)
        bytes_store_fixed((uint8_t *)copies->item.data, FIELD_BYTES, digest);
    return sorter_add(regrouping->into, &copies->item, error);
}

bool copies_visit(Copies *copies, const Rules *rules, CopyVisitor *visit, void *context,
                  Error *error) {
    CopyPass pass = {.copies = copies, .rules = rules};
    Regrouping regrouping = {copies, NULL};
    bool ok = true;
    if (copies->sorter && copies->truncated.count + copies->partials.count > 0) {
        regrouping.into = sorter_create(PLAYED_AT, SORTER_RUN_BYTES, error);
        ok = regrouping.into && run_pass(&pass, copies->sorter, offer, &pass, error) &&
             sorter_visit(copies->sorter, regroup, &regrouping, error);
    }
    ok = ok &&
         run_pass(&pass, regrouping.into ? regrouping.into : copies->sorter, visit, context, error);
    sorter_destroy(regrouping.into);
    book_game_destroy(&pass.game);
    return ok;
}
