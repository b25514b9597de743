// An Engine as a handle.
#include "api/handles.h"
#include "base/text.h"
#include "engine/analysis.h"
#include "engine/level.h"
#include "os/clock.h"

#include <stdlib.h>

struct jiuqi_engine {
    Engine *engine;
    bool uses_book, uses_default;
    bool has_book; // the default one is opened when first needed
    int level;
    Random random; // for the levels
    MoveText move;
    Buffer text;
};

static void set_seed(jiuqi_engine *engine, uint64_t seed) {
    engine_set_seed(engine->engine, seed);
    engine->random = (Random){seed ? seed : (uint64_t)(clock_now_ms() * 1e6)};
}

static const char *path_or_built_in(const char *value) {
    return *value ? api_path(value) : NULL;
}

jiuqi_engine *jiuqi_engine_new(jiuqi_error **error) {
    return jiuqi_engine_new_with_weights("", error);
}

jiuqi_engine *jiuqi_engine_new_with_weights(const char *path, jiuqi_error **error) {
    jiuqi_engine *engine = api_allocate(sizeof *engine, error);
    if (!engine)
        return NULL;
    Error cause;
    SearchSetup setup = {.weights = path_or_built_in(path)};
    *engine = (jiuqi_engine){engine_create(&setup, NULL, &cause), true, true, .level = LEVEL_FULL};
    if (engine->engine) {
        set_seed(engine, 0);
        return engine;
    }
    free(engine);
    return api_fail_null(error, &cause);
}

void jiuqi_engine_free(jiuqi_engine *engine) {
    if (!engine)
        return;
    engine_destroy(engine->engine);
    buffer_destroy(&engine->text);
    free(engine);
}

static bool open_book(jiuqi_engine *engine, const char *path, Error *error) {
    if (!engine_open_books(engine->engine, path, error))
        return false;
    engine->has_book = true;
    return true;
}

static bool set_option(jiuqi_engine *engine, const char *name, const char *value, Error *error) {
    enum { THREADS, HASH, WEIGHTS, BOOK, USE_BOOK, DEFAULT_BOOK, VARIETY, LEVEL, SEED };
    static const char *const NAMES[] = {"threads",      "hash",    "weights", "book", "use_book",
                                        "default_book", "variety", "level",   "seed", NULL};
    const char *path = path_or_built_in(value);
    int number;
    uint64_t seed;
    switch (text_find_name(NAMES, name)) {
    case THREADS:
        return api_read_number(name, value, 1, MAX_THREADS, &number, error) &&
               engine_set_threads(engine->engine, number, error);
    case HASH:
        return api_read_number(name, value, 1, MAX_HASH_MB, &number, error) &&
               engine_set_hash(engine->engine, number, error);
    case WEIGHTS:
        return engine_set_weights(engine->engine, path, error);
    case BOOK:
        return open_book(engine, path, error);
    case USE_BOOK:
        if (!api_read_truth(name, value, &engine->uses_book, error))
            return false;
        engine_use_book(engine->engine, engine->uses_book);
        return true;
    case DEFAULT_BOOK:
        if (!api_read_truth(name, value, &engine->uses_default, error))
            return false;
        engine_use_default_book(engine->engine, engine->uses_default);
        return true;
    case VARIETY:
        if (!api_read_number(name, value, 0, 100, &number, error))
            return false;
        engine_set_book_variety(engine->engine, number);
        return true;
    case LEVEL:
        return level_parse(value, &engine->level) ||
               api_refuse_value(name, "1 to 6, or the name of a level", value, error);
    case SEED:
        if (!api_read_seed(name, value, &seed, error))
            return false;
        set_seed(engine, seed);
        return true;
    default:
        return error_set(error, "an engine has no option '%s'", text_excerpt(name).text);
    }
}

bool jiuqi_engine_set(jiuqi_engine *engine, const char *name, const char *value,
                      jiuqi_error **error) {
    Error cause;
    return set_option(engine, name, value, &cause) || api_fail(error, &cause);
}

void jiuqi_engine_new_game(jiuqi_engine *engine) {
    engine_new_game(engine->engine);
}

// Opens the default book if need be. The program warns and plays on without it, but a library has
// nowhere to warn.
static bool prepare_to_search(jiuqi_engine *engine, const jiuqi_board *board, jiuqi_error **error) {
    Error cause;
    return api_board_check_whole(board, error) &&
           (!engine->uses_book || engine->has_book || !engine->uses_default ||
            open_book(engine, NULL, &cause) || api_fail(error, &cause));
}

const char *jiuqi_engine_play(jiuqi_engine *engine, const jiuqi_board *board, jiuqi_search *search,
                              jiuqi_error **error) {
    if (!api_board_check_has_move(board, error) || !prepare_to_search(engine, board, error))
        return NULL;
    SearchRequest request = api_search_request(search, board);
    request.limits.multipv = 1;
    Decision decision = level_choose(engine->engine, &request, engine->level, &engine->random);
    engine->move = move_text(&decision.move);
    return engine->move.text;
}

const char *jiuqi_engine_analyze(jiuqi_engine *engine, const jiuqi_board *board,
                                 jiuqi_search *search, jiuqi_error **error) {
    if (!prepare_to_search(engine, board, error))
        return NULL;
    SearchRequest request = api_search_request(search, board);
    Analysis analysis;
    Error cause;
    const char *text = NULL;
    if (analysis_init(&analysis, &board->game, engine_books(engine->engine), &cause) &&
        analysis_search(&analysis, engine->engine, &request, search->heat, &cause))
        text = api_json_text(&engine->text, analysis_json(&analysis), error);
    else
        api_fail(error, &cause);
    analysis_destroy(&analysis);
    return text;
}

bool jiuqi_engine_evaluate(jiuqi_engine *engine, const jiuqi_board *board, int *score,
                           jiuqi_error **error) {
    if (!api_board_check_whole(board, error))
        return false;
    *score = engine_evaluate(engine->engine, &board->game.position);
    return true;
}
