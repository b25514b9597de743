#include "book/books.h"

#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { MAX_OPEN_BOOKS = 64 };

// Each test has a process of its own.
static Book *open_books[MAX_OPEN_BOOKS];
static int open_book_count;

Run succeeded(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run;
}

const Book *open_book(const char *name) {
    Error error;
    Book *book = book_open(temp_path(name), &error);
    cr_assert_not_null(book, "%s", error.message);
    cr_assert_lt(open_book_count, MAX_OPEN_BOOKS);
    open_books[open_book_count++] = book;
    return book;
}

const BookEntry *probe_position(const Book *book, const Position *position) {
    BookEntry *entry = test_keep(calloc(1, sizeof *entry));
    cr_assert(book_probe(book, position, entry));
    for (int i = 0; i < entry->count; i++) {
        if (entry->moves[i].note)
            test_keep(entry->moves[i].note);
        for (int view = 0; view < VIEW_COUNT; view++)
            if (entry->moves[i].notes.by_view[view])
                test_keep(entry->moves[i].notes.by_view[view]);
        if (entry->moves[i].origin)
            test_keep(entry->moves[i].origin);
    }
    if (entry->moves)
        test_keep(entry->moves);
    return entry;
}

const BookEntry *probe_after(const Book *book, const char *moves) {
    Game game = test_game(&book_info(book)->rules, moves);
    const BookEntry *entry = probe_position(book, &game.position);
    game_destroy(&game);
    return entry;
}

const BookMove *listed(const BookEntry *entry, const char *move) {
    for (int i = 0; i < entry->count; i++)
        if (strcmp(move_text(&entry->moves[i].move).text, move) == 0)
            return &entry->moves[i];
    cr_assert_fail("%s is not among the book's %d moves", move, entry->count);
    return NULL;
}

const char *games_with(const char *moves, const char *result, int count) {
    Buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "---\nevent: round %d\nresult: %s\nmoves: %s\n", i, result, moves);
    return test_keep(text.data);
}

const char *random_openings(uint64_t seed, int count, int plies) {
    Buffer text = {0};
    Rules rules = rules_default();
    for (int i = 0; i < count; i++) {
        Random random = random_stream(seed, (uint64_t)i);
        Position position;
        position_init(&position, &rules);
        for (int ply = 0; ply < plies; ply++) {
            Move move = move_random(&position, &random);
            position_play(&position, &move, NULL);
            buffer_printf(&text, "%s%c", move_text(&move).text, ply + 1 < plies ? ' ' : '\n');
        }
    }
    return test_keep(text.data);
}

const char *exported(const char *name) {
    return BOOK("export", "--book", name).out;
}

int64_t games_in(const char *name) {
    return book_info(open_book(name))->games;
}
