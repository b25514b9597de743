#include "train/corpus.h"

#include "base/numbers.h"
#include "eval/evaluate.h"
#include "rules/movegen.h"

#include <math.h>
#include <stdlib.h>

// A position's target blends its own score with the next position's target, in this proportion by
// phase (TD(lambda)). Looking further ahead is less biased by the old weights, but noisier.
static const float LAMBDA[2] = {[PHASE_LAYOUT] = 0.95F, [PHASE_BATTLE] = 0.7F};

// A chance of winning stops moving long before the game ends, and would leave the engine no idea of
// progress. So in a game that was won, each of the last plies is worth more than the one before.
static const double SURE_CHANCE = 0.985, NEARLY_SURE_CHANCE = 0.95;
enum { ENDING_PLIES = 120, SCORE_PER_ENDING_PLY = 17 };

// Drawn games shuffle for hundreds of plies, of which only a few are worth learning from.
enum { SHUFFLING_PLIES = 8, SHUFFLING_STRIDE = 7 };

// Whole layouts are held out of training, since the positions that follow one are much alike.
enum { LAYOUTS_FOR_ONE_HELD_OUT = 20 };

static double for_side(Colour side, double white_chance) {
    return side == WHITE ? white_chance : 1 - white_chance;
}

// White's result, or a negative number if the game did not end.
static double white_result(const Game *game) {
    static const double VALUES[] = {
        [RESULT_NONE] = -1, [RESULT_WHITE_WINS] = 1, [RESULT_BLACK_WINS] = 0, [RESULT_DRAW] = 0.5};
    return VALUES[game_outcome(game).result];
}

static void calibrate(Corpus *corpus, double predicted, double won) {
    CalibrationBin *bin =
        &corpus->calibration[int_min((int)(predicted * CALIBRATION_BINS), CALIBRATION_BINS - 1)];
    *bin = (CalibrationBin){bin->positions + 1, bin->predicted + predicted, bin->won + won};
}

// `chance` and `result` are the mover's.
static Label value_label(double chance, double result, int plies_left) {
    double sureness = (fmax(chance, 1 - chance) - NEARLY_SURE_CHANCE) / (1 - NEARLY_SURE_CHANCE);
    bool ending = sureness > 0 && result == (chance > 0.5);
    chance = fmin(fmax(chance, 1 - SURE_CHANCE), SURE_CHANCE);
    double target = SCORE_PER_LOGIT * log(chance / (1 - chance));
    if (ending)
        target += copysign(sureness * SCORE_PER_ENDING_PLY * int_max(ENDING_PLIES - plies_left, 0),
                           target);
    return (Label){.target = (int16_t)lrint(target), .trains_value = true, .trains_ending = ending};
}

// Fills in the labels from the last to the first, as each target depends on the next.
static void compute_labels(Corpus *corpus, const Game *game, const Annotation *annotations,
                           Label *end) {
    double result = white_result(game), target = result, next_chance = result; // all White's
    for (int ply = game->ply_count - 1; ply >= 0; ply--) {
        const Position *position = &game->plies[ply].before;
        Annotation annotation = annotations[ply];
        if (annotation.searched) {
            double chance = for_side(position->side, score_plain_chance(annotation.score));
            // What an exploring move threw away is no fault of the position before it.
            double td_error =
                target < 0 ? 0 : target - (annotation.explores ? next_chance : chance);
            target = fmin(fmax(chance + LAMBDA[position->phase] * td_error, 0), 1);
            next_chance = chance;
            if (result >= 0)
                calibrate(corpus, score_win_chance(annotation.score, position),
                          for_side(position->side, result));
        }
        annotation.searched &= position->quiet <= SHUFFLING_PLIES || ply % SHUFFLING_STRIDE == 0;
        Choice choices[MAX_MOVE_CHOICES];
        for (int i = move_to_choices(position, &game->plies[ply].move, choices) - 1; i >= 0; i--) {
            Label *label = --end;
            if (annotation.searched && i == 0)
                *label = value_label(for_side(position->side, target),
                                     for_side(position->side, result), game->ply_count - ply);
            label->choice = choices[i];
            label->trains_policy = annotation.searched && !annotation.explores;
        }
    }
}

bool corpus_add(Corpus *corpus, const ScoredGame *scored, bool new_layout, Error *error) {
    const Game *game = &scored->game;
    int count = 0;
    for (int ply = 0; ply < game->ply_count; ply++) {
        Choice choices[MAX_MOVE_CHOICES];
        count += move_to_choices(&game->plies[ply].before, &game->plies[ply].move, choices);
    }
    if (!ARRAY_RESERVE(corpus->games, corpus->capacity, corpus->count + 1, error))
        return false;
    Label *labels = calloc((size_t)count + 1, sizeof *labels);
    if (!labels)
        return error_out_of_memory(error);
    compute_labels(corpus, game, scored->annotations, labels + count);
    corpus->layouts += new_layout;
    for (int ply = 0; ply < game->ply_count; ply++)
        corpus->has_phase[game->plies[ply].before.phase] |= scored->annotations[ply].searched;
    corpus->games[corpus->count++] = (CorpusGame){*game_position_at(game, 0), labels, count,
                                                  corpus->layouts % LAYOUTS_FOR_ONE_HELD_OUT == 0};
    return true;
}

void rescore_layout(ScoredGame *scored, const Network *evaluator) {
    const Game *game = &scored->game;
    Accumulator accumulators[2];
    for (int ply = 0; ply < game->ply_count && game->plies[ply].before.phase == PHASE_LAYOUT;
         ply++) {
        const Position *position = &game->plies[ply].before;
        accumulator_update(&accumulators[ply % 2], ply ? &accumulators[(ply - 1) % 2] : NULL,
                           evaluator, position);
        scored->annotations[ply].score = accumulator_score(&accumulators[ply % 2], position);
    }
}

int corpus_small_games(const Corpus *corpus) {
    int small = 0;
    for (int i = 0; i < corpus->count; i++)
        small += board_class(corpus->games[i].start.rules.size) == BOARDS_SMALL;
    return small;
}

void corpus_destroy(Corpus *corpus) {
    for (int i = 0; i < corpus->count; i++)
        free(corpus->games[i].labels);
    free(corpus->games);
    *corpus = (Corpus){0};
}
