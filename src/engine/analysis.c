#include "engine/analysis.h"

#include "base/numbers.h"
#include "book/book_json.h"
#include "record/record.h"
#include "rules/fen.h"

#include "base/json_list.h"
#include <math.h>
#include <stdlib.h>

bool analysis_init(Analysis *analysis, const Game *game, const Book *book, Error *error) {
    *analysis = (Analysis){.ply = game->ply_count,
                           .position = game->position,
                           .outcome = game_outcome(game),
                           .book = book};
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

// The worse half stays cold, or a few very bad points would make all the others look alike.
static void set_heat(Analysis *analysis, const SearchReport *report) {
    const Position *position = &analysis->position;
    int count = report->line_count;
    bool whole =
        position->phase == PHASE_LAYOUT && count == bitboard_count(position_placements(position));
    analysis->heat_count = whole ? count : 0;
    for (int i = 0; i < analysis->heat_count; i++) {
        int best = report->lines[0].score, middle = report->lines[count / 2].score;
        const SearchLine *line = &report->lines[i];
        double heat =
            best > middle ? (double)(line->score - middle) / (best - middle) : line->score >= best;
        analysis->heat[i] =
            (Heat){move_to(&line->moves[0]), line->score, line->win_chance, fmax(0, fmin(1, heat))};
    }
}

bool analysis_set_report(Analysis *analysis, const SearchReport *report, int max_lines,
                         Error *error) {
    int count = int_clamp(max_lines, 0, report->line_count);
    SearchLine *lines = calloc((size_t)count + 1, sizeof *lines);
    if (!lines)
        return error_out_of_memory(error);
    for (int i = 0; i < count; i++)
        lines[i] = report->lines[i];
    free(analysis->lines);
    analysis->lines = lines;
    analysis->line_count = count;
    set_heat(analysis, report);
    return true;
}

bool analysis_search(Analysis *analysis, Engine *engine, const SearchRequest *request, bool heat,
                     Error *error) {
    SearchRequest widened = *request;
    if (heat && analysis->position.phase == PHASE_LAYOUT)
        widened.limits.multipv = MAX_MULTIPV;
    SearchReport report = engine_analyze(engine, &widened);
    return analysis_set_report(analysis, &report, request->limits.multipv, error);
}

static double rounded(double fraction) {
    return round(fraction * 1e4) / 1e4;
}

json_t *analysis_line_json(const SearchLine *line) {
    json_t *pv = json_array();
    for (int i = 0; i < line->length; i++)
        json_list_add(&pv, json_string(move_text(&line->moves[i]).text));
    return json_pack("{ss si sf si so}", "move", move_text(&line->moves[0]).text, "score",
                     line->score, "win", rounded(line->win_chance), "depth", line->depth, "pv", pv);
}

static json_t *shape_json(const Shape *shape) {
    return json_pack("{ss ss ss so so so}", "kind", shape_kind_name(shape->kind), "side",
                     colour_name(shape->side), "state",
                     bitboard_any(shape->needs) ? "making" : "made", "stones",
                     point_set_json(&shape->stones), "gates", point_set_json(&shape->gates),
                     "needs", point_set_json(&shape->needs));
}

static json_t *heat_json(const Heat *heat) {
    return json_pack("{ss si sf sf}", "point", point_text(heat->point).text, "score", heat->score,
                     "win", rounded(heat->win_chance), "heat", rounded(heat->heat));
}

json_t *analysis_json(const Analysis *analysis) {
    const Position *position = &analysis->position;
    json_t *lines = json_array(), *shapes = json_array(), *heat = json_array();
    for (int i = 0; i < analysis->line_count; i++)
        json_list_add(&lines, analysis_line_json(&analysis->lines[i]));
    for (int i = 0; i < analysis->shapes.count; i++)
        json_list_add(&shapes, shape_json(&analysis->shapes.items[i]));
    for (int i = 0; i < analysis->heat_count; i++)
        json_list_add(&heat, heat_json(&analysis->heat[i]));
    return json_pack("{si ss ss ss ss so so so so so so}", "ply", analysis->ply, "fen",
                     fen_text(position).text, "side", colour_name(position->side), "phase",
                     PHASE_NAMES[position->phase], "result", result_name(analysis->outcome.result),
                     "lines", lines, "book", book_moves_json(analysis->book, position), "patterns",
                     patterns_json(race_patterns(analysis->race), position), "race",
                     race_json(&analysis->verdict), "shapes", shapes, "heat", heat);
}
