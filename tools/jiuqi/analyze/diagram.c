// A position as an SVG picture: numbered stones, the best moves and the heat map.
#include "jiuqi/diagram.h"

#include "base/numbers.h"
#include "base/text.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/chart.h"
#include "jiuqi/cli/markup.h"
#include "notation/chains.h"
#include "patterns/shape.h"

#include <string.h>

enum {
    CELL = 44,
    STONE_RADIUS = 19,
    MARGIN = 52, // from the picture's edge to the outer points
    HEADER = 56,
    TEXT_ROW = 22,
    LETTERED_LINES = 5,
    LEAST_WIDTH = 480
};

static const char WOOD[] = "#e6c68e", INK[] = "#3b2a14", HOT[] = "#d7301f", BEST[] = "#14509b",
                  PAPER[] = "#fff";

typedef struct {
    Buffer *out;
    int size;
    int width, side; // of the picture, and of the board in it
    int top;         // of the board
} Canvas;

static int x_of(const Canvas *canvas, Point point) {
    return (canvas->width - canvas->side) / 2 + MARGIN + CELL * point_column(point);
}

static int y_of(const Canvas *canvas, Point point) {
    return canvas->top + MARGIN + CELL * (canvas->size - 1 - point_row(point));
}

static void add_text(const Canvas *canvas, int x, int y, int height, const char *fill,
                     const char *text) {
    buffer_printf(canvas->out, "<text x='%d' y='%d' dy='.35em' font-size='%d' fill='%s'>", x, y,
                  height, fill);
    markup_add_escaped(canvas->out, text);
    buffer_add_text(canvas->out, "</text>\n");
}

static void add_circle(const Canvas *canvas, Point point, int radius, const char *fill,
                       const char *stroke, double stroke_width) {
    buffer_printf(canvas->out,
                  "<circle cx='%d' cy='%d' r='%d' fill='%s' stroke='%s' stroke-width='%g'/>\n",
                  x_of(canvas, point), y_of(canvas, point), radius, fill, stroke, stroke_width);
}

static void add_grid(const Canvas *canvas) {
    int last = canvas->size - 1, span = CELL * last;
    buffer_printf(canvas->out, "<path stroke='%s' stroke-linecap='square' d='", INK);
    for (int i = 0; i <= last; i++)
        buffer_printf(canvas->out, "M%d %dv%dM%d %dh%d", x_of(canvas, point_at(i, last)),
                      y_of(canvas, point_at(i, last)), span, x_of(canvas, point_at(0, i)),
                      y_of(canvas, point_at(0, i)), span);
    Point centre = point_centre(canvas->size, 0);
    buffer_printf(canvas->out, "M%d %dl%d %d'/>\n", x_of(canvas, centre), y_of(canvas, centre),
                  CELL, -CELL);
    int gap = MARGIN - 16;
    for (int i = 0; i <= last; i++) {
        PointText name = point_text(point_at(i, i));
        char letter[] = {name.text[0], '\0'};
        int x = x_of(canvas, point_at(i, i)), y = y_of(canvas, point_at(i, i));
        add_text(canvas, x, y_of(canvas, 0) + gap, 14, INK, letter);
        add_text(canvas, x, y_of(canvas, 0) - span - gap, 14, INK, letter);
        add_text(canvas, x_of(canvas, 0) - gap, y, 14, INK, name.text + 1);
        add_text(canvas, x_of(canvas, 0) + span + gap, y, 14, INK, name.text + 1);
    }
}

// Of the colour that shows a heat from 0 to 1.
static double opacity(double heat) {
    return 0.85 * heat;
}

