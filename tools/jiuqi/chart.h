// Charts in SVG.
#pragma once

#include "base/statistics.h"
#include "base/text.h"
#include "engine/review.h"

typedef struct {
    Excerpt label;
    ScoreEstimate estimate;
    int64_t games;
    const char *heading; // if not NULL, the row is only this
} ChartRow;

// Scores with their intervals, one to a row, on a common scale. Starts zeroed.
typedef struct {
    ChartRow *rows;
    int count, capacity;
    bool in_elo; // the estimates are ratings, and not scores from 0 to 1
    bool failed;
} IntervalChart;

// The text must last until the chart is finished.
void chart_add_heading(IntervalChart *chart, const char *heading);
void chart_add_row(IntervalChart *chart, const char *label, ScoreEstimate estimate, int64_t games);
// Adds the picture to `out`, and frees the chart.
void chart_finish(IntervalChart *chart, Buffer *out);

enum { REVIEW_CHART_HEIGHT = 260 };

// Adds White's chance of winning through a review, with its mistakes marked, to an open picture.
void chart_add_review(Buffer *out, const Review *review, int top, int width);
