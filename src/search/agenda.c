#include "search/agenda.h"

#include "search/tuning.h"

enum { NO_PLACE = -1 };

void agenda_init(Agenda *agenda, Candidates *candidates, int threads, unsigned features) {
    *agenda = (Agenda){.candidates = candidates, .threads = threads, .features = features};
    for (int thread = 0; thread < threads; thread++)
        agenda->seats[thread].place = NO_PLACE;
}

static void recall(Agenda *agenda, int thread) {
    agenda->seats[thread].place = NO_PLACE;
    atomic_store_explicit(&agenda->recalls[thread].raised, true, memory_order_relaxed);
}

static void recall_all(Agenda *agenda) {
    for (int thread = 0; thread < agenda->threads; thread++)
        recall(agenda, thread);
}

static void begin_pass(Agenda *agenda) {
    const Candidates *candidates = agenda->candidates;
    for (int i = 0; i < candidates->count; i++)
        agenda->order[i] = candidates->ranking[i];
    agenda->handed_out = agenda->ranked = 0;
    agenda->alpha = agenda->floor;
    agenda->best = -SCORE_INFINITE;
}

void agenda_open(Agenda *agenda, int depth, int lines) {
    spin_lock(&agenda->lock);
    agenda->depth = depth;
    agenda->lines = lines;
    // A narrow window around the last score is tried first, and widened as needed.
    bool aspires = lines == 1 && depth >= ASPIRATION_MIN_DEPTH && agenda->features & SEARCH_PRUNING;
    int expected = agenda->candidates->ranking[0]->score;
    agenda->floor = aspires ? expected - ASPIRATION_WINDOW : -SCORE_INFINITE;
    agenda->ceiling = aspires ? expected + ASPIRATION_WINDOW : SCORE_INFINITE;
    agenda->widening = 2 * ASPIRATION_WINDOW;
    begin_pass(agenda);
    atomic_store(&agenda->open, true);
    spin_unlock(&agenda->lock);
}

void agenda_close(Agenda *agenda) {
    spin_lock(&agenda->lock);
    recall_all(agenda);
    atomic_store(&agenda->open, false);
    spin_unlock(&agenda->lock);
}

// The work under way that is most worth joining: an exact search, else the earliest candidate's.
static Seat seat_to_join(const Agenda *agenda) {
    Seat best = {.place = NO_PLACE};
    for (const Seat *seat = agenda->seats; seat < agenda->seats + agenda->threads; seat++)
        if (seat->place != NO_PLACE &&
            (best.place == NO_PLACE ||
             (seat->exact == best.exact ? seat->place < best.place : seat->exact)))
            best = *seat;
    return best;
}

// An exact search is about to raise alpha, so the later candidates wait for it.
static Seat next_seat(Agenda *agenda) {
    Seat joined = seat_to_join(agenda);
    bool among_lines = agenda->handed_out < agenda->lines;
    if (!among_lines && (joined.exact || agenda->handed_out == agenda->candidates->count))
        return joined;
    return (Seat){(int16_t)agenda->handed_out++,
                  among_lines || !(agenda->features & SEARCH_NEGASCOUT)};
}

bool agenda_take(Agenda *agenda, int thread, Assignment *assignment) {
    spin_lock(&agenda->lock);
    bool open = agenda_is_open(agenda);
    if (open) {
        Seat *seat = &agenda->seats[thread];
        if (seat->place == NO_PLACE)
            *seat = next_seat(agenda);
        *assignment = (Assignment){.candidate = agenda->order[seat->place],
                                   .number = seat->exact ? 0 : seat->place,
                                   .depth = agenda->depth,
                                   .alpha = agenda->alpha,
                                   .beta = seat->exact ? agenda->ceiling : agenda->alpha + 1};
    }
    atomic_store_explicit(&agenda->recalls[thread].raised, false, memory_order_relaxed);
    spin_unlock(&agenda->lock);
    return open;
}

// Moves a candidate that has beaten alpha to its place among the best.
static void promote(Agenda *agenda, Candidate *candidate) {
    Candidate **ranking = agenda->candidates->ranking;
    int index = 0, worst_place = int_min(agenda->ranked++, agenda->lines - 1);
    while (ranking[index] != candidate)
        index++;
    for (; index > worst_place || (index > 0 && ranking[index - 1]->score < candidate->score);
         index--)
        ranking[index] = ranking[index - 1];
    ranking[index] = candidate;
    if (agenda->ranked >= agenda->lines)
        agenda->alpha = ranking[agenda->lines - 1]->score;
}

static void end_pass(Agenda *agenda) {
    if (agenda->best > agenda->floor && agenda->best < agenda->ceiling) {
        atomic_store(&agenda->open, false);
        return;
    }
    if (agenda->best <= agenda->floor)
        agenda->floor = int_max(agenda->best - agenda->widening, -SCORE_INFINITE);
    else
        agenda->ceiling = int_min(agenda->best + agenda->widening, SCORE_INFINITE);
    agenda->widening *= 2;
    recall_all(agenda);
    begin_pass(agenda);
}

static void settle(Agenda *agenda, Candidate *candidate, int score, const ChoiceLine *line) {
    agenda->best = int_max(agenda->best, score);
    if (score > agenda->alpha) {
        candidate->score = score;
        candidate->depth = agenda->depth;
        line_continue(&candidate->line, candidate->fixed_length, line);
        promote(agenda, candidate);
    }
    if (score >= agenda->ceiling ||
        (agenda->handed_out == agenda->candidates->count && seat_to_join(agenda).place == NO_PLACE))
        end_pass(agenda);
}

void agenda_hand_in(Agenda *agenda, int thread, const Assignment *assignment, int score,
                    const ChoiceLine *line) {
    spin_lock(&agenda->lock);
    Seat *seat = &agenda->seats[thread];
    int place = seat->place;
    if (place != NO_PLACE) {
        for (int other = 0; other < agenda->threads; other++)
            if (other != thread && agenda->seats[other].place == place)
                recall(agenda, other);
        if (!seat->exact && score > assignment->alpha && agenda->ceiling > assignment->alpha + 1) {
            // The thread keeps the candidate, to find its score or to try an alpha that has risen.
            seat->exact = score > agenda->alpha;
        } else {
            seat->place = NO_PLACE;
            settle(agenda, agenda->order[place], score, line);
        }
    }
    spin_unlock(&agenda->lock);
}