static void add_heat(const Canvas *canvas, const Analysis *analysis) {
    for (const Heat *heat = analysis->heat; heat < analysis->heat + analysis->heat_count; heat++)
        buffer_printf(canvas->out,
                      "<rect class='heat' x='%d' y='%d' width='%d' height='%d' rx='6' fill='%s' "
                      "fill-opacity='%.2f'><title>%s %+.2f</title></rect>\n",
                      x_of(canvas, heat->point) - CELL / 2 + 1,
                      y_of(canvas, heat->point) - CELL / 2 + 1, CELL - 2, CELL - 2, HOT,
                      opacity(heat->heat), point_text(heat->point).text, heat->score / 100.0);
}

// A stone keeps the number of the ply that placed it, wherever it goes. 0 is none.
static void number_stones(const Game *game, int numbers[POINT_LIMIT]) {
    for (int ply = 0; ply < game->ply_count; ply++) {
        const Move *move = &game->plies[ply].move;
        numbers[move_to(move)] = move->kind == MOVE_PLACE ? ply + 1 : numbers[move_from(move)];
    }
}

static void add_stone(const Canvas *canvas, Point point, Colour side) {
    add_circle(canvas, point, STONE_RADIUS, side == WHITE ? "#fbfaf5" : "#1d1d1f", "#1d1d1f", 1);
}

static void add_stones(const Canvas *canvas, const Game *game) {
    int numbers[POINT_LIMIT] = {0};
    number_stones(game, numbers);
    for (Colour side = WHITE; side <= BLACK; side++) {
        FOR_EACH_POINT (point, game->position.stones[side]) {
            add_stone(canvas, point, side);
            char number[12];
            snprintf(number, sizeof number, "%d", numbers[point]);
            if (numbers[point])
                add_text(canvas, x_of(canvas, point), y_of(canvas, point), 15,
                         side == WHITE ? "#111" : "#fff", number);
        }
    }
}

// Draws a move's way over the board.
static void add_move_path(const Canvas *canvas, const Move *move, const char *colour) {
    if (move->kind == MOVE_PLACE)
        return;
    buffer_printf(canvas->out,
                  "<polyline fill='none' stroke='%s' stroke-width='5' stroke-opacity='.7' "
                  "stroke-linecap='round' stroke-linejoin='round' points='",
                  colour);
    for (int i = 0; i < move->path_length; i++)
        buffer_printf(canvas->out, "%d,%d ", x_of(canvas, move->path[i]),
                      y_of(canvas, move->path[i]));
    buffer_add_text(canvas->out, "'/>\n");
}

static void add_last_move(const Canvas *canvas, const Move *move) {
    static const char GREEN[] = "#1a9850";
    add_move_path(canvas, move, GREEN);
    add_circle(canvas, move_to(move), STONE_RADIUS + 2, "none", GREEN, 6);
    FOR_EACH_POINT (point, chain_captured(move))
        buffer_printf(canvas->out,
                      "<path stroke='%s' stroke-width='3' d='M%d %dm-8-8l16 16m0-16l-16 16'/>\n",
                      HOT, x_of(canvas, point), y_of(canvas, point));
}

static void add_letter(const Canvas *canvas, Point point, int index, const char *background,
                       const char *ink) {
    char letter[] = {(char)('A' + index), '\0'};
    add_circle(canvas, point, 12, background, PAPER, 1.5);
    add_text(canvas, x_of(canvas, point), y_of(canvas, point), 15, ink, letter);
}

// Letters the best moves on the board, and lists them from `top` down.
static void add_best_moves(const Canvas *canvas, const Analysis *analysis, int top) {
    Buffer text = {0};
    for (int i = int_min(analysis->line_count, LETTERED_LINES) - 1; i >= 0; i--) {
        const Move *move = &analysis->lines[i].moves[0];
        add_letter(canvas, move_to(move), i, BEST, PAPER);
        buffer_clear(&text);
        buffer_printf(&text, "%c: %s", 'A' + i, move_text(move).text);
        wording_add_mirrors(&text, &analysis->position, move);
        buffer_add_text(&text, ", ");
        wording_add_score(&text, &analysis->lines[i]);
        add_text(canvas, canvas->width / 2, top + i * TEXT_ROW, 15, BEST, buffer_text(&text));
    }
    buffer_destroy(&text);
}

