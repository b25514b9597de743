// Writes the material's games. Sorted items arrive one by one; those with one digest are joined,
// and written when the digest changes.
#include "book/build/pending.h"

#include "base/numbers.h"

typedef struct {
    PendingWriting writing;
    Copies *changed; // by identity: the games that a sync adds, removes or changes
    uint64_t key;
    Opening game, replaced;
    bool has_game, has_replaced;
    Age last_age;
    Buffer value;
} GameOutput;

static bool count_moves(Pending *material, const Opening *opening, Error *error) {
    for (int i = 0; i < opening->game.ply_count; i++) {
        const Ply *ply = &opening->game.plies[i];
        BookMove move = {.move = ply->move,
                         .games = 1,
                         .wins = opening->result == result_won_by(ply->before.side),
                         .draws = opening->result == RESULT_DRAW,
                         .losses =
                             opening->result == result_won_by(colour_other(ply->before.side))};
        if (opening_counts(opening, i) &&
            !pending_add_move(material, &ply->before, &move, AGE_NEW, error))
            return false;
    }
    return true;
}

static bool note_changes(GameOutput *output, Error *error) {
    const Opening *before = output->has_replaced ? &output->replaced : NULL;
    const Opening *after = output->has_game ? &output->game : NULL;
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
    Opening *game = &output->game;
    output->writing.summary->games++;
    output->writing.summary->is_personal |=
        opening_has_details(game, DETAIL_COUNT) ||
        opening_length(game) > int_max(game->plies[WHITE], game->plies[BLACK]);
    buffer_clear(&output->value);
    opening_encode(game, &output->value);
    uint8_t key[DIGEST_BYTES];
    bytes_store_fixed(key, DIGEST_BYTES, output->key);
    return draft_append(output->writing.draft, TABLE_GAMES, key, DIGEST_BYTES, &output->value,
                        error) &&
           (opening_play_to(game, int_max(game->plies[WHITE], game->plies[BLACK])) ||
            error_out_of_memory(error)) &&
           count_moves(output->writing.material, game, error);
}

// Joins a copy into the game that is held. A result that stands keeps the source that gave it.
static bool join_copy(GameOutput *output, Opening *copy, bool is_newer, Error *error) {
    const ChangeListener *changes = &output->writing.material->options.changes;
    Opening *game = &output->game;
    bool disputed = opening_disputes(game, copy);
    if (disputed && changes->dispute && !changes->dispute(game, copy, changes->context, error))
        return false;
    opening_join(game, copy, is_newer && !disputed);
    return true;
}

static bool join_game(Opening *next, uint64_t rank, void *context, Error *error) {
    GameOutput *output = context;
    book_listener_tell(output->writing.listener, tr("Counting games"), output->writing.items_done++,
                       copies_count(&output->writing.material->games));
    Age age = (Age)rank;
    if (next->digest != output->key && !write_game(output, error))
        return false;
    output->key = next->digest;
    bool repeated = output->has_game || output->has_replaced;
    output->writing.summary->repeated_games += repeated && age == AGE_NEW;
    output->writing.summary->new_games += !repeated && age == AGE_NEW;
    if (pending_is_replaced(output->writing.material, age)) {
        opening_swap(next, &output->replaced);
        output->has_replaced = true;
    } else if (output->has_game) {
        if (!join_copy(output, next, age != output->last_age, error))
            return false;
    } else {
        opening_swap(next, &output->game);
        output->has_game = true;
    }
    output->last_age = age;
    return true;
}

// Tells of the old game that is held and of the new one, of which either may be missing.
static void tell_change(GameOutput *output, const Opening *after) {
    const ChangeListener *changes = &output->writing.material->options.changes;
    if (output->has_replaced && after && output->replaced.result != after->result &&
        opening_is_short(after)) {
        output->writing.summary->new_games--; // only its digest is new
        output->writing.summary->repeated_games++;
    }
    if (output->has_replaced || after)
        changes->game(output->has_replaced ? &output->replaced : NULL, after, changes->context);
    output->has_replaced = false;
}

// An old game and then a new one of the same identity are one game that has changed.
static bool pair_change(Opening *next, uint64_t rank, void *context, Error *error) {
    (void)error;
    GameOutput *output = context;
    if (rank == AGE_OLD || next->digest != output->key)
        tell_change(output, NULL);
    output->key = next->digest;
    if (rank == AGE_NEW) {
        tell_change(output, next);
    } else {
        opening_swap(next, &output->replaced);
        output->has_replaced = true;
    }
    return true;
}

bool pending_write_games(PendingWriting writing, Error *error) {
    Pending *material = writing.material;
    const Rules *rules = &material->info.rules;
    Copies changed = {0};
    bool tells_changes = material->options.sync && material->options.changes.game;
    GameOutput output = {.writing = writing, .changed = tells_changes ? &changed : NULL};
    bool ok = copies_visit(&material->games, rules, join_game, &output, error) &&
              write_game(&output, error) &&
              copies_visit(&changed, rules, pair_change, &output, error);
    if (ok)
        tell_change(&output, NULL);
    copies_destroy(&changed);
    opening_destroy(&output.game);
    opening_destroy(&output.replaced);
    buffer_destroy(&output.value);
    return ok;
}
