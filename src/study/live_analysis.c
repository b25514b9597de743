#include "study/live_analysis.h"

enum {
    SHOWN_LINES = 4,
    MAX_SEARCH_MS = 120000,
    MAX_PLAYED_SEARCH_MS = 3000 // so that it ends soon by itself when nobody is looking
};

bool live_analysis_init(LiveAnalysis *live, Engine *engine, Engine *played_engine, Error *error) {
    *live = (LiveAnalysis){.books = engine_books(engine)};
    live->search = background_search_create(engine, error);
    live->played_search = live->search ? background_search_create(played_engine, error) : NULL;
    return live->played_search != NULL;
}

void live_analysis_destroy(LiveAnalysis *live) {
    background_search_destroy(live->search);
    background_search_destroy(live->played_search);
    analysis_destroy(&live->analysis);
}

static bool is_about(const Analysis *analysis, const Game *game) {
    const Position *known = &analysis->position, *position = &game->position;
    return analysis->ply == game->ply_count && position_same(known, position) &&
           known->quiet == position->quiet && rules_equal(&known->rules, &position->rules);
}

static void set_played(LiveAnalysis *live, const Move *move) {
    background_search_stop(live->played_search);
    live->played = (PlayedMove){.move = *move};
}

void live_analysis_update(LiveAnalysis *live, const Game *game, bool search) {
    if (!live->ready || !is_about(&live->analysis, game)) {
        live_analysis_reset(live);
        set_played(live, &(Move){0});
        analysis_destroy(&live->analysis);
        live->ready = analysis_init(&live->analysis, game, live->books, NULL);
    }
    if (!live->ready || !search || live->started || game_outcome(game).result != RESULT_NONE)
        return;
    // The heat map needs a score for every placement.
    int lines = game->position.phase == PHASE_LAYOUT
                    ? MAX_MULTIPV
                    : analysis_lines_to_search(&game->position, SHOWN_LINES);
    SearchTask task = {.limits = {.multipv = lines, .movetime_ms = MAX_SEARCH_MS}};
    live->started = background_search_start(live->search, game, &task, NULL);
}

void live_analysis_stop(LiveAnalysis *live) {
    background_search_stop(live->search);
}

void live_analysis_reset(LiveAnalysis *live) {
    live_analysis_stop(live);
    live->started = false;
}

bool live_analysis_is_searching(LiveAnalysis *live) {
    return live->started && !background_search_peek(live->search).done;
}

static SearchReport latest_report(LiveAnalysis *live) {
    return live->started ? background_search_peek(live->search).report : (SearchReport){0};
}

json_t *live_analysis_json(LiveAnalysis *live) {
    SearchReport report = latest_report(live);
    bool ok = live->ready && (!report.line_count ||
                              analysis_set_report(&live->analysis, &report, SHOWN_LINES, NULL));
    return ok ? analysis_json(&live->analysis) : NULL;
}

const SearchLine *live_analysis_played(LiveAnalysis *live, const Game *game, const Move *move) {
    PlayedMove *played = &live->played;
    if (!move_equal(&played->move, move))
        set_played(live, move);
    SearchReport best = latest_report(live);
    for (int i = 0; i < best.line_count; i++)
        if (move_equal(&best.lines[i].moves[0], move)) {
            played->line = best.lines[i];
            return &played->line;
        }
    // It is not among the MultiPV lines, so it gets a search with itself as the only root move.
    Snapshot own = played->searching ? background_search_peek(live->played_search) : (Snapshot){0};
    if (own.done && own.report.line_count)
        played->line = own.report.lines[0];
    played->searching &= !own.done;
    if (!played->searching && best.line_count && best.lines[0].depth > played->depth) {
        played->depth = best.lines[0].depth;
        SearchTask task = {.limits = {.depth = played->depth,
                                      .movetime_ms = MAX_PLAYED_SEARCH_MS,
                                      .only_moves = &played->move,
                                      .only_move_count = 1}};
        played->searching = background_search_start(live->played_search, game, &task, NULL);
    }
    return played->line.length ? &played->line : NULL;
}
