// The agenda, driven by pretended threads, so that every interleaving can be chosen and repeated.
#include "base/random.h"
#include "search/agenda.h"
#include "support/check.h"

enum { THREADS = 3, COUNT = 12 };

static Candidates candidates;
static Agenda agenda;
static Assignment jobs[THREADS];
static const ChoiceLine NO_LINE;

static void set_up(void) {
    candidates = (Candidates){.count = COUNT};
    for (int i = 0; i < COUNT; i++)
        candidates.ranking[i] = &candidates.items[i];
    agenda_init(&agenda, &candidates, THREADS, SEARCH_EVERYTHING);
}

TestSuite(agenda, .init = set_up);

static int index_of(const Candidate *candidate) {
    return (int)(candidate - candidates.items);
}

// The index of the candidate that the thread is given.
static int take(int thread) {
    cr_assert(agenda_take(&agenda, thread, &jobs[thread]));
    return index_of(jobs[thread].candidate);
}

static void hand_in(int thread, int score) {
    agenda_hand_in(&agenda, thread, &jobs[thread], score, &NO_LINE);
}

Test(agenda, threads_share_the_first_candidate_and_divide_the_rest) {
    agenda_open(&agenda, 1, 1);
    cr_assert_eq(take(0), 0);
    cr_assert_eq(take(1), 0);
    cr_assert_not(agenda_recalls(&agenda, 0));
    hand_in(1, 10);
    cr_assert(agenda_recalls(&agenda, 0));
    hand_in(0, 99);
    cr_assert_eq(candidates.items[0].score, 10, "the recalled thread's result is ignored");

    cr_assert_eq(take(0), 1);
    cr_assert_eq(take(1), 2);
    cr_assert_not(agenda_recalls(&agenda, 0));
    cr_assert_eq(jobs[1].alpha, 10);
    cr_assert_eq(jobs[1].beta, 11);
}

Test(agenda, threads_gather_on_a_candidate_that_beats_alpha) {
    agenda_open(&agenda, 1, 1);
    take(0);
    hand_in(0, 10);
    take(0);
    take(1);
    hand_in(1, 15);
    hand_in(0, 5);
    cr_assert_eq(take(0), 2);
    cr_assert_eq(take(1), 2);
    cr_assert_eq(jobs[0].beta, SCORE_INFINITE);
    cr_assert_eq(index_of(candidates.ranking[0]), 0, "a bound is not yet a score");
}

Test(agenda, each_of_several_lines_gets_a_thread) {
    agenda_open(&agenda, 1, THREADS);
    for (int thread = 0; thread < THREADS; thread++) {
        cr_assert_eq(take(thread), thread);
        cr_assert_eq(jobs[thread].alpha, -SCORE_INFINITE);
        cr_assert_eq(jobs[thread].beta, SCORE_INFINITE);
    }
}

Test(agenda, nothing_changes_once_it_is_closed) {
    agenda_open(&agenda, 1, 1);
    take(1);
    agenda_close(&agenda);
    cr_assert(agenda_recalls(&agenda, 1));
    hand_in(1, 10);
    cr_assert_eq(candidates.items[0].depth, 0);
    cr_assert_not(agenda_take(&agenda, 1, &jobs[1]));
}

// Lets threads take turns at random. Each search tells no more than its window obliges it to.
static void work_through_depth(Random *random, const int *truth) {
    bool working[THREADS] = {false};
    for (int steps = 0; agenda_is_open(&agenda); steps++) {
        ASSERT_QUIETLY(steps < 10000, "%s", "the depth never ends");
        int thread = random_below(random, THREADS);
        Assignment *job = &jobs[thread];
        if (working[thread])
            hand_in(thread, int_clamp(truth[index_of(job->candidate)], job->alpha, job->beta));
        working[thread] = !working[thread] && agenda_take(&agenda, thread, job);
    }
}

static void assert_best_come_first(const int *truth, int depth, int lines) {
    bool seen[COUNT] = {false};
    for (int i = 0; i < COUNT; i++) {
        const Candidate *candidate = candidates.ranking[i];
        int index = index_of(candidate);
        bool scored = candidate->score == truth[index] && candidate->depth == depth;
        bool in_order = i == 0 || truth[index] <= candidates.ranking[int_min(i, lines) - 1]->score;
        ASSERT_QUIETLY(!seen[index] && in_order && (scored || i >= lines),
                       "place %d of %d lines at depth %d", i, lines, depth);
        seen[index] = true;
    }
}

Test(agenda, any_interleaving_finds_the_best_lines) {
    for (int seed = 0; seed < 200; seed++) {
        Random random = random_stream(1, (uint64_t)seed);
        int lines = seed % 2 ? 1 : 1 + random_below(&random, COUNT);
        set_up();
        for (int depth = 1; depth <= 10; depth++) {
            // The scores swing well beyond the aspiration window, and some are equal.
            int truth[COUNT], level = random_below(&random, 400) - 200;
            for (int i = 0; i < COUNT; i++)
                truth[i] = level + random_below(&random, 30);
            agenda_open(&agenda, depth, lines);
            work_through_depth(&random, truth);
            assert_best_come_first(truth, depth, lines);
        }
    }
}
