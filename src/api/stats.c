// Statistics as a handle.
#include "research/stats.h"
#include "api/handles.h"
#include "base/json_list.h"
#include "base/text.h"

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

static bool set_option(StatsOptions *options, const char *name, const char *value, Error *error) {
    if (text_compare_names(name, "shapes") == 0)
        return shapes_load(&options->shapes, api_path(value), NULL, error);
    if (text_compare_names(name, "by") != 0)
        return error_set(error, "statistics have no option '%s'", text_excerpt(name).text);
    int by;
    if (!api_read_choice(name, value, GROUPING_NAMES, &by, error))
        return false;
    options->by = (Grouping)by;
    return true;
}

bool jiuqi_stats_set(jiuqi_stats *stats, const char *name, const char *value, jiuqi_error **error) {
    Error cause;
    return set_option(&stats->stats.options, name, value, &cause) || api_fail(error, &cause);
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
    if (stats_write_json(&stats->stats, json_text_add, &stats->text) && !stats->text.failed)
        return stats->text.data;
    api_refuse(error, JIUQI_ERROR_MEMORY, "out of memory");
    return NULL;
}
