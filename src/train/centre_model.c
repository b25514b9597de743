#include "train/centre_model.h"

#include "train/arithmetic.h"
#include "train/optimizer.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 1024,
    UNIT_VECTORS = CENTRE_UNITS / FLOATS,
    HIDDEN_VECTORS = CENTRE_HIDDEN / FLOATS
};
static const float CELL_RATE = 0.0015F, HEAD_RATE = 0.002F, SHRINKAGE = 1e-6F;
static const float CELL_SPREAD = 0.16F, HIDDEN_SPREAD = 0.3F;

// A cell's 81 rows are learned as a polynomial in its four corners, so that each lesson reaches the
// rows of similar cells, and what full boards teach holds on half-filled ones too. A corner gives a
// term one of three factors: 1; its colour, as -1, 0 or 1; or whether it holds a stone, as 0 or 1.
// These scale the last two, so that terms with fewer corners learn faster.
static const float COLOUR_SCALE = 0.7F, STONE_SCALE = 0.12F;

static const float CEILING = (float)CENTRE_ACTIVATION_LIMIT / (1 << CENTRE_SHIFT);
static const float WEIGHT_LIMIT = (float)CENTRE_WEIGHT_LIMIT / (1 << CENTRE_WEIGHT_SHIFT);

typedef struct {
    Floats units[UNIT_VECTORS];
} UnitRow;

typedef struct {
    UnitRow rows[CELL_STATES];
} CellTable;

typedef struct {
    float bias[CENTRE_UNITS];
    struct {
        float hidden[CENTRE_VIEWS][CENTRE_UNITS][CENTRE_HIDDEN];
        float hidden_bias[CENTRE_HIDDEN];
        float output[CENTRE_HIDDEN];
    } heads[2];
} CentreLayers;

struct CentreModel {
    CellTable start[CENTRE_CELLS]; // the polynomials add to these
    CellTable cells[CENTRE_CELLS], gradients[CENTRE_CELLS];
    Optimizer terms, layers;
    int batch_fill;
};

// One sample's way through the network.
typedef struct {
    Colour mover;
    // By view, the rows that are summed, counted through all cells. Empty cells have none.
    int rows[CENTRE_VIEWS][CENTRE_CELLS], row_count[CENTRE_VIEWS];
    float units[CENTRE_VIEWS][CENTRE_UNITS];
    int active[CENTRE_VIEWS * CENTRE_UNITS], active_count; // the units above 0; most are not
    float hidden[CENTRE_VIEWS][CENTRE_HIDDEN];
} CentrePass;

// Turns a cell's terms into its rows, a corner at a time, as the fast Walsh transform does. The
// transpose turns the rows' gradients into the terms'.
static inline void transform(CellTable *table, bool transposed) {
    for (int power = 1; power < CELL_STATES; power *= 3)
        for (int high = 0; high < CELL_STATES; high += 3 * power)
            for (UnitRow *row = &table->rows[high]; row < &table->rows[high + power]; row++)
                for (int i = 0; i < UNIT_VECTORS; i++) {
                    Floats *first = &row->units[i], *second = &row[power].units[i];
                    Floats *third = &row[2 * power].units[i];
                    Floats a = *first, b = *second, c = *third;
                    if (transposed) {
                        *first = a + b + c;
                        *second = COLOUR_SCALE * (c - b);
                        *third = STONE_SCALE * (b + c);
                    } else {
                        *second = a - COLOUR_SCALE * b + STONE_SCALE * c;
                        *third = a + COLOUR_SCALE * b + STONE_SCALE * c;
                    }
                }
}

static void refresh(CentreModel *model) {
    const CellTable *terms = (const CellTable *)model->terms.values;
    for (int cell = 0; cell < CENTRE_CELLS; cell++) {
        CellTable *table = &model->cells[cell];
        *table = terms[cell];
        table->rows[0] = (UnitRow){0}; // the bias stands for every cell's constant term
        transform(table, false);
        for (int state = 0; state < CELL_STATES; state++)
            for (int i = 0; i < UNIT_VECTORS; i++)
                table->rows[state].units[i] += model->start[cell].rows[state].units[i];
    }
}

static void start_at_random(CentreModel *model, Random *random) {
    for (int i = 0; i < model->terms.count; i++)
        model->terms.values[i] = spread(random, CELL_SPREAD);
    CentreLayers *layers = (CentreLayers *)model->layers.values;
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int unit = 0; unit < CENTRE_UNITS; unit++)
            for (int i = 0; i < CENTRE_HIDDEN; i++)
                layers->heads[WHITE].hidden[view][unit][i] = spread(random, HIDDEN_SPREAD);
    layers->heads[BLACK] = layers->heads[WHITE];
}

