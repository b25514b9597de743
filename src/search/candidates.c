#include "search/candidates.h"

#include "rules/legality.h"
#include "search/frame.h"
#include "search/ordering.h"

// Sets up the root frame, and the earlier positions that a repetition could match.
static void set_root(Worker *worker) {
    const Game *game = worker->task->request->game;
    int past = int_min(int_min(game->position.quiet, game->ply_count), MAX_PAST_POSITIONS);
    for (int i = 0; i <= past; i++)
        worker->path[i] = game_position_at(game, game->ply_count - past + i)->hash;
    worker->past_count = past;
    Frame *root = worker->frames;
    root->position = game->position;
    root->ply = root->forks = 0;
    root->choice = NO_CHOICE;
    root->nearest = NULL;
    frame_accumulator(worker, root);
}

void candidate_push(Worker *worker, const Candidate *candidate) {
    Frame *next = frame_push(worker->frames, candidate->line.choices[0]);
    for (int i = 1; i < candidate->fixed_length; i++)
        choice_make(&next->position, candidate->line.choices[i]);
    if (candidate->fixed_length > 1)
        next->nearest = NULL; // more than one choice lies between
    next->ply = next->position.turn.stage == STAGE_START;
}

static void add_candidate(Worker *worker, const Choice *choices, int count) {
    Candidate *candidate = &worker->candidates[worker->candidate_count];
    worker->ranking[worker->candidate_count++] = candidate;
    memcpy(candidate->line.choices, choices, (size_t)count * sizeof *choices);
    candidate->line.length = candidate->fixed_length = count;
    candidate->score = candidate->depth = candidate->tried_depth = 0;
    candidate->nodes = 0;
}

static void add_listed_moves(Worker *worker, const SearchLimits *limits) {
    const Position *root = &worker->frames[0].position;
    for (int i = 0; i < int_min(limits->only_move_count, MAX_ONLY_MOVES); i++) {
        const Move *move = &limits->only_moves[i];
        bool wanted = move_is_legal(root, move);
        for (int earlier = 0; earlier < i; earlier++)
            wanted &= !move_equal(move, &limits->only_moves[earlier]);
        Choice choices[MAX_MOVE_CHOICES];
        if (wanted)
            add_candidate(worker, choices, move_to_choices(root, move, choices));
    }
}

// Later candidates are searched less deeply and lose ties, so a list's own order must not count.
static void rank_by_priority(Worker *worker, Picker *picker) {
    Candidate **ranking = worker->ranking;
    int ranked = 0;
    for (Choice choice;
         ranked < worker->candidate_count && (choice = picker_next(picker)) != NO_CHOICE;)
        for (int i = ranked; i < worker->candidate_count; i++)
            if (ranking[i]->line.choices[0] == choice) {
                Candidate *candidate = ranking[i];
                ranking[i] = ranking[ranked];
                ranking[ranked++] = candidate;
            }
}

// Splits a candidate by its next choice. Returns false if it is a whole move already.
static bool split(Worker *worker, Candidate *candidate, int wanted) {
    candidate_push(worker, candidate);
    Frame *next = &worker->frames[1];
    const Turn *turn = &next->position.turn;
    if (turn->stage == STAGE_START)
        return false;
    Picker picker;
    picker_init(&picker, worker, next, ALL_CHOICES);
    Choice *last = &candidate->line.choices[candidate->fixed_length];
    Choice likeliest = picker_next(&picker);
    candidate->line.length = ++candidate->fixed_length;
    // Splitting by any removal but the last would give the same sets in other orders.
    while (turn->owed <= 1 && worker->candidate_count < wanted &&
           (*last = picker_next(&picker)) != NO_CHOICE)
        add_candidate(worker, candidate->line.choices, candidate->fixed_length);
    *last = likeliest;
    return true;
}

