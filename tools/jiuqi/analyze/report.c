// The analysis of a position as text: the board, the best lines and the book.
#include "app/wording.h"
#include "base/numbers.h"
#include "base/text.h"
#include "book/probe.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/book/book_text.h"
#include "jiuqi/cli/board_view.h"
#include "jiuqi/cli/output.h"
#include "os/terminal.h"
#include "rules/fen.h"

#include <string.h>

enum { LETTERED_LINES = 9, SCORE_COLUMNS = 20 };

static const char *const LETTERS[LETTERED_LINES] = {"A", "B", "C", "D", "E", "F", "G", "H", "I"};

static void add_panel(Buffer *out, const Analysis *analysis) {
    const Position *position = &analysis->position;
    buffer_printf(out, tr("\nAfter ply %d, in the %s\n"), analysis->ply,
                  position->phase == PHASE_LAYOUT ? tr("layout") : tr("battle"));
    if (analysis->outcome.result == RESULT_NONE)
        buffer_printf(out, tr("%s to move\n"), wording_side(position->side));
    buffer_add_char(out, '\n');
    bool stones = terminal_wants_colour(stdout);
    for (Colour side = WHITE; side <= BLACK; side++)
        buffer_printf(out, tr("%s%s: %d%s\n"),
                      stones          ? ""
                      : side == WHITE ? "O "
                                      : "X ",
                      wording_side(side), position->count[side],
                      position_flies(position, side) ? tr(", flies") : "");
    if (analysis->heat_count)
        buffer_add_text(out, tr("\nThe better placements,\nfrom 1 up to 9\n"));
}

static void print_board(const Game *game, const Analysis *analysis) {
    static const char *const DIGITS[] = {".", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *marks[POINT_LIMIT] = {0};
    for (int i = 0; i < analysis->heat_count; i++)
        marks[analysis->heat[i].point] = DIGITS[(int)(analysis->heat[i].heat * 9)];
    for (int i = int_min(analysis->line_count, LETTERED_LINES) - 1; i >= 0; i--)
        marks[move_to(&analysis->lines[i].moves[0])] = LETTERS[i];
    Buffer panel = {0};
    add_panel(&panel, analysis);
    BoardView view = {&game->position, .marks = marks, .panel = buffer_text(&panel)};
    if (game->ply_count)
        view.last_move = &game->plies[game->ply_count - 1].move;
    board_view_print(stdout, &view);
    buffer_destroy(&panel);
    printf("%s\n", fen_text(&game->position).text);
}

static void print_line(const Analysis *analysis, int index) {
    const SearchLine *line = &analysis->lines[index];
    Buffer text = {0};
    buffer_printf(&text, "  %s  ", index < LETTERED_LINES ? LETTERS[index] : " ");
    wording_add_score(&text, line);
    int padding = SCORE_COLUMNS + (language_current() == LANGUAGE_CHINESE ? 6 : 0) -
                  text_width(buffer_text(&text));
    buffer_printf(&text, tr("%*sdepth %-2d "), int_max(1, padding), "", line->depth);
    for (int i = 0; i < line->length; i++) {
        MoveText move = move_text(&line->moves[i]);
        if (i &&
            text_width(buffer_text(&text)) + (int)strlen(move.text) + 1 >= terminal_columns(stdout))
            break;
        buffer_printf(&text, " %s", move.text);
        if (!i)
            wording_add_mirrors(&text, &analysis->position, line->moves);
    }
    puts(buffer_text(&text));
    buffer_destroy(&text);
}

static void print_lines(const Analysis *analysis) {
    Buffer text = {0};
    wording_add_outcome(&text, &analysis->position.rules, analysis->outcome);
    if (text.length)
        report_heading(text.data);
    buffer_clear(&text);
    wording_add_dalians(&text, (Notation){0}, &analysis->position);
    if (text.length)
        report_heading(text.data);
    buffer_clear(&text);
    buffer_printf(&text, tr("Best lines, with %s's lead in stones and chance of winning"),
                  wording_side(analysis->position.side));
    if (analysis->line_count)
        report_heading(buffer_text(&text));
    buffer_destroy(&text);
    for (int i = 0; i < analysis->line_count; i++)
        print_line(analysis, i);
}

static void print_book(const Analysis *analysis) {
    BookEntry entry = {0};
    if (!book_probe(analysis->book, &analysis->position, &entry)) {
        cli_warn("out of memory");
    } else if (analysis->book && (entry.count || analysis->position.phase == PHASE_LAYOUT)) {
        report_heading(tr("Book"));
        if (!entry.count)
            puts(tr("  This position is not in the book."));
        move_table_print(stdout, &entry);
    }
    entry_destroy(&entry);
}

void report_print(const Game *game, const Analysis *analysis) {
    print_board(game, analysis);
    print_lines(analysis);
    print_book(analysis);
    report_print_patterns(analysis);
    report_print_shapes(analysis);
}
