#include "engine/analysis.h"

#include "base/numbers.h"
#include "book/book_json.h"
#include "engine/highlights.h"
#include "record/record.h"
#include "rules/fen.h"
#include "rules/symmetry.h"

#include "base/json_list.h"
#include <math.h>
#include <stdlib.h>

bool analysis_init(Analysis *analysis, const Game *game, BookStack books, Error *error) {
    const Book *book = books.books[0];
    *analysis = (Analysis){.ply = game->ply_count,
                           .position = game->position,
                           .outcome = game_outcome(game),
                           .book = book_stack_shown(&books, &game->position)};
    if (!book)
        analysis->own_race = race_create(NULL, error);
    analysis->race = book ? book_race(book) : analysis->own_race;
    if (!analysis->race || !shape_list_find(&analysis->shapes, &game->position, error)) {
        analysis_destroy(analysis);
        return false;
    }
    analysis->verdict = race_solve(analysis->race, &game->position);
    return true;
}

void analysis_destroy(Analysis *analysis) {
    if (analysis->own_race)
        race_destroy(analysis->own_race);
    shape_list_destroy(&analysis->shapes);
    free(analysis->lines);
    *analysis = (Analysis){0};
}

int analysis_lines_to_search(const Position *position, int wanted) {
    return int_min(wanted * __builtin_popcount(position_mirrors(position)), MAX_MULTIPV);
}

int analysis_distinct_lines(const Position *position, const SearchReport *report,
                            const SearchLine *lines[MAX_MULTIPV]) {
    unsigned mirrors = position_mirrors(position);
    int count = 0;
    for (const SearchLine *line = report->lines; line < report->lines + report->line_count;
         line++) {
        bool is_new = true;
        for (int i = 0; is_new && i < count; i++)
            is_new = !moves_mirror(lines[i]->moves, line->moves, mirrors, position->rules.size);
        if (is_new)
            lines[count++] = line;
    }
    return count;
}

// Mirror images share a score. The worse half stays cold, or a few very bad points would make all
// the others look alike.
static void set_heat(Analysis *analysis, const SearchLine **lines, int line_count) {
    Heat *heat = analysis->heat;
    int count = 0;
    for (int i = 0; i < line_count; i++) {
        Move moves[1 + SYMMETRY_COUNT] = {lines[i]->moves[0]};
        int images = move_mirror_images(&analysis->position, moves, moves + 1);
        for (int image = 0; image <= images; image++)
            heat[count++] =
                (Heat){move_to(&moves[image]), lines[i]->score, lines[i]->win_chance, 0};
    }
    analysis->heat_count = count;
    for (int i = 0; i < count; i++) {
        int best = heat[0].score, middle = heat[count / 2].score, score = heat[i].score;
        heat[i].heat = best > middle ? fmax(0, fmin(1, (double)(score - middle) / (best - middle)))
                                     : score >= best;
    }
}

bool analysis_set_report(Analysis *analysis, const SearchReport *report, int max_lines,
                         Error *error) {
    const Position *position = &analysis->position;
    const SearchLine *distinct[MAX_MULTIPV];
    int distinct_count = analysis_distinct_lines(position, report, distinct);
    int count = int_min(int_max(max_lines, 0), distinct_count);
    SearchLine *lines = calloc((size_t)count + 1, sizeof *lines);
    if (!lines)
        return error_out_of_memory(error);
    for (int i = 0; i < count; i++)
        lines[i] = *distinct[i];
    free(analysis->lines);
    analysis->lines = lines;
    analysis->line_count = count;
    bool whole = position->phase == PHASE_LAYOUT &&
                 report->line_count == bitboard_count(position_placements(position));
    set_heat(analysis, distinct, whole ? distinct_count : 0);
    return true;
}

bool analysis_search(Analysis *analysis, Engine *engine, const SearchRequest *request, bool heat,
                     Error *error) {
    SearchRequest widened = *request;
    if (heat && analysis->position.phase == PHASE_LAYOUT)
        widened.limits.multipv = MAX_MULTIPV;
    else if (request->limits.multipv > 1)
        widened.limits.multipv =
            analysis_lines_to_search(&analysis->position, request->limits.multipv);
    SearchReport report = engine_analyze(engine, &widened);
    return analysis_set_report(analysis, &report, request->limits.multipv, error);
}

static double rounded(double fraction) {
    return round(fraction * 1e4) / 1e4;
}

json_t *analysis_line_json(const Position *position, const SearchLine *line) {
    json_t *pv = json_array();
    for (int i = 0; i < line->length; i++)
        json_list_add(&pv, json_string(move_text(&line->moves[i]).text));
    return json_pack("{ss si sf si so so}", "move", move_text(&line->moves[0]).text, "score",
                     line->score, "win", rounded(line->win_chance), "depth", line->depth, "pv", pv,
                     "mirrors", mirrors_json(position, line->moves));
}

static json_t *shape_json(const Shape *shape) {
    return json_pack("{ss ss ss so so so}", "kind", shape_kind_name(shape->kind), "side",
                     colour_name(shape->side), "state",
                     bitboard_any(shape->needs) ? "making" : "made", "stones",
                     point_set_json(&shape->stones), "gates", point_set_json(&shape->gates),
                     "needs", point_set_json(&shape->needs));
}

static json_t *dalians_json(const Position *position) {
    DalianLead lead;
    dalian_lead_find(&lead, position);
    if (lead.state == LEAD_NONE)
        return json_null();
    return json_pack("{ss ss so}", "side", colour_name(lead.side), "state",
                     lead_state_name(lead.state), "points", point_set_json(&lead.points));
}

static json_t *heat_json(const Heat *heat) {
    return json_pack("{ss si sf sf}", "point", point_text(heat->point).text, "score", heat->score,
                     "win", rounded(heat->win_chance), "heat", rounded(heat->heat));
}

json_t *analysis_json(const Analysis *analysis) {
    const Position *position = &analysis->position;
    json_t *lines = json_array(), *shapes = json_array(), *heat = json_array();
    for (int i = 0; i < analysis->line_count; i++)
        json_list_add(&lines, analysis_line_json(position, &analysis->lines[i]));
    for (int i = 0; i < analysis->shapes.count; i++)
        json_list_add(&shapes, shape_json(&analysis->shapes.items[i]));
    for (int i = 0; i < analysis->heat_count; i++)
        json_list_add(&heat, heat_json(&analysis->heat[i]));
    return json_pack("{si ss ss ss ss so so so so so so so}", "ply", analysis->ply, "fen",
                     fen_text(position).text, "side", colour_name(position->side), "phase",
                     PHASE_NAMES[position->phase], "result", result_name(analysis->outcome.result),
                     "lines", lines, "book", book_moves_json(analysis->book, position), "patterns",
                     patterns_json(race_patterns(analysis->race), position), "race",
                     race_json(&analysis->verdict), "shapes", shapes, "heat", heat, "dalians",
                     dalians_json(position));
}
