#include "jiuqi/chart.h"

#include "base/language.h"
#include "base/numbers.h"
#include "base/text.h"
#include "jiuqi/cli/markup.h"

#include <math.h>
#include <stdlib.h>

enum { ROW_HEIGHT = 22, PLOT_WIDTH = 400, FIGURES_WIDTH = 210, EDGE = 16, LETTER_WIDTH = 8 };

static const char INK[] = "#222", FAINT[] = "#ddd", BLUE[] = "#14509b", RED[] = "#d7301f";

static void add_label(Buffer *out, double x, double y, const char *anchor, const char *text) {
    buffer_printf(out, "<text x='%.1f' y='%.1f' dy='.35em' font-size='13' text-anchor='%s'>", x, y,
                  anchor);
    markup_add_escaped(out, text);
    buffer_add_text(out, "</text>\n");
}

static void add_number(Buffer *out, double x, double y, const char *anchor, int number,
                       const char *unit) {
    char text[24];
    snprintf(text, sizeof text, "%d%s", number, unit);
    add_label(out, x, y, anchor, text);
}

static void add_rule(Buffer *out, double x, double y, double across, double down,
                     const char *colour, int width) {
    buffer_printf(out, "<path d='M%.1f %.1fl%.1f %.1f' stroke='%s' stroke-width='%d'/>\n", x, y,
                  across, down, colour, width);
}

void chart_add_row(IntervalChart *chart, const char *label, ScoreEstimate estimate, int64_t games) {
    chart->failed |= !ARRAY_RESERVE(chart->rows, chart->capacity, chart->count + 1, NULL);
    if (!chart->failed)
        chart->rows[chart->count++] = (ChartRow){text_excerpt(label), estimate, games, NULL};
}

void chart_add_heading(IntervalChart *chart, const char *heading) {
    chart_add_row(chart, "", (ScoreEstimate){0}, 0);
    if (!chart->failed)
        chart->rows[chart->count - 1].heading = heading;
}

// Where the values from `low` to `high` are drawn. They are percentages or Elo.
typedef struct {
    int left, low, high, step;
    int unit; // what an estimate is multiplied by
    int even; // the value between equals
} ChartScale;

