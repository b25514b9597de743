// The root's candidates: drawing them up, and turning the best into lines of whole moves.
#pragma once

#include "search/worker.h"

// Sets up the root frame and the candidates, likeliest first.
void candidates_init(Worker *worker);

// Makes the candidate's own choices, leaving the position after them in the second frame.
void candidate_push(Worker *worker, const Candidate *candidate);

// Where this worker ranks another's candidate. In a search of one line, all have the same ones.
int candidates_find(const Worker *worker, const Candidate *wanted);

// Makes the best `count` candidates the search's result. Call with the task's monitor locked.
void candidates_publish(Worker *worker, int count);

// How many lines the result is to have.
int candidates_line_count(const Worker *worker);
