#include "train/row_model.h"

#include "train/arithmetic.h"

#include <stdlib.h>
#include <string.h>

// How much each kind of part counts. That sets both how fast it learns and how large it may grow.
static const float OWN_SCALE = 0.025F, SHARED_SCALE = 0.02F, COUNT_SCALE = 0.2F, BIAS_SCALE = 0.3F;
static const float INITIAL_SPREAD = 0.3F, INITIAL_BIAS = 0.3F;

enum {
    MAX_CLASSES = 16384,
    MAX_CLASS_PARTS = 32, // a count is the sum of a part for each count up to it
    BIAS_PART = 0
};

typedef union {
    float lane[LANES];
    Floats floats[LANES / FLOATS];
} Vector;

typedef struct {
    int own_part;
    float own_scale, shared_scale;
    int shared_count;
    int shared[MAX_CLASS_PARTS];
    float frequency; // how often the average position has it, for each side
} Class;

struct RowModel {
    const Weights *start;
    Vector starts[MAX_CLASSES]; // the parts add to these
    Vector values[MAX_CLASSES];
    Vector gradients[MAX_CLASSES];
    Vector bias, bias_gradient;
    Phase phase;
    uint16_t row_classes[2][LAYOUT_ROWS]; // as each colour sees the row
    int first_count_class;                // own counts, then the other side's
    int class_count, part_count;
    Class classes[MAX_CLASSES];
    Optimizer parts;
};

static inline void add_scaled(Vector *restrict sum, const Vector *restrict term, float scale) {
    for (int i = 0; i < COUNT_OF(sum->floats); i++)
        sum->floats[i] += scale * term->floats[i];
}

static void add_window_classes(RowModel *model, const Ties *ties) {
    int key_parts[PART_KEYS] = {0};
    for (int row = 0; row < windows_row_count(model->phase); row++) {
        int first = ties_first_row(ties, row);
        if (first < row) {
            model->row_classes[WHITE][row] = model->row_classes[WHITE][first];
            continue;
        }
        model->row_classes[WHITE][row] = (uint16_t)model->class_count;
        Class *class = &model->classes[model->class_count++];
        *class = (Class){model->part_count++, OWN_SCALE, .shared_scale = SHARED_SCALE};
        class->shared_count = ties_shared_parts(ties, row, class->shared);
        for (int i = 0; i < class->shared_count; i++) {
            int *part = &key_parts[class->shared[i]];
            class->shared[i] = *part ? *part : (*part = model->part_count++);
        }
    }
    for (int row = 0; row < windows_row_count(model->phase); row++)
        model->row_classes[BLACK][row] = model->row_classes[WHITE][ties->swapped[row]];
}

static void add_count_classes(RowModel *model) {
    model->first_count_class = model->class_count;
    for (int kind = 0; kind < 2 * COUNT_KINDS; kind++) {
        const int *rows = &COUNT_FIRST_ROWS[kind % COUNT_KINDS];
        for (int count = 0; count < rows[1] - rows[0]; count++) {
            Class *class = &model->classes[model->class_count++];
            *class = (Class){model->part_count++, COUNT_SCALE, COUNT_SCALE, .shared_count = count};
            for (int i = 0; i < count; i++)
                class->shared[i] = class->own_part - 1 - i;
        }
    }
}

// Adds up the parts. The sums are rounded as the engine's will be, so training allows for that.
static void refresh(RowModel *model) {
    const Vector *parts = (const Vector *)model->parts.values;
    model->bias = (Vector){{0}};
    add_scaled(&model->bias, &parts[BIAS_PART], BIAS_SCALE);
    for (int index = 0; index < model->class_count; index++) {
        const Class *class = &model->classes[index];
        Vector value = model->starts[index];
        add_scaled(&value, &parts[class->own_part], class->own_scale);
        for (int i = 0; i < class->shared_count; i++)
            add_scaled(&value, &parts[class->shared[i]], class->shared_scale);
        for (int lane = 0; lane < LANES; lane++)
            value.lane[lane] = rintf(value.lane[lane] * (1 << VALUE_SHIFT)) / (1 << VALUE_SHIFT);
        model->values[index] = value;
        add_scaled(&model->bias, &value, -class->frequency);
    }
}

static void import_vector(Vector *vector, const int16_t *lanes) {
    for (int lane = 0; lane < LANES; lane++)
        vector->lane[lane] = from_fixed_point(lanes[lane], VALUE_SHIFT);
}

static void start_from(RowModel *model, const Weights *start) {
    Phase phase = model->phase;
    for (int row = 0; row < windows_row_count(phase); row++)
        import_vector(&model->starts[model->row_classes[WHITE][row]],
                      start->rows[windows_first_row(phase) + row]);
    for (int row = 0; row < 2 * COUNT_ROWS; row++)
        import_vector(&model->starts[model->first_count_class + row],
                      start->counts[phase][row / COUNT_ROWS][row % COUNT_ROWS]);
    model->start = start;
}

