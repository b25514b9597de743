// A board that the server does not keep, for the lessons: each request brings all of its clicks.
#pragma once

#include "app/action.h"

// Their `mode` is a `json_t **`, which on success is given the answer.
extern const Action PRACTICE_ACTIONS[];