static void add_heat_scale(const Canvas *canvas, const Analysis *analysis, int y) {
    enum { SWATCHES = 10, SWATCH = 18 };
    int left = (canvas->width - SWATCHES * SWATCH) / 2;
    for (int i = 0; i < SWATCHES; i++)
        buffer_printf(canvas->out,
                      "<rect x='%d' y='%d' width='%d' height='14' fill='%s' fill-opacity='%.2f' "
                      "stroke='%s' stroke-width='.3'/>\n",
                      left + i * SWATCH, y - 7, SWATCH, HOT, opacity(i / (SWATCHES - 1.0)), INK);
    const Heat *best = analysis->heat, *median = best + analysis->heat_count / 2;
    char label[64];
    snprintf(label, sizeof label, tr("median %+.2f"), median->score / 100.0);
    add_text(canvas, left - 56, y, 13, INK, label);
    snprintf(label, sizeof label, tr("best %+.2f"), best->score / 100.0);
    add_text(canvas, canvas->width - left + 52, y, 13, INK, label);
}

static void add_titles(const Canvas *canvas, const Record *record, const Analysis *analysis) {
    const Position *position = &analysis->position;
    Buffer text = {0};
    for (Colour side = WHITE; side <= BLACK; side++) {
        const char *name = record_tag(record, colour_name(side));
        buffer_printf(&text, tr("%s%s%s%s (%d)"), side == BLACK ? " · " : "", wording_side(side),
                      *name ? " " : "", text_excerpt(name).text, position->count[side]);
    }
    int height = int_min(17, 3 * canvas->width / (2 * int_max(1, text_width(buffer_text(&text)))));
    add_text(canvas, canvas->width / 2, 22, height, INK, buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text, tr("After ply %d. "), analysis->ply);
    wording_add_outcome(&text, &position->rules, analysis->outcome);
    if (analysis->outcome.result == RESULT_NONE)
        buffer_printf(&text, tr("%s to move."), wording_side(position->side));
    add_text(canvas, canvas->width / 2, 46, 14, INK, buffer_text(&text));
    buffer_destroy(&text);
}

void diagram_add(Buffer *out, const Record *record, const Game *game, const Analysis *analysis,
                 const Review *review) {
    int size = game->position.rules.size, side = 2 * MARGIN + CELL * (size - 1);
    Canvas canvas = {out, size, int_max(side, LEAST_WIDTH), side, HEADER};
    int scale_y = HEADER + side + TEXT_ROW / 2;
    int lines_y = scale_y + (analysis->heat_count ? TEXT_ROW + 4 : 0);
    int height = lines_y + TEXT_ROW * int_min(analysis->line_count, LETTERED_LINES);
    markup_begin_svg(out, canvas.width, height + (review ? REVIEW_CHART_HEIGHT : 0), WOOD);
    add_titles(&canvas, record, analysis);
    add_heat(&canvas, analysis);
    add_grid(&canvas);
    if (game->ply_count)
        add_last_move(&canvas, &game->plies[game->ply_count - 1].move);
    for (int i = 0; i < int_min(analysis->line_count, LETTERED_LINES); i++)
        add_move_path(&canvas, &analysis->lines[i].moves[0], BEST);
    add_stones(&canvas, game);
    add_best_moves(&canvas, analysis, lines_y);
    if (analysis->heat_count)
        add_heat_scale(&canvas, analysis, scale_y);
    if (review)
        chart_add_review(out, review, height, canvas.width);
    buffer_add_text(out, "</svg>\n");
}

