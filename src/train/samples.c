#include "train/samples.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

// A pass goes through the games several times and takes a part of each, so that a batch seldom has
// two positions of one game.
enum { SHUFFLE_SAMPLES = 1 << 13, SWEEPS = 8 };

// A pass takes only one in so many layout positions, which are much like their neighbours, and of
// the later choices of a move, which are slow to rate and teach no value.
enum { LAYOUT_STRIDE = 8, LATER_CHOICE_STRIDE = 3 };

struct Samples {
    const Corpus *corpus;
    int share, shares;
    NetworkPart part;
    Random random;
    int *order; // of the games in this pass
    int game_count;
    int64_t games_begun; // in all sweeps

    const CorpusGame *game; // the game being replayed, or NULL
    int label_index, sweep;
    Position position;

    int buffered;
    int64_t added, taken;
    Sample shuffle_buffer[SHUFFLE_SAMPLES];

    Sample current;
    Survey survey;
    WindowRows rows;
    WindowList windows[2][BOARD_SIZES];
    WindowLinks links[2][BOARD_SIZES];
};

Samples *samples_create(const Corpus *corpus, int share, int shares, Error *error) {
    Samples *samples = memory_map(sizeof *samples);
    int *order = calloc((size_t)corpus->count + 1, sizeof *order);
    if (!samples || !order) {
        memory_unmap(samples, sizeof *samples);
        free(order);
        error_out_of_memory(error);
        return NULL;
    }
    samples->corpus = corpus;
    samples->share = share;
    samples->shares = shares;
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
    memory_unmap(samples, sizeof *samples);
}

void samples_rewind(Samples *samples, NetworkPart part, bool held_out, Random random) {
    samples->game_count = samples->buffered = 0;
    samples->games_begun = samples->added = samples->taken = 0;
    samples->game = NULL;
    for (int game = samples->share; game < samples->corpus->count; game += samples->shares) {
        if (samples->corpus->games[game].held_out != held_out)
            continue;
        int slot = random_below(&random, samples->game_count + 1);
        samples->order[samples->game_count++] = samples->order[slot];
        samples->order[slot] = game;
    }
    samples->part = part;
    samples->random = random;
}

static bool is_wanted(Samples *samples, const Label *label) {
    NetworkPart part = samples->part;
    Phase phase = samples->position.phase;
    bool fits = part == PART_POLICY
                    ? label->trains_policy
                    : phase == (Phase)part && (label->trains_value || label->trains_policy);
    if (!fits || (samples->label_index + samples->sweep) % SWEEPS)
        return false;
    int stride = phase == PHASE_LAYOUT ? LAYOUT_STRIDE
                 : label->trains_value ? 1
                                       : LATER_CHOICE_STRIDE;
    return random_below(&samples->random, stride) == 0;
}

static void fill_shuffle_buffer(Samples *samples) {
    while (samples->buffered < SHUFFLE_SAMPLES) {
        if (!samples->game || samples->label_index == samples->game->label_count) {
            if (samples->games_begun == (int64_t)SWEEPS * samples->game_count)
                return;
            int game = samples->order[samples->games_begun % samples->game_count];
            samples->sweep = (int)(samples->games_begun++ / samples->game_count) + game % SWEEPS;
            samples->game = &samples->corpus->games[game];
            samples->position = samples->game->start;
            samples->label_index = 0;
            continue;
        }
        const Label *label = &samples->game->labels[samples->label_index++];
        if (is_wanted(samples, label)) {
            samples->shuffle_buffer[samples->buffered++] = (Sample){
                samples->position, *label,
                &samples->windows[samples->position.phase][board_size_index(&samples->position)],
                &samples->rows, &samples->survey};
            samples->added++;
        }
        choice_make(&samples->position, label->choice);
    }
}

static void read_windows(Samples *samples, const Position *position) {
    const WindowLinks *links = &samples->links[position->phase][board_size_index(position)];
    if (position->phase == PHASE_BATTLE) {
        windows_read_battle(&samples->rows, links, position);
        return;
    }
    memcpy(samples->rows.rows, links->empty_rows, sizeof samples->rows.rows);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, windows_stones(position, colour))
            for (int i = 0; i < links->link_count[stone]; i++) {
                WindowLink link = links->links[stone][i];
                samples->rows.rows[link.window] += (uint16_t)(link.power << colour);
            }
}

const Sample *samples_next(Samples *samples) {
    fill_shuffle_buffer(samples);
    if (!samples->buffered)
        return NULL;
    Sample *drawn = &samples->shuffle_buffer[random_below(&samples->random, samples->buffered)];
    samples->current = *drawn;
    *drawn = samples->shuffle_buffer[--samples->buffered];
    samples->taken++;
    read_windows(samples, &samples->current.position);
    survey_position(&samples->survey, &samples->current.position);
    return &samples->current;
}

double samples_progress(const Samples *samples) {
    if (!samples->added)
        return 0;
    return (double)samples->taken / (double)samples->added * (double)samples->games_begun / SWEEPS /
           samples->game_count;
}
