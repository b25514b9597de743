#include "train/kernel_model.h"

#include <stdlib.h>
#include <string.h>

static const float OWN_SCALE = 2;
static const float SHARED_SCALE = 2;
static const float LOCATION_SCALE = 4;
static const float INITIAL_SPREAD = 2;

// A 3x3 window as nine digits in base 5: its stones' digits, or one of these.
enum { DIGIT_OFF_BOARD = 3, DIGIT_IGNORED = 4, DIGIT_COUNT = 5, PATTERN_COUNT = 1953125 };

// The pieces of a window that are shared factors, in octal with a digit for each line: its points,
// lines, cells, pairs of cells, and the cross.
static const int FACTOR_MASKS[] = {0001, 0002, 0004, 0010, 0020, 0040, 0100, 0200,
                                   0400, 0007, 0070, 0700, 0111, 0222, 0444, 0033,
                                   0066, 0330, 0660, 0077, 0770, 0333, 0666, 0272};

// Around the point that has this row.
static void read_digits(const Ties *ties, int row, int digits[MAX_WINDOW_POINTS]) {
    Point middle = ties->window[row];
    const Window *window = &ties->windows.items[middle];
    for (int i = 0; i < MAX_WINDOW_POINTS; i++)
        digits[i] = DIGIT_OFF_BOARD;
    for (int digit = 0, state = row - window->first_row; digit < window_point_count(window);
         digit++, state /= 3) {
        Point offset = window_point(window, digit) - middle + point_at(1, 1);
        digits[3 * point_row(offset) + point_column(offset)] = state % 3;
    }
}

// The same number for a piece of a window in each of the mirror images that `symmetries` has a bit
// for.
static int factor_pattern(const int digits[MAX_WINDOW_POINTS], int mask, unsigned symmetries) {
    int least = PATTERN_COUNT;
    for (Symmetry symmetry = 0; (int)symmetry < SYMMETRY_COUNT; symmetry++) {
        if (!(symmetries >> symmetry & 1))
            continue;
        int pattern = 0;
        for (int i = 0; i < MAX_WINDOW_POINTS; i++) {
            Point image = symmetry_point(symmetry, 3, point_at(i % 3, i / 3));
            int at = 3 * point_row(image) + point_column(image);
            pattern = DIGIT_COUNT * pattern + (mask >> at & 1 ? digits[at] : DIGIT_IGNORED);
        }
        least = int_min(least, pattern);
    }
    return least;
}

static bool add_window_classes(KernelModel *model, const Ties *ties, TapGroup which,
                               uint16_t *class_of, Error *error) {
    FactorizedWeights *weights = &model->weights;
    int tap = group_first_tap(which), *factors = calloc(PATTERN_COUNT, sizeof *factors);
    bool ok = factors || error_out_of_memory(error);
    unsigned symmetries = tap_symmetries(tap);
    for (int row = 0; ok && row < KERNEL_ROWS; row++) {
        if (convolution_place(&model->convolution, row, tap) != row)
            continue;
        class_of[row] = (uint16_t)weights->class_count;
        WeightClass *class = factorized_add(
            weights, row == OFF_BOARD_ROW ? LOCATION_SCALE : OWN_SCALE, SHARED_SCALE, error);
        ok = class != NULL;
        if (!ok || row == OFF_BOARD_ROW)
            continue;
        int digits[MAX_WINDOW_POINTS];
        read_digits(ties, row, digits);
        for (int i = 0; i < COUNT_OF(FACTOR_MASKS); i++) {
            int *factor = &factors[factor_pattern(digits, FACTOR_MASKS[i], symmetries)];
            class->shared[class->shared_count++] =
                *factor ? *factor : (*factor = weights->factor_count++);
        }
    }
    free(factors);
    return ok;
}

// A location shares a factor with all that are as far from the centre or farther.
static bool add_location_classes(KernelModel *model, Error *error) {
    FactorizedWeights *weights = &model->weights;
    int first_shared = weights->factor_count;
    weights->factor_count += HALF_BOARD;
    model->first_location_class = weights->class_count;
    for (int location = 0; location < HALF_BOARD * HALF_BOARD; location++) {
        WeightClass *class = factorized_add(weights, LOCATION_SCALE, LOCATION_SCALE, error);
        if (!class)
            return false;
        for (int line = 0; line <= location / HALF_BOARD; line++)
            class->shared[class->shared_count++] = first_shared + line;
    }
    return true;
}

static bool add_classes(KernelModel *model, const Ties *ties, Error *error) {
    uint16_t class_of[KERNEL_ROWS];
    for (int tap = 0; tap < TAPS; tap++) {
        if (tap == group_first_tap(tap_group(tap)) &&
            !add_window_classes(model, ties, tap_group(tap), class_of, error))
            return false;
        for (int row = 0; row < KERNEL_ROWS; row++) {
            model->classes[row][tap][WHITE] =
                class_of[convolution_place(&model->convolution, row, tap)];
            model->classes[row][tap][BLACK] = class_of[convolution_place(
                &model->convolution, row == OFF_BOARD_ROW ? row : ties->swapped[row], tap)];
        }
    }
    return add_location_classes(model, error);
}