void diagram_add_clean(Buffer *out, const Game *game, const Point *lettered, int count) {
    int size = game->position.rules.size, side = 2 * MARGIN + CELL * (size - 1);
    Canvas canvas = {out, size, side, side, 0};
    markup_begin_svg(out, side, side, PAPER);
    add_grid(&canvas);
    add_stones(&canvas, game);
    for (int i = 0; i < count; i++)
        add_letter(&canvas, lettered[i], i, PAPER, INK);
    buffer_add_text(out, "</svg>\n");
}

void diagram_add_game(Buffer *out, const Game *game) {
    Analysis bare = {
        .ply = game->ply_count, .position = game->position, .outcome = game_outcome(game)};
    diagram_add(out, &(Record){0}, game, &bare, NULL);
}

// The lines of a part of the board run on past its outer points.
static void add_open_grid(const Canvas *canvas, Point high) {
    FOR_EACH_POINT (point, bitboard_board(MAX_BOARD_SIZE))
        if (point_column(point) <= point_column(high) && point_row(point) <= point_row(high))
            buffer_printf(canvas->out, "<path stroke='%s' d='M%d %dh%dm-%d-%dv%d'/>\n", INK,
                          x_of(canvas, point) - CELL / 2, y_of(canvas, point), CELL, CELL / 2,
                          CELL / 2, CELL);
}

// A point that may hold anything is veiled.
static void add_shape_point(const Canvas *canvas, Point point, char symbol, char letter) {
    if (symbol == SHAPE_HOLDER || symbol == SHAPE_OTHER)
        add_stone(canvas, point, symbol == SHAPE_HOLDER ? BLACK : WHITE);
    else if (symbol != SHAPE_EMPTY)
        buffer_printf(canvas->out,
                      "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' fill-opacity='.6'/>\n",
                      x_of(canvas, point) - CELL / 2, y_of(canvas, point) - CELL / 2, CELL, CELL,
                      PAPER);
    if (letter)
        add_letter(canvas, point, letter - 'A', BEST, PAPER);
}

static void add_table_rows(const Canvas *canvas, char *rows, int y) {
    static const int COLUMNS[] = {-215, -80, -25, 30, 85, 150, 240}; // from the middle
    for (char *row = rows; *row; y += TEXT_ROW) {
        bool has_cells = row[strcspn(row, "\t\n")] == '\t';
        char end = '\t';
        for (int column = 0; end == '\t' && column < COUNT_OF(COLUMNS); column++) {
            size_t length = strcspn(row, "\t\n");
            end = row[length];
            row[length] = '\0';
            add_text(canvas, canvas->width / 2 + (has_cells ? COLUMNS[column] : 0), y, 14, INK,
                     row);
            row += length + (end != '\0');
        }
    }
}

void diagram_add_shape(Buffer *out, const ShapePicture *picture, const char *title, char *rows) {
    enum { TABLE_WIDTH = 620, TITLE = 36 };
    Point high = picture->high - picture->low;
    int side = 2 * MARGIN + CELL * point_column(high);
    int table_y = TITLE + 2 * MARGIN + CELL * point_row(high) + TEXT_ROW / 2, row_count = 1;
    for (const char *end = rows; (end = strchr(end, '\n')); end++)
        row_count++;
    Canvas canvas = {out, point_row(high) + 1, int_max(side, TABLE_WIDTH), side, TITLE};
    markup_begin_svg(out, canvas.width, table_y + TEXT_ROW * row_count, WOOD);
    add_text(&canvas, canvas.width / 2, 22, 17, INK, text_excerpt(title).text);
    if (picture->is_whole_board)
        add_grid(&canvas);
    else
        add_open_grid(&canvas, high);
    for (int row = 0; row <= point_row(high); row++)
        for (Point point = point_at(0, row); point <= point_at(point_column(high), row); point++)
            add_shape_point(&canvas, point, picture->symbols[picture->low + point],
                            picture->letters[picture->low + point]);
    add_table_rows(&canvas, rows, table_y);
    buffer_add_text(out, "</svg>\n");
}
