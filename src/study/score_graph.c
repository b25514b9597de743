#include "study/score_graph.h"

#include "base/json_list.h"
#include "rules/movegen.h"
#include "rules/position_map.h"

#include <stdlib.h>

enum {
    NODES_PER_POSITION = 20000,
    MAX_MS_PER_POSITION = 40,
    COARSEST_STRIDE = 16, // plies between the first points drawn; later passes halve it
    MAX_POSITIONS = 2 * MAX_GAME_PLIES,
    CHANCE_SCALE = 1000000000 // a certain win, as the map holds it
};

struct ScoreGraph {
    BackgroundSearch *search;
    bool searching;
    Position searched;
    Rules rules;               // of the positions in the map
    PositionMap white_chances; // by position, so that they outlast a look at a variation
};

ScoreGraph *score_graph_create(Engine *engine, Error *error) {
    ScoreGraph *graph = calloc(1, sizeof *graph);
    if (!graph) {
        error_out_of_memory(error);
        return NULL;
    }
    graph->search = background_search_create(engine, error);
    if (graph->search)
        return graph;
    free(graph);
    return NULL;
}

void score_graph_destroy(ScoreGraph *graph) {
    if (!graph)
        return;
    background_search_destroy(graph->search);
    position_map_destroy(&graph->white_chances);
    free(graph);
}

static bool store(ScoreGraph *graph, const SearchReport *report) {
    const Position *position = &graph->searched;
    double chance = report->line_count ? report->lines[0].win_chance : 0;
    if (position_winner(position) == position->side)
        chance = 1;
    double white_chance = position->side == WHITE ? chance : 1 - chance;
    return position_map_set(&graph->white_chances, position, (int)(white_chance * CHANCE_SCALE),
                            NULL);
}

// Coarse to fine, so that the whole curve shows early. -1 if every position has its score.
static int next_unknown_ply(const ScoreGraph *graph, const Game *game) {
    for (int stride = COARSEST_STRIDE; stride; stride /= 2)
        for (int ply = 0; ply <= game->ply_count; ply += stride)
            if (position_map_get(&graph->white_chances, game_position_at(game, ply)) == NOT_IN_MAP)
                return ply;
    return -1;
}

bool score_graph_update(ScoreGraph *graph, const Game *game) {
    if (graph->searching) {
        Snapshot snapshot = background_search_peek(graph->search);
        if (!snapshot.done)
            return true;
        graph->searching = false;
        if (!store(graph, &snapshot.report))
            return false;
    }
    if (graph->white_chances.count > MAX_POSITIONS ||
        !rules_equal(&graph->rules, &game->position.rules)) {
        position_map_destroy(&graph->white_chances);
        graph->rules = game->position.rules;
    }
    int ply = next_unknown_ply(graph, game);
    if (ply < 0)
        return false;
    // Without its history, since the score is shared by every way of reaching the position.
    graph->searched = *game_position_at(game, ply);
    Game alone = {.position = graph->searched};
    SearchTask task = {.limits = {.nodes = NODES_PER_POSITION, .movetime_ms = MAX_MS_PER_POSITION}};
    graph->searching = background_search_start(graph->search, &alone, &task, NULL);
    return graph->searching;
}

json_t *score_graph_json(const ScoreGraph *graph, const Game *game) {
    bool same_rules = rules_equal(&graph->rules, &game->position.rules);
    json_t *array = json_array();
    for (int ply = 0; ply <= game->ply_count; ply++) {
        int chance = position_map_get(&graph->white_chances, game_position_at(game, ply));
        json_list_add(&array, same_rules && chance != NOT_IN_MAP
                                  ? json_real((double)chance / CHANCE_SCALE)
                                  : json_null());
    }
    // A draw by repetition or by quiet plies is a matter of history.
    if (array && game_outcome(game).result == RESULT_DRAW)
        json_array_set_new(array, (size_t)game->ply_count,
                           json_real(score_plain_chance(SCORE_DRAW)));
    return array;
}
