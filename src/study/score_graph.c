#include "study/score_graph.h"

#include "base/json_list.h"
#include "rules/movegen.h"

#include <stdlib.h>
#include <string.h>

enum {
    NODES_PER_POSITION = 20000,
    MOST_MS_PER_POSITION = 40,
    COARSEST_STRIDE = 16, // plies between the first points drawn; later passes halve it
    SLOT_COUNT = 1 << 16,
    MOST_SLOTS_USED = 2 * MAX_GAME_PLIES
};

// Scores are kept by position, so they outlast a look at a variation.
typedef struct {
    bool used;
    Zobrist hash;
    float white_chance;
} GraphSlot;

struct ScoreGraph {
    BackgroundSearch *thinker;
    bool searching;
    Position searched;
    Rules rules; // of the positions in the slots
    int used_count;
    GraphSlot slots[SLOT_COUNT];
};

ScoreGraph *score_graph_create(Engine *engine, Error *error) {
    ScoreGraph *graph = calloc(1, sizeof *graph);
    if (!graph) {
        error_out_of_memory(error);
        return NULL;
    }
    graph->thinker = background_search_create(engine, error);
    if (graph->thinker)
        return graph;
    free(graph);
    return NULL;
}

void score_graph_destroy(ScoreGraph *graph) {
    if (graph)
        background_search_destroy(graph->thinker);
    free(graph);
}

// The slot that holds the position, or the free one where it belongs.
static size_t slot_of(const ScoreGraph *graph, const Position *position) {
    size_t index = position->hash.key % SLOT_COUNT;
    while (graph->slots[index].used && !zobrist_equal(graph->slots[index].hash, position->hash))
        index = (index + 1) % SLOT_COUNT;
    return index;
}

static void store(ScoreGraph *graph, const SearchReport *report) {
    const Position *position = &graph->searched;
    double chance = report->line_count ? report->lines[0].win_chance : 0;
    if (position_winner(position) == position->side)
        chance = 1;
    float white_chance = (float)(position->side == WHITE ? chance : 1 - chance);
    graph->slots[slot_of(graph, position)] = (GraphSlot){true, position->hash, white_chance};
    graph->used_count++;
}

// -1 if every position has its score.
static int next_unknown_ply(const ScoreGraph *graph, const Game *game) {
    for (int stride = COARSEST_STRIDE; stride; stride /= 2)
        for (int ply = 0; ply <= game->ply_count; ply += stride)
            if (!graph->slots[slot_of(graph, game_position_at(game, ply))].used)
                return ply;
    return -1;
}

bool score_graph_update(ScoreGraph *graph, const Game *game) {
    if (graph->searching) {
        Snapshot thought = background_search_peek(graph->thinker);
        if (!thought.done)
            return true;
        store(graph, &thought.report);
        graph->searching = false;
    }
    if (graph->used_count > MOST_SLOTS_USED || !rules_equal(&graph->rules, &game->position.rules)) {
        memset(graph->slots, 0, sizeof graph->slots);
        graph->used_count = 0;
        graph->rules = game->position.rules;
    }
    int ply = next_unknown_ply(graph, game);
    if (ply < 0)
        return false;
    // Without its history, since the score is shared by every way of reaching the position.
    graph->searched = *game_position_at(game, ply);
    Game alone = {.position = graph->searched};
    SearchTask task = {
        .limits = {.nodes = NODES_PER_POSITION, .movetime_ms = MOST_MS_PER_POSITION}};
    graph->searching = background_search_start(graph->thinker, &alone, &task, NULL);
    return graph->searching;
}

json_t *score_graph_json(const ScoreGraph *graph, const Game *game) {
    bool same_rules = rules_equal(&graph->rules, &game->position.rules);
    json_t *array = json_array();
    for (int ply = 0; ply <= game->ply_count; ply++) {
        const GraphSlot *slot = &graph->slots[slot_of(graph, game_position_at(game, ply))];
        json_list_add(&array,
                      same_rules && slot->used ? json_real(slot->white_chance) : json_null());
    }
    // A draw by repetition or by quiet plies is a matter of history.
    if (array && game_outcome(game).result == RESULT_DRAW)
        json_array_set_new(array, (size_t)game->ply_count,
                           json_real(score_plain_chance(SCORE_DRAW)));
    return array;
}
