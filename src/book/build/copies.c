#include "book/build/copies.h"

// An item is the digest and the rank, by which it is sorted, then the digest as played, a byte that
// says whether the game is leaving, and the game.
enum { FIELD_BYTES = 8, RANK_AT = 8, PLAYED_AT = 16, LEAVING_AT = 24, HEAD_BYTES = 25 };

void copies_destroy(Copies *copies) {
    sorter_destroy(copies->sorter);
    incomplete_destroy(&copies->incomplete);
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
    return incomplete_note_partial(&copies->incomplete, game, error);
}

bool copies_add(Copies *copies, BookGame *game, uint64_t rank, bool is_leaving, Error *error) {
    return (game->played_digest || renew_digest(copies, game, error)) &&
           (is_leaving || !game->cut_short ||
            incomplete_note_truncated(&copies->incomplete, game, error)) &&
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
    Sorter *regrouped;
    CopyVisitor *visit;
    void *context;
} CopyPass;

static bool read_item(Bytes item, void *context, Error *error) {
    CopyPass *pass = context;
    const uint8_t *head = bytes_take(&item, HEAD_BYTES);
    if (!book_game_decode(&pass->game, pass->rules, head, item))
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
    return pass->is_leaving || incomplete_offer(&pass->copies->incomplete, game, error);
}

// Sorts the item again, under the digest of its whole game.
static bool regroup(Bytes item, void *context, Error *error) {
    const CopyPass *pass = context;
    Copies *copies = pass->copies;
    uint64_t digest =
        incomplete_whole_digest(&copies->incomplete, bytes_load_fixed(item.data, FIELD_BYTES));
    bytes_copy(&copies->item, item);
    if (!copies->item.failed)
        bytes_store_fixed((uint8_t *)copies->item.data, FIELD_BYTES, digest);
    return sorter_add(pass->regrouped, &copies->item, error);
}

bool copies_visit(Copies *copies, const Rules *rules, CopyVisitor *visit, void *context,
                  Error *error) {
    CopyPass pass = {.copies = copies, .rules = rules};
    bool ok = true;
    if (copies->sorter &&
        copies->incomplete.truncated.count + copies->incomplete.partial.count > 0) {
        pass.regrouped = sorter_create(PLAYED_AT, SORTER_RUN_BYTES, error);
        ok = pass.regrouped && run_pass(&pass, copies->sorter, offer, &pass, error) &&
             sorter_visit(copies->sorter, regroup, &pass, error);
    }
    ok = ok &&
         run_pass(&pass, pass.regrouped ? pass.regrouped : copies->sorter, visit, context, error);
    sorter_destroy(pass.regrouped);
    book_game_destroy(&pass.game);
    return ok;
}
