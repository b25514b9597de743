#include "book/build/writer.h"

#include "book/build/pending.h"

#include <stdlib.h>
#include <string.h>

struct BookWriter {
    Buffer path;
    bool has_rules;
    Pending pending; // whose least games are 0 until they are set
};

static bool check_place(BookWriter *writer, Error *error) {
    const char *path = buffer_text(&writer->path);
    if (!*path || strcmp(path, "-") == 0)
        return error_set(error, "a book needs the name of a file");
    Book *old;
    if (!book_open_if_there(path, &old, error))
        return false;
    bool ok = !old || book_writer_admit(writer, &book_info(old)->rules, error);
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
    if (buffer_check(&writer->path, error) && pending_init(&writer->pending, error) &&
        check_place(writer, error))
        return writer;
    book_writer_destroy(writer);
    return NULL;
}

void book_writer_destroy(BookWriter *writer) {
    if (!writer)
        return;
    pending_destroy(&writer->pending);
    buffer_destroy(&writer->path);
    free(writer);
}

const Rules *book_writer_rules(const BookWriter *writer) {
    return writer->has_rules ? &writer->pending.info.rules : NULL;
}

bool book_writer_admit(BookWriter *writer, const Rules *rules, Error *error) {
    if (!writer->has_rules)
        writer->pending.info.rules = *rules;
    writer->has_rules = true;
    int size = writer->pending.info.rules.size;
    return rules->size == size ||
           error_set(error, "the board size is %dx%d, but the book's is %dx%d", rules->size,
                     rules->size, size, size);
}

void book_writer_set_options(BookWriter *writer, const WriteOptions *options) {
    writer->pending.options = *options;
}

void book_writer_set_least_games(BookWriter *writer, int least_games) {
    writer->pending.info.least_games = least_games;
}

PatternSet *book_writer_patterns(BookWriter *writer) {
    return &writer->pending.patterns;
}

SourceList *book_writer_sources(BookWriter *writer) {
    return &writer->pending.sources;
}

bool book_writer_add_game(BookWriter *writer, BookGame *game, Error *error) {
    return book_writer_admit(writer, &game->replay.position.rules, error) &&
           pending_add_game(&writer->pending, game, AGE_NEW, error);
}

bool book_writer_annotate(BookWriter *writer, const Position *position, const BookMove *move,
                          Error *error) {
    BookMove annotation = *move;
    annotation.games = annotation.wins = annotation.draws = annotation.losses = 0;
    if (!book_move_is_annotated(&annotation))
        return true;
    return book_writer_admit(writer, &position->rules, error) &&
           pending_add_move(&writer->pending, position, &annotation, AGE_NEW, error);
}

bool book_writer_add_book(BookWriter *writer, const Book *book, Error *error) {
    if (!book_writer_admit(writer, &book_info(book)->rules, error))
        return error_prefix(error, "%s: ", book_path(book));
    return pending_add_book(&writer->pending, book, AGE_NEW, error);
}

// Takes in what the file holds now, which another writer may have changed.
static bool add_old_contents(BookWriter *writer, Error *error) {
    Book *old;
    if (!book_open_if_there(buffer_text(&writer->path), &old, error))
        return false;
    BookInfo *info = &writer->pending.info;
    const BookInfo before =
        old ? *book_info(old) : (BookInfo){.rules = rules_default(), .least_games = 1};
    if (!writer->has_rules)
        info->rules = before.rules;
    if (info->least_games == 0)
        info->least_games = before.least_games;
    if (!old)
        return true;
    bool ok = (rules_equal(&info->rules, &before.rules) ||
               error_set(error, "%s: another process has just made this a book for other rules",
                         book_path(old))) &&
              pending_add_book(&writer->pending, old, AGE_OLD, error);
    book_close(old);
    return ok;
}

bool book_writer_commit(BookWriter *writer, const BookListener *listener, WriteSummary *summary,
                        Error *error) {
    const char *path = buffer_text(&writer->path);
    FileLock lock;
    if (!file_lock(&lock, path, LOCK_TO_REPLACE, error))
        return false;
    BookDraft draft = {0};
    const ChangeListener *changes = &writer->pending.options.changes;
    bool ok = add_old_contents(writer, error) && draft_begin(&draft, path, error) &&
              pending_write(&writer->pending, &draft, listener, summary, error) &&
              (!changes->approve || changes->approve(changes->context, error)) &&
              (writer->pending.options.dry_run || draft_publish(&draft, error));
    draft_destroy(&draft);
    file_unlock(&lock);
    return ok;
}
