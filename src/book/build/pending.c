#include "book/build/pending.h"

#include "book/build/redact.h"
#include "book/probe.h"
#include "book/store/key.h"
#include "book/store/walk.h"
#include "patterns/pattern_file.h"

bool pending_init(Pending *material, Error *error) {
    *material = (Pending){.moves = sorter_create(KEY_BYTES + 1, SORTER_RUN_BYTES, error)};
    return material->moves && patterns_add_built_in(&material->patterns, error);
}

void pending_destroy(Pending *material) {
    copies_destroy(&material->games);
    sorter_destroy(material->moves);
    sources_destroy(&material->sources);
    buffer_destroy(&material->item);
}

bool pending_add_game(Pending *material, Opening *opening, Age age, Error *error) {
    opening_trim(opening, &material->info.rules);
    opening_redact(opening, material->options.strip);
    return opening->game.ply_count == 0 ||
           copies_add(&material->games, opening, age, pending_is_replaced(material, age), error);
}

bool pending_add_move(Pending *material, const Position *position, const BookMove *move, Age age,
                      Error *error) {
    if (!book_rules_serve(&material->info.rules, position))
        return true;
    BookKey key = book_key(position);
    BookMove image = book_move_redacted(move, material->options.strip);
    book_move_turn(&image, key.symmetry, position->rules.size);
    Buffer *item = &material->item;
    buffer_clear(item);
    buffer_add(item, key.bytes, KEY_BYTES);
    buffer_add_char(item, (char)age);
    buffer_add_char(item, (char)key.mirrors);
    book_move_encode(&image, item);
    return sorter_add(material->moves, item, error);
}

typedef struct {
    Pending *material;
    Age age;
} Intake;

static bool take_game(Opening *opening, void *context, Error *error) {
    const Intake *intake = context;
    return pending_add_game(intake->material, opening, intake->age, error);
}

static bool take_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                       void *context, Error *error) {
    (void)key;
    const Intake *intake = context;
    for (int i = 0; i < entry->count; i++)
        if (!pending_add_move(intake->material, position, &entry->moves[i], intake->age, error))
            return false;
    return true;
}

bool pending_add_book(Pending *material, const Book *book, Age age, Error *error) {
    const PatternSet *patterns = race_patterns(book_race(book));
    for (int i = 0; i < patterns->count; i++)
        if (!patterns_add(&material->patterns, &patterns->items[i], error))
            return error_prefix(error, "%s: ", book_path(book));
    Intake intake = {material, age};
    return (pending_is_replaced(material, age) || material->options.strip ||
            sources_add_book(&material->sources, book, error)) &&
           book_walk_games(book, take_game, &intake, error) &&
           book_walk_annotations(book, take_entry, &intake, error);
}
