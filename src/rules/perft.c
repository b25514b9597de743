#include "rules/perft.h"

#include "rules/movegen.h"

#include <stddef.h>

enum { CALLS_BETWEEN_POLLS = 1 << 16 };

typedef struct {
    PerftObserver observer;
    unsigned calls;
    bool stopped;
} Perft;

static uint64_t binomial(int n, int k) {
    uint64_t ways = 1;
    for (int i = 0; i < k; i++)
        ways = ways * (uint64_t)(n - i) / (uint64_t)(i + 1);
    return ways;
}

// `depth` counts the move under way. A set of removals is one move, so removals are taken only
// upwards from `lowest_removal`. `divided` is the first move so far, if it is to be reported.
static uint64_t count(Perft *perft, const Position *position, int depth, Point lowest_removal,
                      const Move *divided) {
    if (perft->observer.should_stop && ++perft->calls % CALLS_BETWEEN_POLLS == 0)
        perft->stopped = perft->observer.should_stop(perft->observer.context);
    Stage stage = position->turn.stage;
    if (stage == STAGE_START && position_winner(position) != NO_COLOUR)
        return 0;
    if (stage == STAGE_REMOVAL && depth == 1 && !divided) // bulk counting
        return binomial(position->count[colour_other(position->side)], position->turn.owed);

    ChoiceList list;
    choices_generate(position, &list);
    uint64_t total = 0;
    for (int i = 0; i < list.count && !perft->stopped; i++) {
        Point to = choice_to(list.items[i]);
        if (to < lowest_removal)
            continue;
        Position next = *position;
        Move move;
        if (divided) {
            move = *divided;
            move_take_choice(&move, &next, list.items[i]);
        } else {
            choice_make(&next, list.items[i]);
        }
        if (next.turn.stage != STAGE_START) {
            total +=
                count(perft, &next, depth, stage == STAGE_REMOVAL ? to : 0, divided ? &move : NULL);
            continue;
        }
        uint64_t share = depth == 1 ? 1 : count(perft, &next, depth - 1, 0, NULL);
        if (divided && !perft->stopped)
            perft->observer.on_move(&move, share, perft->observer.context);
        total += share;
    }
    return total;
}

bool perft_count(const Position *position, int depth, const PerftObserver *observer,
                 uint64_t *total) {
    Perft perft = {.observer = observer ? *observer : (PerftObserver){0}};
    Move first = {0};
    *total = depth ? count(&perft, position, depth, 0, perft.observer.on_move ? &first : NULL) : 1;
    return !perft.stopped;
}
