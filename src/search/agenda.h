// Which of the root's candidates is to be searched next, and with what window. All threads work
// from one agenda, so they search the same depth and build on each other's results.
#pragma once

#include "base/thread.h"
#include "search/line.h"
#include "search/search.h"

// One way to begin the root's move.
typedef struct {
    ChoiceLine line;  // the best known way to go on
    int fixed_length; // how many of its choices make this candidate what it is
    int score;
    int depth; // 0 until it has a score
} Candidate;

typedef struct {
    int count;
    Candidate *ranking[MAX_ONLY_MOVES]; // best first
    Candidate items[MAX_ONLY_MOVES];
} Candidates;

// One search of one candidate.
typedef struct {
    const Candidate *candidate;
    int number; // as for negascout_choice()
    int depth, alpha, beta;
} Assignment;

// What one thread is working on.
typedef struct {
    int16_t place; // in the pass's order, or NO_PLACE
    bool exact;    // it wants the candidate's score, and not only whether that beats alpha
} Seat;

// A depth takes one pass over the candidates, and another each time the score falls outside the
// window.
typedef struct {
    // Every assignment changes these, so they are kept within one cache line for a few threads.
    _Alignas(CACHE_LINE) SpinLock lock;
    atomic_bool open; // a pass is under way
    int handed_out;   // candidates of this pass
    int ranked;       // those of them that have beaten alpha
    int alpha, best;
    Seat seats[MAX_THREADS];

    Candidates *candidates;
    int threads, lines;
    unsigned features;
    int depth;
    int floor, ceiling, widening; // the pass's window, and by how much it grows next
    Candidate *order[MAX_ONLY_MOVES];
    struct {
        _Alignas(CACHE_LINE) atomic_bool raised;
    } recalls[MAX_THREADS];
} Agenda;

// Threads are numbered from 0. The candidates may be drawn up later.
void agenda_init(Agenda *agenda, Candidates *candidates, int threads, unsigned features);

// Sets out to find the `lines` best candidates at this depth. The agenda closes once it has them.
// While it is open, nothing of the candidates may be read but their count and fixed choices.
void agenda_open(Agenda *agenda, int depth, int lines);
// Gives up the depth. A candidate changes only on a finished search, so that loses nothing.
void agenda_close(Agenda *agenda);

static inline bool agenda_is_open(const Agenda *agenda) {
    return atomic_load(&agenda->open);
}

// Returns false if the agenda is closed. No thread is left idle: failing a candidate of its own, it
// gets one that another thread is searching.
bool agenda_take(Agenda *agenda, int thread, Assignment *assignment);
// Gives the result of the thread's assignment, with the best line after the candidate's own
// choices.
void agenda_hand_in(Agenda *agenda, int thread, const Assignment *assignment, int score,
                    const ChoiceLine *line);

// Whether the thread's assignment is no longer wanted. If so, its result would be ignored.
static inline bool agenda_recalls(const Agenda *agenda, int thread) {
    return atomic_load_explicit(&agenda->recalls[thread].raised, memory_order_relaxed);
}
