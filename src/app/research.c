#include "app/research.h"

#include "app/board_json.h"
#include "base/numbers.h"
#include "os/clock.h"
#include "study/study_results.h"

enum { STANDINGS_EVERY_MS = 200 };

static bool is_review(const Research *research) {
    return research->reviewed.ply_count > 0;
}

static void clear(Research *research) {
    game_destroy(&research->reviewed);
    review_destroy(&research->review);
    rollout_destroy(&research->rollout);
    buffer_destroy(&research->way);
    json_decref(research->standings);
    *research = (Research){.setup = research->setup, .failure = research->failure};
}

// Fails with -1 if one is running, or if the game's results are unreadable and so could not be
// added to. Else gives the number of the game's rollouts.
static int prepare(Research *research, const Study *study, Error *error) {
    if (research->job.running) {
        error_set(error, "a review or a rollout is running already");
        return -1;
    }
    research->game = study->game;
    research->failure = (Error){0};
    json_t *results = study_results_read(&study->record, error);
    int count = results ? (int)json_array_size(json_object_get(results, "rollouts")) : -1;
    json_decref(results);
    return count;
}

static bool launch(Research *research, bool ready, JobWork *work, Error *error) {
    monitor_init(&research->monitor);
    if (ready && job_start(&research->job, work, research, error))
        return true;
    monitor_destroy(&research->monitor);
    clear(research);
    return false;
}

// ---- Reviews

static void on_review_move(void *job, int done, int total) {
    job_set_progress(job, (double)done / total);
}

static bool run_review(Job *job, void *context, Error *error) {
    Research *research = context;
    Engine *engine = engine_from_setup(&research->setup, NULL, error);
    ReviewRequest request = {.game = &research->reviewed,
                             .limits = research->limits,
                             .signals = &job->signals,
                             .progress = on_review_move,
                             .context = job};
    bool ok = engine && review_game(&research->review, engine, &request, error);
    engine_destroy(engine);
    return ok;
}

bool research_review(Research *research, const Study *study, const SearchLimits *limits,
                     Error *error) {
    if (prepare(research, study, error) < 0)
        return false;
    research->limits = *limits;
    bool ready = (study->record.main.count || error_set(error, "there is no move to review")) &&
                 record_to_game(&study->record, &research->reviewed, error);
    return launch(research, ready, run_review, error);
}

static bool add_review(const Research *research, Record *record, json_t *results, Error *error) {
    const Review *review = &research->review;
    for (int ply = 0; ply < review->count; ply++)
        if (ply >= record->main.count ||
            !move_equal(&record->main.moves[ply].move, &research->reviewed.plies[ply].move))
            return error_set(error, "the review was dropped, since move %d has changed meanwhile",
                             ply + 1);
    json_t *summary = review_summary_json(review);
    json_object_set_new(summary, "search", review_search_json(review));
    return (json_object_set_new(results, "review", summary) == 0 || error_out_of_memory(error)) &&
           review_annotate(review, record, error);
}

// ---- Rollouts

static json_t *standings_json(const Research *research) {
    json_t *standings = rollout_json(&research->rollout);
    json_object_update_new(standings, json_pack("{ss si}", "way", buffer_text(&research->way),
                                                "ply", research->rollout.game.ply_count));
    return standings;
}

// On the job's thread: publishes the standings a few times a second.
static bool on_rollout_game(const Rollout *rollout, Record *record, void *context, Error *error) {
    (void)record, (void)error;
    Research *research = context;
    if (clock_now_ms() - research->standings_ms < STANDINGS_EVERY_MS)
        return true;
    job_set_progress(&research->job, rollout_progress(rollout));
    json_t *standings = standings_json(research);
    research->standings_ms = clock_now_ms();
    monitor_lock(&research->monitor);
    json_decref(research->standings);
    research->standings = standings;
    monitor_unlock(&research->monitor);
    return true;
}

