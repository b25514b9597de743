// Writes the pending's games. Sorted items arrive one by one; those with one digest are joined,
// and written when the digest changes.
#include "book/build/pending.h"

#include "base/numbers.h"

typedef struct {
    PendingWriting writing;
    Copies *changed; // by identity: the games that a sync adds, removes or changes
    uint64_t key;
    BookGame game, replaced;
    bool has_game, has_replaced;
    Age last_age;
    Buffer value;
} GameOutput;

static bool count_moves(Pending *pending, const BookGame *game, Error *error) {
    for (int i = 0; i < game->replay.ply_count; i++) {
        const Ply *ply = &game->replay.plies[i];
        BookMove move = {.move = ply->move,
                         .games = 1,
                         .wins = game->result == result_won_by(ply->before.side),
                         .draws = game->result == RESULT_DRAW,
                         .losses = game->result == result_won_by(colour_other(ply->before.side))};
        if (book_game_counts(game, i) &&
            !pending_add_move(pending, &ply->before, &move, AGE_NEW, error))
            return false;
    }
    return true;
}

static bool note_changes(GameOutput *output, Error *error) {
    const BookGame *before = output->has_replaced ? &output->replaced : NULL;
    const BookGame *after = output->has_game ? &output->game : NULL;
    if ((!before && !after) || (before && after && !changes_in_game(before, after)))
        return true;
    uint64_t identity = changes_game_identity(after ? after : before);
    return (!before || copies_add_under(output->changed, identity, before, AGE_OLD, error)) &&
           (!after || copies_add_under(output->changed, identity, after, AGE_NEW, error));
}

static bool write_game(GameOutput *output, Error *error) {
    if (output->changed && !note_changes(output, error))
        return false;
    bool has_game = output->has_game;
    output->has_game = output->has_replaced = false;
    if (!has_game)
        return true;
    BookGame *game = &output->game;
    output->writing.summary->games++;
    output->writing.summary->is_personal |=
        book_game_has_details(game, DETAIL_COUNT) ||
        book_game_length(game) > int_max(game->plies[WHITE], game->plies[BLACK]);
    buffer_clear(&output->value);
    book_game_encode(game, &output->value);
    uint8_t key[DIGEST_BYTES];
    bytes_store_fixed(key, DIGEST_BYTES, output->key);
    return draft_append(output->writing.draft, DATABASE_GAMES, key, DIGEST_BYTES, &output->value,
                        error) &&
           (book_game_play_to(game, int_max(game->plies[WHITE], game->plies[BLACK])) ||
            error_out_of_memory(error)) &&
           count_moves(output->writing.pending, game, error);
}

// Joins a copy into the game that is held. A result that stands keeps the source that gave it.
static bool join_copy(GameOutput *output, BookGame *copy, bool is_newer, Error *error) {
    const ChangeListener *changes = &output->writing.pending->options.changes;
    BookGame *game = &output->game;
    bool disputed = book_game_disputes(game, copy);
    if (disputed && changes->dispute && !changes->dispute(game, copy, changes->context, error))
        return false;
    book_game_join(game, copy, is_newer && !disputed);
    return true;
}

static bool join_game(BookGame *next, uint64_t rank, void *context, Error *error) {
    GameOutput *output = context;
    book_listener_tell(output->writing.listener, tr("Counting games"), output->writing.items_done++,
                       copies_count(&output->writing.pending->games));
    Age age = (Age)rank;
    if (next->digest != output->key && !write_game(output, error))
        return false;
    output->key = next->digest;
    bool repeated = output->has_game || output->has_replaced;
    output->writing.summary->repeated_games += repeated && age == AGE_NEW;
    output->writing.summary->new_games += !repeated && age == AGE_NEW;
    if (pending_is_replaced(output->writing.pending, age)) {
        book_game_swap(next, &output->replaced);
        output->has_replaced = true;
    } else if (output->has_game) {
        if (!join_copy(output, next, age != output->last_age, error))
            return false;
    } else {
        book_game_swap(next, &output->game);
        output->has_game = true;
    }
    output->last_age = age;
    return true;
}

// Tells of the old game that is held and of the new one, of which either may be missing.
static void tell_change(GameOutput *output, const BookGame *after) {
    const ChangeListener *changes = &output->writing.pending->options.changes;
    if (output->has_replaced && after && output->replaced.result != after->result &&
        book_game_is_short(after)) {
        output->writing.summary->new_games--; // only its digest is new
        output->writing.summary->repeated_games++;
    }
    if (output->has_replaced || after)
        changes->game(output->has_replaced ? &output->replaced : NULL, after, changes->context);
    output->has_replaced = false;
}

// An old game and then a new one of the same identity are one game that has changed.
static bool pair_change(BookGame *next, uint64_t rank, void *context, Error *error) {
    (void)error;
    GameOutput *output = context;
    if (rank == AGE_OLD || next->digest != output->key)
        tell_change(output, NULL);
    output->key = next->digest;
    if (rank == AGE_NEW) {
        tell_change(output, next);
    } else {
        book_game_swap(next, &output->replaced);
        output->has_replaced = true;
    }
    return true;
}

bool pending_write_games(PendingWriting writing, Error *error) {
    Pending *pending = writing.pending;
    const Rules *rules = &pending->info.rules;
    Copies changed = {0};
    bool tells_changes = pending->options.sync && pending->options.changes.game;
    GameOutput output = {.writing = writing, .changed = tells_changes ? &changed : NULL};
    bool ok = copies_visit(&pending->games, rules, join_game, &output, error) &&
              write_game(&output, error) &&
              copies_visit(&changed, rules, pair_change, &output, error);
    if (ok)
        tell_change(&output, NULL);
    copies_destroy(&changed);
    book_game_destroy(&output.game);
    book_game_destroy(&output.replaced);
    buffer_destroy(&output.value);
    return ok;
}
