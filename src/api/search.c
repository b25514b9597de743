// A search's limits, stop signal and listener as a handle, which an engine or a rollout runs.
#include "api/handles.h"

#include "base/json_list.h"
#include "base/numbers.h"
#include "base/text.h"
#include "engine/analysis.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

enum { MOVE_OVERHEAD_MS = 5 }; // kept back from a clock for the caller's own work

jiuqi_search *jiuqi_search_new(jiuqi_error **error) {
    jiuqi_search *search = api_allocate(sizeof *search, error);
    if (search)
        search->limits = (SearchLimits){.multipv = 1, .overhead_ms = MOVE_OVERHEAD_MS};
    return search;
}

void jiuqi_search_free(jiuqi_search *search) {
    free(search);
}

bool jiuqi_search_set(jiuqi_search *search, const char *name, int64_t value, jiuqi_error **error) {
    enum { DEPTH, NODES, MOVETIME, TIME, INCREMENT, MOVES_TO_GO, MULTIPV, HEAT };
    static const char *const NAMES[] = {"depth",     "nodes",   "movetime", "time", "increment",
                                        "movestogo", "multipv", "heat",     NULL};
    static const int64_t HIGHEST[] = {MAX_DEPTH, INT64_MAX,      INT_MAX,     INT_MAX,
                                      INT_MAX,   MAX_GAME_PLIES, MAX_MULTIPV, 1};
    int index = text_find_name(NAMES, name);
    if (index < 0)
        return api_refuse(error, JIUQI_ERROR_INPUT, "a search has no setting '%s'",
                          text_excerpt(name).text);
    if (value < 0 || value > HIGHEST[index])
        return api_refuse(error, JIUQI_ERROR_INPUT,
                          "%s must be from 0 to %" PRId64 ", not %" PRId64, NAMES[index],
                          HIGHEST[index], value);
    SearchLimits *limits = &search->limits;
    switch (index) {
    case DEPTH:
        limits->depth = (int)value;
        break;
    case NODES:
        limits->nodes = (uint64_t)value;
        break;
    case MOVETIME:
        limits->movetime_ms = (double)value;
        break;
    case TIME:
        limits->clock.running = value > 0;
        limits->clock.remaining_ms = (double)value;
        break;
    case INCREMENT:
        limits->clock.increment_ms = (double)value;
        break;
    case MOVES_TO_GO:
        limits->clock.moves_to_go = (int)value;
        break;
    case MULTIPV:
        limits->multipv = int_max(1, (int)value);
        break;
    default:
        search->heat = value;
    }
    return true;
}

void jiuqi_search_on_progress(jiuqi_search *search, jiuqi_progress *progress, void *context) {
    search->progress = progress;
    search->context = context;
}

void jiuqi_search_stop(jiuqi_search *search) {
    atomic_store(&search->signals.stop, true);
}

void api_search_tell(const jiuqi_search *search, json_t *progress) {
    Buffer text = {0};
    if (api_json_text(&text, progress, NULL))
        search->progress(text.data, search->context);
    buffer_destroy(&text);
}

static void tell_progress(const SearchReport *report, void *context) {
    const jiuqi_search *search = context;
    const SearchLine *distinct[MAX_MULTIPV];
    int count = analysis_distinct_lines(search->root, report, distinct);
    json_t *lines = json_array();
    for (int i = 0; i < int_min(count, search->limits.multipv); i++)
        json_list_add(&lines, analysis_line_json(search->root, distinct[i]));
    api_search_tell(search, json_pack("{sI sI so}", "nodes", (json_int_t)report->nodes, "time",
                                      (json_int_t)report->elapsed_ms, "lines", lines));
}

SearchRequest api_search_request(jiuqi_search *search, const jiuqi_board *board) {
    search->root = &board->game.position;
    return (SearchRequest){.game = &board->game,
                           .limits = search->limits,
                           .signals = &search->signals,
                           .listener = search->progress ? tell_progress : NULL,
                           .context = search};
}
