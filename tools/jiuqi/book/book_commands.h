// The subcommands of `jiuqi book`, and what they share.
#pragma once

#include "book/build/writer.h"
#include "book/stack.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/cli/setup.h"

int command_book_build(int argc, char **argv);
int command_book_merge(int argc, char **argv);
int command_book_expand(int argc, char **argv);
int command_book_probe(int argc, char **argv);
int command_book_tree(int argc, char **argv);
int command_book_games(int argc, char **argv);
int command_book_info(int argc, char **argv);
int command_book_verify(int argc, char **argv);
int command_book_export(int argc, char **argv);
int command_book_bench(int argc, char **argv);

#define OPTION_OUTPUT_BOOK(text)                                                                   \
    OPTION_TEXT("-o, --output", "BOOK", text, "the book to create or add to")
#define OPTION_MIN_GAMES(integer)                                                                  \
    OPTION_INT("--min-games", "N", integer, 1, INT_MAX,                                            \
               "leave out moves with fewer games and no annotation; the book remembers it")

#define OPTION_STRIP(flag)                                                                         \
    OPTION_FLAG("--strip", flag, "leave out names, notes, sources and each game's later moves")

// The options of the commands that query a book about a position.
typedef struct {
    const char *path; // only `book probe` takes several
    Setup setup;
    int ply; // -1 for all the moves
    bool json;
} BookQuery;

#define OPTIONS_BOOK_QUERY(query)                                                                  \
    OPTIONS_SETUP(&(query)->setup), OPTION_FROM_ENCODING(&(query)->setup.encoding),                \
        OPTION_PLY(&(query)->ply), OPTION_JSON(&(query)->json)

typedef bool QueryHandler(const BookStack *books, const Game *game, void *context, Error *error);
// Opens the named books, or else the default one, and sets the game up for `handle`. Returns the
// exit status.
int book_run_query(const BookQuery *query, QueryHandler *handle, void *context);

// For a book that is about to be created or added to.
bool book_check_destination(const char *path, Error *error);

// A listener that draws each stage on `progress`, which must be cleared at the end.
BookListener book_progress_listener(Progress *progress);

// Commits with a progress bar, and prints what the book holds now.
bool book_commit_and_report(BookWriter *writer, const char *path, WriteSummary *summary,
                            Error *error);
