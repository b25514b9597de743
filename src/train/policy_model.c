#include "train/policy_model.h"

#include <math.h>

static const float RATE = 0.2F;
static const float PRIOR_EVIDENCE = 1;  // damps the first steps of a rarely seen weight
static const float GIVEN_EVIDENCE = 30; // and more so of one that was given
static const float NEGLIGIBLE = 0.002F; // a choice this unlikely has nothing more to teach
static const float LIMIT = (float)INT8_MAX / POLICY_SCALE;

void policy_model_init(PolicyModel *model, const Ties *ties, const Weights *start) {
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

double policy_model_learn(PolicyModel *model, const Sample *sample, float pace) {
    const Position *position = &sample->position;
    ChoiceList list;
    choices_generate(position, &list);
    Traits traits;
    policy_find_traits(&traits, sample->survey, position);

    Rival rivals[MAX_CHOICES];
    float total = 0, chosen = 0; // LIMIT keeps these far from overflowing
    for (int i = 0; i < list.count; i++) {
        Rival *rival = &rivals[i];
        rival->term_count = policy_terms(position, sample->rows, &traits,
                                         choice_from(list.items[i]), choice_to(list.items[i]),
                                         policy_choice_kind(position, list.items[i]), rival->terms);
        float rating = 0;
        for (int term = 0; term < rival->term_count; term++) {
            rival->terms[term] = model->shared[position->side][rival->terms[term]];
            rating += model->values[rival->terms[term]];
        }
        total += rival->odds = expf(rating);
        chosen = list.items[i] == sample->lesson.choice ? rival->odds : chosen;
    }
    for (int i = 0; pace > 0 && i < list.count; i++) {
        float gradient = rivals[i].odds / total - (float)(list.items[i] == sample->lesson.choice);
        if (fabsf(gradient) > NEGLIGIBLE)
            descend(model, &rivals[i], gradient, pace * RATE);
    }
    return logf(total) - logf(chosen);
}

void policy_model_export(const PolicyModel *model, Weights *weights) {
    for (int weight = 0; weight < POLICY_WEIGHTS; weight++)
        weights->policy[weight] =
            (int8_t)lrintf(model->values[model->shared[WHITE][weight]] * POLICY_SCALE);
}
