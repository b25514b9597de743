// A rollout's settings as a handle.
#include "research/rollout.h"
#include "api/handles.h"
#include "base/parse.h"
#include "base/text.h"
#include "os/clock.h"

#include <stdlib.h>

enum { PROGRESS_MS = 1000 };

struct jiuqi_rollout {
    RolloutSettings settings;
    int candidates;
    Buffer only, weights;
    Buffer text;
};

jiuqi_rollout *jiuqi_rollout_new(jiuqi_error **error) {
    jiuqi_rollout *rollout = api_allocate(sizeof *rollout, error);
    if (rollout)
        *rollout = (jiuqi_rollout){rollout_defaults(), .candidates = USUAL_CANDIDATES};
    return rollout;
}

void jiuqi_rollout_free(jiuqi_rollout *rollout) {
    if (!rollout)
        return;
    buffer_destroy(&rollout->only);
    buffer_destroy(&rollout->weights);
    buffer_destroy(&rollout->text);
    free(rollout);
}

static bool set_option(jiuqi_rollout *rollout, const char *name, const char *value, Error *error) {
    enum { ONLY, CANDIDATES, GAMES, TIME, PRECISION, KEEP_ALL, PLAIN, LAYOUT, SEED, THREADS, NET };
    static const char *const NAMES[] = {"only",      "candidates", "games",   "time",
                                        "precision", "keep_all",   "plain",   "layout_nodes",
                                        "seed",      "threads",    "weights", NULL};
    RolloutSettings *settings = &rollout->settings;
    switch (text_find_name(NAMES, name)) {
    case ONLY:
        return api_replace_text(&rollout->only, value, error);
    case CANDIDATES:
        return api_read_number(name, value, 1, MAX_ROLLOUT_MOVES, &rollout->candidates, error);
    case GAMES:
        return api_read_number(name, value, 0, MAX_ROLLOUT_GAMES, &settings->games, error);
    case TIME:
        return parse_double(value, 0, 1e9, &settings->seconds) ||
               api_refuse_value(name, "a number of seconds from 0 to 1e9", value, error);
    case PRECISION:
        return parse_double(value, 0, 0.5, &settings->precision) ||
               api_refuse_value(name, "a number from 0 to 0.5", value, error);
    case KEEP_ALL:
        return api_read_truth(name, value, &settings->keeps_all, error);
    case PLAIN:
        return api_read_truth(name, value, &settings->plain, error);
    case LAYOUT: {
        int nodes;
        if (!api_read_number(name, value, 0, INT32_MAX, &nodes, error))
            return false;
        settings->play.layout_nodes = (uint64_t)nodes;
        return true;
    }
    case SEED:
        return api_read_seed(name, value, &settings->play.seed, error);
    case THREADS:
        return api_read_number(name, value, 0, MAX_THREADS, &settings->threads, error);
    case NET:
        return api_replace_text(&rollout->weights, value, error);
    default:
        return error_set(error, "a rollout has no option '%s'", text_excerpt(name).text);
    }
}

bool jiuqi_rollout_set(jiuqi_rollout *rollout, const char *name, const char *value,
                       jiuqi_error **error) {
    Error cause;
    return set_option(rollout, name, value, &cause) || api_fail(error, &cause);
}

typedef struct {
    const jiuqi_search *search;
    double due_ms;
} RolloutProgress;

static bool tell_progress(const Rollout *rollout, Record *record, void *context, Error *error) {
    (void)record, (void)error;
    RolloutProgress *progress = context;
    if (progress->search->progress && clock_now_ms() >= progress->due_ms) {
        api_search_tell(progress->search, rollout_json(rollout));
        progress->due_ms = clock_now_ms() + PROGRESS_MS;
    }
    return true;
}

const char *jiuqi_rollout_run(jiuqi_rollout *rollout, const jiuqi_board *board,
                              jiuqi_search *search, jiuqi_error **error) {
    if (!api_board_check_has_move(board, error))
        return NULL;
    RolloutSettings settings = rollout->settings;
    settings.weights = rollout->weights.length ? api_path(rollout->weights.data) : NULL;
    settings.play.nodes = search->limits.nodes;
    settings.play.depth = search->limits.depth;
    settings.play.movetime_ms = (int)search->limits.movetime_ms;
    settings.play.signals = &search->signals;

    Rollout run;
    Error cause;
    bool named = rollout->only.length > 0;
    const char *text = NULL;
    bool ready = rollout_init(&run, &board->game, &settings, &cause);
    if (!ready && cause.kind == ERROR_KIND_INPUT)
        api_refuse(error, JIUQI_ERROR_STATE, "%s", cause.message);
    else if (ready && named && !rollout_add_moves(&run, rollout->only.data, &cause))
        api_fail_move(error, &cause);
    else if (ready && (named || rollout_add_best_moves(&run, rollout->candidates, &cause)) &&
             rollout_run(&run, tell_progress, &(RolloutProgress){search, 0}, &cause))
        text = api_json_text(&rollout->text, rollout_json(&run), error);
    else
        api_fail(error, &cause);
    rollout_destroy(&run);
    return text;
}
