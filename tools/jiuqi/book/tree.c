// `jiuqi book tree`: a book's lines from a position, as text, JSON or a page to print.
#include "base/file.h"
#include "base/text.h"
#include "book/book_json.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/book/handout.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"
#include "rules/fen.h"

typedef struct {
    BookQuery query;
    LinesWanted wanted;
    const char *html, *title;
} TreeRequest;

static void print_move(const RootedLines *rooted, int index, const char *prefix) {
    const LineMove *item = &rooted->lines->moves[index];
    Buffer text = {0};
    line_text_add_move(&text, rooted, index);
    printf("%s%s%s%s%s", prefix, cli_style(stdout, STYLE_BOLD), buffer_text(&text),
           item->move.ground == GROUND_NONE ? "" : " *", cli_style(stdout, STYLE_PLAIN));
    buffer_clear(&text);
    line_text_add_facts(&text, rooted, index);
    if (item->move.note) {
        buffer_add_text(&text, text.length ? "  {" : "{");
        text_add_printable(&text, item->move.note);
        buffer_add_char(&text, '}');
    }
    if (item->transposes != NO_LINE_MOVE) {
        buffer_printf(&text, "%s%s", text.length ? "  " : "", tr("-> as after "));
        line_text_add_path(&text, rooted, item->transposes);
    }
    printf("%s%s\n", text.length ? "  " : "", buffer_text(&text));
    buffer_destroy(&text);
}

// A line moves to the right only where it forks, so that long ones stay on the screen.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_LINE_PLIES
static void print_branches(const RootedLines *rooted, int first, int end, Buffer *indent) {
    const LineMove *moves = rooted->lines->moves;
    size_t length = indent->length;
    for (int i = first; i < end; i = moves[i].end) {
        bool forks = moves[first].end < end;
        if (forks)
            buffer_add_text(indent, "+- ");
        print_move(rooted, i, buffer_text(indent));
        buffer_truncate(indent, length);
        if (forks)
            buffer_add_text(indent, moves[i].end < end ? "|  " : "   ");
        print_branches(rooted, i + 1, moves[i].end, indent);
        buffer_truncate(indent, length);
    }
}

static void print_text(const RootedLines *rooted) {
    if (rooted->lines->count == 0) {
        puts(tr("The book has no moves here."));
        return;
    }
    Buffer indent = {0};
    print_branches(rooted, 0, rooted->lines->count, &indent);
    buffer_destroy(&indent);
    printf("%s%s%s\n", cli_style(stdout, STYLE_DIM),
           tr("* may be played without a search. Figures are for the side that makes the move."),
           cli_style(stdout, STYLE_PLAIN));
}

static bool write_html(const RootedLines *rooted, const TreeRequest *request, const char *book,
                       Error *error) {
    Destination output = {.path = request->html, .inputs = &book, .input_count = 1};
    Buffer page = {0};
    bool ok =
        handout_add(&page, rooted, request->title ? request->title : file_base_name(book), error) &&
        destination_write(&output, page.data, page.length, error);
    buffer_destroy(&page);
    return ok;
}

static bool print_json(const Book *book, const Position *root, const LinesWanted *wanted,
                       Error *error) {
    Buffer moves = {0};
    bool ok = book_lines_add_json(&moves, book, root, wanted, error);
    if (ok)
        printf("{\"fen\": \"%s\", \"moves\": %s}\n", fen_text(root).text, moves.data);
    buffer_destroy(&moves);
    return ok;
}

static bool show_lines(const BookStack *books, const Game *game, void *context, Error *error) {
    const Book *book = books->books[0];
    const TreeRequest *request = context;
    if (request->query.json)
        return print_json(book, &game->position, &request->wanted, error);
    BookLines lines;
    RootedLines rooted = {&lines, game};
    bool ok = book_lines_find(&lines, book, &game->position, &request->wanted, error) &&
              book_lines_turn_as_written(&lines, error);
    if (ok && request->html)
        ok = write_html(&rooted, request, book_path(book), error);
    else if (ok)
        print_text(&rooted);
    book_lines_destroy(&lines);
    return ok;
}

int command_book_tree(int argc, char **argv) {
    TreeRequest request = {.query.ply = -1};
    const Option options[] = {
        OPTION_BOOK(&request.query.path),
        OPTIONS_BOOK_QUERY(&request.query),
        OPTION_INT("--depth", "N", &request.wanted.plies, 1, MAX_LINE_PLIES,
                   "follow the lines for N plies (default 6; with --html, to their ends)"),
        OPTION_INT("--min-games", "N", &request.wanted.least_games, 1, INT_MAX,
                   "leave out moves with fewer games and no annotation"),
        OPTION_TEXT("--html", "FILE", &request.html,
                    "write one page to print, with diagrams and notes"),
        OPTION_TEXT("--title", "TEXT", &request.title, "the heading of that page"),
        {0}};
    const Usage usage = {
        .command = "book tree",
        .about =
            N_("Prints a book's lines from a position, best first, with results, marks and notes."),
        .options = options,
        .examples = "jiuqi book tree --book team.book --moves \"g7 h8\" --depth 4\n"
                    "jiuqi book tree --book white.book --html white.html --lang zh"};
    cli_parse(&usage, argc, argv);
    if (request.html && request.query.json)
        return cli_usage_error(&usage, "choose either --html or --json");
    if (request.title && !request.html)
        return cli_usage_error(&usage, "--title is for the page that --html writes");
    if (request.wanted.plies == 0)
        request.wanted.plies = request.html ? MAX_LINE_PLIES : DEFAULT_LINE_PLIES;
    request.wanted.once = !request.query.json;
    return book_run_query(&request.query, show_lines, &request);
}