// 10, 20, 50, 100 and so on.
static int elo_step(double range) {
    int step = 10;
    for (int i = 0; range > 6 * step; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

static ChartScale scale_for(const IntervalChart *chart) {
    int columns = 0, unit = chart->in_elo ? 1 : 100, even = chart->in_elo ? 0 : 50;
    double low = even, high = even;
    for (const ChartRow *row = chart->rows; row && row < chart->rows + chart->count; row++) {
        if (row->heading)
            continue;
        columns = int_max(columns, text_width(row->label.text));
        low = fmin(low, unit * row->estimate.low);
        high = fmax(high, unit * row->estimate.high);
    }
    int step = chart->in_elo ? elo_step(high - low) : high - low > 35 ? 10 : 5;
    int first = (int)floor(low / step) * step, last = (int)ceil(high / step) * step;
    return (ChartScale){
        3 * EDGE + LETTER_WIDTH * columns, first, int_max(last, first + step), step, unit, even};
}

static double x_of(ChartScale scale, double value) {
    return scale.left + PLOT_WIDTH * (value - scale.low) / (scale.high - scale.low);
}

static void add_interval(Buffer *out, bool in_elo, ChartScale scale, const ChartRow *row, int y) {
    double value = scale.unit * row->estimate.score;
    double low = scale.unit * row->estimate.low, high = scale.unit * row->estimate.high;
    for (int tick = scale.low; tick <= scale.high; tick += scale.step)
        add_rule(out, x_of(scale, tick), y - ROW_HEIGHT / 2.0, 0, ROW_HEIGHT,
                 tick == scale.even ? INK : FAINT, 1);
    add_label(out, 2 * EDGE, y, "start", row->label.text);
    add_rule(out, x_of(scale, low), y, x_of(scale, high) - x_of(scale, low), 0, BLUE, 3);
    buffer_printf(out, "<circle cx='%.1f' cy='%d' r='5' fill='%s'/>\n", x_of(scale, value), y,
                  BLUE);
    char figures[96];
    if (in_elo)
        snprintf(figures, sizeof figures, "%+ld ± %ld, n = %lld", lround(value),
                 lround((high - low) / 2), (long long)row->games);
    else
        snprintf(figures, sizeof figures, "%.1f%% (%.1f–%.1f), n = %lld", value, low, high,
                 (long long)row->games);
    add_label(out, scale.left + PLOT_WIDTH + EDGE, y, "start", figures);
}

void chart_finish(IntervalChart *chart, Buffer *out) {
    ChartScale scale = scale_for(chart);
    int width = scale.left + PLOT_WIDTH + EDGE + FIGURES_WIDTH;
    for (int i = 0; i < chart->count; i++)
        if (chart->rows[i].heading)
            width = int_max(width, 2 * EDGE + LETTER_WIDTH * text_width(chart->rows[i].heading));
    markup_begin_svg(out, width, ROW_HEIGHT * (chart->count + 2), "#fff");
    int y = ROW_HEIGHT;
    for (int i = 0; i < chart->count; i++, y += ROW_HEIGHT) {
        if (chart->rows[i].heading) {
            buffer_add_text(out, "<g font-weight='bold'>");
            add_label(out, EDGE, y, "start", chart->rows[i].heading);
            buffer_add_text(out, "</g>\n");
        } else {
            add_interval(out, chart->in_elo, scale, &chart->rows[i], y);
        }
    }
    for (int tick = scale.low; tick <= scale.high; tick += scale.step)
        add_number(out, x_of(scale, tick), y, "middle", tick, chart->in_elo ? "" : "%");
    buffer_add_text(out, "</svg>\n");
    out->failed |= chart->failed;
    free(chart->rows);
    *chart = (IntervalChart){0};
}

// Where a review's moves are drawn.
typedef struct {
    const Review *review;
    double left, top, width, height;
} ReviewPlot;

static double ply_x(const ReviewPlot *plot, int ply) {
    return plot->left + plot->width * (ply - plot->review->moves->ply + 1) / plot->review->count;
}

static double chance_y(const ReviewPlot *plot, Colour side, double chance) {
    return plot->top + plot->height * (side == WHITE ? 1 - chance : chance);
}

static void add_review_axes(Buffer *out, const ReviewPlot *plot) {
    const Review *review = plot->review;
    for (int percent = 0; percent <= 100; percent += 25) {
        double y = chance_y(plot, WHITE, percent / 100.0);
        add_rule(out, plot->left, y, plot->width, 0, percent == 50 ? INK : FAINT, 1);
        add_number(out, plot->left - 6, y, "end", percent, "%");
    }
    int step = (int)pow(10, floor(log10(review->count)));
    step = review->count < 3 * step ? int_max(step / 2, 1) : step;
    for (const MoveReview *move = review->moves; move < review->moves + review->count; move++) {
        double x = ply_x(plot, move->ply), bottom = plot->top + plot->height;
        if (move->ply % step == 0)
            add_number(out, x, bottom + EDGE, "middle", move->ply, "");
        if (move > review->moves && move[-1].played.moves->kind == MOVE_PLACE &&
            move->played.moves->kind != MOVE_PLACE) {
            x = ply_x(plot, move->ply - 1);
            add_rule(out, x, plot->top, 0, plot->height, INK, 1);
            add_label(out, x - 4, plot->top + 10, "end", tr("end of the layout"));
        }
    }
}

void chart_add_review(Buffer *out, const Review *review, int top, int width) {
    ReviewPlot plot = {review, 3 * EDGE, top + 3 * EDGE, width - 5 * EDGE,
                       REVIEW_CHART_HEIGHT - 5 * EDGE};
    const MoveReview *first = review->moves, *end = first + review->count;
    buffer_printf(out, "<rect y='%d' width='%d' height='%d' fill='#fff'/>\n", top, width,
                  REVIEW_CHART_HEIGHT);
    add_label(out, width / 2.0, top + EDGE, "middle",
              tr("White's chance of winning after each ply"));
    add_review_axes(out, &plot);
    buffer_printf(out, "<polyline class='chance' fill='none' stroke='%s' points='%.1f,%.1f", BLUE,
                  plot.left, chance_y(&plot, first->side, first->best.win_chance));
    for (const MoveReview *move = first; move < end; move++)
        buffer_printf(out, " %.1f,%.1f", ply_x(&plot, move->ply),
                      chance_y(&plot, move->side, move->played.win_chance));
    buffer_add_text(out, "'/>\n");
    for (const MoveReview *move = first; move < end; move++) {
        if (move->grade == GRADE_GOOD)
            continue;
        double x = ply_x(&plot, move->ply);
        double y = chance_y(&plot, move->side, move->played.win_chance);
        buffer_printf(out,
                      "<circle class='finding' cx='%.1f' cy='%.1f' r='4' fill='%s' stroke='%s'>"
                      "<title>%d %s</title></circle>\n",
                      x, y, move->side == WHITE ? "#fff" : INK, RED, move->ply,
                      move_text(move->played.moves).text);
        add_label(out, x, y + (move->side == WHITE ? 13 : -13), "middle", grade_mark(move->grade));
    }
}
