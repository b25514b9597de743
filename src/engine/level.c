#include "engine/level.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "eval/score.h"

#include <math.h>
#include <string.h>

const char *const LEVEL_NAMES[] = {"beginner", "novice", "club", "strong", "expert", "full", NULL};

typedef struct {
    uint64_t nodes;
    int lines;
    double temperature; // a line this many logits below the best is drawn e times less often
} Handicap;

static const Handicap HANDICAPS[LEVEL_FULL - LEVEL_BEGINNER] = {
    {300, 16, 1}, {1500, 8, 2.0 / 15}, {6000, 4, 1.0 / 30}, {40000, 2, 1.0 / 120}, {400000, 1, 1}};

bool level_parse(const char *text, int *level) {
    int index = text_find_name(LEVEL_NAMES, text);
    if (index < 0)
        return parse_int(text, LEVEL_BEGINNER, LEVEL_FULL, level);
    *level = LEVEL_BEGINNER + index;
    return true;
}

// Softmax sampling: the better a line, the likelier it is drawn.
static const SearchLine *draw_line(const SearchReport *report, double temperature, Random *random) {
    const SearchLine *drawn = report->lines;
    double total = 0;
    for (int i = 0; i < report->line_count; i++) {
        double weight = exp((report->lines[i].score - report->lines[0].score) / temperature);
        total += weight;
        if (random_unit(random) * total < weight)
            drawn = &report->lines[i];
    }
    return drawn;
}

Decision level_choose(Engine *engine, const SearchRequest *request, int level, Random *random) {
    if (level >= LEVEL_FULL)
        return engine_choose(engine, request);
    const Handicap *handicap = &HANDICAPS[int_max(0, level - LEVEL_BEGINNER)];
    SearchRequest limited = *request;
    limited.limits.multipv = handicap->lines;
    if (!limited.limits.nodes || limited.limits.nodes > handicap->nodes)
        limited.limits.nodes = handicap->nodes;
    Decision decision = engine_choose_by_named_books(engine, &limited);
    SearchReport report = decision.report;
    if (!report.line_count)
        return decision;
    report.lines = draw_line(&report, handicap->temperature * SCORE_PER_LOGIT, random);
    report.line_count = 1;
    Decision drawn = decision_from_report(report);
    memcpy(drawn.book_reason, decision.book_reason, sizeof drawn.book_reason);
    return drawn;
}
