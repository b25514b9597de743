// An item to be sorted is its record's key, its Age, and then its contents.
#include "book/material.h"

#include "book/key.h"
#include "book/pattern_file.h"
#include "book/probe.h"
#include "book/walk.h"

#include <string.h>

bool material_init(Material *material, Error *error) {
    *material = (Material){.games = sorter_create(DIGEST_BYTES + 1, SORTER_RUN_BYTES, error),
                           .moves = sorter_create(KEY_BYTES + 1, SORTER_RUN_BYTES, error)};
    return material->games && material->moves && patterns_add_built_in(&material->patterns, error);
}

void material_destroy(Material *material) {
    sorter_destroy(material->games);
    sorter_destroy(material->moves);
    buffer_destroy(&material->item);
}

static Buffer *begin_item(Material *material, const uint8_t *key, size_t key_size, Age age) {
    buffer_clear(&material->item);
    buffer_add(&material->item, key, key_size);
    buffer_add_char(&material->item, (char)age);
    return &material->item;
}

bool material_add_game(Material *material, Opening *opening, Age age, Error *error) {
    opening_trim(opening, &material->info.rules);
    if (opening->game.ply_count == 0)
        return true;
    uint8_t digest[DIGEST_BYTES];
    bytes_store_fixed(digest, DIGEST_BYTES, opening->digest);
    Buffer *item = begin_item(material, digest, DIGEST_BYTES, age);
    opening_encode(opening, item);
    return sorter_add(material->games, item, error);
}

bool material_add_move(Material *material, const Position *position, const BookMove *move, Age age,
                       Error *error) {
    if (!book_rules_serve(&material->info.rules, position))
        return true;
    BookKey key = book_key(position);
    BookMove image = *move;
    image.move = symmetry_move(key.symmetry, position->rules.size, &move->move);
    Buffer *item = begin_item(material, key.bytes, KEY_BYTES, age);
    buffer_add_char(item, (char)key.mirrors);
    book_move_encode(&image, item);
    return sorter_add(material->moves, item, error);
}

typedef struct {
    Material *material;
    Age age;
} Intake;

static bool take_game(Opening *opening, void *context, Error *error) {
    const Intake *intake = context;
    return material_add_game(intake->material, opening, intake->age, error);
}

static bool take_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                       void *context, Error *error) {
    (void)key;
    const Intake *intake = context;
    for (int i = 0; i < entry->count; i++)
        if (!material_add_move(intake->material, position, &entry->moves[i], intake->age, error))
            return false;
    return true;
}

bool material_add_book(Material *material, const Book *book, Age age, Error *error) {
    const PatternSet *patterns = race_patterns(book_race(book));
    for (int i = 0; i < patterns->count; i++)
        if (!patterns_add(&material->patterns, &patterns->items[i], error))
            return error_prefix(error, "%s: ", book_path(book));
    Intake intake = {material, age};
    return book_walk_games(book, take_game, &intake, error) &&
           book_walk_annotations(book, take_entry, &intake, error);
}

// Sorted items arrive one by one. Those with one key are joined, and written when the key changes.
typedef struct {
    Material *material;
    BookDraft *draft;
    const BookListener *listener;
    WriteSummary *summary;
    int64_t items_done;
    bool holding; // an item that is not yet written
    uint8_t key[KEY_BYTES];
    Opening game, next_game;
    BookEntry entry, next_entry;
    Buffer value;
} Output;

static void report(Output *output, const char *stage, const Sorter *sorter) {
    book_listener_tell(output->listener, stage, output->items_done++, sorter_count(sorter));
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

static bool write_game(Output *output, Error *error) {
    if (!output->holding)
        return true;
    output->holding = false;
    output->summary->games++;
    buffer_clear(&output->value);
    opening_encode(&output->game, &output->value);
    return draft_append(output->draft, TABLE_GAMES, output->key, DIGEST_BYTES, &output->value,
                        error) &&
           count_moves(output->material, &output->game, error);
}

static bool join_game(Bytes item, void *context, Error *error) {
    Output *output = context;
    report(output, "Counting games", output->material->games);
    const uint8_t *key = bytes_take(&item, DIGEST_BYTES + 1);
    bool repeated = output->holding && memcmp(key, output->key, DIGEST_BYTES) == 0;
    if (!repeated && !write_game(output, error))
        return false;
    if (!opening_decode(repeated ? &output->next_game : &output->game,
                        &output->material->info.rules, key, item))
        return error_out_of_memory(error);
    if (repeated)
        opening_join(&output->game, &output->next_game);
    output->summary->repeated_games += repeated;
    output->summary->new_games += !repeated && key[DIGEST_BYTES] == AGE_NEW;
    memcpy(output->key, key, DIGEST_BYTES);
    output->holding = true;
    return true;
}

static bool write_entry(Output *output, Error *error) {
    buffer_clear(&output->value);
    for (int i = 0; i < output->entry.count; i++) {
        const BookMove *move = &output->entry.moves[i];
        if (move->games >= output->material->info.least_games || book_move_is_annotated(move))
            book_move_encode(move, &output->value);
    }
    entry_clear(&output->entry);
    if (output->value.length == 0)
        return buffer_check(&output->value, error);
    output->summary->positions++;
    return draft_append(output->draft, TABLE_POSITIONS, output->key, KEY_BYTES, &output->value,
                        error);
}

static bool join_move(Bytes item, void *context, Error *error) {
    Output *output = context;
    report(output, "Writing positions", output->material->moves);
    const uint8_t *key = bytes_take(&item, KEY_BYTES + 1);
    unsigned mirrors = *bytes_take(&item, 1);
    if (memcmp(key, output->key, KEY_BYTES) != 0 && !write_entry(output, error))
        return false;
    memcpy(output->key, key, KEY_BYTES);
    if (!entry_decode(&output->next_entry, item))
        return error_out_of_memory(error);
    return entry_merge(&output->entry, output->next_entry.moves, mirrors,
                       output->material->info.rules.size, &output->summary->notes_cut, error);
}

static bool write_small_table(Output *output, BookTable table, Error *error) {
    buffer_clear(&output->value);
    if (table == TABLE_META)
        meta_encode(&output->material->info, &output->value);
    else
        patterns_encode(&output->material->patterns, &output->value);
    return draft_append(output->draft, table, table_name(table), strlen(table_name(table)),
                        &output->value, error);
}

bool material_write(Material *material, BookDraft *draft, const BookListener *listener,
                    WriteSummary *summary, Error *error) {
    *summary = (WriteSummary){.patterns = material->patterns.count};
    Output output = {
        .material = material, .draft = draft, .listener = listener, .summary = summary};
    bool ok = write_small_table(&output, TABLE_META, error) &&
              write_small_table(&output, TABLE_PATTERNS, error) &&
              sorter_drain(material->games, join_game, &output, error) &&
              write_game(&output, error);
    output.items_done = 0;
    ok = ok && sorter_drain(material->moves, join_move, &output, error) &&
         write_entry(&output, error);
    opening_destroy(&output.game);
    opening_destroy(&output.next_game);
    entry_destroy(&output.entry);
    entry_destroy(&output.next_entry);
    buffer_destroy(&output.value);
    return ok;
}
