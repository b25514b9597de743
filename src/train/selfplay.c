#include "train/selfplay.h"

#include "base/numbers.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "rules/movegen.h"
#include "search/layout/filling.h"
#include "train/battle_file.h"

#include <stdlib.h>

enum {
    PLAUSIBLE_LINES = 10, // a plausible move is one of this many,
    PLAUSIBLE_NODES = 30  // found by a shallow search
};

// A game starts with random placements, so that no two are alike.
enum {
    MIN_OPENING_PLIES = 2,
    // If a game does not explore, its opening alone tells it from the other games, and two
    // placements leave no choice but a mirror.
    MIN_OPENING_PLIES_WITHOUT_EXPLORING = 6,
    MAX_OPENING_PLIES = 14,
    OPENING_REACH = 3 // lines from the middle
};

// Adjudication: a battle is decided once the score has stayed beyond this for so many plies.
typedef struct {
    int score, plies;
} Threshold;
static const Threshold TRAINING_THRESHOLD = {1050, 4};
static const Threshold PLAYOUT_THRESHOLD = {550, 2}; // a rollout allows for the upsets

// Each of a playout's first moves is drawn from the best lines that are within a margin of the very
// best; both are by phase. And every search has a little more or less than its share of nodes.
enum { VARIED_PLIES = 16 };
static const int VARIED_LINES[] = {5, 2}, VARIED_MARGIN[] = {15, 25};
static const double NODES_SPREAD = 0.5;

// Epsilon-greedy play. The chance that a move explores, so that the evaluation also learns what
// mistakes look like. Each game draws one for its layout: opponents lay out in all sorts of ways.
static const double LAYOUT_EXPLORATION[] = {0.005, 0.01, 0.01, 0.02, 0.02, 0.04, 0.08, 0.25};
// A search spends most of its time on positions after poor moves, so the battle explores a lot.
static const double BATTLE_EXPLORATION = 0.3;
// Of the battle's exploring moves, these shares are wholly random, and the best move with random
// removals. The rest are plausible moves.
static const double RANDOM_SHARE = 0.15, RANDOM_REMOVALS_SHARE = 0.25;

// Even battles with few stones are rare in self-play, and would stay unlearned. A thinned start
// keeps this share of a layout's stones, give or take a little for each side.
static const double LEAST_KEPT = 0.1, MOST_KEPT = 0.6, KEPT_SPREAD = 0.15;

// Battles that share a layout begin where it is cut and filled at random, as the search's trials
// do. Most are cut within its first third, which settles the middle. The rest gets a quick search.
enum { LEAST_CUT = 6, MIDDLE_PARTS = 3 };
static const double LATE_CUT_SHARE = 0.3;

typedef struct {
    Search *search;
    const SelfplaySettings *settings;
    Random random;
    double layout_exploration;
    uint64_t layout_nodes;
    ScoredGame scored;

    // The plan of the game, in plies from its start.
    int opening_end, varied_end, last_ply;
    bool varies, finishes;
    Threshold threshold;

    Result verdict;     // of the scores, once they have passed the threshold
    double lead_chance; // White's, at that point
} Selfplay;

bool selfplay_is_halted(const SelfplaySettings *settings) {
    return interrupt_requested() || (settings->signals && atomic_load(&settings->signals->stop)) ||
           (settings->deadline_ms > 0 && clock_now_ms() >= settings->deadline_ms);
}

static Move opening_move(const Position *position, Random *random) {
    int first = position->rules.size / 2 - OPENING_REACH;
    for (;;) {
        int row = first + random_below(random, 2 * OPENING_REACH);
        Point point = point_at(first + random_below(random, 2 * OPENING_REACH), row);
        if (bitboard_has(position_placements(position), point))
            return move_placement(point);
    }
}

static Move with_random_removals(Selfplay *play, const Move *best) {
    Position position = play->scored.game.position;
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
    if (play->scored.game.position.phase == PHASE_LAYOUT || draw < RANDOM_SHARE)
        return move_random(&play->scored.game.position, &play->random);
    if (draw < RANDOM_SHARE + RANDOM_REMOVALS_SHARE && best->removal_count)
        return with_random_removals(play, best);
    SearchLimits shallow = {.depth = 1, .nodes = PLAUSIBLE_NODES, .multipv = PLAUSIBLE_LINES};
    SearchReport report =
        search_run(play->search, &(SearchRequest){&play->scored.game, .limits = shallow});
    return report.lines[random_below(&play->random, report.line_count)].moves[0];
}