// Calls `copy` on each class's numbers and the kernel's row for it.
ALWAYS_INLINE void pair_with_kernel(KernelModel *model, float *numbers,
                                    void (*copy)(float *restrict, int8_t *restrict)) {
    for (TapGroup which = 0; which < TAP_GROUPS; which++)
        for (int row = 0, tap = group_first_tap(which); row < KERNEL_ROWS; row++)
            if (convolution_place(&model->convolution, row, tap) == row)
                copy(numbers + model->classes[row][tap][WHITE] * CHANNELS,
                     model->kernel.rows[which][row]);
    for (int i = 0; i < HALF_BOARD * HALF_BOARD; i++)
        copy(numbers + (model->first_location_class + i) * CHANNELS,
             model->kernel.locations[i / HALF_BOARD][i % HALF_BOARD]);
}

static inline void import_row(float *restrict numbers, int8_t *restrict row) {
    for (int i = 0; i < CHANNELS; i++)
        numbers[i] = row[i];
}

static inline void export_row(float *restrict numbers, int8_t *restrict row) {
    for (int i = 0; i < CHANNELS; i++)
        row[i] = (int8_t)numbers[i];
}

void kernel_model_refresh(KernelModel *model) {
    pair_with_kernel(model, model->weights.values, export_row);
    convolution_set_kernel(&model->convolution, &model->kernel, model->swapped);
}

bool kernel_model_init(KernelModel *model, const Ties *ties, const Weights *start, Random *random,
                       Error *error) {
    model->weights = (FactorizedWeights){.lanes = CHANNELS, .quantum = 1, .limit = INT8_MAX};
    model->swapped = ties->swapped;
    if (!convolution_init(&model->convolution, error) || !add_classes(model, ties, error) ||
        !factorized_allocate(&model->weights, error))
        return false;
    if (start && weights_convolve(start)) {
        model->kernel = start->kernel;
        pair_with_kernel(model, model->weights.starts, import_row);
    } else {
        factorized_randomise(&model->weights, random, INITIAL_SPREAD);
    }
    factorized_refresh(&model->weights);
    kernel_model_refresh(model);
    return true;
}

void kernel_model_forward(const KernelModel *model, const Sample *sample, FeatureMap *map,
                          float pooled[FEATURES]) {
    const uint16_t *locations = model->convolution.location_of[board_size_index(&sample->position)];
    WideFeatures pool = {{0}};
    int size = sample->position.rules.size;
    for (int row = 0; row < size; row++)
        for (Point point = point_at(0, row); point < point_at(size, row); point++) {
            Features features = convolution_at(&model->convolution, locations, sample->rows, point);
            pool_add(&pool, &features);
            map->features[point] = features;
        }
    for (int feature = 0; feature < FEATURES; feature++)
        pooled[feature] = from_fixed_point(pool.lanes[wide_lane(feature)], POOLED_SHIFT);
    map->rated = BITBOARD_EMPTY;
}

// Adds a point's gradients, which have White's view first, to those of its classes.
ALWAYS_INLINE void scatter(Floats *restrict class_gradients, const uint16_t classes[TAPS + 1][2],
                           const Floats *gradients) {
    enum { WIDTH = CHANNELS / FLOATS };
#pragma GCC unroll 32
    for (int i = 0; i < 2 * (TAPS + 1); i++) {
        Floats *target = class_gradients + classes[i / 2][i % 2] * WIDTH;
#pragma GCC unroll 8
        for (int at = 0; at < WIDTH; at++)
            target[at] += gradients[i % 2 * WIDTH + at];
    }
}

void kernel_model_backward(const KernelModel *model, const Sample *sample, const FeatureMap *map,
                           const float *pool_gradients, float *class_gradients) {
    const uint16_t *locations = model->convolution.location_of[board_size_index(&sample->position)];
    Floats common[FEATURES / FLOATS] = {0};
    for (int at = 0; pool_gradients && at < FEATURES / FLOATS; at++)
        common[at] = ((const Floats *)pool_gradients)[at] * from_fixed_point(1, POOLED_SHIFT);

    // The classes are looked up first, so that no store has to wait for its address.
    uint16_t classes[POINT_LIMIT][TAPS + 1][2];
    uint8_t points[POINT_LIMIT];
    int count = 0;
    FOR_EACH_POINT (point,
                    pool_gradients ? bitboard_board(sample->position.rules.size) : map->rated) {
#pragma GCC unroll 16
        for (int tap = 0; tap < TAPS; tap++)
            memcpy(classes[count][tap],
                   model->classes[battle_row(sample->rows, point + tap_offset(tap))][tap],
                   sizeof classes[0][0]);
        classes[count][TAPS][WHITE] = classes[count][TAPS][BLACK] =
            (uint16_t)(model->first_location_class + locations[point] / FEATURES);
        points[count++] = (uint8_t)point;
    }
    for (int i = 0; i < count; i++) {
        Point point = points[i];
        bool rated = bitboard_has(map->rated, point);
        Floats gradients[FEATURES / FLOATS];
#pragma GCC unroll 16
        for (int at = 0; at < FEATURES / FLOATS; at++) {
            Floats gradient = common[at];
            if (rated)
                gradient += ((const Floats *)map->gradients[point])[at];
            Ints features = widen_bytes(&map->features[point].lanes[at * FLOATS]);
            // A saturated feature may fall, but cannot rise.
            gradients[at] = (Floats)((Ints)gradient & (features > 0) &
                                     ((features < INT8_MAX) | (gradient > 0)));
        }
        scatter((Floats *)class_gradients, (const uint16_t(*)[2])classes[i], gradients);
    }
}
