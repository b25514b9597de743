#include "jiuqi/book/book_commands.h"

#include "base/file.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"

static bool run_query(const BookStack *books, const BookQuery *query, QueryHandler *handle,
                      void *context, Error *error) {
    Game game;
    Setup setup = query->setup;
    setup.fallback = &book_info(books->books[0])->rules;
    if (!setup_game(&setup, &game, error))
        return false;
    bool ok = query->ply <= game.ply_count ||
              error_set(error, "--ply %d: there are only %d moves", query->ply, game.ply_count);
    if (ok && query->ply >= 0)
        game_rewind(&game, query->ply);
    ok = ok && handle(books, &game, context, error);
    game_destroy(&game);
    return ok;
}

int book_run_query(const BookQuery *query, QueryHandler *handle, void *context) {
    Error error;
    BookStack books;
    bool ok = book_stack_open(&books, query->path, &error);
    if (ok && !books.books[0])
        books.books[0] = book_open(query->path, &error);
    ok = books.books[0] && run_query(&books, query, handle, context, &error);
    book_stack_close(&books);
    return ok ? EXIT_DONE : cli_fail(&error);
}

bool book_check_destination(const char *path, Error *error) {
    // The writer itself refuses a folder, and any file that is not a book.
    return file_is_folder(path) ||
           destination_check(&(Destination){.path = path, .kind = KIND_BOOK}, error);
}

static void draw_stage(const char *stage, int64_t done, int64_t total, void *context) {
    Progress *progress = context;
    if (done == 0) {
        progress_clear(progress);
        progress_init(progress, stage, total);
    }
    progress_update(progress, done, "%s", "");
}

BookListener book_progress_listener(Progress *progress) {
    progress_init(progress, "", 0);
    return (BookListener){draw_stage, progress};
}

bool book_commit_and_report(BookWriter *writer, const char *path, WriteSummary *summary,
                            Error *error) {
    Progress progress;
    BookListener listener = book_progress_listener(&progress);
    bool ok = book_writer_commit(writer, &listener, summary, error);
    progress_clear(&progress);
    if (!ok)
        return false;
    if (summary->notes_cut)
        cli_warn("the notes on a move came to more than %d bytes, and were cut there",
                 MAX_NOTE_BYTES);
    cli_note("%s: %lld position%s, %d patterns, %lld game%s (%lld new, %lld already there)", path,
             (long long)summary->positions, plural_ending(summary->positions), summary->patterns,
             (long long)summary->games, plural_ending(summary->games),
             (long long)summary->new_games, (long long)summary->repeated_games);
    if (summary->is_personal)
        cli_note("the book holds its games whole, with any names, notes and file names; to share "
                 "only moves, marks and results, "
                 "use book merge --strip or book export --strip");
    return true;
}
