#include "study/analyst.h"

enum { SHOWN_LINES = 4, MOST_SEARCH_MS = 120000 };

bool analyst_init(Analyst *analyst, Engine *engine, Error *error) {
    *analyst = (Analyst){.book = engine_book(engine)};
    analyst->thinker = background_search_create(engine, error);
    return analyst->thinker != NULL;
}

void analyst_destroy(Analyst *analyst) {
    if (analyst->thinker)
        background_search_destroy(analyst->thinker);
    analysis_destroy(&analyst->analysis);
}

static bool is_about(const Analysis *analysis, const Game *game) {
    const Position *known = &analysis->position, *position = &game->position;
    return analysis->ply == game->ply_count && position_same(known, position) &&
           known->quiet == position->quiet && rules_equal(&known->rules, &position->rules);
}

bool analyst_follow(Analyst *analyst, const Game *game, bool search, Error *error) {
    if (!analyst->ready || !is_about(&analyst->analysis, game)) {
        analyst_rest(analyst);
        analysis_destroy(&analyst->analysis);
        analyst->ready = analysis_init(&analyst->analysis, game, analyst->book, error);
        if (!analyst->ready)
            return false;
    }
    if (!search || analyst->started || game_outcome(game).result != RESULT_NONE)
        return true;
    // The heat map needs a score for every placement.
    int lines = game->position.phase == PHASE_LAYOUT
                    ? MAX_MULTIPV
                    : analysis_lines_to_search(&game->position, SHOWN_LINES);
    SearchTask task = {.limits = {.multipv = lines, .movetime_ms = MOST_SEARCH_MS}};
    analyst->started = background_search_start(analyst->thinker, game, &task, error);
    return analyst->started;
}

void analyst_stop(Analyst *analyst) {
    background_search_stop(analyst->thinker);
}

void analyst_rest(Analyst *analyst) {
    analyst_stop(analyst);
    analyst->started = false;
}

bool analyst_is_searching(Analyst *analyst) {
    return analyst->started && !background_search_peek(analyst->thinker).done;
}

SearchReport analyst_report(Analyst *analyst) {
    return analyst->started ? background_search_peek(analyst->thinker).report : (SearchReport){0};
}

json_t *analyst_json(Analyst *analyst) {
    SearchReport report = analyst_report(analyst);
    bool ok =
        analyst->ready &&
        (!report.line_count || analysis_set_report(&analyst->analysis, &report, SHOWN_LINES, NULL));
    return ok ? analysis_json(&analyst->analysis) : NULL;
}