static SearchLine search_line(Selfplay *play) {
    const SelfplaySettings *settings = play->settings;
    Phase phase = play->scored.game.position.phase;
    SearchLimits limits = {
        .nodes = phase == PHASE_LAYOUT ? play->layout_nodes : settings->nodes,
        .depth = settings->depth,
        .movetime_ms = settings->movetime_ms,
        .multipv = play->scored.game.ply_count < play->varied_end ? VARIED_LINES[phase] : 1};
    if (play->varies)
        limits.nodes += (uint64_t)(int64_t)((double)limits.nodes * NODES_SPREAD *
                                            (random_unit(&play->random) - 0.5));
    SearchReport report = search_run(
        play->search, &(SearchRequest){&play->scored.game, limits, .signals = settings->signals});
    int best = report.lines[0].score, close = 1;
    while (close < report.line_count && !score_is_decided(best) &&
           report.lines[close].score >= best - VARIED_MARGIN[phase])
        close++;
    return report.lines[close > 1 ? random_below(&play->random, close) : 0];
}

static Move search_move(Selfplay *play, Annotation *annotation) {
    bool layout = play->scored.game.position.phase == PHASE_LAYOUT;
    SearchLine best = search_line(play);
    bool explores =
        !play->varies && !play->settings->plays_best &&
        random_unit(&play->random) < (layout ? play->layout_exploration : BATTLE_EXPLORATION);
    Move move = explores ? exploring_move(play, best.moves) : best.moves[0];
    *annotation = (Annotation){best.depth > 0, !move_equal(&move, best.moves), best.score};
    return move;
}

// Takes most stones off a full board.
static void thin_out(Position *start, Random *random) {
    double kept = LEAST_KEPT + (MOST_KEPT - LEAST_KEPT) * random_unit(random);
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        double share = kept + KEPT_SPREAD * (random_unit(random) - 0.5);
        FOR_EACH_POINT (stone, start->stones[colour])
            if (random_unit(random) > share && start->count[colour] > start->rules.lose_below)
                position_take_stone(start, colour, stone);
    }
}

// Lays out without searching, then starts the game afresh from part of those stones.
static bool start_thinned(Selfplay *play, Error *error) {
    Game *game = &play->scored.game;
    SearchRequest request = {game, .limits.nodes = 1};
    double random_share = play->layout_exploration + 0.05;
    while (game->position.phase == PHASE_LAYOUT) {
        Move move = random_unit(&play->random) < random_share
                        ? move_random(&game->position, &play->random)
                        : search_run(play->search, &request).lines[0].moves[0];
        if (!game_play(game, &move, error))
            return false;
    }
    Position start = game->position;
    thin_out(&start, &play->random);
    scored_game_restart(&play->scored, &start);
    play->opening_end = 0;
    return true;
}

// Sets up the empty board for the game with this number.
static Selfplay begin_training_game(Search *search, const SelfplaySettings *settings,
                                    int64_t number) {
    Selfplay play = {search, settings, .random = random_stream(settings->seed, (uint64_t)number),
                     .layout_nodes = settings->layout_nodes, .threshold = TRAINING_THRESHOLD};
    position_init(&play.scored.game.position, &settings->rules);
    search_clear(search);
    play.layout_exploration =
        LAYOUT_EXPLORATION[random_below(&play.random, COUNT_OF(LAYOUT_EXPLORATION))];
    int least = settings->plays_best ? MIN_OPENING_PLIES_WITHOUT_EXPLORING : MIN_OPENING_PLIES;
    play.opening_end = least + random_below(&play.random, MAX_OPENING_PLIES - least + 1);
    return play;
}

static bool draw_thinning(Selfplay *play) {
    return random_below(&play->random, 100) < play->settings->thin_percent;
}

// Decides where the game, which stands at its start, will stop.
static void plan_end(Selfplay *play) {
    const SelfplaySettings *settings = play->settings;
    const Position *start = &play->scored.game.position;
    int placements = start->phase == PHASE_LAYOUT ? position_empty_count(start) : 0;
    play->finishes = random_below(&play->random, 100) < settings->finish_percent;
    play->last_ply = settings->battle_plies && !play->finishes ? placements + settings->battle_plies
                                                               : MAX_GAME_PLIES;
    play->verdict = RESULT_NONE;
}

