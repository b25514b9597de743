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
};

SearchRequest api_search_request(jiuqi_search *search, const jiuqi_board *board);
