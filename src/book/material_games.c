// Writes the material's games. Sorted items arrive one by one; those with one digest are joined,
// and written when the digest changes.
#include "book/material.h"

#include "base/numbers.h"

typedef struct {
    MaterialWriting writing;
    Sorter *next_pass;
    Sorter *changed; // by identity: the games that a sync adds, removes or changes
    uint64_t key;
    Opening game, replaced, next;
    bool has_game, has_replaced;
    Age last_age;
    Buffer value;
} GameOutput;

// Reads an item into `next`.
static bool read_item(GameOutput *output, Bytes item, Age *age, Error *error) {
    const uint8_t *key = bytes_take(&item, DIGEST_BYTES + 1);
    *age = (Age)key[DIGEST_BYTES];
    return opening_read(&output->next, &output->writing.material->info.rules, key, item) ||
           error_out_of_memory(error);
}

static void take_next(GameOutput *output, Opening *into) {
    Opening spare = *into;
    *into = output->next;
    output->next = spare;
}

static bool offer_to_stumps(Bytes item, void *context, Error *error) {
    GameOutput *output = context;
    Material *material = output->writing.material;
    Age age;
    if (!read_item(output, item, &age, error))
        return false;
    if (!material_is_replaced(material, age))
        stumps_offer(&material->stumps, &output->next);
    return material_sort_game(material, output->next_pass, output->next.digest, age, &output->next,
                              error);
}

static bool give_whole_digest(Bytes item, void *context, Error *error) {
    GameOutput *output = context;
    Material *material = output->writing.material;
    Age age;
    return read_item(output, item, &age, error) &&
           material_sort_game(material, output->next_pass,
                              stumps_digest(&material->stumps, output->next.digest), age,
                              &output->next, error);
}

// Passes the games through `visit`, which sorts them afresh.
static bool sort_again(GameOutput *output, ItemVisitor *visit, Error *error) {
    output->next_pass = sorter_create(DIGEST_BYTES + 1, SORTER_RUN_BYTES, error);
    bool ok =
        output->next_pass && sorter_drain(output->writing.material->games, visit, output, error);
    sorter_destroy(output->writing.material->games);
    output->writing.material->games = output->next_pass;
    return ok;
}

static bool count_moves(Material *material, const Opening *opening, Error *error) {
    for (int i = 0; i < opening->game.ply_count; i++) {
        const Ply *ply = &opening->game.plies[i];
        BookMove move = {.move = ply->move,
                         .games = 1,
                         .wins = opening->result == result_won_by(ply->before.side),
                         .draws = opening->result == RESULT_DRAW,
                         .losses =
                             opening->result == result_won_by(colour_other(ply->before.side))};
        if (opening_counts(opening, i) &&
            !material_add_move(material, &ply->before, &move, AGE_NEW, error))
            return false;
    }
    return true;
}

static bool note_change(GameOutput *output, const Opening *opening, Age age, uint64_t identity,
                        Error *error) {
    return material_sort_game(output->writing.material, output->changed, identity, age, opening,
                              error);
}

static bool note_changes(GameOutput *output, Error *error) {
    const Opening *before = output->has_replaced ? &output->replaced : NULL;
    const Opening *after = output->has_game ? &output->game : NULL;
    if ((!before && !after) || (before && after && !changes_in_game(before, after)))
        return true;
    uint64_t identity = changes_game_identity(after ? after : before);
    return (!before || note_change(output, before, AGE_OLD, identity, error)) &&
           (!after || note_change(output, after, AGE_NEW, identity, error));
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

// Joins `next` into the game that is held. A result that stands keeps the source that gave it.
static bool join_copy(GameOutput *output, bool is_newer, Error *error) {
    const ChangeListener *changes = &output->writing.material->options.changes;
    Opening *game = &output->game, *copy = &output->next;
    bool disputed =
        game->result != RESULT_NONE && copy->result != RESULT_NONE && game->result != copy->result;
    if (disputed && changes->dispute && !changes->dispute(game, copy, changes->context, error))
        return false;
    opening_join(game, copy, is_newer && !disputed);
    return true;
}

static bool join_game(Bytes item, void *context, Error *error) {
    GameOutput *output = context;
    book_listener_tell(output->writing.listener, tr("Counting games"), output->writing.items_done++,
                       sorter_count(output->writing.material->games));
    Age age;
    if (!read_item(output, item, &age, error) ||
        (output->next.digest != output->key && !write_game(output, error)))
        return false;
    output->key = output->next.digest;
    bool repeated = output->has_game || output->has_replaced;
    output->writing.summary->repeated_games += repeated && age == AGE_NEW;
    output->writing.summary->new_games += !repeated && age == AGE_NEW;
    if (material_is_replaced(output->writing.material, age)) {
        take_next(output, &output->replaced);
        output->has_replaced = true;
    } else if (output->has_game) {
        if (!join_copy(output, age != output->last_age, error))
            return false;
    } else {
        take_next(output, &output->game);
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
static bool pair_change(Bytes item, void *context, Error *error) {
    GameOutput *output = context;
    Age age;
    if (!read_item(output, item, &age, error))
        return false;
    if (age == AGE_OLD || output->next.digest != output->key)
        tell_change(output, NULL);
    output->key = output->next.digest;
    if (age == AGE_NEW) {
        tell_change(output, &output->next);
    } else {
        take_next(output, &output->replaced);
        output->has_replaced = true;
    }
    return true;
}

static bool write_games(GameOutput *output, Error *error) {
    Material *material = output->writing.material;
    if (material->stumps.count > 0 && !(sort_again(output, offer_to_stumps, error) &&
                                        sort_again(output, give_whole_digest, error)))
        return false;
    if (material->options.sync && material->options.changes.game) {
        output->changed = sorter_create(DIGEST_BYTES + 1, SORTER_RUN_BYTES / 4, error);
        if (!output->changed)
            return false;
    }
    if (!sorter_drain(material->games, join_game, output, error) || !write_game(output, error) ||
        (output->changed && !sorter_drain(output->changed, pair_change, output, error)))
        return false;
    tell_change(output, NULL);
    return true;
}

bool material_write_games(MaterialWriting writing, Error *error) {
    GameOutput output = {.writing = writing};
    bool ok = write_games(&output, error);
    sorter_destroy(output.changed);
    opening_destroy(&output.game);
    opening_destroy(&output.replaced);
    opening_destroy(&output.next);
    buffer_destroy(&output.value);
    return ok;
}