static bool run_rollout(Job *job, void *context, Error *error) {
    (void)job;
    Rollout *rollout = &((Research *)context)->rollout;
    return (rollout->ranking.count || rollout_add_best_moves(rollout, USUAL_CANDIDATES, error)) &&
           rollout_run(rollout, on_rollout_game, context, error);
}

bool research_roll_out(Research *research, const Study *study, const char *moves, int games,
                       Error *error) {
    int kept = prepare(research, study, error);
    if (kept < 0)
        return false;
    if (kept >= MAX_KEPT_ROLLOUTS)
        return error_set(error, "a game may keep at most %d rollouts", MAX_KEPT_ROLLOUTS);
    RolloutSettings settings = rollout_defaults();
    settings.games = games;
    settings.weights = research->setup.weights;
    // One core is left to the board, and a rollout that is repeated plays other games.
    settings.threads =
        research->setup.threads ? research->setup.threads : int_max(thread_core_count() - 1, 1);
    settings.play.seed = (uint64_t)kept;
    settings.play.signals = &research->job.signals;
    Game game = study_tree_game(&study->tree);
    study_tree_add_way(&study->tree, game.ply_count, &research->way);
    bool ready = buffer_check(&research->way, error) &&
                 rollout_init(&research->rollout, &game, &settings, error) &&
                 (!moves || rollout_add_moves(&research->rollout, moves, error));
    return launch(research, ready, run_rollout, error);
}

// ---- Storing the results

static bool write_results(Record *record, void *context, Error *error) {
    const Research *research = context;
    json_t *results = study_results_read(record, error);
    bool ok = results != NULL;
    if (ok && is_review(research))
        ok = add_review(research, record, results, error);
    else if (ok && json_array_insert_new(json_object_get(results, "rollouts"), 0,
                                         standings_json(research)) != 0)
        ok = error_out_of_memory(error);
    ok = ok && study_results_write(record, results, error);
    json_decref(results);
    return ok;
}

void research_conclude(Research *research, Study *study) {
    if (!research->job.running)
        return;
    job_stop(&research->job);
    LanguageScope outer = language_enter(research->job.language);
    if (job_finish(&research->job, &research->failure) &&
        (research->review.count || research->rollout.ranking.games))
        study_edit_game(study, research->game, write_results, research, &research->failure);
    language_leave(outer);
    monitor_destroy(&research->monitor);
    clear(research);
}

static bool remove_rollout(Record *record, void *index, Error *error) {
    json_t *results = study_results_read(record, error);
    size_t place = *(size_t *)index;
    bool ok = results &&
              (json_array_remove(json_object_get(results, "rollouts"), place) == 0 ||
               error_set(error, "this game has no rollout %zu", place + 1)) &&
              study_results_write(record, results, error);
    json_decref(results);
    return ok;
}

bool research_forget_rollout(Study *study, int index, Error *error) {
    return study_edit_game(study, study->game, remove_rollout, &(size_t){(size_t)index}, error);
}

static json_t *running_json(Research *research) {
    if (!research->job.running)
        return json_null();
    monitor_lock(&research->monitor);
    json_t *standings = json_deep_copy(research->standings);
    monitor_unlock(&research->monitor);
    return json_pack("{ss si sf so?}", "kind", is_review(research) ? "review" : "rollout", "game",
                     research->game, "progress", job_progress(&research->job), "standings",
                     standings);
}

json_t *research_json(Research *research, const Study *study) {
    Error failure = research->failure;
    json_t *results = study_results_read(&study->record, &failure);
    json_t *rollouts = json_object_get(results, "rollouts");
    json_t *state = json_pack("{so so sO? so}", "running", running_json(research), "failure",
                              printable_json(*failure.message ? failure.message : NULL), "review",
                              json_object_get(results, "review"), "rollouts",
                              rollouts ? json_incref(rollouts) : json_array());
    json_decref(results);
    return state;
}