// The moves that the request lists, or else every first choice.
static void list_candidates(Worker *worker) {
    const SearchLimits *limits = &worker->task->request->limits;
    set_root(worker);
    worker->candidate_count = 0;
    if (!position_has_move(&worker->frames[0].position))
        return;
    add_listed_moves(worker, limits);
    Picker picker;
    picker_init(&picker, worker, worker->frames, ALL_CHOICES);
    if (worker->candidate_count) {
        rank_by_priority(worker, &picker);
        return;
    }

    for (Choice choice; (choice = picker_next(&picker)) != NO_CHOICE;)
        add_candidate(worker, &choice, 1);
    // Lines that differ in their first choice say most, but there may be too few of those.
    int wanted = int_min(limits->multipv, MAX_MULTIPV);
    for (int i = 0; i < worker->candidate_count && worker->candidate_count < wanted;)
        i += !split(worker, &worker->candidates[i], wanted);
}

static void rank_first(Worker *worker, const Move *move) {
    Choice choices[MAX_MOVE_CHOICES];
    int count = move_to_choices(&worker->frames[0].position, move, choices);
    for (int i = 0; i < worker->candidate_count; i++) {
        Candidate *candidate = worker->ranking[i];
        size_t fixed = (size_t)candidate->fixed_length * sizeof(Choice);
        if (candidate->fixed_length > count || memcmp(candidate->line.choices, choices, fixed) != 0)
            continue;
        for (; i > 0; i--)
            worker->ranking[i] = worker->ranking[i - 1];
        worker->ranking[0] = candidate;
        return;
    }
}

void candidates_init(Worker *worker) {
    const Move *first = worker->task->request->limits.first_move;
    list_candidates(worker);
    if (first && move_is_legal(&worker->frames[0].position, first))
        rank_first(worker, first);
}

static bool same_candidate(const Candidate *a, const Candidate *b) {
    return a->fixed_length == b->fixed_length &&
           memcmp(a->line.choices, b->line.choices, (size_t)a->fixed_length * sizeof(Choice)) == 0;
}

int candidates_find(const Worker *worker, const Candidate *wanted) {
    int index = worker->candidate_count - 1;
    while (index > 0 && !same_candidate(worker->ranking[index], wanted))
        index--;
    return index;
}

// The table's choice, or else the likeliest.
static Choice guess_choice(Worker *worker, Frame *frame) {
    Choice choice = table_probe(worker->task->table, table_hash(&frame->position)).choice;
    if (choice != NO_CHOICE && choice_is_legal(&frame->position, choice))
        return choice;
    Picker picker;
    frame->nearest = NULL; // any number of choices lie between the root and here
    picker_init(&picker, worker, frame, ALL_CHOICES);
    return picker_next(&picker);
}

// Turns a candidate's choices into a principal variation of whole moves.
static void write_line(Worker *worker, const Candidate *candidate, SearchLine *line) {
    Frame *scratch = &worker->frames[1];
    Position *position = &scratch->position;
    *position = worker->frames[0].position;
    line->score = candidate->score;
    line->win_chance = score_win_chance(candidate->score, position);
    line->depth = candidate->depth;
    line->length = 0;
    // The first move is always finished, by guessing if the search did not get that far.
    for (int i = 0; (i < candidate->line.length || !line->length) && line->length < MAX_PV_MOVES;
         i++) {
        Choice choice =
            i < candidate->line.length ? candidate->line.choices[i] : guess_choice(worker, scratch);
        move_take_choice(&line->moves[line->length], position, choice);
        line->length += position->turn.stage == STAGE_START;
    }
}

int candidates_line_count(const Worker *worker) {
    return int_clamp(worker->task->request->limits.multipv, 1,
                     int_min(worker->candidate_count, MAX_MULTIPV));
}

void candidates_publish(Worker *worker, int count) {
    worker->task->line_count = count;
    worker->task->publisher = worker->thread;
    worker->task->favourite = *worker->ranking[0];
    for (int i = 0; i < count; i++)
        write_line(worker, worker->ranking[i], &worker->task->lines[i]);
}
