// Statistics as a handle.
#include "research/stats.h"
#include "api/handles.h"

#include <stdlib.h>

struct jiuqi_stats {
    Stats stats;
    Buffer text;
};

jiuqi_stats *jiuqi_stats_new(int plies, jiuqi_error **error) {
    jiuqi_stats *stats = api_allocate(sizeof *stats, error);
    Error cause;
    if (!stats || stats_init(&stats->stats, plies, &cause))
        return stats;
    jiuqi_stats_free(stats);
    return api_fail_null(error, &cause);
}

void jiuqi_stats_free(jiuqi_stats *stats) {
    if (!stats)
        return;
    stats_destroy(&stats->stats);
    buffer_destroy(&stats->text);
    free(stats);
}

bool jiuqi_stats_add(jiuqi_stats *stats, const jiuqi_record *record, jiuqi_error **error) {
    Error cause;
    return stats_add(&stats->stats, &record->record, &cause) || api_fail(error, &cause);
}

const char *jiuqi_stats_json(jiuqi_stats *stats, jiuqi_error **error) {
    Error cause;
    if (!stats_count(&stats->stats, &cause))
        return api_fail_null(error, &cause);
    buffer_clear(&stats->text);
    if (stats_write_json(&stats->stats, api_add_json_piece, &stats->text) && !stats->text.failed)
        return stats->text.data;
    api_refuse(error, JIUQI_ERROR_MEMORY, "out of memory");
    return NULL;
}
