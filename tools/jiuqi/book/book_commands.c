#include "jiuqi/book/book_commands.h"

#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"

bool book_check_destination(const char *path, Error *error) {
    // Opening it then refuses any file that is not a book, and nothing that a book holds is
    // dropped.
    return destination_check(&(Destination){.path = path, .kind = KIND_BOOK}, error);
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

bool book_commit_and_report(BookWriter *writer, const char *path, Error *error) {
    Progress progress;
    BookListener listener = book_progress_listener(&progress);
    WriteSummary summary;
    bool ok = book_writer_commit(writer, &listener, &summary, error);
    progress_clear(&progress);
    if (!ok)
        return false;
    if (summary.notes_cut)
        cli_warn("the notes on a move came to more than %d bytes, and were cut there",
                 MAX_NOTE_BYTES);
    cli_note("%s: %lld position%s, %d patterns, %lld game%s (%lld new, %lld already there)", path,
             (long long)summary.positions, plural_ending(summary.positions), summary.patterns,
             (long long)summary.games, plural_ending(summary.games), (long long)summary.new_games,
             (long long)summary.repeated_games);
    return true;
}
