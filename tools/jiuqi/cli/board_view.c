#include "jiuqi/cli/board_view.h"

#include "base/numbers.h"
#include "base/text.h"
#include "engine/highlights.h"
#include "notation/chains.h"
#include "os/terminal.h"

#include <string.h>

// Each point takes three columns, the outer two for brackets round the last move.
enum { POINT_COLUMNS = 3, LABEL_COLUMNS = 3, PANEL_GAP = 2, LEAST_PANEL_COLUMNS = 24 };

// Fixed colours, so that Black's stones are black on a dark terminal too.
static const char WOOD[] = "\033[48;5;137m", LAST_MOVE[] = "\033[48;5;71m", RESET[] = "\033[0m";
static const char HIGHLIGHT[] = "\033[48;5;67m";
static const char *const INKS[] = {
    [WHITE] = "\033[38;5;231m", [BLACK] = "\033[38;5;16m", [NO_COLOUR] = "\033[38;5;238m"};
static const char CAPTURE_INK[] = "\033[38;5;88m", MARK_INK[] = "\033[38;5;18m";

typedef struct {
    FILE *stream;
    const BoardView *view;
    int size;
    bool colour;
    Bitboard path, captured;
    Bitboard highlighted; // a line that the last move filled, and the dalians of a side that leads
    const char *panel;    // what is left to print
} Drawing;

static void paint(const Drawing *drawing, const char *sequence) {
    if (drawing->colour)
        fputs(sequence, drawing->stream);
}

static void print_empty(const Drawing *drawing, Point point) {
    const BoardView *view = drawing->view;
    const char *mark = view->marks ? view->marks[point] : NULL;
    if (mark) {
        paint(drawing, MARK_INK);
        fprintf(drawing->stream, text_width(mark) > 1 ? "%s " : " %s ", mark);
    } else if (bitboard_has(drawing->captured, point)) {
        paint(drawing, CAPTURE_INK);
        fputs(" * ", drawing->stream);
    } else if (bitboard_has(drawing->path, point)) {
        fputs("( )", drawing->stream);
    } else {
        bool centre = bitboard_has(position_centres(view->position), point);
        fputs(centre ? " + " : drawing->colour ? " · " : " . ", drawing->stream);
    }
}

static void print_point(const Drawing *drawing, Point point) {
    Colour stone = position_colour_at(drawing->view->position, point);
    bool moved = bitboard_has(drawing->path, point);
    bool highlighted = bitboard_has(drawing->highlighted, point);
    paint(drawing, moved ? LAST_MOVE : highlighted ? HIGHLIGHT : WOOD);
    paint(drawing, INKS[stone]);
    if (stone == NO_COLOUR) {
        print_empty(drawing, point);
        return;
    }
    const char *symbol = drawing->colour ? "●" : stone == WHITE ? "O" : "X";
    fprintf(drawing->stream,
            moved                             ? "[%s]"
            : highlighted && !drawing->colour ? "<%s>"
                                              : " %s ",
            symbol);
}

// Ends a line of the board, with the next line of the panel beside it.
static void end_line(Drawing *drawing, int padding) {
    int length = (int)strcspn(drawing->panel, "\n");
    if (length)
        fprintf(drawing->stream, "%*s%.*s", padding, "", length, drawing->panel);
    drawing->panel += length + (drawing->panel[length] == '\n');
    fputc('\n', drawing->stream);
}

// The name of a point on the screen, where the view is already applied.
static PointText label(const Drawing *drawing, int column, int row) {
    Notation unturned = {.style = drawing->view->notation.style};
    return notation_point(unturned, drawing->size, point_at(column, row), WHITE);
}

static void print_letters(Drawing *drawing) {
    fprintf(drawing->stream, "%*s", LABEL_COLUMNS - 1, "");
    for (int column = 0; column < drawing->size; column++)
        fprintf(drawing->stream, "%*c", POINT_COLUMNS, label(drawing, column, 0).text[0]);
    end_line(drawing, 1 + LABEL_COLUMNS + PANEL_GAP);
}

static void print_row(Drawing *drawing, int row) {
    PointText name = label(drawing, 0, row);
    const char *number = name.text + 1;
    Symmetry back = symmetry_inverse(drawing->view->notation.view);
    fprintf(drawing->stream, "%2s ", number);
    for (int column = 0; column < drawing->size; column++) {
        print_point(drawing, symmetry_point(back, drawing->size, point_at(column, row)));
        // Many Chinese terminals give a stone or dot two columns, which would push the row askew.
        if (drawing->colour)
            fprintf(drawing->stream, "\033[%dG", LABEL_COLUMNS + POINT_COLUMNS * (column + 1) + 1);
    }
    paint(drawing, RESET);
    fprintf(drawing->stream, " %s", number);
    end_line(drawing, 2 - (int)strlen(number) + PANEL_GAP);
}

static void mark_last_move(Drawing *drawing, const Move *move) {
    for (int i = 0; i < move->path_length; i++)
        drawing->path |= bitboard_of(move->path[i]);
    drawing->captured = chain_captured(move);
    const Position *position = drawing->view->position;
    FilledLines lines;
    filled_lines_find(&lines, position, colour_other(position->side), move);
    drawing->highlighted |= lines.points;
}

void board_view_print(FILE *stream, const BoardView *view) {
    Drawing drawing = {stream, view, view->position->rules.size, terminal_wants_colour(stream),
                       .panel = ""};
    DalianLead lead;
    dalian_lead_find(&lead, view->position);
    drawing.highlighted = lead.points;
    if (view->last_move)
        mark_last_move(&drawing, view->last_move);
    const char *panel = view->panel ? view->panel : "";
    int width = drawing.size * POINT_COLUMNS + 2 * LABEL_COLUMNS + PANEL_GAP;
    bool beside = terminal_columns(stream) >= width + LEAST_PANEL_COLUMNS;
    if (beside)
        drawing.panel = panel;
    print_letters(&drawing);
    for (int row = drawing.size - 1; row >= 0; row--)
        print_row(&drawing, row);
    print_letters(&drawing);
    if (!beside)
        drawing.panel = panel;
    while (*drawing.panel)
        end_line(&drawing, beside ? width : 0);
}