static bool play_out(Selfplay *play, Error *error) {
    Game *game = &play->scored.game;
    int decided_plies = 0;
    while (game->ply_count < play->last_ply && game_outcome(game).result == RESULT_NONE &&
           (play->finishes || play->verdict == RESULT_NONE) &&
           !selfplay_is_halted(play->settings)) {
        Annotation annotation = {0};
        Move move = game->ply_count < play->opening_end
                        ? opening_move(&game->position, &play->random)
                        : search_move(play, &annotation);
        bool decided = game->position.phase == PHASE_BATTLE &&
                       game->ply_count >= play->varied_end &&
                       abs(annotation.score) > play->threshold.score;
        decided_plies = decided ? decided_plies + 1 : 0;
        if (play->verdict == RESULT_NONE && decided_plies >= play->threshold.plies) {
            int for_white = game->position.side == WHITE ? annotation.score : -annotation.score;
            play->verdict = result_won_by(for_white > 0 ? WHITE : BLACK);
            play->lead_chance = score_plain_chance(for_white);
        }
        if (!scored_game_play(&play->scored, &move, annotation, error))
            return false;
    }
    return true;
}

// Plays the game if it is `ready`, and frees it in any case.
static bool play_and_record(Selfplay *play, bool ready, Record *record, Error *error) {
    *record = (Record){0};
    bool played =
        ready && play_out(play, error) && scored_game_to_record(&play->scored, record, error);
    if (record->result == RESULT_NONE && !play->finishes)
        record->result = play->verdict;
    scored_game_destroy(&play->scored);
    return played;
}

bool selfplay_game(Search *search, const SelfplaySettings *settings, int64_t number, Record *record,
                   Error *error) {
    Selfplay play = begin_training_game(search, settings, number);
    bool ready = !draw_thinning(&play) || start_thinned(&play, error);
    plan_end(&play);
    return play_and_record(&play, ready, record, error);
}

static bool play_shared_layout(Selfplay *play, Error *error) {
    int points = position_empty_count(&play->scored.game.position);
    play->last_ply = points / MIDDLE_PARTS;
    if (!play_out(play, error))
        return false;
    play->last_ply = points;
    if (play->layout_nodes > SELFPLAY_LAYOUT_NODES)
        play->layout_nodes = SELFPLAY_LAYOUT_NODES;
    return play_out(play, error);
}

static Position draw_battle_start(Selfplay *play, const Game *layout) {
    int middle = layout->ply_count / MIDDLE_PARTS;
    bool late = random_unit(&play->random) < LATE_CUT_SHARE;
    int first = late ? middle : LEAST_CUT, end = late ? layout->ply_count : middle;
    Filler filler;
    filler_init(&filler,
                game_position_at(layout, first + random_below(&play->random, end - first)));
    Position start;
    filler_fill(&filler, &play->random, &start);
    start.hash = position_compute_hash(&start);
    if (draw_thinning(play))
        thin_out(&start, &play->random);
    return start;
}

bool selfplay_battles(Search *search, const SelfplaySettings *settings, int64_t number,
                      Buffer *block, Error *error) {
    Selfplay layout = begin_training_game(search, settings, number);
    bool ok = play_shared_layout(&layout, error);
    Selfplay play = {search, settings, layout.random, .threshold = TRAINING_THRESHOLD};
    for (int i = 0; ok && i < settings->battles && !selfplay_is_halted(settings); i++) {
        Position start = draw_battle_start(&play, &layout.scored.game);
        scored_game_restart(&play.scored, &start);
        plan_end(&play);
        ok = play_out(&play, error);
        battle_block_add(block, &play.scored);
    }
    scored_game_destroy(&layout.scored);
    scored_game_destroy(&play.scored);
    return ok;
}

bool selfplay_playout(Search *search, const SelfplaySettings *settings, Playout *playout,
                      Record *record, Error *error) {
    Selfplay play = {search,
                     settings,
                     playout->random,
                     .layout_nodes = settings->layout_nodes,
                     .varied_end = playout->before->ply_count + 1 + VARIED_PLIES,
                     .last_ply = MAX_GAME_PLIES,
                     .varies = true,
                     .finishes = playout->finishes,
                     .threshold = PLAYOUT_THRESHOLD};
    search_clear(search);
    const Game *before = playout->before;
    scored_game_restart(&play.scored, game_position_at(before, 0));
    bool ready = true;
    for (int ply = 0; ready && ply <= before->ply_count; ply++) {
        const Move *move = ply < before->ply_count ? &before->plies[ply].move : &playout->move;
        ready = scored_game_play(&play.scored, move, (Annotation){0}, error);
    }
    bool played = play_and_record(&play, ready, record, error);
    playout->decided = play.verdict != RESULT_NONE;
    playout->stopped = playout->decided && !play.finishes;
    playout->lead_chance = play.lead_chance;
    return played;
}
