// Numbers from text. The whole text must be the number: no spaces, units or overflow. The
// decimal mark is a point in every locale.
#pragma once

#include "base/shard.h"

#include <stdbool.h>
#include <stdint.h>

// Each leaves `value` alone and returns false unless the number is from `lowest` to `highest`.
bool parse_int(const char *text, int lowest, int highest, int *value);
bool parse_int64(const char *text, int64_t lowest, int64_t highest, int64_t *value);
bool parse_double(const char *text, double lowest, double highest, double *value);
bool parse_uint64(const char *text, uint64_t *value);
// From "I/N", where I counts from 1.
bool parse_shard(const char *text, Shard *shard);