RowModel *row_model_create(Phase phase, const Ties *ties, const Weights *start, Random *random,
                           Error *error) {
    RowModel *model = calloc(1, sizeof *model);
    if (!model) {
        error_out_of_memory(error);
        return NULL;
    }
    model->phase = phase;
    model->part_count = BIAS_PART + 1;
    add_window_classes(model, ties);
    add_count_classes(model);
    if (!optimizer_init(&model->parts, model->part_count * LANES, error)) {
        free(model);
        return NULL;
    }
    if (start)
        start_from(model, start);
    for (int i = 0; !start && i < model->parts.count; i++)
        model->parts.values[i] =
            i / LANES == BIAS_PART ? INITIAL_BIAS / BIAS_SCALE : spread(random, INITIAL_SPREAD);
    refresh(model);
    return model;
}

void row_model_destroy(RowModel *model) {
    if (model)
        optimizer_destroy(&model->parts);
    free(model);
}

void row_model_find_classes(const RowModel *model, const WindowList *windows, const Sample *sample,
                            ActiveClasses *active) {
    Colour mover = sample->position.side;
    int count = 0;
    for (int i = 0; i < windows->count; i++) {
        active->classes[0][count] = model->row_classes[mover][sample->rows[i]];
        active->classes[1][count] = model->row_classes[colour_other(mover)][sample->rows[i]];
        count += windows->items[i].width > 0;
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

void row_model_observe(RowModel *model, const ActiveClasses *active) {
    for (int view = 0; view < 2; view++)
        for (int i = 0; i < active->count; i++)
            model->classes[active->classes[view][i]].frequency += 1;
}

void row_model_centre(RowModel *model, int observed) {
    for (int index = 0; index < model->class_count; index++)
        model->classes[index].frequency /= 2 * (float)int_max(observed, 1);
    refresh(model);
    if (!model->start)
        return;
    // The bias part is the average position's sum. The file's bias may have wrapped, but that fits.
    for (int lane = 0; lane < LANES; lane++) {
        float sum = from_fixed_point(model->start->bias[model->phase][lane], VALUE_SHIFT) -
                    model->bias.lane[lane];
        model->parts.values[BIAS_PART * LANES + lane] =
            remainderf(sum, from_fixed_point(1 << 16, VALUE_SHIFT)) / BIAS_SCALE;
    }
    refresh(model);
}

void row_model_sum(const RowModel *model, const ActiveClasses *active, float sums[INPUTS]) {
    Vector views[2] = {model->bias, model->bias};
    for (int i = 0; i < active->count; i++)
        for (int view = 0; view < 2; view++)
            add_scaled(&views[view], &model->values[active->classes[view][i]], 1);
    memcpy(sums, views, sizeof views);
}

void row_model_backward(RowModel *model, const ActiveClasses *active,
                        const float gradients[INPUTS]) {
    Vector views[2];
    memcpy(views, gradients, sizeof views);
    for (int i = 0; i < active->count; i++)
        for (int view = 0; view < 2; view++)
            add_scaled(&model->gradients[active->classes[view][i]], &views[view], 1);
    for (int view = 0; view < 2; view++)
        add_scaled(&model->bias_gradient, &views[view], 1);
}

void row_model_step(RowModel *model, float rate, float shrinkage) {
    Vector *parts = (Vector *)model->parts.gradients;
    add_scaled(&parts[BIAS_PART], &model->bias_gradient, BIAS_SCALE);
    for (int index = 0; index < model->class_count; index++) {
        const Class *class = &model->classes[index];
        Vector gradient = model->gradients[index];
        add_scaled(&gradient, &model->bias_gradient, -class->frequency);
        add_scaled(&parts[class->own_part], &gradient, class->own_scale);
        for (int i = 0; i < class->shared_count; i++)
            add_scaled(&parts[class->shared[i]], &gradient, class->shared_scale);
        model->gradients[index] = (Vector){{0}};
    }
    model->bias_gradient = (Vector){{0}};
    optimizer_step(&model->parts, rate, shrinkage);
    refresh(model);
}

static void export_vector(int16_t *lanes, const Vector *vector) {
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = to_fixed_point(vector->lane[lane], VALUE_SHIFT, INT16_MAX);
}

void row_model_export(const RowModel *model, Weights *weights) {
    Phase phase = model->phase;
    for (int row = 0; row < windows_row_count(phase); row++)
        export_vector(weights->rows[windows_first_row(phase) + row],
                      &model->values[model->row_classes[WHITE][row]]);
    for (int row = 0; row < 2 * COUNT_ROWS; row++)
        export_vector(weights->counts[phase][row / COUNT_ROWS][row % COUNT_ROWS],
                      &model->values[model->first_count_class + row]);
    // The engine's sums wrap round, so a bias too large for 16 bits may wrap too.
    for (int lane = 0; lane < LANES; lane++)
        weights->bias[phase][lane] = (int16_t)lrintf(model->bias.lane[lane] * (1 << VALUE_SHIFT));
}