static void start_from(CentreModel *model, const Centre *start) {
    CentreLayers *layers = (CentreLayers *)model->layers.values;
    for (int unit = 0; unit < CENTRE_UNITS; unit++) {
        layers->bias[unit] = from_fixed_point(start->bias[unit], CENTRE_SHIFT);
        for (int cell = 0; cell < CENTRE_CELLS; cell++)
            for (int state = 0; state < CELL_STATES; state++)
                model->start[cell].rows[state].units[unit / FLOATS][unit % FLOATS] =
                    from_fixed_point(start->cells[cell][state][unit], CENTRE_SHIFT);
    }
    for (Colour mover = WHITE; mover <= BLACK; mover++)
        for (int i = 0; i < CENTRE_HIDDEN; i++) {
            const CentreHead *head = &start->heads[mover];
            layers->heads[mover].hidden_bias[i] =
                from_fixed_point(head->hidden_bias[i], CENTRE_SHIFT);
            layers->heads[mover].output[i] = from_fixed_point(head->output[i], CENTRE_SHIFT);
            for (int view = 0; view < CENTRE_VIEWS; view++)
                for (int unit = 0; unit < CENTRE_UNITS; unit++)
                    layers->heads[mover].hidden[view][unit][i] = from_fixed_point(
                        head->hidden[view][unit / 2][i][unit % 2], CENTRE_WEIGHT_SHIFT);
        }
}

CentreModel *centre_model_create(const Centre *start, Random *random, Error *error) {
    CentreModel *model = calloc(1, sizeof *model);
    if (!model) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!optimizer_init(&model->terms, CENTRE_CELLS * CELL_STATES * CENTRE_UNITS, error) ||
        !optimizer_init(&model->layers, sizeof(CentreLayers) / sizeof(float), error)) {
        centre_model_destroy(model);
        return NULL;
    }
    if (centre_is_trained(start))
        start_from(model, start);
    else
        start_at_random(model, random);
    refresh(model);
    return model;
}

void centre_model_destroy(CentreModel *model) {
    if (!model)
        return;
    optimizer_destroy(&model->terms);
    optimizer_destroy(&model->layers);
    free(model);
}

static void find_rows(CentrePass *pass, const Position *layout) {
    CentreCells cells;
    centre_read_cells(&cells, layout);
    pass->mover = layout->side;
    for (int view = 0; view < CENTRE_VIEWS; view++) {
        int count = 0;
        for (int cell = 0; cell < CENTRE_CELLS; cell++) {
            pass->rows[view][count] = cell * CELL_STATES + cells.states[view][cell];
            count += cells.states[view][cell] != 0;
        }
        pass->row_count[view] = count;
    }
}

static float forward(const CentreModel *model, CentrePass *pass) {
    const CentreLayers *layers = (const CentreLayers *)model->layers.values;
    const UnitRow *rows = (const UnitRow *)model->cells;
    for (int view = 0; view < CENTRE_VIEWS; view++) {
        UnitRow sum = *(const UnitRow *)layers->bias;
        for (int row = 0; row < pass->row_count[view]; row++)
#pragma GCC unroll 8
            for (int i = 0; i < UNIT_VECTORS; i++)
                sum.units[i] += rows[pass->rows[view][row]].units[i];
        memcpy(pass->units[view], &sum, sizeof sum);
    }
    float *units = (float *)pass->units;
    int count = 0;
    for (int unit = 0; unit < CENTRE_VIEWS * CENTRE_UNITS; unit++) {
        pass->active[count] = unit;
        count += units[unit] > 0;
        units[unit] = units[unit] < CEILING ? units[unit] : CEILING;
    }
    pass->active_count = count;

    Floats sums[CENTRE_VIEWS][HIDDEN_VECTORS] = {{{0}}};
    for (const int *unit = pass->active; unit < pass->active + count; unit++)
#pragma GCC unroll 4
        for (int to = 0; to < CENTRE_VIEWS; to++) {
            const float *weights =
                layers->heads[pass->mover].hidden[*unit / CENTRE_UNITS ^ to][*unit % CENTRE_UNITS];
            for (int i = 0; i < HIDDEN_VECTORS; i++)
                sums[to][i] += units[*unit] * ((const Floats *)weights)[i];
        }
    memcpy(pass->hidden, sums, sizeof sums);
    float logit = 0;
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int i = 0; i < CENTRE_HIDDEN; i++) {
            float *hidden = &pass->hidden[view][i];
            *hidden = clip(*hidden + layers->heads[pass->mover].hidden_bias[i], CEILING);
            logit += *hidden * layers->heads[pass->mover].output[i];
        }
    return logit;
}

