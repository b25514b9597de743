#include "train/selfplay.h"

#include "base/numbers.h"
#include "os/interrupt.h"
#include "rules/movegen.h"
#include "train/annotation.h"
#include "train/opening.h"

#include <stdlib.h>

enum {
    DECIDED_SCORE = 1050, // a 97% chance
    DECIDED_PLIES = 4,
    RIVAL_LINES = 10, // a plausible move is one of this many,
    RIVAL_NODES = 30  // found by a glance
};

// The chance that a move explores, so that the evaluation also learns what mistakes look like. Each
// game draws one for its layout: opponents lay out in all sorts of ways.
static const double LAYOUT_EXPLORATION[] = {0.005, 0.01, 0.01, 0.02, 0.02, 0.04, 0.08, 0.25};
// A search spends most of its time on positions after poor moves, so the battle explores a lot.
static const double BATTLE_EXPLORATION = 0.3;
// Of the battle's exploring moves, these shares are wholly random, and the best move with random
// removals. The rest are plausible moves.
static const double WILD_SHARE = 0.15, CARELESS_SHARE = 0.25;

// Even battles with few stones are rare in self-play, and would stay unlearned. A thinned start
// keeps this share of a layout's stones, give or take a little for each side.
static const double LEAST_KEPT = 0.1, MOST_KEPT = 0.6, KEPT_SPREAD = 0.15;

typedef struct {
    Search *search;
    const SelfplaySettings *settings;
    Random random;
    double layout_exploration;
    Game game;
} Selfplay;

static Move with_random_removals(Selfplay *play, const Move *best) {
    Position position = play->game.position;
    Choice choices[MAX_MOVE_CHOICES];
    int count = move_to_choices(&position, best, choices);
    Move move = {0};
    for (int i = 0; i < count; i++) {
        if (position.turn.stage == STAGE_REMOVAL) {
            ChoiceList list;
            choices_generate(&position, &list);
            choices[i] = list.items[random_below(&play->random, list.count)];
        }
        move_take_choice(&move, &position, choices[i]);
    }
    return move;
}

static Move exploring_move(Selfplay *play, const Move *best) {
    double draw = random_unit(&play->random);
    if (play->game.position.phase == PHASE_LAYOUT || draw < WILD_SHARE)
        return move_random(&play->game.position, &play->random);
    if (draw < WILD_SHARE + CARELESS_SHARE && best->removal_count)
        return with_random_removals(play, best);
    SearchLimits glance = {.depth = 1, .nodes = RIVAL_NODES, .multipv = RIVAL_LINES};
    SearchReport report = search_run(play->search, &(SearchRequest){&play->game, .limits = glance});
    return report.lines[random_below(&play->random, report.line_count)].moves[0];
}

static Move search_move(Selfplay *play, Annotation *annotation) {
    bool layout = play->game.position.phase == PHASE_LAYOUT;
    SearchLimits limits = {.nodes = layout ? play->settings->layout_nodes : play->settings->nodes};
    SearchLine best =
        search_run(play->search, &(SearchRequest){&play->game, .limits = limits}).lines[0];
    bool explores =
        !play->settings->plays_best &&
        random_unit(&play->random) < (layout ? play->layout_exploration : BATTLE_EXPLORATION);
    Move move = explores ? exploring_move(play, best.moves) : best.moves[0];
    *annotation = (Annotation){best.depth > 0, !move_equal(&move, best.moves), best.score};
    return move;
}

// Lays out without searching, then starts the game afresh from part of those stones.
static bool start_thinned(Selfplay *play, Error *error) {
    Game *game = &play->game;
    SearchRequest request = {game, .limits.nodes = 1};
    double wildness = play->layout_exploration + 0.05;
    while (game->position.phase == PHASE_LAYOUT) {
        Move move = random_unit(&play->random) < wildness
                        ? move_random(&game->position, &play->random)
                        : search_run(play->search, &request).lines[0].moves[0];
        if (!game_play(game, &move, error))
            return false;
    }
    Position start = game->position;
    double kept = LEAST_KEPT + (MOST_KEPT - LEAST_KEPT) * random_unit(&play->random);
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        double share = kept + KEPT_SPREAD * (random_unit(&play->random) - 0.5);
        FOR_EACH_POINT (stone, start.stones[colour])
            if (random_unit(&play->random) > share && start.count[colour] > start.rules.lose_below)
                position_take_stone(&start, colour, stone);
    }
    game_destroy(game);
    game_init(game, &start);
    return true;
}

// Plays the game, and gives the winner if it was stopped for being decided.
static bool play_out(Selfplay *play, Buffer *scores, Result *verdict, Error *error) {
    const SelfplaySettings *settings = play->settings;
    Game *game = &play->game;
    int opening_plies = opening_length(settings->plays_best ? MIN_OPENING_PLIES_WITHOUT_EXPLORING
                                                            : MIN_OPENING_PLIES,
                                       &play->random);
    if (random_below(&play->random, 100) < settings->thin_percent) {
        opening_plies = 0;
        if (!start_thinned(play, error))
            return false;
    }
    bool finishes = random_below(&play->random, 100) < settings->finish_percent;
    int last_ply = MAX_GAME_PLIES, decided_plies = 0;
    if (settings->battle_plies && !finishes)
        last_ply =
            settings->battle_plies + (opening_plies ? position_empty_count(&game->position) : 0);

    while (game->ply_count < last_ply && game_outcome(game).result == RESULT_NONE) {
        if (interrupt_requested())
            return error_set(error, "stopped; the same command goes on from here");
        Colour side = game->position.side;
        Annotation annotation = {0};
        Move move = game->ply_count < opening_plies
                        ? move_placement(opening_placement(&game->position, &play->random))
                        : search_move(play, &annotation);
        bool decided =
            game->position.phase == PHASE_BATTLE && abs(annotation.score) > DECIDED_SCORE;
        decided_plies = decided ? decided_plies + 1 : 0;
        annotation_write(scores, annotation);
        if (!game_play(game, &move, error))
            return false;
        if (!finishes && decided_plies >= DECIDED_PLIES) {
            *verdict = result_won_by(annotation.score > 0 ? side : colour_other(side));
            break;
        }
    }
    return buffer_check(scores, error);
}

bool selfplay_game(Search *search, const SelfplaySettings *settings, int64_t number, Record *record,
                   Error *error) {
    Selfplay play = {search, settings, .random = random_stream(settings->seed, (uint64_t)number)};
    play.layout_exploration =
        LAYOUT_EXPLORATION[random_below(&play.random, COUNT_OF(LAYOUT_EXPLORATION))];
    Position start;
    position_init(&start, &settings->rules);
    game_init(&play.game, &start);
    search_clear(search);

    Buffer scores = {0};
    Result verdict = RESULT_NONE;
    *record = (Record){0};
    bool played = play_out(&play, &scores, &verdict, error) &&
                  record_from_game(record, &play.game, error) &&
                  record_set_tag(record, SCORES_TAG, buffer_text(&scores), error);
    if (record->result == RESULT_NONE)
        record->result = verdict;
    buffer_destroy(&scores);
    game_destroy(&play.game);
    return played;
}
