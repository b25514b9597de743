#include "train/samples.h"

#include "eval/evaluate.h"

#include <stdlib.h>
#include <string.h>

// So large that the positions of one game come far apart, or the models would learn it by heart.
enum { POOL_SAMPLES = 1 << 20 };

// Neighbouring layout positions are so alike that a pass takes only one in so many. The centre
// takes more while the middle is being filled, which is where it has to choose. Both take every
// last placement, whose target comes straight from a battle.
enum { WINDOWS_STRIDE = 24, EARLY_CENTRE_STRIDE = 8, LATE_CENTRE_STRIDE = 24, EARLY_PERCENT = 40 };

struct Samples {
    const Corpus *corpus;
    Subject subject;
    const Network *network;
    Random random;
    int *order; // of the games in this pass
    int game_count, games_begun;

    const CorpusGame *game; // the game being replayed, or NULL
    int lesson_index;
    Position position;
    Accumulator accumulators[2];
    Accumulator *latest; // of an earlier position of the game, or NULL

    int pooled;
    int64_t added, taken;
    Sample pool[POOL_SAMPLES];

    Sample current;
    Survey survey;
    uint16_t rows[MAX_WINDOWS];
    WindowList windows[2][BOARD_SIZES];
};

Samples *samples_create(const Corpus *corpus, Error *error) {
    Samples *samples = calloc(1, sizeof *samples);
    int *order = calloc((size_t)corpus->count + 1, sizeof *order);
    if (!samples || !order) {
        free(samples);
        free(order);
        error_out_of_memory(error);
        return NULL;
    }
    samples->corpus = corpus;
    samples->order = order;
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++)
        for (int i = 0; i < BOARD_SIZES; i++)
            windows_list(&samples->windows[phase][i], phase, MIN_BOARD_SIZE + 2 * i);
    return samples;
}

void samples_destroy(Samples *samples) {
    if (samples)
        free(samples->order);
    free(samples);
}

void samples_rewind(Samples *samples, Subject subject, const Network *network, bool held_out,
                    Random random) {
    samples->game_count = samples->games_begun = samples->pooled = 0;
    samples->added = samples->taken = 0;
    samples->game = NULL;
    for (int game = 0; game < samples->corpus->count; game++) {
        if (corpus_holds_out(game) != held_out)
            continue;
        int slot = random_below(&random, samples->game_count + 1);
        samples->order[samples->game_count++] = samples->order[slot];
        samples->order[slot] = game;
    }
    samples->subject = subject;
    samples->network = network;
    samples->random = random;
}

static int layout_stride(Subject subject, const Position *layout) {
    if (position_empty_count(layout) == 1)
        return 1;
    if (subject == SUBJECT_LAYOUT)
        return WINDOWS_STRIDE;
    int stones = layout->count[WHITE] + layout->count[BLACK], size = layout->rules.size;
    return 100 * stones < EARLY_PERCENT * size * size ? EARLY_CENTRE_STRIDE : LATE_CENTRE_STRIDE;
}

static bool is_wanted(Samples *samples, const Lesson *lesson) {
    Subject subject = samples->subject;
    const Position *position = &samples->position;
    if (subject == SUBJECT_POLICY)
        return lesson->teaches_policy;
    if (!lesson->teaches_value || (position->phase == PHASE_BATTLE) != (subject == SUBJECT_BATTLE))
        return false;
    if (subject == SUBJECT_CENTRE && centre_kind(position->rules.size) == NO_CENTRE)
        return false;
    return subject == SUBJECT_BATTLE ||
           random_below(&samples->random, layout_stride(subject, position)) == 0;
}

static int given_score(Samples *samples) {
    if (samples->subject != SUBJECT_LAYOUT && samples->subject != SUBJECT_CENTRE)
        return 0;
    const Position *position = &samples->position;
    Accumulator *now = &samples->accumulators[samples->latest == samples->accumulators];
    if (samples->subject == SUBJECT_CENTRE) {
        accumulator_update(now, samples->latest, samples->network, position);
        samples->latest = now;
        return accumulator_score(now, samples->network, position);
    }
    now->geometry = network_geometry(samples->network, position);
    if (now->geometry->centre)
        centre_refresh(&now->centre, now->geometry->centre, position);
    return accumulator_centre_score(now, position);
}

static void fill_pool(Samples *samples) {
    while (samples->pooled < POOL_SAMPLES) {
        if (!samples->game || samples->lesson_index == samples->game->lesson_count) {
            if (samples->games_begun == samples->game_count)
                return;
            samples->game = &samples->corpus->games[samples->order[samples->games_begun++]];
            samples->position = samples->game->start;
            samples->lesson_index = 0;
            samples->latest = NULL;
            continue;
        }
        const Lesson *lesson = &samples->game->lessons[samples->lesson_index++];
        if (is_wanted(samples, lesson)) {
            samples->pool[samples->pooled++] = (Sample){
                samples->position, *lesson, given_score(samples), samples->rows, &samples->survey};
            samples->added++;
        }
        choice_make(&samples->position, lesson->choice);
    }
}

const Sample *samples_next(Samples *samples) {
    fill_pool(samples);
    if (!samples->pooled)
        return NULL;
    Sample *drawn = &samples->pool[random_below(&samples->random, samples->pooled)];
    samples->current = *drawn;
    *drawn = samples->pool[--samples->pooled];
    samples->taken++;
    if (samples->subject != SUBJECT_CENTRE) {
        const Position *position = &samples->current.position;
        windows_read_rows(samples->rows, &network_geometry(samples->network, position)->windows,
                          position);
        survey_position(&samples->survey, position);
    }
    return &samples->current;
}

double samples_progress(const Samples *samples) {
    if (!samples->added)
        return 0;
    return (double)samples->taken / (double)samples->added * samples->games_begun /
           samples->game_count;
}

const WindowList *samples_windows(const Samples *samples, const Position *position) {
    return &samples->windows[position->phase][board_size_index(position)];
}
