#include "book/build/writer.h"

#include "base/file_write.h"
#include "book/build/pending.h"
#include "patterns/pattern_file.h"

#include <stdlib.h>
#include <string.h>

// Tries the path now, so that a long build does not fail at its end. An old book gives its rules.
static bool check_destination(BookWriter *writer, Error *error) {
    const char *path = buffer_text(&writer->path);
    if (!*path || strcmp(path, "-") == 0)
        return error_set(error, "a book needs the name of a file");
    Book *old;
    if (!book_open_if_there(path, &old, error))
        return false;
    bool ok = !old || book_writer_admit(writer, &book_info(old)->rules, error);
    writer->info.assumes_default_rules = old && book_info(old)->assumes_default_rules;
    book_close(old);
    Replacement trial = {0};
    ok = ok && replacement_begin(&trial, path, error);
    replacement_abandon(&trial);
    return ok;
}

BookWriter *book_writer_create(const char *path, Error *error) {
    BookWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        error_out_of_memory(error);
        return NULL;
    }
    buffer_add_text(&writer->path, path);
    writer->moves = sorter_create(KEY_BYTES + 1, SORTER_RUN_BYTES, error);
    if (writer->moves && buffer_check(&writer->path, error) &&
        patterns_add_built_in(&writer->patterns, error) && check_destination(writer, error))
        return writer;
    book_writer_destroy(writer);
    return NULL;
}

void book_writer_destroy(BookWriter *writer) {
    if (!writer)
        return;
    copies_destroy(&writer->games);
    sorter_destroy(writer->moves);
    sources_destroy(&writer->sources);
    buffer_destroy(&writer->item);
    buffer_destroy(&writer->path);
    free(writer);
}

const Rules *book_writer_rules(const BookWriter *writer) {
    return writer->has_rules ? &writer->info.rules : NULL;
}

bool book_writer_admit(BookWriter *writer, const Rules *rules, Error *error) {
    if (!writer->has_rules)
        writer->info.rules = *rules;
    writer->has_rules = true;
    int size = writer->info.rules.size;
    return rules->size == size ||
           error_set(error, "the board size is %dx%d, but the book's is %dx%d", rules->size,
                     rules->size, size, size);
}

Rules book_writer_assumed_rules(const BookWriter *writer) {
    return writer->has_rules && !writer->info.assumes_default_rules ? writer->info.rules
                                                                    : rules_default();
}

void book_writer_assume_default_rules(BookWriter *writer) {
    writer->info.assumes_default_rules = true;
}

void book_writer_set_options(BookWriter *writer, const WriteOptions *options) {
    writer->options = *options;
}

void book_writer_set_least_games(BookWriter *writer, int least_games) {
    writer->info.least_games = least_games;
}

PatternSet *book_writer_patterns(BookWriter *writer) {
    return &writer->patterns;
}

SourceList *book_writer_sources(BookWriter *writer) {
    return &writer->sources;
}

static bool add_game(BookWriter *writer, BookGame *game, Age age, Error *error) {
    book_game_trim(game, &writer->info.rules);
    book_game_redact(game, writer->options.strip);
    return game->replay.ply_count == 0 ||
           copies_add(&writer->games, game, age, pending_is_replaced(writer, age), error);
}

bool pending_add_move(BookWriter *writer, const Position *position, const BookMove *move, Age age,
                      Error *error) {
    if (!book_rules_serve(&writer->info.rules, position))
        return true;
    BookKey key = book_key_cached(&writer->keys, position);
    BookMove image = book_move_redacted(move, writer->options.strip);
    book_move_turn(&image, key.symmetry, position->rules.size);
    Buffer *item = &writer->item;
    buffer_clear(item);
    buffer_add(item, key.bytes, KEY_BYTES);
    buffer_add_char(item, (char)age);
    buffer_add_char(item, (char)key.mirrors);
    book_move_encode(&image, item);
    return sorter_add(writer->moves, item, error);
}

typedef struct {
    BookWriter *writer;
    Age age;
} BookCopying;

static bool take_game(BookGame *game, void *context, Error *error) {
    const BookCopying *copying = context;
    BookWriter *writer = copying->writer;
    return writer->keeps_entries ? copies_add(&writer->games, game, AGE_OLD, false, error)
                                 : add_game(writer, game, copying->age, error);
}

static bool take_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                       void *context, Error *error) {
    (void)key;
    const BookCopying *copying = context;
    for (int i = 0; i < entry->count; i++)
        if (!pending_add_move(copying->writer, position, &entry->moves[i], copying->age, error))
            return false;
    return true;
}

bool pending_add_book(BookWriter *writer, const Book *book, Age age, Error *error) {
    const PatternSet *patterns = race_patterns(book_race(book));
    for (int i = 0; i < patterns->count; i++)
        if (!patterns_add(&writer->patterns, &patterns->items[i], error))
            return error_prefix(error, "%s: ", book_path(book));
    BookCopying copying = {writer, age};
    return (pending_is_replaced(writer, age) || writer->options.strip ||
            book_read_sources(book, &writer->sources, error)) &&
           book_walk_games(book, writer->keeps_entries ? REPLAY_NONE : REPLAY_COUNTED, take_game,
                           &copying, error) &&
           (writer->keeps_entries || book_walk_annotations(book, take_entry, &copying, error));
}

bool book_writer_add_game(BookWriter *writer, BookGame *game, Error *error) {
    return book_writer_admit(writer, &game->replay.position.rules, error) &&
           add_game(writer, game, AGE_NEW, error);
}

bool book_writer_annotate(BookWriter *writer, const Position *position, const BookMove *move,
                          Error *error) {
    BookMove annotation = *move;
    annotation.games = annotation.wins = annotation.draws = annotation.losses = 0;
    if (!book_move_is_annotated(&annotation))
        return true;
    return book_writer_admit(writer, &position->rules, error) &&
           pending_add_move(writer, position, &annotation, AGE_NEW, error);
}

bool book_writer_add_book(BookWriter *writer, const Book *book, Error *error) {
    if (!book_writer_admit(writer, &book_info(book)->rules, error))
        return error_prefix(error, "%s: ", book_path(book));
    return pending_add_book(writer, book, AGE_NEW, error);
}
