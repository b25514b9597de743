#include "app/research.h"

#include "app/board_json.h"
#include "base/numbers.h"
#include "os/clock.h"
#include "study/study_results.h"

enum { STANDINGS_EVERY_MS = 200 };

static void clear(Research *research) {
    game_destroy(&research->reviewed);
    review_destroy(&research->review);
    rollout_destroy(&research->rollout);
    buffer_destroy(&research->way);
    json_decref(research->standings);
    *research = (Research){.setup = research->setup,
                           .is_review = research->is_review,
                           .game = research->game,
                           .failure = research->failure,
                           .text_version = research->text_version};
}

// Gives the open game's results. NULL if a job is running, or if they could not be added to.
static json_t *prepare(Research *research, const Study *study, bool is_review, Error *error) {
    if (research->job.running) {
        error_set(error, "a review or a rollout is running already");
        return NULL;
    }
    *research = (Research){.setup = research->setup, .is_review = is_review, .game = study->game};
    return study_results_read(&study->record, error);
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
    (void)job;
    Research *research = context;
    Engine *engine = engine_from_setup(&research->setup, NULL, error);
    bool ok = engine && review_game(&research->review, engine, &research->request, error);
    engine_destroy(engine);
    return ok;
}

bool research_review(Research *research, const Study *study, const SearchLimits *limits,
                     Error *error) {
    json_t *results = prepare(research, study, true, error);
    if (!results)
        return false;
    int first_ply = study_review_first_ply(results, &study->record, study_review_ms(limits));
    json_decref(results);
    if (!study->record.main.count)
        return error_set(error, "there is no move to review");
    if (!first_ply)
        return error_set(error, "every move has had a deeper review already");
    research->request = (ReviewRequest){.game = &research->reviewed,
                                        .first_ply = first_ply,
                                        .limits = *limits,
                                        .signals = &research->job.signals,
                                        .progress = on_review_move,
                                        .context = &research->job};
    return launch(research, record_to_game(&study->record, &research->reviewed, error), run_review,
                  error);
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
    json_t *results = prepare(research, study, false, error);
    if (!results)
        return false;
    size_t kept = json_array_size(json_object_get(results, "rollouts"));
    json_decref(results);
    if (kept >= MAX_KEPT_ROLLOUTS)
        return error_set(error, "a game may keep at most %d rollouts", MAX_KEPT_ROLLOUTS);
    RolloutSettings settings = rollout_defaults();
    settings.games = games;
    settings.weights = research->setup.weights;
    // One core is left to the board, and a rollout that is repeated plays other games.
    settings.threads =
        research->setup.threads ? research->setup.threads : int_max(thread_core_count() - 1, 1);
    settings.play.seed = kept;
    settings.play.signals = &research->job.signals;
    Game game = study_tree_game(&study->tree);
    study_tree_add_way(&study->tree, game.ply_count, &research->way);
    bool ready = buffer_check(&research->way, error) &&
                 rollout_init(&research->rollout, &game, &settings, error) &&
                 (!moves || rollout_add_moves(&research->rollout, moves, error));
    return launch(research, ready, run_rollout, error);
}

// ---- Storing the results

static bool add_rollout(const Research *research, const Record *record, json_t *results,
                        Error *error) {
    if (!study_record_has_way(record, buffer_text(&research->way)))
        return error_set(error, "the rollout was dropped, since its moves have been deleted");
    return json_array_insert_new(json_object_get(results, "rollouts"), 0,
                                 standings_json(research)) == 0 ||
           error_out_of_memory(error);
}

static bool write_results(Record *record, void *context, Error *error) {
    const Research *research = context;
    json_t *results = study_results_read(record, error);
    bool ok = results &&
              (research->is_review ? study_review_add(results, record, &research->review,
                                                      &research->reviewed, error)
                                   : add_rollout(research, record, results, error)) &&
              study_results_write(record, results, error);
    json_decref(results);
    return ok;
}

void research_conclude(Research *research, Study *study) {
    if (!research->job.running)
        return;
    job_stop(&research->job);
    LanguageScope outer = language_enter(research->job.language);
    uint64_t before = study->text_version;
    if (job_finish(&research->job, &research->failure) &&
        (research->review.count || research->rollout.ranking.games))
        study_edit_game(study, research->game, write_results, research, &research->failure);
    research->text_version = study->text_version != before ? study->text_version : 0;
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

static json_t *job_json(Research *research) {
    json_t *job = json_pack("{ss si}", "kind", research->is_review ? "review" : "rollout", "game",
                            research->game);
    if (research->job.running) {
        monitor_lock(&research->monitor);
        json_object_update_new(job, json_pack("{sf so?}", "progress", job_progress(&research->job),
                                              "standings", json_deep_copy(research->standings)));
        monitor_unlock(&research->monitor);
    }
    return job;
}

json_t *research_json(Research *research, const Study *study) {
    Error failure = research->game == study->game ? research->failure : (Error){0};
    json_t *results = study_results_read(&study->record, &failure);
    json_t *rollouts = json_object_get(results, "rollouts");
    // clang-format off
    json_t *state = json_pack("{so? so? so so so}",
        "running", research->job.running ? job_json(research) : NULL,
        "ended", research->text_version == study->text_version ? job_json(research) : NULL,
        "failure", printable_json(*failure.message ? failure.message : NULL),
        "review", study_review_json(results, &study->record),
        "rollouts", rollouts ? json_incref(rollouts) : json_array());
    // clang-format on
    json_decref(results);
    return state;
}
