// jiuqi analyze: what its files share.
#pragma once

#include "app/wording.h"
#include "engine/analysis.h"
#include "engine/review.h"
#include "jiuqi/cli/engine_options.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/reporting.h"
#include "jiuqi/cli/setup.h"
#include "record/record.h"

enum { MAX_LETTERS = 26 };

typedef struct {
    const char *record_path; // NULL without a record
    Setup setup;
    EngineSetup engine_setup;
    int game; // from 1; 0 is the first for a position, and all for a review
    int ply;  // -1 for the end
    bool battle;
    bool review;
    int first_ply, last_ply; // to review, from 1
    SearchLimits limits;
    bool heat;
    Reporting reporting; // its output is for a review
    const char *inputs[2];
    bool clean;
    Point lettered[MAX_LETTERS];
    int letter_count;
} AnalyzeOptions;

// One run of the command.
typedef struct {
    AnalyzeOptions options;
    FILE *out; // for reviews
    Engine *engine;
    SearchSignals signals; // stopped by Ctrl-C
    Review last_review;
    int reviewed; // games
} Analyzer;

// options.c: returns EXIT_DONE, or the status to exit with.
int analyze_options_parse(AnalyzeOptions *options, int argc, char **argv);

// False once the searches have been stopped, which leaves their results worthless.
static inline bool analyzer_check_running(Analyzer *analyzer, Error *error) {
    return !atomic_load(&analyzer->signals.stop) || error_set(error, "the analysis was cut off");
}

// position.c: analyses the position after `ply` moves of the record and any `more_moves`. It draws
// the diagram if one is wanted, and prints a report unless this is a review.
bool analyzer_show_position(Analyzer *analyzer, const Record *record, int ply,
                            const char *more_moves, Error *error);

static inline void report_heading(const char *title) {
    printf("\n%s%s%s\n", cli_style(stdout, STYLE_BOLD), title, cli_style(stdout, STYLE_PLAIN));
}

// report.c
void report_print(const Game *game, const Analysis *analysis);
// report_shapes.c
void report_print_patterns(const Analysis *analysis);
void report_print_shapes(const Analysis *analysis);

// diagram.c: these add an SVG picture. With `review`, which may be NULL, it has a chart too.
void diagram_add(Buffer *out, const Record *record, const Game *game, const Analysis *analysis,
                 const Review *review);
// Only the board and its stones, with these points as A, B and so on.
void diagram_add_clean(Buffer *out, const Game *game, const Point *lettered, int count);

// review.c: reviews the record's moves, and prints the review and its summary.
bool analyzer_review(Analyzer *analyzer, Record *record, Error *error);
