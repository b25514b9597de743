// The background job, on a thread and in slices.
#include "engine/background_search.h"
#include "engine/job.h"
#include "support/games.h"

#include <criterion/criterion.h>

typedef struct {
    Engine *engine;
    BackgroundSearch *search;
} Searcher;

static Searcher start(const char *moves, uint64_t nodes) {
    Searcher searcher = {.engine = engine_create(NULL, NULL, NULL)};
    searcher.search = background_search_create(searcher.engine, NULL);
    Game game = test_game(NULL, moves);
    SearchTask task = {.limits.nodes = nodes};
    cr_assert(background_search_start(searcher.search, &game, &task, NULL));
    game_destroy(&game);
    return searcher;
}

static SearchLine finish(Searcher searcher) {
    background_search_stop(searcher.search);
    Snapshot snapshot = background_search_peek(searcher.search);
    cr_assert(snapshot.done && snapshot.report.line_count == 1);
    SearchLine line = snapshot.report.lines[0];
    background_search_destroy(searcher.search);
    engine_destroy(searcher.engine);
    return line;
}

Test(job, searches_that_take_turns_in_slices_find_what_threads_find) {
    static const char *const MOVES[] = {"g7 h8 f6", "g7 h8 g8 h7"};
    SearchLine threaded[2];
    Searcher searchers[2];
    for (int i = 0; i < 2; i++) {
        searchers[i] = start(MOVES[i], 30000);
        while (!background_search_peek(searchers[i].search).done)
            continue;
        threaded[i] = finish(searchers[i]);
    }
    jobs_use_slices();
    for (int i = 0; i < 2; i++)
        searchers[i] = start(MOVES[i], 30000);
    cr_assert_eq(background_search_peek(searchers[0].search).report.nodes, 0);
    int slices = 0;
    while (jobs_run_slice(0))
        slices++;
    cr_assert_gt(slices, 100);
    for (int i = 0; i < 2; i++) {
        SearchLine sliced = finish(searchers[i]);
        cr_assert_eq(sliced.score, threaded[i].score);
        cr_assert(move_equal(sliced.moves, threaded[i].moves));
    }
}

Test(job, an_endless_search_in_slices_can_be_stopped_at_any_time) {
    jobs_use_slices();
    for (int slices = 0; slices <= 20; slices += 20) {
        Searcher searcher = start("g7 h8", 0);
        for (int i = 0; i < slices; i++)
            cr_assert(jobs_run_slice(0));
        cr_assert_eq(finish(searcher).moves[0].kind, MOVE_PLACE);
        cr_assert_not(jobs_run_slice(0));
    }
}

static bool fail_in_the_end(Job *job, void *context, Error *error) {
    (void)context;
    while (!job_is_stopped(job))
        continue;
    return error_out_of_memory(error);
}

Test(job, a_slice_speaks_the_language_that_its_job_was_started_in) {
    jobs_use_slices();
    Job job = {0};
    LanguageScope outer = language_enter(LANGUAGE_CHINESE);
    cr_assert(job_start(&job, fail_in_the_end, NULL, NULL));
    language_leave(outer);
    cr_assert(jobs_run_slice(0));
    cr_assert_eq(language_current(), LANGUAGE_ENGLISH);
    job_stop(&job);
    Error error;
    cr_assert_not(job_finish(&job, &error));
    cr_assert_str_eq(error.message, "内存不足");
}
