#include "train/samples.h"

#include <stdlib.h>
#include <string.h>

enum { POOL_SAMPLES = 1 << 17 };

// Neighbouring layout positions are so alike that a pass takes only one in this many.
static const int LAYOUT_STRIDE[SUBJECT_COUNT] = {[SUBJECT_LAYOUT] = 8, [SUBJECT_POLICY] = 8};

struct Samples {
    const Corpus *corpus;
    Subject subject;
    Random random;
    int *order; // of the games in this pass
    int game_count, games_begun;

    const CorpusGame *game; // the game being replayed, or NULL
    int lesson_index;
    Position position;

    int pooled;
    int64_t added, taken;
    Sample pool[POOL_SAMPLES];

    Sample current;
    Survey survey;
    uint16_t rows[MAX_WINDOWS];
    WindowList windows[2][BOARD_SIZES];
    WindowLinks links[2][BOARD_SIZES];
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
        for (int i = 0; i < BOARD_SIZES; i++) {
            windows_list(&samples->windows[phase][i], phase, MIN_BOARD_SIZE + 2 * i);
            windows_link(&samples->links[phase][i], &samples->windows[phase][i]);
        }
    return samples;
}

void samples_destroy(Samples *samples) {
    if (samples)
        free(samples->order);
    free(samples);
}

void samples_rewind(Samples *samples, Subject subject, bool held_out, Random random) {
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
    samples->random = random;
}

static bool is_wanted(Samples *samples, const Lesson *lesson) {
    Subject subject = samples->subject;
    Phase phase = samples->position.phase;
    if (subject == SUBJECT_POLICY ? !lesson->teaches_policy
                                  : !lesson->teaches_value || phase != (Phase)subject)
        return false;
    return phase == PHASE_BATTLE || random_below(&samples->random, LAYOUT_STRIDE[subject]) == 0;
}

static void fill_pool(Samples *samples) {
    while (samples->pooled < POOL_SAMPLES) {
        if (!samples->game || samples->lesson_index == samples->game->lesson_count) {
            if (samples->games_begun == samples->game_count)
                return;
            samples->game = &samples->corpus->games[samples->order[samples->games_begun++]];
            samples->position = samples->game->start;
            samples->lesson_index = 0;
            continue;
        }
        const Lesson *lesson = &samples->game->lessons[samples->lesson_index++];
        if (is_wanted(samples, lesson)) {
            samples->pool[samples->pooled++] =
                (Sample){samples->position, *lesson, samples->rows, &samples->survey};
            samples->added++;
        }
        choice_make(&samples->position, lesson->choice);
    }
}

static void look_through_windows(Samples *samples, const Position *position) {
    const WindowLinks *links = &samples->links[position->phase][board_size_index(position)];
    memcpy(samples->rows, links->empty_rows, sizeof samples->rows);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, windows_stones(position, colour))
            for (int i = 0; i < links->link_count[stone]; i++) {
                WindowLink link = links->links[stone][i];
                samples->rows[link.window] += (uint16_t)(link.power << colour);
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
    look_through_windows(samples, &samples->current.position);
    survey_position(&samples->survey, &samples->current.position);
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
