#include "train/head_model.h"

#include "train/arithmetic.h"

static const float HIDDEN_SPREAD = 0.5F, OUTPUT_SPREAD = 0.4F, DIRECT_SPREAD = 0.2F;
static const float POOLED_SPREAD = 0.1F;
static const float CEILING = (float)ACTIVATION_LIMIT / (1 << VALUE_SHIFT);

static bool is_sum(int input) {
    return input % VIEW_INPUTS < LANES;
}

// Where the engine has an input.
static int engine_input(int input) {
    int view = input / VIEW_INPUTS, index = input % VIEW_INPUTS;
    return is_sum(input) ? view * LANES + index : SUMS + wide_lane(view * CHANNELS + index - LANES);
}

// The engine takes every input as having VALUE_SHIFT, so the pool's weights make up the difference.
static int weight_shift(int input, int shift) {
    return is_sum(input) ? shift : shift + VALUE_SHIFT - POOLED_SHIFT;
}

void head_import(FloatHead *learned, const Head *head) {
    for (int input = 0; input < INPUTS; input++) {
        int at = engine_input(input);
        learned->direct[input] =
            from_fixed_point(head->direct[at], weight_shift(input, VALUE_SHIFT));
        for (int unit = 0; unit < HIDDEN; unit++)
            learned->hidden[input][unit] = from_fixed_point(head->hidden[at / 2][unit][at % 2],
                                                            weight_shift(input, HIDDEN_SHIFT));
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        learned->hidden_bias[unit] = from_fixed_point(head->hidden_bias[unit], VALUE_SHIFT);
        learned->output[unit] = from_fixed_point(head->output[unit], VALUE_SHIFT);
    }
    learned->output_bias = from_fixed_point(head->output_bias, VALUE_SHIFT);
}

void head_export(Head *head, const FloatHead *learned) {
    for (int input = 0; input < INPUTS; input++) {
        int at = engine_input(input);
        head->direct[at] = to_fixed_point(learned->direct[input], weight_shift(input, VALUE_SHIFT));
        for (int unit = 0; unit < HIDDEN; unit++)
            head->hidden[at / 2][unit][at % 2] =
                to_fixed_point(learned->hidden[input][unit], weight_shift(input, HIDDEN_SHIFT));
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        head->hidden_bias[unit] = to_fixed_point(learned->hidden_bias[unit], VALUE_SHIFT);
        head->output[unit] = to_fixed_point(learned->output[unit], VALUE_SHIFT);
    }
    head->output_bias = to_fixed_point(learned->output_bias, VALUE_SHIFT);
}

void head_revive_dead_units(FloatHead *head, Random *random) {
    for (int unit = 0; unit < HIDDEN; unit++) {
        if (head->output[unit] != 0)
            continue;
        head->hidden_bias[unit] = 0;
        for (int input = 0; input < INPUTS; input++)
            head->hidden[input][unit] =
                spread(random, is_sum(input) ? HIDDEN_SPREAD : POOLED_SPREAD);
    }
}

void head_randomise(FloatHead *head, Random *random) {
    *head = (FloatHead){0};
    head_revive_dead_units(head, random);
    for (int unit = 0; unit < HIDDEN; unit++)
        head->output[unit] = spread(random, OUTPUT_SPREAD);
    for (int lane = 0; lane < LANES; lane++) {
        head->direct[lane] = spread(random, DIRECT_SPREAD);
        head->direct[VIEW_INPUTS + lane] = -head->direct[lane];
    }
}

float head_forward(const FloatHead *restrict head, Activations *restrict seen) {
    float logit = head->output_bias;
    for (int input = 0; input < INPUTS; input++) {
        seen->clipped[input] = seen->inputs[input];
        logit += head->direct[input] * seen->inputs[input];
    }
    for (int view = 0; view < INPUTS; view += VIEW_INPUTS)
        for (int lane = view; lane < view + LANES; lane++)
            seen->clipped[lane] = clamp(seen->inputs[lane], 0, CEILING);
    Floats hidden[HIDDEN / FLOATS] = {0};
    for (int input = 0; input < INPUTS; input++)
#pragma GCC unroll 8
        for (int at = 0; at < HIDDEN / FLOATS; at++)
            hidden[at] += ((const Floats *)head->hidden[input])[at] * seen->clipped[input];
    memcpy(seen->hidden, hidden, sizeof hidden);
    for (int unit = 0; unit < HIDDEN; unit++) {
        seen->hidden[unit] = clamp(seen->hidden[unit] + head->hidden_bias[unit], 0, CEILING);
        logit += head->output[unit] * seen->hidden[unit];
    }
    return logit;
}

void head_backward(const FloatHead *restrict head, const Activations *restrict seen, float error,
                   FloatHead *restrict gradient, float *restrict input_gradients) {
    float hidden_gradient[HIDDEN];
    gradient->output_bias += error;
    for (int unit = 0; unit < HIDDEN; unit++) {
        bool passes = seen->hidden[unit] > 0 && seen->hidden[unit] < CEILING;
        hidden_gradient[unit] = passes ? error * head->output[unit] : 0;
        gradient->output[unit] += error * seen->hidden[unit];
        gradient->hidden_bias[unit] += hidden_gradient[unit];
    }
    for (int input = 0; input < INPUTS; input++) {
        float through_hidden = 0;
        for (int unit = 0; unit < HIDDEN; unit++) {
            through_hidden += hidden_gradient[unit] * head->hidden[input][unit];
            gradient->hidden[input][unit] += hidden_gradient[unit] * seen->clipped[input];
        }
        input_gradients[input] = through_hidden;
    }
    for (int input = 0; input < INPUTS; input++) {
        bool passes = seen->clipped[input] == seen->inputs[input];
        gradient->direct[input] += error * seen->inputs[input];
        input_gradients[input] =
            error * head->direct[input] + (passes ? input_gradients[input] : 0);
    }
}
