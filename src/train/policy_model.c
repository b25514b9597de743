#include "train/policy_model.h"

#include "train/arithmetic.h"

static const float RATE = 0.2F, CENTRE_RATE = 0.004F;
static const float PRIOR_EVIDENCE = 1;  // damps the first steps of a rarely seen weight
static const float GIVEN_EVIDENCE = 30; // and more so of one that was given
static const float NEGLIGIBLE = 0.002F; // a choice this unlikely has nothing more to teach
static const float LIMIT = (float)INT8_MAX / POLICY_SCALE;

void policy_model_init(PolicyModel *model, const Ties *ties, const Weights *start,
                       const Network *network) {
    model->network = network;
    for (CentreKind kind = 0; kind < CENTRE_KINDS; kind++)
        for (Colour mover = WHITE; mover <= BLACK; mover++)
            for (int point = 0; point < CENTRE_POINTS; point++)
                for (int unit = 0; unit < CENTRE_UNITS; unit++)
                    model->centre_heads[kind][mover][point][unit] = from_fixed_point(
                        start ? start->centres[kind].heads[mover].policy[point][unit] : 0,
                        CENTRE_WEIGHT_SHIFT);
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++) {
        model->shared[WHITE][weight] = ties_first_policy_weight(ties, weight);
        model->values[weight] = start ? (float)start->policy[weight] / POLICY_SCALE : 0;
        model->squared_gradients[weight] = start ? GIVEN_EVIDENCE : PRIOR_EVIDENCE;
    }
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++) {
        int row = weight % AROUND_ROWS;
        int as_white = weight < POLICY_FIRST_TRAIT ? weight - row + ties->swapped[row] : weight;
        model->shared[BLACK][weight] = model->shared[WHITE][as_white];
    }
}

typedef struct {
    int terms[MAX_POLICY_TERMS];
    int term_count;
    float odds;
} Rival;

static void descend(PolicyModel *model, const Rival *rival, float gradient, float rate) {
    for (int i = 0; i < rival->term_count; i++) {
        int term = rival->terms[i];
        model->squared_gradients[term] += gradient * gradient;
        float value = model->values[term] - rate * gradient / sqrtf(model->squared_gradients[term]);
        model->values[term] = value < -LIMIT ? -LIMIT : value > LIMIT ? LIMIT : value;
    }
}

// The centre's policy head, as it applies to one layout.
typedef struct {
    float (*weights)[CENTRE_UNITS]; // by point of the middle; NULL where there is no centre
    int board_size;
    float units[CENTRE_VIEWS][CENTRE_UNITS];
} Readout;

static void readout_init(Readout *readout, PolicyModel *model, const Position *position) {
    const Centre *centre = network_geometry(model->network, position)->centre;
    readout->board_size = position->rules.size;
    readout->weights = NULL;
    if (!centre)
        return;
    readout->weights = model->centre_heads[centre_kind(position->rules.size)][position->side];
    CentreAccumulator accumulator;
    centre_refresh(&accumulator, centre, position);
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int unit = 0; unit < CENTRE_UNITS; unit++)
            readout->units[view][unit] = from_fixed_point(
                int_clamp(accumulator.sums[view][unit], 0, CENTRE_ACTIVATION_LIMIT), CENTRE_SHIFT);
}

static float readout_rating(const Readout *readout, Point point) {
    int images[CENTRE_VIEWS];
    if (!readout->weights || !centre_images(point, readout->board_size, images))
        return 0;
    Floats sum = {0};
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int i = 0; i < CENTRE_UNITS / FLOATS; i++)
            sum += ((const Floats *)readout->units[view])[i] *
                   ((const Floats *)readout->weights[images[view]])[i];
    return clip(floats_total(sum) + LIMIT, 2 * LIMIT) - LIMIT;
}

static void readout_descend(Readout *readout, Point point, float step) {
    int images[CENTRE_VIEWS];
    if (!readout->weights || !centre_images(point, readout->board_size, images))
        return;
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int i = 0; i < CENTRE_UNITS / FLOATS; i++)
            ((Floats *)readout->weights[images[view]])[i] -=
                step * ((const Floats *)readout->units[view])[i];
}

double policy_model_learn(PolicyModel *model, const Sample *sample, float pace) {
    const Position *position = &sample->position;
    ChoiceList list;
    choices_generate(position, &list);
    Traits traits;
    policy_find_traits(&traits, sample->survey, position);
    Readout readout;
    readout_init(&readout, model, position);

    Rival rivals[MAX_CHOICES];
    float total = 0, chosen = 0; // LIMIT keeps these far from overflowing
    for (int i = 0; i < list.count; i++) {
        Rival *rival = &rivals[i];
        rival->term_count = policy_terms(position, sample->rows, &traits,
                                         choice_from(list.items[i]), choice_to(list.items[i]),
                                         policy_choice_kind(position, list.items[i]), rival->terms);
        float rating = readout_rating(&readout, choice_to(list.items[i]));
        for (int term = 0; term < rival->term_count; term++) {
            rival->terms[term] = model->shared[position->side][rival->terms[term]];
            rating += model->values[rival->terms[term]];
        }
        total += rival->odds = expf(rating);
        chosen = list.items[i] == sample->lesson.choice ? rival->odds : chosen;
    }
    for (int i = 0; pace > 0 && i < list.count; i++) {
        float gradient = rivals[i].odds / total - (float)(list.items[i] == sample->lesson.choice);
        if (fabsf(gradient) <= NEGLIGIBLE)
            continue;
        descend(model, &rivals[i], gradient, pace * RATE);
        readout_descend(&readout, choice_to(list.items[i]), gradient * pace * CENTRE_RATE);
    }
    return logf(total) - logf(chosen);
}

void policy_model_export(const PolicyModel *model, Weights *weights) {
    for (CentreKind kind = 0; kind < CENTRE_KINDS; kind++)
        for (Colour mover = WHITE; mover <= BLACK; mover++)
            for (int point = 0; point < CENTRE_POINTS; point++)
                for (int unit = 0; unit < CENTRE_UNITS; unit++)
                    weights->centres[kind].heads[mover].policy[point][unit] =
                        to_fixed_point(model->centre_heads[kind][mover][point][unit],
                                       CENTRE_WEIGHT_SHIFT, CENTRE_WEIGHT_LIMIT);
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++)
        weights->policy[weight] =
            (int8_t)lrintf(model->values[model->shared[WHITE][weight]] * POLICY_SCALE);
}
