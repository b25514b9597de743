#include "search/layout/placements.h"

#include "search/frame.h"
#include "search/tuning.h"

#include <math.h>

void placements_evaluate(Worker *worker) {
    Frame *root = worker->frames;
    int sum = 0;
    FOR_EACH_POINT (point, position_empty(&root->position))
        sum += worker->task->guesses[point] =
            -frame_evaluate(worker, frame_push(root, choice_at(point)));
    worker->task->mean_guess = sum / position_empty_count(&root->position);
    worker->unreported_nodes += (uint64_t)position_empty_count(&root->position);
}

// The point other than `taken` with the greatest effect, which either side would take next.
static Point best_point(const Position *layout, const int *effects, Point taken) {
    Point best = NO_POINT;
    FOR_EACH_POINT (point, position_empty(layout))
        if (point != taken && (best == NO_POINT || effects[point] > effects[best]))
            best = point;
    return best;
}

// Sets each empty point's effect, and returns the mean score. Until the trials' scores can tell, a
// point is taken to matter if the evaluation likes it, or if its stone is active in their battles.
static int find_effects(Worker *worker, int effects[POINT_LIMIT]) {
    Task *task = worker->task;
    const Position *root = &worker->frames[0].position;
    int64_t all_activity = 1;
    for (Point point = 0; point < POINT_LIMIT; point++)
        all_activity += worker->activity[point];
    monitor_lock(&task->amaf_monitor);
    FOR_EACH_POINT (point, position_empty(root)) {
        int liking = EFFECT_SCALE * (task->guesses[point] - task->mean_guess);
        double share = (double)worker->activity[point] / (double)all_activity;
        int guess =
            liking * GUESS_PERCENT / 100 + (int)(sqrt(share) * (EFFECT_SCALE * ACTIVITY_EFFECT));
        effects[point] =
            amaf_effect(task->amaf, root, point, guess) + liking * LASTING_GUESS_PERCENT / 100;
    }
    int mean = amaf_mean(task->amaf, root, task->mean_guess);
    monitor_unlock(&task->amaf_monitor);
    return mean;
}

// What it is worth to place first. The best point gains about half its effect, but the other side
// then takes the next best, and so on, which gives half of that back.
static int initiative(const Position *layout, int best_effect) {
    int points = layout->rules.size * layout->rules.size,
        stones = points - position_empty_count(layout);
    int permille =
        int_max(INITIATIVE_PERMILLE - INITIATIVE_FALL * stones / points, LEAST_INITIATIVE_PERMILLE);
    return best_effect * permille / (1000 * EFFECT_SCALE);
}

// A candidate's score, with a bonus if the book favours it.
static int standing(const Candidate *candidate, const SearchLimits *limits) {
    for (int i = 0; i < limits->favoured_count; i++)
        if (move_to(&limits->favoured[i]) == choice_to(candidate->line.choices[0]))
            return candidate->score + OVERRULE_MARGIN;
    return candidate->score;
}

// A tie must not go by the last ranking, or a search with a listener could end otherwise.
static bool outranks(const Candidate *a, const Candidate *b, const SearchLimits *limits) {
    int lead = standing(a, limits) - standing(b, limits);
    return lead ? lead > 0 : a < b;
}

void placements_rank(Worker *worker, int depth) {
    const Position *root = &worker->frames[0].position;
    const SearchLimits *limits = &worker->task->request->limits;
    int effects[POINT_LIMIT], mean = find_effects(worker, effects);
    Point best = best_point(root, effects, NO_POINT), second = best_point(root, effects, best);
    int best_score = mean + initiative(root, effects[best]);
    for (int i = 0; i < worker->candidate_count; i++) {
        Candidate *candidate = worker->ranking[i];
        Point point = choice_to(candidate->line.choices[0]);
        // The mover had the point in half the trials, so it is worth half its effect.
        candidate->score = best_score - (effects[best] - effects[point]) / (2 * EFFECT_SCALE);
        candidate->depth = depth;
        candidate->line.choices[1] = choice_at(point == best ? second : best);
        candidate->line.length = 2;
        int place = i;
        for (; place > 0 && outranks(candidate, worker->ranking[place - 1], limits); place--)
            worker->ranking[place] = worker->ranking[place - 1];
        worker->ranking[place] = candidate;
    }
}
