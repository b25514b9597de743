// A search's limits, stop and listener, for the engine's handle to run.
#pragma once

#include "api/handles.h"
#include "search/search.h"

struct jiuqi_search {
    SearchLimits limits;
    bool heat;
    SearchSignals signals;
    jiuqi_progress *progress;
    void *context;
    const Position *root; // while it runs
};

SearchRequest api_search_request(jiuqi_search *search, const jiuqi_board *board);
// Takes over the object, and gives it to the listener. One that is NULL is passed over.
void api_search_tell(const jiuqi_search *search, json_t *progress);
