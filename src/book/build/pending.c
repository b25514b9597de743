#include "book/build/pending.h"

#include "book/build/redact.h"
#include "book/probe.h"
#include "book/store/key.h"
#include "book/store/walk.h"
#include "patterns/pattern_file.h"

bool pending_init(Pending *pending, Error *error) {
    *pending = (Pending){.moves = sorter_create(KEY_BYTES + 1, SORTER_RUN_BYTES, error)};
    return pending->moves && patterns_add_built_in(&pending->patterns, error);
}

void pending_destroy(Pending *pending) {
    copies_destroy(&pending->games);
    sorter_destroy(pending->moves);
    sources_destroy(&pending->sources);
    buffer_destroy(&pending->item);
}

bool pending_add_game(Pending *pending, BookGame *game, Age age, Error *error) {
    book_game_trim(game, &pending->info.rules);
    book_game_redact(game, pending->options.strip);
    return game->replay.ply_count == 0 ||
           copies_add(&pending->games, game, age, pending_is_replaced(pending, age), error);
}

bool pending_add_move(Pending *pending, const Position *position, const BookMove *move, Age age,
                      Error *error) {
    if (!book_rules_serve(&pending->info.rules, position))
        return true;
    BookKey key = book_key(position);
    BookMove image = book_move_redacted(move, pending->options.strip);
    book_move_turn(&image, key.symmetry, position->rules.size);
    Buffer *item = &pending->item;
    buffer_clear(item);
    buffer_add(item, key.bytes, KEY_BYTES);
    buffer_add_char(item, (char)age);
    buffer_add_char(item, (char)key.mirrors);
    book_move_encode(&image, item);
    return sorter_add(pending->moves, item, error);
}

typedef struct {
    Pending *pending;
    Age age;
} BookSource;

static bool take_game(BookGame *game, void *context, Error *error) {
    const BookSource *from = context;
    return pending_add_game(from->pending, game, from->age, error);
}

static bool take_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                       void *context, Error *error) {
    (void)key;
    const BookSource *from = context;
    for (int i = 0; i < entry->count; i++)
        if (!pending_add_move(from->pending, position, &entry->moves[i], from->age, error))
            return false;
    return true;
}

bool pending_add_book(Pending *pending, const Book *book, Age age, Error *error) {
    const PatternSet *patterns = race_patterns(book_race(book));
    for (int i = 0; i < patterns->count; i++)
        if (!patterns_add(&pending->patterns, &patterns->items[i], error))
            return error_prefix(error, "%s: ", book_path(book));
    BookSource from = {pending, age};
    return (pending_is_replaced(pending, age) || pending->options.strip ||
            sources_add_book(&pending->sources, book, error)) &&
           book_walk_games(book, take_game, &from, error) &&
           book_walk_annotations(book, take_entry, &from, error);
}
