// `jiuqi book`: picks the subcommand.
#include "jiuqi/book/book_commands.h"
#include "jiuqi/commands.h"

int command_book(int argc, char **argv) {
    static const Command COMMANDS[] = {
        {"build", command_book_build, N_("create a book from game records, or add to one")},
        {"probe", command_book_probe, N_("show what a book says about a position")},
        {"tree", command_book_tree, N_("print a book's lines from a position, or a page of them")},
        {"games", command_book_games, N_("list the games that reached a position")},
        {"info", command_book_info, N_("count what a book holds")},
        {"verify", command_book_verify, N_("check every record of a book")},
        {"export", command_book_export, N_("print a book as YAML that `book build` takes")},
        {"merge", command_book_merge, N_("join books")},
        {"expand", command_book_expand, N_("grow a book by searching its best leaves")},
        {"bench", command_book_bench, N_("time opening and probing a book")},
        {0},
    };
    return cli_dispatch("jiuqi book", N_("Builds and reads opening books."), COMMANDS, argc, argv);
}
