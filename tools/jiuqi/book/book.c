// `jiuqi book`: picks the subcommand.
#include "jiuqi/book/book_commands.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/commands.h"

int command_book(int argc, char **argv) {
    static const Command COMMANDS[] = {
        {"build", command_book_build, "create a book from game records, or add to one"},
        {"probe", command_book_probe, "show what a book says about a position"},
        {"info", command_book_info, "count what a book holds"},
        {"verify", command_book_verify, "check every record of a book"},
        {"export", command_book_export, "print a book as YAML that `book build` takes"},
        {"merge", command_book_merge, "join books"},
        {"expand", command_book_expand, "grow a book by searching its best leaves"},
        {"bench", command_book_bench, "time opening and probing a book"},
        {0},
    };
    return cli_dispatch("jiuqi book", "Builds and reads opening books.", COMMANDS, argc, argv);
}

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
