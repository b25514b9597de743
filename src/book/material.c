#include "book/material.h"

#include "book/key.h"
#include "book/pattern_file.h"
#include "book/probe.h"
#include "book/walk.h"

bool material_init(Material *material, Error *error) {
    *material = (Material){.games = sorter_create(DIGEST_BYTES + 1, SORTER_RUN_BYTES, error),
                           .moves = sorter_create(KEY_BYTES + 1, SORTER_RUN_BYTES, error)};
    return material->games && material->moves && patterns_add_built_in(&material->patterns, error);
}

void material_destroy(Material *material) {
    sorter_destroy(material->games);
    sorter_destroy(material->moves);
    stumps_destroy(&material->stumps);
    buffer_destroy(&material->item);
}

static Buffer *begin_item(Material *material, const uint8_t *key, size_t key_size, Age age) {
    buffer_clear(&material->item);
    buffer_add(&material->item, key, key_size);
    buffer_add_char(&material->item, (char)age);
    return &material->item;
}

bool material_sort_game(Material *material, Sorter *sorter, uint64_t key, Age age,
                        const Opening *opening, Error *error) {
    uint8_t digest[DIGEST_BYTES];
    bytes_store_fixed(digest, DIGEST_BYTES, key);
    Buffer *item = begin_item(material, digest, DIGEST_BYTES, age);
    opening_encode(opening, item);
    return sorter_add(sorter, item, error);
}

bool material_add_game(Material *material, Opening *opening, Age age, Error *error) {
    opening_trim(opening, &material->info.rules);
    if (opening->game.ply_count == 0)
        return true;
    return (material_is_replaced(material, age) ||
            stumps_note(&material->stumps, opening, error)) &&
           material_sort_game(material, material->games, opening->digest, age, opening, error);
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
