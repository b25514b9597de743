#include "train/policy_model.h"

static const float RATE = 0.1F;
static const float READOUT_RATE = 0.00015F;
static const float PRIOR_EVIDENCE = 1;  // damps the first steps of a rarely seen weight
static const float GIVEN_EVIDENCE = 30; // and more so of one that was given
static const float NEGLIGIBLE = 0.002F; // a choice this unlikely has nothing more to teach
static const float LIMIT = (float)INT8_MAX / POLICY_SCALE;

bool policy_model_init(PolicyModel *model, const Ties *ties, const Weights *start, Error *error) {
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++) {
        model->shared[WHITE][weight] = ties_first_policy_weight(ties, weight);
        model->values[weight] = start ? (float)start->policy[weight] / POLICY_SCALE : 0;
        model->squared_gradients[weight] =
            model->values[weight] != 0 ? GIVEN_EVIDENCE : PRIOR_EVIDENCE;
    }
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++) {
        int row = weight % AROUND_ROWS;
        int as_white = weight < POLICY_FIRST_TRAIT ? weight - row + ties->swapped[row] : weight;
        model->shared[BLACK][weight] = model->shared[WHITE][as_white];
    }
    if (!optimizer_init(&model->readouts, ROLE_COUNT * FEATURES, error))
        return false;
    for (int i = 0; start && i < ROLE_COUNT * FEATURES; i++)
        model->readouts.values[i] =
            from_fixed_point(start->readouts[i / FEATURES][i % FEATURES], READOUT_SHIFT);
    return true;
}

typedef struct {
    Involvement involved[MAX_INVOLVED];
    int weights[MAX_INVOLVED][2]; // of its window and its traits
    int count;
    float rating, odds;
} RatedChoice;

enum { FEATURE_VECTORS = FEATURES / FLOATS };

// A readout has the mover's view first, and features have White's.
static int readout_vector(int at, Colour mover) {
    return at ^ (int)mover * (FEATURE_VECTORS / 2);
}

static Floats feature_vector(const FeatureMap *map, Point point, int at) {
    return __builtin_convertvector(widen_bytes(&map->features[point].lanes[at * FLOATS]), Floats);
}

// The choice's logit: its weights, plus a linear readout of the features at its points.
static void rate(RatedChoice *rated, const PolicyModel *model, const Sample *sample,
                 const Traits *traits, const FeatureMap *map, Choice choice) {
    const Position *position = &sample->position;
    int kind = policy_choice_kind(position, choice);
    rated->count = policy_involved(choice_from(choice), choice_to(choice), kind,
                                   policy_point_role(position), rated->involved);
    Floats readout = {0};
    float rating = 0;
    for (int i = 0; i < rated->count; i++) {
        Involvement at = rated->involved[i];
        int *weights = rated->weights[i];
        weights[0] =
            model->shared[position->side][policy_window_weight(sample->rows->rows, kind, at.point)];
        weights[1] = policy_trait_weight(traits, at.role, at.point);
        rating += model->values[weights[0]] + model->values[weights[1]];
        const Floats *readouts = (const Floats *)model->readouts.values + at.role * FEATURE_VECTORS;
        for (int part = 0; map && part < FEATURE_VECTORS; part++)
            readout += feature_vector(map, at.point, part) *
                       readouts[readout_vector(part, position->side)];
    }
    for (int lane = 0; lane < FLOATS; lane++)
        rating += readout[lane];
    rated->rating = rating;
}

static void backward_features(const PolicyModel *model, Involvement at, Colour mover,
                              float gradient, FeatureMap *map, float feature_weight,
                              PolicyGradients *gradients) {
    const Floats *readouts = (const Floats *)model->readouts.values + at.role * FEATURE_VECTORS;
    Floats *readout_gradients = (Floats *)gradients->readouts[at.role];
    Floats *feature_gradients = (Floats *)map->gradients[at.point];
    if (!bitboard_has(map->rated, at.point))
        memset(feature_gradients, 0, sizeof map->gradients[0]);
    map->rated |= bitboard_of(at.point);
    for (int part = 0; part < FEATURE_VECTORS; part++) {
        readout_gradients[readout_vector(part, mover)] +=
            gradient * feature_vector(map, at.point, part);
        feature_gradients[part] +=
            feature_weight * gradient * readouts[readout_vector(part, mover)];
    }
}

double policy_model_learn(const PolicyModel *model, const Sample *sample, FeatureMap *map,
                          float feature_weight, PolicyGradients *gradients) {
    const Position *position = &sample->position;
    ChoiceList list;
    choices_generate(position, &list);
    Traits traits;
    policy_find_traits(&traits, sample->survey, position);

    RatedChoice choices[MAX_CHOICES];
    float best = -INFINITY, total = 0, chosen = 0;
    for (int i = 0; i < list.count; i++) {
        rate(&choices[i], model, sample, &traits, map, list.items[i]);
        best = choices[i].rating > best ? choices[i].rating : best;
        chosen = list.items[i] == sample->label.choice ? choices[i].rating : chosen;
    }
    for (int i = 0; i < list.count; i++)
        total += choices[i].odds = expf(choices[i].rating - best);
    // The gradients must sum to zero, or all ratings would drift upwards together.
    float taught = 0;
    for (int i = 0; i < list.count; i++) {
        if (choices[i].odds < NEGLIGIBLE * total)
            choices[i].odds = 0;
        taught += choices[i].odds;
    }
    for (int i = 0; gradients && i < list.count; i++) {
        float gradient = choices[i].odds / taught - (float)(list.items[i] == sample->label.choice);
        for (int j = 0; gradient != 0 && j < choices[i].count; j++) {
            gradients->weights[choices[i].weights[j][0]] += gradient;
            gradients->weights[choices[i].weights[j][1]] += gradient;
            if (map)
                backward_features(model, choices[i].involved[j], position->side, gradient, map,
                                  feature_weight, gradients);
        }
    }
    return logf(total) + best - chosen;
}

// The weights are sparse, which suits AdaGrad.
void policy_model_step(PolicyModel *model, PolicyGradients *gradients, float weight_pace,
                       float readout_pace) {
    float rate = weight_pace * RATE;
    for (int i = 0; i < POLICY_WEIGHTS; i++) {
        float gradient = gradients->weights[i];
        model->squared_gradients[i] += gradient * gradient;
        model->values[i] = clamp(
            model->values[i] - rate * gradient / sqrtf(model->squared_gradients[i]), -LIMIT, LIMIT);
    }
    memcpy(model->readouts.gradients, gradients->readouts, sizeof gradients->readouts);
    optimizer_step(&model->readouts, readout_pace * READOUT_RATE, 0);
    float limit = from_fixed_point(INT8_MAX, READOUT_SHIFT);
    for (int i = 0; i < model->readouts.count; i++)
        model->readouts.values[i] = clamp(model->readouts.values[i], -limit, limit);
    memset(gradients, 0, sizeof *gradients);
}

void policy_model_export(const PolicyModel *model, Weights *weights) {
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++)
        weights->policy[weight] =
            (int8_t)lrintf(model->values[model->shared[WHITE][weight]] * POLICY_SCALE);
    for (int i = 0; i < ROLE_COUNT * FEATURES; i++)
        weights->readouts[i / FEATURES][i % FEATURES] =
            (int8_t)to_fixed_point(model->readouts.values[i], READOUT_SHIFT);
}