// Backpropagation. `error` is the loss's gradient at the logit.
static void backward(CentreModel *model, const CentrePass *pass, float error) {
    const CentreLayers *layers = (const CentreLayers *)model->layers.values;
    CentreLayers *gradient = (CentreLayers *)model->layers.gradients;
    Colour mover = pass->mover;
    float at_hidden[CENTRE_VIEWS][CENTRE_HIDDEN];
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int i = 0; i < CENTRE_HIDDEN; i++) {
            float hidden = pass->hidden[view][i];
            at_hidden[view][i] =
                hidden > 0 && hidden < CEILING ? error * layers->heads[mover].output[i] : 0;
            gradient->heads[mover].output[i] += error * hidden;
            gradient->heads[mover].hidden_bias[i] += at_hidden[view][i];
        }
    Floats back[CENTRE_VIEWS][HIDDEN_VECTORS];
    memcpy(back, at_hidden, sizeof back);

    float at_units[CENTRE_VIEWS][CENTRE_UNITS] = {{0}};
    for (int index = 0; index < pass->active_count; index++) {
        int from = pass->active[index] / CENTRE_UNITS, unit = pass->active[index] % CENTRE_UNITS;
        float input = pass->units[from][unit];
        Floats sum = {0};
#pragma GCC unroll 4
        for (int to = 0; to < CENTRE_VIEWS; to++)
            for (int i = 0; i < HIDDEN_VECTORS; i++) {
                sum +=
                    back[to][i] * ((const Floats *)layers->heads[mover].hidden[from ^ to][unit])[i];
                ((Floats *)gradient->heads[mover].hidden[from ^ to][unit])[i] +=
                    input * back[to][i];
            }
        at_units[from][unit] = input < CEILING ? floats_total(sum) : 0;
    }

    UnitRow *rows = (UnitRow *)model->gradients;
    for (int view = 0; view < CENTRE_VIEWS; view++) {
        UnitRow at_sum;
        memcpy(&at_sum, at_units[view], sizeof at_sum);
        for (int unit = 0; unit < CENTRE_UNITS; unit++)
            gradient->bias[unit] += at_units[view][unit];
        for (int row = 0; row < pass->row_count[view]; row++) {
            Floats *units = rows[pass->rows[view][row]].units;
#pragma GCC unroll 8
            for (int i = 0; i < UNIT_VECTORS; i++)
                units[i] += at_sum.units[i];
        }
    }
}

static void step(CentreModel *model, float pace) {
    CellTable *at_terms = (CellTable *)model->terms.gradients;
    for (int cell = 0; cell < CENTRE_CELLS; cell++) {
        at_terms[cell] = model->gradients[cell];
        memset(&model->gradients[cell], 0, sizeof(CellTable));
        transform(&at_terms[cell], true);
    }
    optimizer_step(&model->terms, pace * CELL_RATE, SHRINKAGE);
    optimizer_step(&model->layers, pace * HEAD_RATE, SHRINKAGE);
    CentreLayers *layers = (CentreLayers *)model->layers.values;
    for (Colour mover = WHITE; mover <= BLACK; mover++) {
        float *weights = (float *)layers->heads[mover].hidden;
        for (int i = 0; i < CENTRE_VIEWS * CENTRE_UNITS * CENTRE_HIDDEN; i++)
            weights[i] = clip(weights[i] + WEIGHT_LIMIT, 2 * WEIGHT_LIMIT) - WEIGHT_LIMIT;
    }
    refresh(model);
}

double centre_model_learn(CentreModel *model, const Sample *sample, float pace) {
    CentrePass pass;
    find_rows(&pass, &sample->position);
    float logit = forward(model, &pass) + (float)sample->given_score / SCORE_PER_LOGIT;
    float target_logit = (float)sample->lesson.target / SCORE_PER_LOGIT;
    if (pace > 0) {
        backward(model, &pass, (sigmoid(logit) - sigmoid(target_logit)) / BATCH);
        if (++model->batch_fill == BATCH) {
            model->batch_fill = 0;
            step(model, pace);
        }
    }
    return divergence(target_logit, logit);
}

void centre_model_export(const CentreModel *model, Centre *centre) {
    if (!model->layers.steps)
        return;
    const CentreLayers *layers = (const CentreLayers *)model->layers.values;
    for (int unit = 0; unit < CENTRE_UNITS; unit++) {
        centre->bias[unit] = to_fixed_point(layers->bias[unit], CENTRE_SHIFT, INT16_MAX);
        for (int cell = 0; cell < CENTRE_CELLS; cell++)
            for (int state = 0; state < CELL_STATES; state++)
                centre->cells[cell][state][unit] = to_fixed_point(
                    model->cells[cell].rows[state].units[unit / FLOATS][unit % FLOATS],
                    CENTRE_SHIFT, INT16_MAX);
    }
    for (Colour mover = WHITE; mover <= BLACK; mover++)
        for (int i = 0; i < CENTRE_HIDDEN; i++) {
            CentreHead *head = &centre->heads[mover];
            head->hidden_bias[i] =
                to_fixed_point(layers->heads[mover].hidden_bias[i], CENTRE_SHIFT, INT16_MAX);
            head->output[i] =
                to_fixed_point(layers->heads[mover].output[i], CENTRE_SHIFT, CENTRE_OUTPUT_LIMIT);
            for (int view = 0; view < CENTRE_VIEWS; view++)
                for (int unit = 0; unit < CENTRE_UNITS; unit++)
                    head->hidden[view][unit / 2][i][unit % 2] =
                        to_fixed_point(layers->heads[mover].hidden[view][unit][i],
                                       CENTRE_WEIGHT_SHIFT, CENTRE_WEIGHT_LIMIT);
        }
}
