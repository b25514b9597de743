// A game for the viewer of tools/web/viewer, which has no rules: every position is worked out, and
// so is every way to move where Practise asks a question. Its types.js describes the fields.
#pragma once

#include "record/record.h"

#include <jansson.h>

// Chains can be too many to list. These are the hops that are followed for each stone: more for
// one that the record moves there. Past them, a chain that is not in the record ends at once.
enum { MAX_LISTED_HOPS = 24, MAX_LISTED_HOPS_OF_MOVER = 400 };

// NULL on failure.
json_t *viewer_json(const Record *record, Error *error);
