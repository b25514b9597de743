#include "train/row_model.h"

#include <stdlib.h>
#include <string.h>

static const float OWN_SCALE = 0.025F, SHARED_SCALE = 0.02F, COUNT_SCALE = 0.2F;
static const float INITIAL_SPREAD = 0.3F;

static bool add_window_classes(RowModel *model, const Ties *ties, Error *error) {
    FactorizedWeights *weights = &model->weights;
    int key_factors[FACTOR_KEYS] = {0};
    for (int row = 0; row < windows_row_count(model->phase); row++) {
        int first = ties_first_row(ties, row);
        if (first < row) {
            model->row_classes[WHITE][row] = model->row_classes[WHITE][first];
            continue;
        }
        model->row_classes[WHITE][row] = (uint16_t)weights->class_count;
        WeightClass *class = factorized_add(weights, OWN_SCALE, SHARED_SCALE, error);
        if (!class)
            return false;
        class->shared_count = ties_shared_factors(ties, row, class->shared);
        for (int i = 0; i < class->shared_count; i++) {
            int *factor = &key_factors[class->shared[i]];
            class->shared[i] = *factor ? *factor : (*factor = weights->factor_count++);
        }
    }
    for (int row = 0; row < windows_row_count(model->phase); row++)
        model->row_classes[BLACK][row] = model->row_classes[WHITE][ties->swapped[row]];
    return true;
}

// A count is the sum of a factor for each count up to it.
static bool add_count_classes(RowModel *model, Error *error) {
    model->first_count_class = model->weights.class_count;
    for (int kind = 0; kind < 2 * COUNT_KINDS; kind++) {
        const int *rows = &COUNT_FIRST_ROWS[kind % COUNT_KINDS];
        for (int count = 0; count < rows[1] - rows[0]; count++) {
            WeightClass *class = factorized_add(&model->weights, COUNT_SCALE, COUNT_SCALE, error);
            if (!class)
                return false;
            while (class->shared_count < count) {
                class->shared[class->shared_count] = class->own_factor - 1 - class->shared_count;
                class->shared_count++;
            }
        }
    }
    return true;
}

static void import_row(RowModel *model, int class, const int16_t *lanes) {
    for (int lane = 0; lane < LANES; lane++)
        model->weights.starts[class * LANES + lane] = from_fixed_point(lanes[lane], VALUE_SHIFT);
}

static void start_from(RowModel *model, const Weights *start) {
    Phase phase = model->phase;
    for (int row = 0; row < windows_row_count(phase); row++)
        import_row(model, model->row_classes[WHITE][row],
                   start->rows[windows_first_row(phase) + row]);
    for (int row = 0; row < 2 * COUNT_ROWS; row++)
        import_row(model, model->first_count_class + row,
                   start->counts[phase][row / COUNT_ROWS][row % COUNT_ROWS]);
}

bool row_model_init(RowModel *model, Phase phase, const Ties *ties, const Weights *start,
                    Random *random, Error *error) {
    model->phase = phase;
    model->weights = (FactorizedWeights){.lanes = LANES,
                                         .quantum = from_fixed_point(1, VALUE_SHIFT),
                                         .limit = from_fixed_point(INT16_MAX, VALUE_SHIFT)};
    if (!add_window_classes(model, ties, error) || !add_count_classes(model, error) ||
        !factorized_allocate(&model->weights, error))
        return false;
    if (start)
        start_from(model, start);
    else
        factorized_randomise(&model->weights, random, INITIAL_SPREAD);
    factorized_refresh(&model->weights);
    return true;
}

void row_model_find_classes(const RowModel *model, const Sample *sample, ActiveClasses *active) {
    Colour mover = sample->position.side;
    int count = 0;
    for (int i = 0; i < sample->windows->count; i++) {
        active->classes[0][count] = model->row_classes[mover][sample->rows->rows[i]];
        active->classes[1][count] = model->row_classes[colour_other(mover)][sample->rows->rows[i]];
        count += sample->windows->items[i].width > 0;
    }
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        int rows[COUNT_KINDS];
        survey_count(sample->survey, &sample->position, colour, rows);
        for (int kind = 0; kind < COUNT_KINDS; kind++, count++) {
            active->classes[colour != mover][count] = model->first_count_class + rows[kind];
            active->classes[colour == mover][count] =
                model->first_count_class + COUNT_ROWS + rows[kind];
        }
    }
    active->count = count;
}

void row_model_sum(const RowModel *model, const ActiveClasses *active, int view,
                   float sums[LANES]) {
    const Floats *values = (const Floats *)model->weights.values;
    Floats sum[LANES / FLOATS] = {0};
    for (int i = 0; i < active->count; i++)
        for (int at = 0; at < LANES / FLOATS; at++)
            sum[at] += values[active->classes[view][i] * (LANES / FLOATS) + at];
    memcpy(sums, sum, sizeof sum);
}

void row_model_backward(const ActiveClasses *active, int view, const float gradients[LANES],
                        float *class_gradients) {
    Floats gradient[LANES / FLOATS];
    memcpy(gradient, gradients, sizeof gradient);
    for (int i = 0, count = active->count; i < count; i++)
        for (int at = 0; at < LANES / FLOATS; at++)
            ((Floats *)class_gradients)[active->classes[view][i] * (LANES / FLOATS) + at] +=
                gradient[at];
}

static void export_row(int16_t *lanes, const RowModel *model, int class) {
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = to_fixed_point(model->weights.values[class * LANES + lane], VALUE_SHIFT);
}

void row_model_export(const RowModel *model, Weights *weights) {
    Phase phase = model->phase;
    for (int row = 0; row < windows_row_count(phase); row++)
        export_row(weights->rows[windows_first_row(phase) + row], model,
                   model->row_classes[WHITE][row]);
    for (int row = 0; row < 2 * COUNT_ROWS; row++)
        export_row(weights->counts[phase][row / COUNT_ROWS][row % COUNT_ROWS], model,
                   model->first_count_class + row);
}
