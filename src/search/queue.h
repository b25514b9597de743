// The choices of a position that are still to be searched.
#pragma once

#include "search/ordering.h"

// Which of a position's choices are worth a look.
typedef struct {
    int count;
    int gap; // in promise, from the likeliest
} Width;

typedef struct {
    Choice choice;
    int16_t number; // its place in the order, from 0
} Ticket;

enum { MAX_PUT_OFF = 32 };

// The table's choice comes first, and often makes the rest needless. Those put off come last.
typedef struct {
    Choice from_table; // may be NO_CHOICE
    int given;
    bool generated, drained;
    int top_promise;
    int put_off_count, put_off_given;
    Ticket put_off[MAX_PUT_OFF];
    Picker picker;
} Queue;

ALWAYS_INLINE void queue_init(Queue *queue, Choice from_table) {
    queue->from_table = from_table;
    queue->given = queue->top_promise = queue->put_off_count = queue->put_off_given = 0;
    queue->generated = queue->drained = false;
}

ALWAYS_INLINE Choice queue_next_new(Queue *queue, Worker *worker, Frame *frame, Width width) {
    if (queue->given >= width.count)
        return NO_CHOICE;
    if (queue->given++ == 0 && queue->from_table != NO_CHOICE)
        return queue->from_table;
    if (!queue->generated)
        picker_init(&queue->picker, worker, frame, ALL_CHOICES);
    Choice choice = picker_next(&queue->picker);
    if (!queue->generated)
        queue->top_promise = picker_promise(&queue->picker);
    queue->generated = true;
    if (choice == queue->from_table)
        choice = picker_next(&queue->picker);
    return queue->top_promise - picker_promise(&queue->picker) > width.gap ? NO_CHOICE : choice;
}

// The ticket holds NO_CHOICE when none is left. The width may narrow from call to call.
ALWAYS_INLINE Ticket queue_next(Queue *queue, Worker *worker, Frame *frame, Width width) {
    Choice choice = queue->drained ? NO_CHOICE : queue_next_new(queue, worker, frame, width);
    queue->drained = choice == NO_CHOICE;
    if (queue->drained && queue->put_off_given < queue->put_off_count)
        return queue->put_off[queue->put_off_given++];
    return (Ticket){choice, (int16_t)(queue->given - 1)};
}

// A choice is put off at most once.
ALWAYS_INLINE bool queue_can_put_off(const Queue *queue) {
    return !queue->drained && queue->put_off_count < MAX_PUT_OFF;
}

ALWAYS_INLINE void queue_put_off(Queue *queue, Ticket ticket) {
    queue->put_off[queue->put_off_count++] = ticket;
}
